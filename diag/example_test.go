package diag_test

import (
	"fmt"

	"example.com/ashinami/diag"
)

func ExampleChoose() {
	_, err := diag.Choose("gait", "tripd", []string{"tripod", "ripple"})
	fmt.Println(diag.Position{File: "robot.yaml", Line: 3, Column: 9}.Errorf("%v", err))
	// Output: robot.yaml:3:9: unknown gait "tripd"; did you mean "tripod"?
}
