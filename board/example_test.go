package board_test

import (
	"fmt"
	"log"

	"example.com/ashinami/board"
)

func Example() {
	b, err := board.Load("icebreaker")
	if err != nil {
		log.Fatal(err)
	}
	pinout, err := b.Assign([]string{"start"}, []string{"motor"}, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, port := range pinout.Ports() {
		fmt.Println(port.Name, "is pin", port.Number)
	}
	// Output:
	// board_clk is pin 35
	// start is pin 20
	// motor is pin 4
}
