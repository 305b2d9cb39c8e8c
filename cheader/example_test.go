package cheader_test

import (
	"fmt"
	"log"
	"regexp"

	"example.com/ashinami/cheader"
	"example.com/ashinami/network"
)

func ExampleHeader() {
	net, err := network.Parse("spin.bnet", []byte("a, !b\nb, a"))
	if err != nil {
		log.Fatal(err)
	}
	header := cheader.Header(net, "spin")
	for _, function := range regexp.MustCompile(`spin_\w+\(.*\)`).FindAllString(string(header), -1) {
		fmt.Println(function)
	}
	// Output:
	// spin_reset(spin_state *state)
	// spin_step(spin_state *state, unsigned mode)
}
