package papers_test

import (
	"context"
	"fmt"
	"log"

	"example.com/ashinami/papers"
)

// Reproduce does this and the rest of both papers, which takes a minute with the outside tools.
func ExampleRhythm_Analyze() {
	var r papers.Rhythm
	if err := r.Analyze(context.Background()); err != nil {
		log.Fatal(err)
	}
	for m, mode := range r.Analysis {
		fmt.Println(mode.Name, "recovers in", mode.Gait().MaxTransient, "as printed, and in", r.Designed.Recoveries[m].Steps, "as designed")
	}
	// Output:
	// tripod recovers in 3 as printed, and in 1 as designed
	// ripple recovers in 5 as printed, and in 2 as designed
}
