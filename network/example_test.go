package network_test

import (
	"fmt"
	"log"

	"example.com/ashinami/network"
)

func Example() {
	net, err := network.Parse("spin.bnet", []byte("a, !b\nb, a"))
	if err != nil {
		log.Fatal(err)
	}
	state := network.AllOff(2)
	for range 4 {
		state = net.Modes[0].Step(state)
		fmt.Println(state)
	}
	// Output:
	// +-
	// ++
	// -+
	// --
}
