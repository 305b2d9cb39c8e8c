package walk_test

import (
	"context"
	"fmt"
	"log"

	"example.com/ashinami/design"
	"example.com/ashinami/gait"
	"example.com/ashinami/robot"
	"example.com/ashinami/walk"
)

func Example() {
	text := []byte("{legs: 6, gaits: [tripod], robot: {servos: {}}}")
	spec, err := gait.Parse("hexapod.yaml", text)
	if err != nil {
		log.Fatal(err)
	}
	designed, err := design.Design(context.Background(), spec, design.Options{})
	if err != nil {
		log.Fatal(err)
	}
	r, err := robot.Parse("hexapod.yaml", text, designed.Network)
	if err != nil {
		log.Fatal(err)
	}
	c, err := walk.New(designed.Network, r)
	if err != nil {
		log.Fatal(err)
	}
	w := c.NewWalker()
	fmt.Println(r.Servos[0].Name, "and", r.Servos[1].Name, "stand at", w.Widths[:2])
	c.Press(&w.Command, 'w')
	highest := 0
	for range walk.Frames(10) {
		w.Frame() // in a robot, every 20 ms
		highest = max(highest, w.Widths[0])
	}
	fmt.Println("the foot rises:", highest > 1750)
	// Output:
	// R1_lift and R1_swing stand at [1200 1500]
	// the foot rises: true
}
