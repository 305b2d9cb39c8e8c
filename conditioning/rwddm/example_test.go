package rwddm_test

import (
	"fmt"
	"log"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/rwddm"
)

// The timer learns the duration, and the strength tends to the reward over that.
func ExampleNew() {
	text := "{model: rwddm, durations: 5, parameters: {noise: 0, reward: 4}, groups: {main: {training: 200A(US)}}}"
	e, err := conditioning.Parse("timing.yaml", []byte(text), conditioning.Options{})
	if err != nil {
		log.Fatal(err)
	}
	model, err := rwddm.New(e)
	if err != nil {
		log.Fatal(err)
	}
	s, err := conditioning.NewSimulation(e, model)
	if err != nil {
		log.Fatal(err)
	}
	subject := s.Subject(0, 0)
	for subject.Next() {
		subject.Run(nil)
	}
	unit := subject.Units()[0]
	fmt.Printf("interval %.1f s, strength %.2f\n", 1/unit.Slope, unit.Strength)
	// Output: interval 5.0 s, strength 0.80
}
