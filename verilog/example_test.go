package verilog_test

import (
	"fmt"
	"log"
	"slices"

	"example.com/ashinami/network"
	"example.com/ashinami/verilog"
)

func ExampleController() {
	net, err := network.Parse("spin.bnet", []byte("a, !b\nb, a"))
	if err != nil {
		log.Fatal(err)
	}
	core, err := verilog.Controller(net) // core.Source is the Verilog, and core.Bench() its test bench
	if err != nil {
		log.Fatal(err)
	}
	for _, port := range slices.Concat(core.Inputs, core.Outputs) {
		fmt.Println(port.Name, port.Width)
	}
	// Output:
	// rst 1
	// step 1
	// mode 1
	// out 2
}
