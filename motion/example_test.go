package motion_test

import (
	"fmt"
	"log"
	"math"

	"example.com/ashinami/gait"
	"example.com/ashinami/motion"
	"example.com/ashinami/robot"
)

// A hexapod keeps its feet down and swings every leg back by 10 degrees, which rows its body forward.
func ExampleKinematics() {
	file := []byte("{name: rower, legs: 6, gaits: [tripod], robot: {servos: {min: 1200, max: 1800}}}")
	spec, err := gait.Parse("rower.yaml", file)
	if err != nil {
		log.Fatal(err)
	}
	r, err := robot.Parse("rower.yaml", file, spec.Outline())
	if err != nil {
		log.Fatal(err)
	}
	widths := make([][]int, 11)
	for frame := range widths {
		angles := robot.Angles{robot.Swing: -float64(frame)}
		for _, servo := range r.Servos {
			widths[frame] = append(widths[frame], int(math.Round(servo.Width(angles[servo.Joint]))))
		}
	}
	m := motion.Kinematics(r, widths).Measure(0, len(widths))
	fmt.Printf("%.0f mm/s, %.0f%% slip, a margin of %.0f mm\n", m.Forward, 100*m.Slip, m.Margin)
	// Output:
	// 78 mm/s, 9% slip, a margin of 104 mm
}
