// Package fit estimates a learning model's parameters from observed responses, by least squares.
package fit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"example.com/ashinami/conditioning"
)

// Limits and defaults.
const (
	DefaultStarts = 8
	MaxStarts     = 1000
	MaxFree       = 100
	// MaxTrial is the last trial that can have been observed.
	MaxTrial = 1_000_000
	// MaxAllTrials is the most trials that a fit follows. Subjects who got the same ones count once.
	MaxAllTrials = 50_000_000
)

// Options adjusts a fit. The zero value gives the defaults.
type Options struct {
	// Free names the parameters to fit, each with optional bounds: alpha.A, baseline, sigma=0.1..0.5.
	Free   []string
	Starts int
	// Average allows data that do not say what a subject got where the design leaves it to chance: the order, an
	// outcome or a duration. The prediction is then the mean over what agrees with the data.
	Average bool
	// Progress, if not nil, is told the share of the starts that are done. Any goroutine may call it.
	Progress func(share float64)
}

// Result is a model as it was fitted.
type Result struct {
	// Experiment has the fitted parameters.
	Experiment *conditioning.Experiment `json:"-"`
	Model      string                   `json:"model"`
	// Estimates has the free parameters, and then any products or ratios that stand for some which are confounded.
	Estimates []Estimate `json:"estimates"`
	// Confounded holds sets of parameters that the data cannot tell apart: a change in one is undone by the others.
	Confounded [][]string `json:"confounded"`
	// Correlated holds pairs that the data can barely tell apart.
	Correlated [][2]string `json:"correlated"`
	// Errors says what the intervals take to be independent.
	Errors Unit `json:"independent"`

	Observations int `json:"observations"`
	// Rank counts the parameters that the data determine. AIC and BIC count those and the variance, and take errors to
	// be independent and Gaussian.
	Rank          int     `json:"rank"`
	RMSE          float64 `json:"rmse"`
	RSquared      float64 `json:"r_squared"`
	LogLikelihood float64 `json:"log_likelihood"`
	AIC           float64 `json:"aic"`
	BIC           float64 `json:"bic"`

	// Agreeing is how many of the starts ended at the best fit.
	Starts   int `json:"starts"`
	Agreeing int `json:"agreeing"`
	// Simulated is about how many subjects a prediction is the mean of, or 0 if chance plays no part.
	Simulated int `json:"simulated_subjects"`
	// Predictions has one for each observation, or NaN for one that is missing.
	Predictions []float64 `json:"-"`
}

// Estimate is a fitted value.
type Estimate struct {
	Name   string  `json:"name"`
	Value  float64 `json:"value"`
	Status Status  `json:"status"`
	// Interval is at 95%, within the bounds. It is nil if the parameter is confounded or inert.
	Interval *[2]float64 `json:"interval"`
}

// Status says how far the data determine a parameter.
type Status string

// The statuses.
const (
	Determined Status = "determined"
	AtBound    Status = "at a bound"
	Loose      Status = "loose"      // its interval spans its bounds
	Confounded Status = "confounded" // other values fit as well
	Inert      Status = "no effect"  // it keeps the experiment's value
)

// Fit fits the experiment's model to data, on all cores. Its result depends on the experiment's seed, and not on them.
func Fit(ctx context.Context, e *conditioning.Experiment, data *Data, options Options) (*Result, error) {
	starts := cmp.Or(options.Starts, DefaultStarts)
	if starts < 1 || starts > MaxStarts {
		return nil, fmt.Errorf("a fit has 1 to %d starts, not %d", MaxStarts, starts)
	}
	p, err := newProblem(e, data, options)
	if err != nil {
		return nil, err
	}
	r := &Result{Model: e.Model.Name, Observations: p.count, Starts: starts, Confounded: [][]string{}, Correlated: [][2]string{}}
	var best []float64
	best, r.Agreeing, err = p.search(ctx, starts, options.Progress)
	if err != nil {
		return nil, err
	}
	if p.simulated > 0 {
		p.simulated = max(int(fineSubjects*math.Sqrt(float64(p.subjects()*len(e.Groups)))), p.subjects())
		best = p.refine(ctx, best)
		r.Simulated = p.simulated
	}
	if err := p.assess(ctx, r, data, p.values(best)); err != nil {
		return nil, err
	}
	return r, nil
}

