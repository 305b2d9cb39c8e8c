package microcode

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// recorder gives each leg its number as input 0, and keeps the outputs.
type recorder struct{ outputs []int16 }

func (r *recorder) Input(_, leg int) int16       { return int16(leg) }
func (r *recorder) Output(_, _ int, value int16) { r.outputs = append(r.outputs, value) }
func (r *recorder) Step(int)                     {}

// randomExpr returns an expression, and its value by ordinary arithmetic.
func randomExpr(b *Builder, random *rand.Rand, depth int) (*Expr, int16) {
	if depth == 0 || random.IntN(5) == 0 {
		value := int16(random.Int())
		return b.Int(int(value)), value
	}
	x, u := randomExpr(b, random, depth-1)
	y, v := randomExpr(b, random, depth-1)
	switch random.IntN(7) {
	case 0:
		return x.Plus(y), u + v
	case 1:
		return x.Minus(y), u - v
	case 2:
		return x.Times(y), int16(int(math.Floor(float64(u)*float64(v)/One + 0.5)))
	case 3:
		return x.And(y), u & v
	case 4:
		return x.Min(y), min(u, v)
	case 5:
		return x.Max(y), max(u, v)
	}
	return x.ShiftLeft(3), u * 8
}

func TestExpressionsKeepTheirValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		b := NewBuilder(1)
		x, want := randomExpr(b, random, 5)
		var got recorder
		b.Compile(func() { b.Out(0, x) }, func() {}).NewMachine().Run(&got)
		if got.outputs[0] != want {
			t.Fatalf("%s gives %d, want %d", x.text, got.outputs[0], want)
		}
	}
}

func TestLegsConditionsAndTables(t *testing.T) {
	b := NewBuilder(3)
	total, squares := b.LegVariable("total"), b.Table("squares", []int{0, 1, 4, 9})
	p := b.Compile(func() {}, func() {
		b.EachLeg(func() {
			leg := In(0, "leg")
			b.If(leg, func() { b.Set(total, total.Plus(squares.At(leg, 1))) })
			b.Out(0, total)
		})
	})
	p.Data[total.in.Address+2] = 99 // as a reset in the middle of a run would leave it
	var got recorder
	machine := p.NewMachine()
	for range 3 {
		machine.Run(&got)
	}
	if want := []int16{0, 4, 9, 0, 8, 18}; !slices.Equal(got.outputs, want) {
		t.Errorf("got %v, want %v", got.outputs, want)
	}
}
