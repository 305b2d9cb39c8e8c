package fit

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Unit is a part of the data whose errors may be correlated within it, and are independent of the others'.
type Unit string

// The units. Each is used if the data have at least MinUnits of it.
const (
	Subjects  Unit = "subjects"
	Trials    Unit = "trials" // for timed data
	Responses Unit = "responses"
)

// MinUnits is the fewest subjects or trials from which errors are estimated.
const MinUnits = 5

// nullTolerance is the part of a direction that may lie in the null space through rounding alone.
const nullTolerance = 1e-7

// uncertainty is the linear theory of a fit. It works with parameters that are scaled to have equal effects.
type uncertainty struct {
	scales     []float64
	null       *mat.Dense // projects on the directions in which predictions do not change
	inverse    *mat.Dense // of the information, in the other directions
	covariance *mat.Dense
	rank       int
	unit       Unit
	quantile   float64
}

func (p *problem) newUncertainty(columns [][]float64, data *Data, predictions []float64, squares float64) (*uncertainty, error) {
	k := len(columns)
	u := &uncertainty{null: mat.NewDense(k, k, nil), inverse: mat.NewDense(k, k, nil), covariance: mat.NewDense(k, k, nil)}
	information := mat.NewSymDense(k, nil)
	for i, column := range columns {
		u.scales = append(u.scales, max(floats.Norm(column, 2), 1e-100))
		floats.Scale(1/u.scales[i], column)
		for j := range i + 1 {
			information.SetSym(j, i, floats.Dot(column, columns[j]))
		}
	}
	var eigen mat.EigenSym
	var directions mat.Dense
	eigen.Factorize(information, true) // it is finite and symmetric
	eigen.VectorsTo(&directions)
	// The scaled information has 1 on its diagonal, so a smaller eigenvalue is only the error of the differences.
	const leastEigenvalue = 1e-10
	for i, eigenvalue := range eigen.Values(nil) {
		if v := directions.ColView(i); eigenvalue < leastEigenvalue {
			u.null.RankOne(u.null, 1, v, v)
		} else {
			u.inverse.RankOne(u.inverse, 1/eigenvalue, v, v)
			u.rank++
		}
	}

	if p.count <= u.rank {
		return nil, fmt.Errorf("%d responses are too few for %d parameters; free fewer", p.count, k)
	}

	// This is the sandwich estimate, which allows for errors that are correlated within a unit.
	freedom := float64(p.count - u.rank)
	var scores [][]float64
	u.unit, scores = p.scores(columns, data, predictions)
	if scores == nil {
		u.covariance.Scale(squares/freedom, u.inverse)
	} else {
		freedom = float64(len(scores) - 1)
		var shift mat.VecDense
		for _, score := range scores {
			shift.MulVec(u.inverse, mat.NewVecDense(k, score))
			u.covariance.RankOne(u.covariance, (freedom+1)/freedom, &shift, &shift)
		}
	}
	u.quantile = distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975)
	return u, nil
}

// scores returns each unit's part of the gradient of the squared error, or nil if the units are single responses.
func (p *problem) scores(columns [][]float64, data *Data, predictions []float64) (Unit, [][]float64) {
	for _, unit := range []Unit{Subjects, Trials} {
		var scores [][]float64
		places := map[Observation]int{}
		for i, o := range data.Observations {
			cell := p.cellOf[i]
			key := Observation{Group: o.Group, Subject: o.Subject}
			if cell == Unknown {
				continue
			} else if unit == Trials {
				key.Trial = o.Trial
			}
			place, found := places[key]
			if !found {
				place = len(scores)
				places[key] = len(scores)
				scores = append(scores, make([]float64, len(columns)))
			}
			for j, column := range columns {
				scores[place][j] += column[cell] / math.Sqrt(p.cells[cell].count) * (o.Response - predictions[i])
			}
		}
		named := slices.ContainsFunc(data.Observations, func(o Observation) bool { return o.Subject != "" })
		if len(scores) >= MinUnits && (unit == Subjects && named || unit == Trials && data.Timed) {
			return unit, scores
		}
	}
	return Responses, nil
}

// gradient returns that of a function of two parameters, from its derivatives by each.
func (u *uncertainty) gradient(i int, byI float64, j int, byJ float64) mat.Vector {
	g := make([]float64, len(u.scales))
	g[i] += byI / u.scales[i]
	g[j] += byJ / u.scales[j]
	return mat.NewVecDense(len(g), g)
}

// margin returns half the width of a function's interval, and whether the data determine the function at all.
func (u *uncertainty) margin(gradient mat.Vector) (float64, bool) {
	variance := max(mat.Inner(gradient, u.covariance, gradient), 0)
	determined := mat.Inner(gradient, u.null, gradient) < nullTolerance*mat.Dot(gradient, gradient)
	return u.quantile * math.Sqrt(variance), determined
}

func (u *uncertainty) correlation(i, j int) float64 {
	return u.inverse.At(i, j) / math.Sqrt(u.inverse.At(i, i)*u.inverse.At(j, j))
}

// confoundedSet splits off the confounded parameters that trade against the first of them, directly or not.
func (u *uncertainty) confoundedSet(confounded []int) (set, rest []int) {
	set = []int{confounded[0]}
	rest = slices.Clone(confounded[1:])
	for at := 0; at < len(set); at++ {
		rest = slices.DeleteFunc(rest, func(j int) bool {
			trades := math.Abs(u.null.At(set[at], j)) > nullTolerance
			if trades {
				set = append(set, j)
			}
			return trades
		})
	}
	slices.Sort(set)
	return set, rest
}
