package learn_test

import (
	"context"
	"fmt"
	"log"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/learn"
)

func ExampleNew() {
	e, err := conditioning.Parse("timing.yaml", []byte("{model: eca, durations: 5, subjects: 50, groups: {main: {training: 100A(US)}}}"), conditioning.Options{})
	if err != nil {
		log.Fatal(err)
	}
	s, err := learn.New(e)
	if err != nil {
		log.Fatal(err)
	}
	groups, err := s.Summarize(context.Background(), 1)
	if err != nil {
		log.Fatal(err)
	}
	summary := groups[0]
	fmt.Printf("The US is expected after %.0f s.\n", summary.Intervals[0][summary.After(100)].Mean)
	// Output: The US is expected after 5 s.
}
