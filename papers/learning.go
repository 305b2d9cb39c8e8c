package papers

import (
	"context"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/circuit"
	"example.com/ashinami/conditioning/rwddm"
	"example.com/ashinami/eda"
	"example.com/ashinami/learn"
	"example.com/ashinami/verilog"
)

// Learning is the results of Ujifuku (2023).
type Learning struct {
	// Experiment is acquisition, extinction and reacquisition, for the automaton.
	Experiment *conditioning.Experiment
	// Summaries has that experiment under each timed model, with a reading for every trial.
	Summaries map[*conditioning.Definition]*conditioning.Summary
	// Trials is what the automaton's Verilog did in it. It and Waveform are nil without a simulator.
	Trials   []Trial
	Waveform *Simulated
	// Costs is for two stimuli, by model. It is nil without Yosys.
	Costs map[*conditioning.Definition]eda.Cost
}

// Table1 is the paper's LUTs and flip-flops, from Vivado 2020.2.
var Table1 = map[*conditioning.Definition]struct{ LUTs, FlipFlops int }{circuit.ECAModel: {15107, 326}, circuit.EulerModel: {37672, 496}}

// Trial is read from a simulated core's signals, in the model's real units.
type Trial struct {
	Strengths []float64 // after it, for each stimulus
	// Times and Responses give the CR at each of its changes, from the onset of the first stimulus.
	Times, Responses []float64
}

func experiment(name string, model *conditioning.Definition) (*conditioning.Experiment, error) {
	path, data := example("conditioning/" + name + ".yaml")
	return conditioning.Parse(path, data, conditioning.Options{Model: model})
}

func (l *Learning) run(ctx context.Context) error {
	l.Summaries = map[*conditioning.Definition]*conditioning.Summary{}
	for _, model := range []*conditioning.Definition{rwddm.Model, circuit.EulerModel, circuit.ECAModel} {
		e, err := experiment("acquisition", model)
		if err != nil {
			return err
		}
		l.Experiment, e.Subjects = e, 20
		simulation, err := learn.New(e)
		if err != nil {
			return err
		}
		summaries, err := simulation.Summarize(ctx, e.Groups[0].Trials())
		if err != nil {
			return err
		}
		l.Summaries[model] = summaries[0]
	}
	return nil
}

func (l *Learning) simulate(ctx context.Context) (err error) {
	l.Waveform, l.Trials, err = SimulateTrials(ctx, l.Experiment)
	return err
}

// SimulateTrials runs the Verilog for an experiment through its first group's trials.
func SimulateTrials(ctx context.Context, e *conditioning.Experiment) (*Simulated, []Trial, error) {
	core, err := verilog.Learner(e)
	if err != nil {
		return nil, nil, err
	}
	s, err := simulate(ctx, core)
	if err != nil {
		return nil, nil, err
	}
	cs, cr := s.Reader("cs"), s.Reader("cr")
	var strengths []func(eda.Change) int64
	for _, signal := range core.Registers {
		if signal.Format == verilog.Signed && !signal.Untraced {
			strengths = append(strengths, s.Reader(signal.Name))
		}
	}
	var trials []Trial
	onset := 0
	for i, change := range s.Changes[1:] {
		if cs(change) != 0 && cs(s.Changes[i]) == 0 {
			trials = append(trials, Trial{Strengths: make([]float64, len(strengths))})
			onset = change.Cycle
		} else if trials == nil {
			continue
		}
		t := &trials[len(trials)-1]
		if cs(change) != 0 && (t.Times == nil || cr(change) != cr(s.Changes[i])) {
			t.Times = append(t.Times, float64(change.Cycle-onset)*core.Circuit.Tick)
			t.Responses = append(t.Responses, float64(cr(change))*core.Circuit.ResponseUnit)
		}
		for stimulus, strength := range strengths {
			t.Strengths[stimulus] = float64(strength(change)) * core.Circuit.StrengthUnit
		}
	}
	return s, trials, nil
}

func (l *Learning) measure(ctx context.Context) error {
	costs := map[*conditioning.Definition]eda.Cost{}
	for model := range Table1 {
		e, err := experiment("two-intervals", model)
		if err != nil {
			return err
		}
		core, err := verilog.Learner(e)
		if err != nil {
			return err
		}
		costs[model], err = eda.Measure(ctx, core, core.Source)
		if err != nil {
			return err
		}
	}
	l.Costs = costs
	return nil
}
