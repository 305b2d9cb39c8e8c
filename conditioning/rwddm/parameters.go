package rwddm

import "example.com/ashinami/conditioning"

// The defaults are those of the authors' acquisition experiment.
var (
	alphaT = &conditioning.Parameter{
		Name: "alpha_t", Meaning: "learning rate of a timer's slope",
		Default: 0.1, Most: 1,
	}
	alphaV = &conditioning.Parameter{
		Name: "alpha_v", Meaning: "learning rate of strength",
		Default: 0.1, Most: 100, Usual: conditioning.Between(0, 1),
	}
	sigma = &conditioning.Parameter{
		Name: "sigma", Meaning: "width of the response about the timer's threshold",
		Default: 0.3, Least: 0.001, Most: 100, Usual: conditioning.Between(0.02, 2),
	}
	noise = &conditioning.Parameter{
		Name: "noise", Meaning: "m, about the timer's coefficient of variation",
		Default: 0.15, Most: 10, Usual: conditioning.Between(0.01, 1),
	}
	reward = &conditioning.Parameter{
		Name: "reward", Meaning: "H, the size of the US; strength tends to H over the duration",
		Default: 4, Most: 1e6, Usual: usualReward,
	}
	dt = &conditioning.Parameter{
		Name: "dt", Meaning: "time step in seconds",
		Default: 0.01, Least: 1e-6, Most: 1000, NotFitted: true,
	}
	initialSlope = &conditioning.Parameter{
		Name: "initial_slope", Meaning: "slope of a new timer, per second",
		Default: 0.001, Least: 1e-9, Most: 1e6, Usual: conditioning.Between(1e-5, 1),
	}
	compound = &conditioning.Parameter{
		Name: "compound", Meaning: "rule for compounds: sum, nearest, fastest, average",
		Choices: []string{"sum", "nearest", "fastest", "average"},
	}
	timers = &conditioning.Parameter{
		Name: "timers", Meaning: "timers for a CS; one number, or A=2",
		Default: 1, Least: 1, Most: 16, Whole: true, ByStimulus: true,
	}
	attention = &conditioning.Parameter{
		Name: "attention", Meaning: "attention to a new CS, a factor on alpha_v",
		Default: 1, Most: 1,
	}
	attentionRate = &conditioning.Parameter{
		Name: "attention_rate", Meaning: "rate at which attention follows the size of the error",
		Most: 1,
	}
	initialSigma = &conditioning.Parameter{
		Name: "initial_sigma", Meaning: "width for a new CS, if not sigma",
		Optional: true, Least: 0.001, Most: 100, Usual: conditioning.Between(0.02, 2),
	}
	sigmaRate = &conditioning.Parameter{
		Name: "sigma_rate", Meaning: "rate at which the width moves from initial_sigma to sigma",
		Most: 1,
	}
)

// usualReward allows for a strength, which is the reward over the duration, of ten times the largest response.
func usualReward(e *conditioning.Experiment, largest float64) (least, most float64) {
	return 0, 10 * largest * max(e.LongestTrial(), 1)
}

// Compound is the rule for stimuli that are on together.
type Compound int

// The rules for compounds, in the order of the parameter's choices.
const (
	Unstated Compound = iota // Sum, wherever that has an equilibrium
	Sum                      // all respond and learn, as in the equations
	Nearest                  // the one whose timer is nearest its threshold responds, and alone changes strength
	Fastest                  // the one with the steepest slope responds; all learn
	Average                  // one timer with their mean slope and strength responds; for probes only
)

// Parameters holds the values that an experiment gives RWDDM.
type Parameters struct {
	AlphaT, AlphaV, Sigma, Noise, Reward, DT, InitialSlope float64
	Compound                                               Compound
	Timers                                                 conditioning.ByStimulus
	Attention, AttentionRate, InitialSigma, SigmaRate      float64
}

// ParametersOf reads them from an experiment.
func ParametersOf(e *conditioning.Experiment) Parameters {
	return Parameters{
		AlphaT:        e.Value(alphaT),
		AlphaV:        e.Value(alphaV),
		Sigma:         e.Value(sigma),
		Noise:         e.Value(noise),
		Reward:        e.Value(reward),
		DT:            e.Value(dt),
		InitialSlope:  e.Value(initialSlope),
		Compound:      Compound(e.Value(compound)),
		Timers:        e.Values(timers),
		Attention:     e.Value(attention),
		AttentionRate: e.Value(attentionRate),
		InitialSigma:  e.Value(initialSigma),
		SigmaRate:     e.Value(sigmaRate),
	}
}
