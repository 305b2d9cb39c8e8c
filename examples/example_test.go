package examples_test

import (
	"fmt"
	"log"

	"example.com/ashinami/examples"
	"example.com/ashinami/network"
)

func Example() {
	text, err := examples.Files.ReadFile("anzai.json")
	if err != nil {
		log.Fatal(err)
	}
	net, err := network.Parse("anzai.json", text)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(net.ModeNames())
	// Output: [tripod ripple]
}
