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

// DefaultFree lists the parameters of a model that are usually fitted.
func DefaultFree(model conditioning.ModelName) []string {
	if model.Timed() {
		return []string{"alpha_t", "alpha_v", "sigma", "reward"}
	}
	return []string{"alpha", "beta_on", "beta_off", "lambda"}
}

// free is a parameter that is fitted, within bounds.
type free struct {
	name        string
	variable    *conditioning.Variable // nil for the baseline
	least, most float64
}

// parseFree reads a name with optional bounds, such as alpha.A or sigma=0.1..0.5. Scale is the largest response.
func parseFree(text string, e *conditioning.Experiment, scale float64) (f free, err error) {
	name, bounds, bounded := strings.Cut(text, "=")
	f = free{name: Baseline, least: -scale, most: scale}
	least, most := math.Inf(-1), math.Inf(1)
	if name = strings.TrimSpace(name); !strings.EqualFold(name, Baseline) {
		v, err := e.Variable(name)
		if err != nil {
			return f, err
		}
		if !v.Continuous() || v.Name == "dt" {
			return f, fmt.Errorf("%s cannot be fitted; fit once with each value, and compare the AICs", v.Name)
		}
		f, least, most = free{name: v.String(), variable: &v}, v.Least, v.Most
		f.least, f.most = usualRange(v, e, scale)
		f.least, f.most = max(f.least, least), min(f.most, most)
	}
	if bounded {
		from, to, _ := strings.Cut(bounds, "..")
		var second error
		f.least, err = document.Number(from)
		if f.most, second = document.Number(to); err != nil || second != nil || f.least >= f.most || f.least < least || f.most > most {
			return f, fmt.Errorf("%s cannot have the bounds %q; write LOW..HIGH, within %v to %v", f.name, bounds, least, most)
		}
	}
	return f, nil
}

func usualRange(v conditioning.Variable, e *conditioning.Experiment, scale float64) (least, most float64) {
	switch v.Name {
	case "lambda":
		return -10 * scale, 10 * scale
	case "reward":
		return 0, 10 * scale * max(longestTrial(e), 1)
	case "sigma", "initial_sigma":
		return 0.02, 2
	case "noise":
		return 0.01, 1
	case "initial_slope":
		return 1e-5, 1
	}
	return 0, 1
}

// byStimulus spells alpha out as alpha.A and so on if every stimulus has a value of its own. Alpha alone is the value
// for those that have none, so it would change nothing.
func byStimulus(names []string, e *conditioning.Experiment) (spelled []string) {
	stimuli := e.Stimuli()
	shared := slices.ContainsFunc(stimuli, func(stimulus string) bool {
		_, own := e.Parameters.Alpha[stimulus]
		return !own
	})
	for _, text := range names {
		name, _, _ := strings.Cut(text, "=")
		if shared || !strings.EqualFold(strings.TrimSpace(name), "alpha") {
			spelled = append(spelled, text)
			continue
		}
		for _, stimulus := range stimuli {
			spelled = append(spelled, "alpha."+stimulus+text[len(name):])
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
