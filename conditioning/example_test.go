package conditioning_test

import (
	"fmt"
	"log"

	"example.com/ashinami/conditioning"
)

func Example() {
	e, err := conditioning.Parse("halves.yaml", []byte("{parameters: {alpha: 1, beta_on: 0.5}, groups: {main: {training: 4A(US)}}}"), conditioning.Options{})
	if err != nil {
		log.Fatal(err)
	}
	model, err := conditioning.NewRescorlaWagner(e)
	if err != nil {
		log.Fatal(err)
	}
	s, err := conditioning.NewSimulation(e, model)
	if err != nil {
		log.Fatal(err)
	}
	for subject := s.Subject(0, 0); subject.Next(); {
		fmt.Println(subject.Trial.Number, subject.Run(nil))
	}
	// Output:
	// 1 0
	// 2 0.5
	// 3 0.75
	// 4 0.875
}
