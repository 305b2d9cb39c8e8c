package eda_test

import (
	"context"
	"fmt"
	"log"

	"example.com/ashinami/eda"
	"example.com/ashinami/network"
	"example.com/ashinami/verilog"
)

// Verilog that is stuck fails against the model. Without a simulator, the error says what to install.
func ExampleSimulate() {
	net, err := network.Parse("spin.bnet", []byte("a, !b\nb, a"))
	if err != nil {
		log.Fatal(err)
	}
	core, err := verilog.Controller(net)
	if err != nil {
		log.Fatal(err)
	}
	cycles, err := eda.Simulate(context.Background(), eda.SimulatorFor(core.Thorough), core, core.Source, core.Thorough, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("It matches the model for", cycles, "cycles.")
}

func ExampleTool_Find() {
	fmt.Println(eda.Tool{Command: "nextpnr-future", Debian: "nextpnr-future"}.Find())
	// Output: nextpnr-future is not installed; on Debian or Ubuntu run: sudo apt-get install nextpnr-future
}
