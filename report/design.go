package report

import (
	"fmt"

	"example.com/ashinami/design"
	"example.com/ashinami/gait"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/report/internal/findings"
)

// Design returns the report on a design.
func Design(spec *gait.Spec, result *design.Result) *Report {
	slowest := 0
	for _, recovery := range result.Recoveries {
		slowest = max(slowest, recovery.Steps)
	}
	r := &Report{Title: spec.Name, Finding: fmt.Sprintf("A network of %s generates %s, and is proven to resume from any state within %s.",
		prose.Count(len(result.Network.Neurons), "neuron"), prose.Count(len(spec.Gaits), "gait"), prose.Count(slowest, "step"))}
	section := r.add("The design", findings.Headline(result)+".")
	section.Points = append(section.Points, findings.Notes(spec, result)...)
	section.Table = findings.Recoveries(result)
	r.add("What was proven", findings.Proof(spec, result)...)
	r.addNetwork(result.Network, result.Analysis)
	return r
}
