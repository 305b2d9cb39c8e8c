package robot_test

import (
	"fmt"
	"log"

	"example.com/ashinami/network"
	"example.com/ashinami/robot"
)

func ExampleParse() {
	net, err := network.Parse("spin.bnet", []byte("a, !b\nb, a"))
	if err != nil {
		log.Fatal(err)
	}
	r, err := robot.Parse("robot.yaml", []byte("robot: {servos: {min: 1300, a_swing: {min: 1000}}}"), net)
	if err != nil {
		log.Fatal(err)
	}
	for _, servo := range r.Servos {
		fmt.Println(servo.Name, servo.Min, servo.Max)
	}
	// Output:
	// a_lift 1300 1800
	// a_swing 1000 1800
	// b_lift 1300 1800
	// b_swing 1300 1800
}
