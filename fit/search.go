package fit

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"

	"example.com/ashinami/internal/parallel"
)

// misfit is the mean square of the errors in the cells' means, in units of the largest response.
func (p *problem) misfit(predicted []float64) (sum float64) {
	if predicted == nil {
		return math.Inf(1)
	}
	for i, c := range p.cells {
		sum += c.count * (predicted[i] - c.mean) * (predicted[i] - c.mean)
	}
	return sum / p.unit()
}

func (p *problem) unit() float64 { return float64(p.count) * p.scale * p.scale }

// negligible is a relative gain that is not worth another step. Where predictions are simulated, it is one that moves
// the log likelihood by 0.025, far below what the data can detect.
func (p *problem) negligible() float64 {
	if p.simulated > 0 {
		return 0.05 / float64(p.count)
	}
	return 1e-8
}

// candidatesPerStart is how many points are looked at for each one that is descended from. A look costs one prediction,
// and a descent some dozens.
const candidatesPerStart = 8

type point struct {
	angles []float64
	misfit float64
}

// search descends from the experiment's own values, and from the best of many that are spread over the bounds. It
// returns the best end, and how many starts reached it.
func (p *problem) search(ctx context.Context, starts int, progress func(float64)) (best []float64, agreeing int, err error) {
	points := p.latinHypercube(candidatesPerStart * starts)
	each := func(progress func(float64), work func(*point)) error {
		return parallel.Each(ctx, len(points), progress, func(job int) error {
			work(&points[job])
			return nil
		})
	}
	byMisfit := func(a, b point) int { return cmp.Compare(a.misfit, b.misfit) }
	err = each(nil, func(at *point) {
		predicted, _ := p.responses(ctx, p.values(at.angles))
		at.misfit = p.misfit(predicted)
	})
	slices.SortStableFunc(points[1:], byMisfit)
	own := points[0]
	points = slices.DeleteFunc(points, func(at point) bool { return math.IsInf(at.misfit, 1) })
	if err == nil && len(points) == 0 {
		_, err = p.responses(ctx, p.values(own.angles))
	}
	points = points[:min(starts, len(points))]
	err = cmp.Or(err, each(progress, func(at *point) { at.angles, at.misfit = p.descend(ctx, at.angles) }))
	if err != nil {
		return nil, 0, err
	}
	// Starts agree if they end within a hundred negligible gains of the best.
	least := slices.MinFunc(points, byMisfit).misfit
	points = slices.DeleteFunc(points, func(at point) bool { return at.misfit > least*(1+100*p.negligible())+1e-18 })
	return points[0].angles, len(points), nil
}

// refine descends again, once more subjects are simulated. A mean of few is rough, which favours parameters that
// leave less to chance, and can pin one at a bound. So it also tries from inside any bound that is near.
func (p *problem) refine(ctx context.Context, rough []float64) []float64 {
	best, least := p.descend(ctx, rough)
	inside := slices.Clone(best)
	for i, given := range p.given() {
		if math.Abs(math.Sin(best[i])) > 0.999 {
			inside[i] = p.free[i].angle(given)
		}
	}
	if !slices.Equal(inside, best) {
		if other, misfit := p.descend(ctx, inside); misfit < least {
			return other
		}
	}
	return best
}

// latinHypercube returns the experiment's own values, and then a Latin hypercube.
func (p *problem) latinHypercube(count int) []point {
	random := rand.New(rand.NewPCG(p.e.Seed, 0))
	points := make([]point, 1+count)
	for i, given := range p.given() {
		points[0].angles = append(points[0].angles, p.free[i].angle(given))
		for j, stratum := range random.Perm(count) {
			points[1+j].angles = append(points[1+j].angles, math.Pi*((float64(stratum)+random.Float64())/float64(count)-0.5))
		}
	}
	return points
}

// descend runs Newton's method, with Gauss's approximation of the Hessian, and returns the lowest point.
func (p *problem) descend(ctx context.Context, start []float64) (angles []float64, misfit float64) {
	var at, predicted, gradient []float64
	var columns [][]float64
	visit := func(angles []float64) {
		if !slices.Equal(angles, at) {
			at = slices.Clone(angles)
			columns = nil
			predicted, _ = p.responses(ctx, p.values(at))
		}
	}
	differentiate := func(angles []float64) {
		visit(angles)
		if columns == nil {
			columns = p.jacobian(ctx, p.values(at), predicted, false)
			gradient = make([]float64, len(at))
			for i, column := range columns {
				for j, c := range p.cells[:len(predicted)] {
					gradient[i] += 2 * column[j] * math.Sqrt(c.count) * (predicted[j] - c.mean) / p.unit()
				}
			}
		}
	}
	result, _ := optimize.Minimize(optimize.Problem{ // it fails only where it can go no lower, and then has the lowest point
		Func: func(angles []float64) float64 {
			visit(angles)
			return p.misfit(predicted)
		},
		Grad: func(grad, angles []float64) {
			differentiate(angles)
			for i, f := range p.free {
				slope, _ := f.derivatives(angles[i])
				grad[i] = gradient[i] * slope
			}
		},
		Hess: func(hess *mat.SymDense, angles []float64) {
			differentiate(angles)
			for i, f := range p.free {
				slope, curvature := f.derivatives(angles[i])
				for j := range i + 1 {
					other, _ := p.free[j].derivatives(angles[j])
					hess.SetSym(j, i, 2*slope*other*floats.Dot(columns[i], columns[j])/p.unit())
				}
				hess.SetSym(i, i, hess.At(i, i)*(1+1e-6)+math.Abs(gradient[i]*curvature)+1e-12) // damped, as some may be confounded
			}
		},
	}, start, &optimize.Settings{MajorIterations: 100, Converger: &optimize.FunctionConverge{Relative: p.negligible(), Absolute: 1e-22, Iterations: 1}},
		&optimize.Newton{Linesearcher: &optimize.Backtracking{MinimumStepSize: 1e-3, ContractionFactor: 0.25}})
	if result == nil || math.IsInf(result.F, 0) {
		return start, math.MaxFloat64
	}
	return result.X, result.F
}

// jacobian returns, for each parameter, the derivative of each cell's prediction times the root of its count. It takes
// differences on one side, or on both if central is set and the model accepts them.
func (p *problem) jacobian(ctx context.Context, values, predicted []float64, central bool) [][]float64 {
	columns := make([][]float64, len(values))
	for i := range columns {
		columns[i] = make([]float64, len(p.cells))
	}
	parallel.Each(ctx, len(values), nil, func(i int) error { // callers check the context
		step := 1e-6 * max(math.Abs(values[i]), 1e-3*(p.free[i].most-p.free[i].least))
		width := 0.0
		side := func(by float64) []float64 {
			moved := slices.Clone(values)
			moved[i] += by
			if responses, err := p.responses(ctx, moved); err == nil {
				width += step
				return responses
			}
			return predicted
		}
		above, below := side(step), predicted
		if central || width == 0 {
			below = side(-step)
		}
		for j := 0; j < len(predicted) && width > 0; j++ {
			columns[i][j] = math.Sqrt(p.cells[j].count) * (above[j] - below[j]) / width
		}
		return nil
	})
	return columns
}
