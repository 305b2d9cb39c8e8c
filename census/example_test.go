package census_test

import (
	"context"
	"fmt"
	"log"

	"example.com/ashinami/census"
	"example.com/ashinami/network"
)

func Example() {
	ripple := []network.State{"+----+", "+---+-", "--+-+-", "--++--", "-+-+--", "-+---+"}
	family, err := census.Storing(ripple, nil, 3)
	if err != nil {
		log.Fatal(err)
	}
	c := census.Census{Family: family}
	tally, err := c.Run(context.Background(), 0, family.Size.Uint64(), nil)
	if err != nil {
		log.Fatal(err)
	}
	count := tally.Class(0)
	fmt.Println(count.Networks(), "store the ripple, and", count.Recovery.Total(), "attract every state to it")
	// Output: 262144 store the ripple, and 88992 attract every state to it
}
