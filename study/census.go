package study

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"

	"example.com/ashinami/census"
	"example.com/ashinami/gait"
	"example.com/ashinami/internal/document"
	"example.com/ashinami/internal/tidy"
	"example.com/ashinami/network"
)

// Census is a study whose points are networks.
type Census struct {
	census.Census
	Neurons []string
	// List asks for a row for each orbit of each network.
	List bool

	family string // the lines of a study file that give it
}

func parseCensus(node document.Node) (*Census, uint64) {
	fields := node.Fields("family", "neurons", "orbit", "switch_from", "inputs", "weights", "rules", "samples", "seed", "keep", "best_by", "list")
	c := &Census{Census: census.Census{Seed: fields.Optional("seed").Seed(), Keep: 5}}
	neurons := fields.Optional("neurons")
	if neurons.IsList() {
		c.Neurons = document.Names(neurons.Items("a neuron"))
		neurons.Count(len(c.Neurons), census.MaxNeurons)
	} else if neurons.Present() {
		c.Neurons = census.Names(neurons.Int(1, census.MaxNeurons))
	}
	var err error
	switch family := fields.Required("family"); family.Choice("family", []string{"orbit", "permutation", "random"}) {
	case 0:
		c.Order = []census.Measure{census.Smooth, census.Basin, census.Transient, census.Direct}
		err = c.parseStoring(fields)
	case 1:
		c.Order = []census.Measure{census.Period, census.Basin, census.Transient}
		err = c.parsePermutations(fields)
	default:
		c.Order = []census.Measure{census.Period, census.Basin, census.Transient}
		err = c.parseRandom(fields)
	}
	node.Check(err)
	if samples := fields.Optional("samples"); samples.Present() {
		c.Samples = uint64(samples.Int(1, census.MaxNetworks))
	}
	if keep := fields.Optional("keep"); keep.Present() {
		c.Keep = keep.Int(0, census.MaxKeep)
	}
	if order := fields.Optional("best_by"); order.Present() {
		c.Order = nil
		for _, item := range order.OneOrMore("a measure") {
			c.Order = append(c.Order, census.Measure(item.Choice("measure", census.MeasureNames)))
		}
	}
	if list := fields.Optional("list"); list.Present() {
		c.List = list.Bool()
	}
	if node.Err() != nil {
		return nil, 0
	}
	networks, err := c.Networks()
	node.Check(err)
	return c, networks
}

func (c *Census) parseStoring(fields document.Fields) (err error) {
	fields.Refuse("the family orbit", "weights", "rules")
	list, inputs := fields.Required("orbit"), 3
	orbit := document.Steps[network.State](list.Items("a step"), len(c.Neurons))
	list.Count(len(orbit), gait.MaxSteps)
	if list.Err() != nil {
		return nil
	}
	if c.Neurons == nil {
		c.Neurons = census.Names(len(orbit[0]))
	}
	from := document.Steps[network.State](fields.Optional("switch_from").Items("a step"), len(c.Neurons))
	if given := fields.Optional("inputs"); given.Present() {
		inputs = given.Int(1, census.MaxInputs)
	}
	c.family = fmt.Sprintf("orbit\n  orbit: %s\n  switch_from: %s\n  inputs: %d", flow(orbit), flow(from), inputs)
	c.Family, err = census.Storing(gait.Gait{Steps: orbit}.Cycle(), from, inputs)
	return err
}

func (c *Census) parsePermutations(fields document.Fields) (err error) {
	fields.Refuse("the family permutation", "orbit", "switch_from", "inputs", "rules")
	fields.Required("neurons")
	weights := []network.State{"---", "--+", "-+-", "-++", "+--", "+-+", "++-", "+++"}
	if given := fields.Optional("weights"); given.Present() {
		items := given.OneOrMore("a ring's weights")
		if len(items) == 3 && !items[0].IsList() && len(document.Steps[string](items[:1], 0)[0]) == 1 { // it is one ring, as [+1, +1, -1]
			items = []document.Node{given}
		}
		weights = slices.Compact(slices.Sorted(slices.Values(document.Steps[network.State](items, 3))))
		slices.Reverse(weights)
	}
	c.family = "permutation\n  weights: " + flow(weights)
	c.Family, err = census.Permutations(len(c.Neurons), weights)
	return err
}

