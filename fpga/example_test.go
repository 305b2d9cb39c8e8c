package fpga_test

import (
	"fmt"

	"example.com/ashinami/fpga"
)

func Example() {
	top := fpga.Top{Name: "blink", Ports: []fpga.Port{{Name: "board_clk", Pin: "35"}, {Name: "led", Pin: "11"}}}
	for _, constraint := range fpga.ICE40.Constraints {
		fmt.Printf("%s.%s:\n%s", top.Name, constraint.Extension, constraint.Write(top))
	}
	// Output:
	// blink.pcf:
	// set_io board_clk 35
	// set_io led 11
}
