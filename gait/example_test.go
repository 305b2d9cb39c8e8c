package gait_test

import (
	"fmt"
	"log"

	"example.com/ashinami/gait"
)

func ExampleParse() {
	spec, err := gait.Parse("dog.yaml", []byte("{legs: [LF, RF, LH, RH], gaits: [trot, pace]}"))
	if err != nil {
		log.Fatal(err)
	}
	for _, g := range spec.Gaits {
		fmt.Println(g.Name, g.Steps)
	}
	// Output:
	// trot [-++- +--+]
	// pace [+-+- -+-+]
}
