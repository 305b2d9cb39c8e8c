package circuit_test

import (
	"fmt"
	"log"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/circuit"
)

// The core is driven at its pins, as the Verilog is.
func Example() {
	e, err := conditioning.Parse("timing.yaml", []byte("{model: eca, durations: 5, parameters: {noise: 0}, groups: {main: {training: 100A(US)}}}"), conditioning.Options{})
	if err != nil {
		log.Fatal(err)
	}
	d, err := circuit.New(e)
	if err != nil {
		log.Fatal(err)
	}
	s, err := conditioning.NewSimulation(e, d)
	if err != nil {
		log.Fatal(err)
	}
	core := d.NewCore()
	for subject := s.Subject(0, 0); subject.Next(); {
		for pins, cycles := range core.Play(&e.Groups[0], &subject.Trial) {
			core.Hold(pins, cycles)
		}
	}
	fmt.Printf("The US is expected after %.0f s.\n", 1/core.Slope(0))
	// Output: The US is expected after 5 s.
}
