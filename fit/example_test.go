package fit_test

import (
	"context"
	"fmt"
	"log"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/fit"
)

func ExampleFit() {
	e, err := conditioning.Parse("licks.yaml", []byte("{parameters: {alpha: 1}, groups: {main: {training: 5A(US)}}}"), conditioning.Options{})
	if err != nil {
		log.Fatal(err)
	}
	data, err := fit.ParseData("licks.csv", []byte("trial,response\n1,0\n2,4\n3,6\n4,7\n5,7.5"), e, "")
	if err != nil {
		log.Fatal(err)
	}
	result, err := fit.Fit(context.Background(), e, data, fit.Options{Free: []string{"beta_on", "lambda"}})
	if err != nil {
		log.Fatal(err)
	}
	for _, estimate := range result.Estimates {
		fmt.Printf("%s %.2f\n", estimate.Name, estimate.Value)
	}
	// Output:
	// beta_on 0.50
	// lambda 8.00
}
