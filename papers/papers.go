// Package papers recomputes the results of the two papers that ashinami implements.
package papers

import (
	"context"
	"errors"

	"example.com/ashinami/eda"
	"example.com/ashinami/examples"
	"example.com/ashinami/verilog"
)

// Reproduction is both papers' results.
type Reproduction struct {
	Rhythm   Rhythm
	Learning Learning
	// LeftOut says what could not be done for want of an outside tool.
	LeftOut []string
}

// Reproduce recomputes all that the installed tools allow. It names each long step as it starts.
func Reproduce(ctx context.Context, starting func(step string)) (*Reproduction, error) {
	r := &Reproduction{}
	for _, step := range []struct {
		name string
		run  func(context.Context) error
	}{
		{"the gaits and equations 4 and 5", r.Rhythm.Analyze},
		{"the switching waveform", r.Rhythm.simulate},
		{"acquisition, extinction and reacquisition in the models", r.Learning.run},
		{"the conditioning waveform", r.Learning.simulate},
		{"Table 1", r.Learning.measure},
	} {
		starting(step.name)
		err := step.run(ctx)
		if missing, is := errors.AsType[*eda.MissingError](err); is {
			r.LeftOut = append(r.LeftOut, step.name+": "+missing.Error())
		} else if err != nil {
			return nil, err
		}
	}
	return r, nil
}

// Simulated is a core's protocol as a simulator ran it.
type Simulated struct {
	Core      *verilog.Core
	Simulator string
	eda.Waveform
}

func simulate(ctx context.Context, core *verilog.Core) (*Simulated, error) {
	simulator := eda.SimulatorFor(core.Protocol)
	s := &Simulated{Core: core, Simulator: simulator.Command}
	if _, err := eda.Simulate(ctx, simulator, core, core.Source, core.Protocol, &s.Waveform); err != nil {
		return nil, err
	}
	return s, nil
}

func example(name string) (path string, data []byte) {
	data, err := examples.Files.ReadFile(name)
	if err != nil {
		panic(err) // it is built in
	}
	return name, data
}
