package study

import (
	"bytes"
	"encoding/csv"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/ashinami/internal/tooltest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// parse reads a study that stands among the examples.
func parse(text string) (*Study, error) { return Parse("../examples/s.yaml", []byte(text)) }

func run(t *testing.T, text string) (*Folder, *Result, []byte) {
	t.Helper()
	f := must(must(parse(text)).Open(t.TempDir(), false))
	_, err := f.Merge(t.Context())
	if err := f.Run(t.Context(), err.(Faults).Shards(), nil); err != nil {
		t.Fatal(err)
	}
	var table bytes.Buffer
	if name, _ := f.Kind.Table(); name != "" {
		if err := f.WriteTable(t.Context(), &table); err != nil {
			t.Fatal(err)
		}
	}
	return f, must(f.Merge(t.Context())), table.Bytes()
}

const (
	rings = "census: {family: permutation, neurons: 5, list: true}\n"
	grid  = "grid: {experiment: conditioning/licking.yaml, parameters: {alpha.A: [0.1, 0.5, 9], alpha: 0.9, beta_on: {from: 0.1, to: 0.4, steps: 3, scale: log}}}\n"
)

func TestTheKeptCopyIsTheSameStudy(t *testing.T) {
	for _, name := range []string{"census", "permutations", "random-networks", "grid", "widths"} {
		f := must(must(Load("../examples/"+name+".yaml")).Open(t.TempDir(), false))
		if again := must(Load(f.File())); !reflect.DeepEqual(again.copies(), f.copies()) || again.Points != f.Points {
			t.Errorf("%s reads back as %s", name, again.copies())
		}
	}
}

func TestShardsDoNotChangeTheResult(t *testing.T) {
	for _, text := range []string{rings, grid, "census: {family: random, neurons: 7, inputs: [1, 3], samples: 500, list: yes}\n"} {
		_, whole, wholeTable := run(t, text+"shards: 1")
		_, parts, partsTable := run(t, text+"shards: 7")
		if !bytes.Equal(wholeTable, partsTable) || whole.Tally != nil && !reflect.DeepEqual([]any{whole.Tally.Best, whole.Tally.Counts}, []any{parts.Tally.Best, parts.Tally.Counts}) {
			t.Errorf("%s differs by its shards", text)
		}
	}
}

func TestGridFollowsTheClosedForm(t *testing.T) {
	_, result, table := run(t, grid)
	checked := 0
	for _, row := range must(csv.NewReader(bytes.NewReader(table)).ReadAll())[1:] {
		number := func(column int) float64 { return must(strconv.ParseFloat(row[column], 64)) }
		if refused := row[11] != ""; refused != (number(1) == 9) {
			t.Errorf("row %q", row)
		} else if row[5] == "training" {
			checked++
			if math.Abs(number(9)-(1-math.Pow(1-number(1)*number(3), 30))) > 1e-12 {
				t.Errorf("row %q", row)
			}
		}
	}
	if checked != 6 || result.Trends.Refused != 3 {
		t.Errorf("%d rows were checked, and %d points refused", checked, result.Trends.Refused)
	}
}

func TestMergeFindsEveryBadShard(t *testing.T) {
	f, want, _ := run(t, rings+"shards: 8")
	other, _, _ := run(t, strings.Replace(rings, "5", "4", 1)+"shards: 8")
	whole := must(os.ReadFile(f.path(2)))
	flipped := slices.Clone(whole)
	flipped[100] ^= 1
	err := errors.Join(os.Remove(f.path(0)), os.Rename(other.path(1), f.path(1)), os.WriteFile(f.path(2), flipped, 0o666),
		os.WriteFile(f.path(3), whole[:len(whole)/2], 0o666), os.WriteFile(f.path(4), whole, 0o666), os.Truncate(f.path(6), 0))
	if err != nil {
		t.Fatal(err)
	}
	_, err = f.Merge(t.Context())
	if want := "shard 0 is missing, shards 2-4,6 are damaged and shard 1 is from another study"; err == nil || err.Error() != want {
		t.Fatalf("got %v, want %s", err, want)
	}
	if err := f.Run(t.Context(), err.(Faults).Shards(), nil); err != nil || !reflect.DeepEqual(must(f.Merge(t.Context())), want) {
		t.Errorf("the study did not mend: %v", err)
	}
	if _, err := other.Open(f.Dir, false); !errors.Is(err, ErrOtherStudy) {
		t.Errorf("another study opened the folder: %v", err)
	}
	must(other.Open(f.Dir, true))
	if len(must(filepath.Glob(filepath.Join(f.Dir, "*.zip")))) > 0 {
		t.Error("a restart left shards")
	}
}

func TestFront(t *testing.T) {
	circuits := []Circuit{{Point: 0, LUTs: 9, TimingError: 0.1}, {Point: 1, LUTs: 5, StrengthError: 0.3}, {Point: 2, Refusal: "no"},
		{Point: 3, LUTs: 5, TimingError: 0.2}, {Point: 4, LUTs: 7, StrengthError: 0.2}, {Point: 5, LUTs: 10, StrengthError: 0.15}}
	if got := Front(circuits); !slices.Equal(got, []Circuit{circuits[3], circuits[0]}) {
		t.Errorf("got %+v", got)
	}
}

func TestWiderIsLargerAndMoreAccurate(t *testing.T) {
	tooltest.Need(t, "yosys")
	_, result, _ := run(t, "widths: {experiment: conditioning/two-intervals.yaml, fpga: ice40, parameters: {noise: 0, timer_bits: [5, 8, 4], sigma: 0.2, divider_bits: 7}}")
	narrow, wide := result.Circuits[0], result.Circuits[1]
	if narrow.LUTs >= wide.LUTs || narrow.Inaccuracy() <= wide.Inaccuracy() || wide.Inaccuracy() > 0.05 || !strings.Contains(result.Circuits[2].Refusal, "too coarse") {
		t.Errorf("got %+v", result.Circuits)
	}
}

func TestUntidyFormsAreTheSameStudy(t *testing.T) {
	for clean, untidy := range map[string]string{
		"census: {family: orbit, orbit: ['-+-+', '+-+-']}":            "\uFEFFCensus:\r\n\tFamily: Orbit\r\n\torbit:\r\n\t\t- 0101\r\n\t\t- (+1, −1, +1, −1)\r\n",
		"census: {family: permutation, neurons: 4, weights: ['++-']}": "census: {family: permutation, neurons: ４, weights: [+1, +1, -1]}",
		grid: strings.NewReplacer("0.5", "'0,50'", "alpha.A", "Alpha.a", "/", `\`).Replace(grid),
	} {
		if got, err := parse(untidy); err != nil || !reflect.DeepEqual(got.copies(), must(parse(clean)).copies()) {
			t.Errorf("%q differs: %v", untidy, err)
		}
	}
}

func TestBadStudiesNameTheirFault(t *testing.T) {
	const licking = "grid: {experiment: conditioning/licking.yaml, parameters: "
	for text, want := range map[string]string{
		"name: x": "exactly one of the keys",
		"census: {family: random, neurons: 8, inputs: 2}":                               "samples: 10000",
		"census: {family: permutation, neurons: 20}":                                    "has 1.95e+19 networks",
		"census: {family: permutation, neurons: 2}":                                     "not 3",
		"census: {family: permutation, neurons: 31}":                                    "from 1 to 30",
		"census: {family: orbit, orbit: [+--, +--, -+-]}":                               "steps 1 and 2 are the same",
		"census: {family: orbit, orbit: [+--, -+]}":                                     "has 2 values where 3 are needed",
		"census: {family: orbit, inputs: 1, orbit: [+---, -+--, ++--]}":                 "no network stores this orbit",
		"grid: {experiment: none.yaml, parameters: {alpha: 1}}":                         "s.yaml:1:20: open ../examples/none.yaml",
		"grid: {experiment: hexapod.yaml, parameters: {alpha: 1}}":                      "hexapod.yaml:3:1: unknown key",
		licking + "{sigma: 1}}":                                                         "model rw has no parameter sigma",
		licking + "{alpha: [1, -1]}}":                                                   "alpha cannot be -1",
		licking + "{lambda.A: 1}}":                                                      "the same for every stimulus",
		licking + "{alpha: {from: 0, to: 1, steps: 3, scale: log}}}":                    "ends above 0",
		licking + "{alpha: &r {from: 0, to: 1, steps: 9999}, lambda: *r, beta_on: *r}}": "over 1000000000 points",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(filepath.ToSlash(err.Error()), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}

// FuzzParse holds the kept copy of a study to the study. Its experiment is in a folder of its own.
func FuzzParse(f *testing.F) {
	f.Add(rings)
	f.Add("census: {family: orbit, neurons: [a, b, c], orbit: [+-+, 010], switch_from: [[1, 1, 1]], inputs: 2, best_by: [basin], keep: 2}")
	f.Add("shards: 3\ncensus: {family: random, rules: boolean, neurons: 7, inputs: [1, 3], samples: 50, seed: 4}")
	f.Add("grid: {experiment: e, readings: 3, subjects: 2, parameters: {durations.A: [1, 2..3], sigma: {from: 0.1, to: 0.4, steps: 3, scale: log}}}")
	f.Add("widths: {experiment: e, model: euler, fpga: ice40, parameters: {timer_bits: [5, 6]}}")
	dir := f.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "e"), []byte("durations: 2\ngroups: {g: {p: 3AB(US)}}"), 0o644); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.ContainsAny(text, `/\`) {
			t.Skip("it could name a file elsewhere")
		}
		if s, err := Parse(filepath.Join(dir, "s.yaml"), []byte(text)); err == nil {
			again, err := Load(must(s.Open(t.TempDir(), false)).File())
			if err != nil || !reflect.DeepEqual(again.copies(), s.copies()) || again.Points != s.Points {
				t.Errorf("the copy reads back otherwise: %v\n%s", err, s.copies())
			}
		}
	})
}