// Where chance plays a part, a prediction is the mean of simulated subjects. The starts use roughSubjects in each group,
// to be quick. The best start is then refined with fineSubjects × sqrt(n g), for n observed subjects in g groups. The
// noise in a finite mean biases a fit, and this keeps the bias small beside the intervals, which shrink as 1/sqrt(n).
const (
	roughSubjects = 16
	fineSubjects  = 512
)

// problem is data with a model whose parameters are to be found.
type problem struct {
	*layout
	e         *conditioning.Experiment
	free      []free
	scale     float64 // the largest response
	simulated int     // subjects, or 0 if chance plays no part
}

func newProblem(e *conditioning.Experiment, data *Data, options Options) (p *problem, err error) {
	if e.Model.Circuit() {
		return nil, fmt.Errorf("model %s is a circuit, and cannot be fitted; fit %s, whose parameters it takes", e.Model, e.Model.Approximates)
	}
	if e.Model.Free == nil {
		return nil, fmt.Errorf("model %s cannot be fitted; choose another", e.Model)
	}
	names := options.Free
	if names == nil {
		names = e.Model.Free
	}
	names = byStimulus(names, e)
	p = &problem{e: e}
	for _, o := range data.Observations {
		if err := o.check(e, data.Timed); err != nil {
			return nil, err
		}
		if math.Abs(o.Response) > p.scale {
			p.scale = math.Abs(o.Response)
		}
	}
	p.layout, err = newLayout(e, data, options.Average)
	if err != nil {
		return nil, err
	}
	switch {
	case len(names) < 1 || len(names) > MaxFree:
		return nil, fmt.Errorf("a fit has 1 to %d free parameters, not %d", MaxFree, len(names))
	case p.count < 2:
		return nil, fmt.Errorf("a fit needs at least 2 responses, and there are %d", p.count)
	case p.scale < 1e-100:
		return nil, errors.New("every response is 0, so there is nothing to fit")
	}
	p.free, err = parseAllFree(names, e, p.scale)
	if err != nil {
		return nil, err
	}
	if middle, _ := p.at(p.values(make([]float64, len(names)))); p.random(middle) {
		p.simulated = roughSubjects * len(e.Groups)
	}
	return p, nil
}

// check returns an error if an observation cannot be of the experiment.
func (o Observation) check(e *conditioning.Experiment, timed bool) error {
	if o.Group < 0 || o.Group >= len(e.Groups) {
		return fmt.Errorf("the experiment has no group %d", o.Group)
	}
	g := &e.Groups[o.Group]
	phase := g.PhaseOf(o.Trial)
	_, firstKind := before(g, phase)
	inPhase := o.Kind == Unknown || o.Kind >= firstKind && o.Kind < firstKind+len(g.Phases[phase].Types)
	if o.Trial > MaxTrial {
		return fmt.Errorf("a fit follows at most %d trials, and trial %d was observed", MaxTrial, o.Trial)
	}
	if o.Trial < 1 || o.Trial > g.Trials() || !inPhase || o.Reinforced < Unknown || o.Reinforced > 1 || !(o.Time >= 0) || !timed && o.Time != 0 || math.IsInf(o.Response, 0) {
		return fmt.Errorf("group %s cannot have the observation %+v", g.Name, o)
	}
	return nil
}

func (p *problem) values(angles []float64) []float64 {
	values := make([]float64, len(angles))
	for i, angle := range angles {
		values[i] = p.free[i].value(angle)
	}
	return values
}

// given returns the experiment's own value for each free parameter.
func (p *problem) given() []float64 {
	values := make([]float64, len(p.free))
	for i, f := range p.free {
		if f.variable != nil {
			values[i] = f.variable.Value(p.e)
		}
	}
	return values
}

func (p *problem) at(values []float64) (e *conditioning.Experiment, baseline float64) {
	e = new(*p.e)
	for i, f := range p.free {
		if f.variable == nil {
			baseline = values[i]
		} else {
			f.variable.Assign(e, values[i])
		}
	}
	return e, baseline
}

// responses returns the prediction for each cell, or the reason that the model cannot run.
func (p *problem) responses(ctx context.Context, values []float64) ([]float64, error) {
	e, baseline := p.at(values)
	predicted, err := p.predict(ctx, e, p.simulated)
	for i := range predicted {
		predicted[i] += baseline
		if !(math.Abs(predicted[i]) < 1e100) {
			return nil, errors.New("the model diverges")
		}
	}
	return predicted, err
}
