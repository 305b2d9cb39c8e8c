package fit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/internal/document"
)

// Baseline is the name of a constant that can be added to every response.
const Baseline = "baseline"

// free is a parameter that is fitted, within bounds.
type free struct {
	name        string
	variable    *conditioning.Variable // nil for the baseline
	least, most float64
}

// parseFree reads a name with optional bounds, such as alpha.A or sigma=0.1..0.5. Scale is the largest response.
func parseFree(text string, e *conditioning.Experiment, scale float64) (free, error) {
	name, bounds, bounded := strings.Cut(text, "=")
	f, err := newFree(strings.TrimSpace(name), e, scale)
	if err != nil || !bounded {
		return f, err
	}
	lowest, highest := math.Inf(-1), math.Inf(1)
	if f.variable != nil {
		lowest, highest = f.variable.Least, f.variable.Most
	}
	from, to, _ := strings.Cut(bounds, "..")
	least, badLeast := document.Number(from)
	most, badMost := document.Number(to)
	if badLeast != nil || badMost != nil || least >= most || least < lowest || most > highest {
		return f, fmt.Errorf("%s cannot have the bounds %q; write LOW..HIGH, within %v to %v", f.name, bounds, lowest, highest)
	}
	f.least, f.most = least, most
	return f, nil
}

// newFree returns the baseline, or a variable within the bounds that its model finds usual.
func newFree(name string, e *conditioning.Experiment, scale float64) (free, error) {
	if strings.EqualFold(name, Baseline) {
		return free{name: Baseline, least: -scale, most: scale}, nil
	}
	v, err := e.Variable(name)
	if err != nil {
		return free{}, err
	}
	if !v.Continuous() || v.NotFitted {
		return free{}, fmt.Errorf("%s cannot be fitted; fit once with each value, and compare the AICs", v.Name)
	}
	least, most := v.Least, v.Most
	if v.Usual != nil {
		least, most = v.Usual(e, scale)
	}
	return free{name: v.String(), variable: &v, least: max(least, v.Least), most: min(most, v.Most)}, nil
}

// byStimulus spells a parameter such as alpha out as alpha.A and so on, if every stimulus has a value of its own. The
// bare name is the value for those that have none, so it would change nothing.
func byStimulus(texts []string, e *conditioning.Experiment) (spelled []string) {
	stimuli := e.Stimuli()
	for _, text := range texts {
		name, _, _ := strings.Cut(text, "=")
		p, err := e.Model.Parameter(strings.TrimSpace(name))
		if err != nil || len(e.Values(p)) <= len(stimuli) { // the values include one for the rest
			spelled = append(spelled, text)
			continue
		}
		bounds := text[len(name):]
		for _, stimulus := range stimuli {
			spelled = append(spelled, p.Name+"."+stimulus+bounds)
		}
	}
	return spelled
}

func parseAllFree(texts []string, e *conditioning.Experiment, scale float64) (all []free, err error) {
	for _, text := range texts {
		f, err := parseFree(text, e, scale)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(all, func(other free) bool { return other.name == f.name }) {
			return nil, fmt.Errorf("%s is freed twice; remove one of them", f.name)
		}
		all = append(all, f)
	}
	return all, nil
}

// The optimiser moves an angle for each parameter, whose sine spans the bounds. So it needs no constraints, and can
// still reach a bound.

func (f free) value(angle float64) float64 {
	return min(f.least+(f.most-f.least)*(1+math.Sin(angle))/2, f.most)
}

func (f free) angle(value float64) float64 {
	return math.Asin(min(max(2*(value-f.least)/(f.most-f.least)-1, -0.999), 0.999))
}

// derivatives returns the first and second of the value by the angle.
func (f free) derivatives(angle float64) (first, second float64) {
	sin, cos := math.Sincos(angle)
	return (f.most - f.least) / 2 * cos, -(f.most - f.least) / 2 * sin
}
