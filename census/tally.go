package census

import (
	"cmp"
	"maps"
	"slices"
)

// Measure is a number that each network has.
type Measure int

// The measures. All but Orbits are of the main orbit.
const (
	Smooth Measure = iota // 1 for a smooth switch, and otherwise 0
	Orbits
	Period
	Basin
	Direct
	Transient // the recovery, if there is one orbit
)

// MeasureNames names the measures, in order.
var MeasureNames = []string{"smooth", "orbits", "period", "basin", "direct", "transient"}

func (m Measure) String() string { return MeasureNames[m] }

// Of returns a measure of the network.
func (o *Outcome) Of(m Measure) uint32 {
	switch m {
	case Smooth:
		if o.Smooth {
			return 1
		}
		return 0
	case Orbits:
		return o.Orbits
	case Period:
		return o.Main.Period
	case Basin:
		return o.Main.Basin
	case Direct:
		return o.Main.Direct
	}
	return o.Main.Transient
}

// Histogram counts networks by the value of a measure. A value of 10,000 or more is rounded down to three digits, so
// that memory does not grow with a census; the sum is of the exact values.
type Histogram struct {
	Counts map[uint32]uint64
	Sum    float64
}

func (h *Histogram) add(value uint32) {
	h.Sum += float64(value)
	if value >= 10_000 {
		scale := uint32(100)
		for value/scale >= 1000 {
			scale *= 10
		}
		value -= value % scale
	}
	h.Counts[value]++
}

// Merge includes another histogram's networks.
func (h *Histogram) Merge(other Histogram) {
	if h.Counts == nil {
		h.Counts = map[uint32]uint64{}
	}
	h.Sum += other.Sum
	for value, count := range other.Counts {
		h.Counts[value] += count
	}
}

// Values lists those that some network has, in rising order.
func (h Histogram) Values() []uint32 { return slices.Sorted(maps.Keys(h.Counts)) }

// Total counts the networks.
func (h Histogram) Total() (total uint64) {
	for _, count := range h.Counts {
		total += count
	}
	return total
}

// Mean is the mean value.
func (h Histogram) Mean() float64 { return h.Sum / float64(h.Total()) }

// Count is the networks of one class that do, or do not, switch smoothly.
type Count struct {
	Orbits, Period, Basin, Direct Histogram
	// Recovery has the longest transient of each network whose main orbit attracts all states.
	Recovery Histogram
}

// CountNames names a count's histograms, in order.
var CountNames = []string{"orbits", "period", "basin", "direct", "recovery"}

// Histograms lists them.
func (c *Count) Histograms() [5]*Histogram {
	return [...]*Histogram{&c.Orbits, &c.Period, &c.Basin, &c.Direct, &c.Recovery}
}

// Networks counts the networks.
func (c *Count) Networks() uint64 { return c.Orbits.Total() }

// Merge includes another count's networks.
func (c *Count) Merge(other Count) {
	for i, h := range c.Histograms() {
		h.Merge(*other.Histograms()[i])
	}
}

// Tally is the result of a census, or of a part of one. Its size does not grow with the number of networks.
type Tally struct {
	// Counts is by class, and then by the measure Smooth.
	Counts [][2]Count
	// Best has the best networks, the best first. Of equals, it has the earliest.
	Best []Outcome

	census *Census
}

// NewTally returns a tally of no networks.
func (c *Census) NewTally() *Tally {
	t := &Tally{Counts: make([][2]Count, len(c.Classes)), census: c}
	for class := range t.Counts {
		t.Counts[class][0].Merge(Count{})
		t.Counts[class][1].Merge(Count{})
	}
	return t
}

// Class returns the count of a class, smooth or not.
func (t *Tally) Class(class int) (c Count) {
	c.Merge(t.Counts[class][0])
	c.Merge(t.Counts[class][1])
	return c
}

func (t *Tally) add(o *Outcome) {
	c := &t.Counts[o.Class][o.Of(Smooth)]
	c.Orbits.add(o.Orbits)
	c.Period.add(o.Main.Period)
	c.Basin.add(o.Main.Basin)
	c.Direct.add(o.Main.Direct)
	if o.Orbits == 1 {
		c.Recovery.add(o.Main.Transient)
	}
	t.offer(o)
}

// Merge includes another part of the same census.
func (t *Tally) Merge(other *Tally) {
	for class, counts := range other.Counts {
		t.Counts[class][0].Merge(counts[0])
		t.Counts[class][1].Merge(counts[1])
	}
	for _, o := range other.Best {
		t.offer(&o)
	}
}

// offer puts a network in its place among the best, if it is one of them.
func (t *Tally) offer(o *Outcome) {
	place := len(t.Best)
	for place > 0 && t.census.better(o, &t.Best[place-1]) {
		place--
	}
	if place < t.census.Keep {
		t.Best = slices.Insert(t.Best[:min(len(t.Best), t.census.Keep-1)], place, *o)
	}
}

// better prefers few orbits and a short transient, and more of everything else.
func (c *Census) better(a, b *Outcome) bool {
	for _, m := range c.Order {
		if order := cmp.Compare(a.Of(m), b.Of(m)); order != 0 {
			if m == Orbits || m == Transient {
				return order < 0
			}
			return order > 0
		}
	}
	return a.Number < b.Number
}
