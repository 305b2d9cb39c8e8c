package fit

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/ashinami/conditioning"
)

// assess fills in a result from the best values.
func (p *problem) assess(ctx context.Context, r *Result, data *Data, values []float64) error {
	predicted, err := p.responses(ctx, values)
	if err != nil {
		return err
	}
	columns := p.jacobian(ctx, values, predicted, true)
	inert := make([]bool, len(values))
	for i, f := range p.free {
		inert[i] = floats.Norm(columns[i], 2)*(f.most-f.least) < 1e-6*math.Sqrt(p.unit())
		if inert[i] {
			clear(columns[i])
			restored := slices.Clone(values)
			restored[i] = p.given()[i]
			if same, _ := p.responses(ctx, restored); slices.Equal(same, predicted) {
				values = restored
			}
		}
	}
	r.Experiment, _ = p.at(values)
	var squares float64
	var responses conditioning.Spread
	r.Predictions = slices.Repeat([]float64{math.NaN()}, len(data.Observations))
	for i, o := range data.Observations {
		if cell := p.cellOf[i]; cell != Unknown {
			r.Predictions[i] = predicted[cell]
			squares += math.Pow(o.Response-predicted[cell], 2)
			responses.Add(o.Response)
		}
	}
	u, err := p.newUncertainty(columns, data, r.Predictions, squares)
	if err != nil {
		return err
	}
	n := float64(p.count)
	variance := max(squares/float64(p.count), math.Pow(1e-15*p.scale, 2))
	r.Rank = u.rank
	r.Errors = u.unit
	r.RMSE = math.Sqrt(squares / n)
	r.LogLikelihood = -n / 2 * (math.Log(2*math.Pi*variance) + 1)
	r.AIC = 2*float64(r.Rank+1) - 2*r.LogLikelihood
	r.BIC = math.Log(n)*float64(r.Rank+1) - 2*r.LogLikelihood
	if total := math.Pow(responses.Deviation(), 2) * (n - 1); total > 0 {
		r.RSquared = 1 - squares/total
	}
	p.estimate(r, u, values, inert)
	return ctx.Err()
}

func (p *problem) estimate(r *Result, u *uncertainty, values []float64, inert []bool) {
	var determined, confounded []int
	for i, f := range p.free {
		e := Estimate{Name: f.name, Value: values[i], Status: Determined}
		margin, known := u.margin(u.gradient(i, 1, i, 0))
		switch near := 1e-6 * (f.most - f.least); {
		case inert[i]:
			e.Status = Inert
		case !known:
			e.Status = Confounded
			confounded = append(confounded, i)
		default:
			e.Interval = &[2]float64{max(e.Value-margin, f.least), min(e.Value+margin, f.most)}
			determined = append(determined, i)
			if *e.Interval == [2]float64{f.least, f.most} {
				e.Status = Loose
			} else if e.Value < f.least+near || e.Value > f.most-near {
				e.Status = AtBound
			}
		}
		r.Estimates = append(r.Estimates, e)
	}
	for place, i := range determined {
		for _, j := range determined[:place] {
			if math.Abs(u.correlation(i, j)) > 0.99 {
				r.Correlated = append(r.Correlated, [2]string{p.free[j].name, p.free[i].name})
			}
		}
	}
	for len(confounded) > 0 {
		var set []int
		set, confounded = u.confoundedSet(confounded)
		var names []string
		for place, i := range set {
			names = append(names, p.free[i].name)
			if e, found := p.combine(u, values, set[:place], i); found {
				r.Estimates = append(r.Estimates, e)
			}
		}
		r.Confounded = append(r.Confounded, names)
	}
}

// combine looks for a product, or else a ratio, of a parameter with one of some others that the data determine.
func (p *problem) combine(u *uncertainty, values []float64, others []int, j int) (Estimate, bool) {
	for _, operator := range []string{" × ", " / "} {
		for _, i := range others {
			a, b := values[i], values[j]
			value, gradient := a*b, u.gradient(i, b, j, a)
			if operator == " / " {
				value = a / b
				gradient = u.gradient(i, 1/b, j, -a/b/b)
			}
			if margin, known := u.margin(gradient); known && a*b != 0 {
				return Estimate{p.free[i].name + operator + p.free[j].name, value, Determined, &[2]float64{value - margin, value + margin}}, true
			}
		}
	}
	return Estimate{}, false
}
