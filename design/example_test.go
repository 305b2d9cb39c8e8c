package design_test

import (
	"context"
	"fmt"
	"log"

	"example.com/ashinami/design"
	"example.com/ashinami/gait"
)

func ExampleDesign() {
	spec, err := gait.Parse("hexapod.yaml", []byte("{legs: 6, gaits: [tripod, ripple]}"))
	if err != nil {
		log.Fatal(err)
	}
	result, err := design.Design(context.Background(), spec, design.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for m, recovery := range result.Recoveries {
		fmt.Println(spec.Gaits[m].Name, "recovers in", recovery.Steps, "optimal:", recovery.Optimal())
	}
	// Output:
	// tripod recovers in 1 optimal: true
	// ripple recovers in 2 optimal: true
}
