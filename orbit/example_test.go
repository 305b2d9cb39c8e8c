package orbit_test

import (
	"context"
	"fmt"
	"log"

	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
)

func ExampleAnalyze() {
	net, err := network.Parse("ring.bnet", []byte("a, !c\nb, !a\nc, !b"))
	if err != nil {
		log.Fatal(err)
	}
	modes, err := orbit.Analyze(context.Background(), net, orbit.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, a := range modes[0].Attractors {
		fmt.Println("period", a.Period, "basin", a.Basin)
	}
	// Output:
	// period 6 basin 6
	// period 2 basin 2
}
