package report_test

import (
	"context"
	"fmt"
	"log"
	"maps"
	"slices"

	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
	"example.com/ashinami/report"
)

func ExampleAnalysis() {
	net, err := network.Parse("spin.bnet", []byte("a, !b\nb, a"))
	if err != nil {
		log.Fatal(err)
	}
	modes, err := orbit.Analyze(context.Background(), net, orbit.Options{})
	if err != nil {
		log.Fatal(err)
	}
	page := report.Analysis(net, modes) // WriteAnalysisJSON gives the same results to programs
	files, err := page.Files()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(slices.Collect(maps.Keys(files)))
	fmt.Println(page.Finding)
	// Output:
	// [report.html]
	// In mode synchronous, this network of 2 neurons has 1 orbit, which every state reaches within 0 steps.
}