func (c *Census) parseRandom(fields document.Fields) (err error) {
	fields.Refuse("the family random", "orbit", "switch_from", "weights")
	fields.Required("neurons")
	var inputs []int
	for _, item := range fields.Required("inputs").OneOrMore("a number of inputs") {
		inputs = append(inputs, item.Int(1, census.MaxInputs))
	}
	inputs = slices.Compact(slices.Sorted(slices.Values(inputs)))
	kinds, kind := []string{"threshold", "boolean"}, 0
	if rules := fields.Optional("rules"); rules.Present() {
		kind = rules.Choice("kind of rule", kinds)
	}
	c.family = fmt.Sprintf("random\n  inputs: %s\n  rules: %s", flow(inputs), kinds[kind])
	c.Family, err = census.Random(len(c.Neurons), inputs, kind == 0)
	return err
}

func (c *Census) write(text *bytes.Buffer, _ map[string][]byte) {
	fmt.Fprintf(text, "census:\n  family: %s\n  neurons: %s\n  keep: %d\n  best_by: %s\n  list: %t\n", c.family, flow(c.Neurons), c.Keep, flow(c.Order), c.List)
	if c.Samples > 0 {
		fmt.Fprintf(text, "  samples: %d\n  seed: %d\n", c.Samples, c.Seed)
	}
}

// Table has a row for each orbit of each network, if List is set. A network's main orbit is its first.
func (c *Census) Table() (string, []string) {
	if !c.List {
		return "", nil
	}
	return "orbits.csv", []string{"network", "class", "rules", "smooth", "orbits", "orbit", "period", "basin", "direct", "transient"}
}

func (c *Census) minShardPoints() uint64 { return uint64(max(1<<18>>len(c.Neurons), 1)) }

// revised is true where the main orbit is chosen, as revision 1 broke ties by the neurons' numbers.
func (c *Census) revised() bool { return c.Stored == nil }

func (c *Census) empty() *Result { return &Result{Tally: c.NewTally()} }

func (c *Census) run(ctx context.Context, first, end uint64, rows io.Writer) (*Result, error) {
	var each func(*census.Visit) error
	out := bufio.NewWriter(rows)
	if c.List {
		classes, prefix := tidy.Texts(c.Classes), tidy.Row{}
		each = func(v *census.Visit) (err error) {
			prefix = prefix[:0].Int(int(v.Number)+1).Cells(classes[v.Class], tidy.Cell(v.Describe())).Bool(v.Smooth).Int(int(v.Orbits))
			for i, o := range v.All {
				row := append(tidy.Row(out.AvailableBuffer()), prefix...)
				_, err = out.Write(row.Int(i + 1).Int(int(o.Period)).Int(int(o.Basin)).Int(int(o.Direct)).Int(int(o.Transient)).End())
			}
			return err
		}
	}
	tally, err := c.Run(ctx, first, end, each)
	if err != nil {
		return nil, err
	}
	return &Result{Tally: tally}, out.Flush()
}

// Files returns counts.csv, which has the tally's histograms, best.csv, and a file for each of the best networks.
func (c *Census) Files(name string, tally *census.Tally) map[string][]byte {
	counts := tidy.Header("class", "smooth", "measure", "value", "networks")
	for class, pair := range tally.Counts {
		for smooth := range pair {
			for i, h := range pair[smooth].Histograms() {
				for _, value := range h.Values() {
					counts = counts.Cells(tidy.Text(c.Classes[class])).Int(smooth).Cells(tidy.Cell(census.CountNames[i])).Int(int(value)).Int(int(h.Counts[value])).End()
				}
			}
		}
	}
	best := tidy.Header(append([]string{"file", "network", "class", "rules"}, census.MeasureNames...)...)
	files := map[string][]byte{}
	for rank, o := range tally.Best {
		best = best.Cells(tidy.Cell(BestFile(rank))).Int(int(o.Number)+1).Cells(tidy.Text(c.Classes[o.Class]), tidy.Cell(c.Describe(o)))
		for m := range census.MeasureNames {
			best = best.Int(int(o.Of(census.Measure(m))))
		}
		best = best.End()
		files[BestFile(rank)] = c.Network(o, fmt.Sprint(name, "_", rank+1), c.Neurons).File()
	}
	files["counts.csv"], files["best.csv"] = counts, best
	return files
}

// BestFile is the name of the file for a network by its rank, from 0.
func BestFile(rank int) string { return fmt.Sprintf("best%d.json", rank+1) }
