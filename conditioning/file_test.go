package conditioning_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/conditioning"
	_ "example.com/ashinami/conditioning/circuit" // registers the models that the files name
	"example.com/ashinami/conditioning/internal/subjecttest"
	"example.com/ashinami/conditioning/rwddm"
)

func order(t *testing.T, trials string) string {
	var names []string
	for subject := subjecttest.Simulate(t, subjecttest.Parse(t, "groups:\n g:\n  p: "+trials)).Subject(0, 0); subject.Next(); {
		names = append(names, subject.Trial.Type.Name)
	}
	return strings.Join(names, " ")
}

func TestNotation(t *testing.T) {
	for trials, want := range map[string]string{
		"4A(US)/2AB":                           "A(US) A(US) AB A(US) A(US) AB",
		"2A+ / 2 B− / #2(tone)":                "", // a comment in YAML, and so a trailing slash
		"2A+ / 2 B− / 2#(tone)":                "A+ B- #(tone) A+ B- #(tone)",
		`"1A#/A#B/#B>(US)/B"`:                  "#A #AB #B>(US) B",
		`"A@3#/B@2"`:                           "#A@3 B@2",
		"XAB+/BAX/abx/ABCDE/TLN+/(T)(o)(n)(e)": "XAB+ BAX abx ABCDE TLN+ (T)(o)(n)(e)",
		"A+/B>A/C>D/#D":                        "A+ B>A C>D #D",
		"A>B>(US)/光（US）":                       "A>B>(US) 光(US)",
		`"#2A@5|7"`:                            "#A@5|7 #A@5|7",
	} {
		if want == "" {
			if _, err := conditioning.Parse("e.yaml", []byte("groups:\n g:\n  p: "+trials), conditioning.Options{}); err == nil {
				t.Errorf("%s was accepted", trials)
			}
		} else if got := order(t, trials); got != want {
			t.Errorf("%s gives %s, want %s", trials, got, want)
		}
	}
}

func TestLongBlocksAreSpread(t *testing.T) {
	for trials, want := range map[string]string{
		"7A/3B":        "AAAAAAABBB", // calmr's order, as the block is short
		"6A/6B/1#X":    "ABABABABABAB#X",
		"1#X/6A/6B":    "#XABABABABABAB",
		"6A/6B/1#X/#Y": "ABABABABABAB#X#Y",
		"6A/5B":        "AABABABABAB",
		"24A/2#X":      "AAAAAAAAAAAA#XAAAAAAAAAAAA#X",
	} {
		if got := strings.ReplaceAll(order(t, trials), " ", ""); got != want {
			t.Errorf("%s gives %s, want %s", trials, got, want)
		}
	}
	// However the counts fall, no type is ever as much as a trial for each type away from its share.
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		counts := []int{11 + random.IntN(60), 1 + random.IntN(60), 1 + random.IntN(60)}
		phase := subjecttest.Parse(t, fmt.Sprintf("groups: {g: {p: %dA/%dB/%dC}}", counts[0], counts[1], counts[2])).Groups[0].Phases[0]
		seen, trial := make([]int, 3), 0
		for i := range phase.Order() {
			seen[i]++
			trial++
			if share := float64(trial*counts[i]) / float64(phase.Trials()); phase.Spread() && math.Abs(float64(seen[i])-share) >= 3 {
				t.Fatalf("with counts %v, the first %d trials have %v", counts, trial, seen)
			}
		}
		if !slices.Equal(seen, counts) {
			t.Fatalf("counts %v give %v", counts, seen)
		}
	}
}

func TestShufflingKeepsToBlocks(t *testing.T) {
	want := order(t, `"!60A(US)/30B"`)
	orders := map[string]bool{}
	names := strings.Fields(want)
	for ; len(names) > 0; names = names[3:] {
		block := strings.Join(names[:3], " ")
		orders[block] = true
		if strings.Count(block, "B") != 1 {
			t.Errorf("block %s does not have one B", block)
		}
	}
	if len(orders) != 3 {
		t.Errorf("got the orders %v", orders)
	}
	for _, unquoted := range []string{"!60A(US)/30B", "! 60A(US)/30B", "!60A(US) / 30B", "rand/60A(US)/30B", "60A(US)/30B!", "60!A(US)/30B", "60A(US)/!30B"} {
		if got := order(t, unquoted); got != want {
			t.Errorf("%s gives %s", unquoted, got)
		}
	}
}

func TestTablesReadAsYAMLDoes(t *testing.T) {
	want := subjecttest.TrialsCSV(t, subjecttest.Parse(t, `groups: {a: {P1: "!4A(US)/4B", P2: 2AB}, b: {P2: "2AB/1#A"}}`))
	for _, table := range []string{
		"group,P1,P2\na,!4A(US)/4B,2AB\nb,,2AB/1#A\n",
		"Group,P1,R1,P2,R2\na,4A(US)/4B,TRUE,2AB,FALSE\nb,,FALSE,2AB/1#A,FALSE\n",
		"group,P1,R1,P2,R2\na,4A(US)/4B,T,2AB,F\nb,,F,2AB/1#A,0\n",
		`"","group","P1","P2"` + "\n" + `"1","a","!4A(US)/4B","2AB"` + "\n" + `"2","b",NA,"2AB/1#A"`,
		"\ufeffMy design, take two\r\n;;\r\nGROUP; P1; P2;\r\na; !4A(US) / 4B; 2AB;\r\n\r\nb; ; 2AB/1#A;\r\n",
		"P1,P2,group,Notes\n!4A(US)/4B,2AB,a,checked\n,2AB/1#A,b,\n",
		"# a comment\ncondition\tP1\tP2\na\t!4A(US)/4B\t2AB\nb\t\t2AB/1#A\n",
	} {
		e, err := conditioning.Parse("t.csv", []byte(table), conditioning.Options{})
		if err != nil {
			t.Errorf("%q: %v", table, err)
		} else if got := subjecttest.TrialsCSV(t, e); !bytes.Equal(got, want) {
			t.Errorf("%q gives\n%s", table, got)
		}
	}
}

func TestFaults(t *testing.T) {
	const timed = "model: rwddm\ndurations: 5\n"
	phase := func(trials string) string { return "groups:\n  g:\n    p: " + trials + "\n" }
	for text, want := range map[string]string{
		phase("10A(US"):                                         `e.yaml:3:8: at character 4 of "10A(US": this bracket is empty or never closed`,
		phase("10AUS"):                                          "US without brackets",
		phase("10A+ 10B-"):                                      "separate trial types with /",
		phase("10A(US)-"):                                       "- means no US",
		phase("10A(US2)"):                                       "these models have one US",
		phase("10A(food)"):                                      "--us food",
		phase("20Tone+/20Light-"):                               "write (Tone) for one, or (T)(o)(n)(e)",
		phase("20A+/20AClick"):                                  "write (AClick)",
		phase("20tone+"):                                        "write (tone)",
		phase("20LIGHT+"):                                       "write (LIGHT)",
		phase("20CS+"):                                          "write (CS)",
		phase("20ブザー+"):                                         "could be one stimulus or 3",
		phase("20A>(US)/20AB>(BigUS)"):                          "nothing ever follows (BigUS)",
		phase("20A>(US)/20B>C"):                                 "nothing ever follows (C)",
		phase("20A(US)/20B(shock)"):                             "nothing ever follows (shock)",
		phase("{trials: 20A, reinforcement: 0.5}"):              "this phase has none",
		phase("20A+@A=1,A=2"):                                   "two durations",
		"t.csv group,P1\na,10(A_1)(US)/10(A_2)\n":               "calmr reads (A_1) and (A_2) as one stimulus",
		"t.csv group,\x8c\x50\na,10A(US)\n":                     "save the file as UTF-8",
		phase("10AB+@A=1,B=3"):                                  "set compound to sum (the equations), nearest",
		phase("10A+") + timed + "parameters: {alpha: 0.5}":      "model rwddm has no parameter alpha",
		phase("10A+") + "parameters: {sigma: 0.3, tick: 0.001}": "model rwddm has no parameter tick",
		phase("10A+") + "model: euler\nparameters: {strength_bits: 12}": "model euler has no parameter strength_bits",
		phase("10A+") + "parameters: {alpha: {US: 0.9}}":                "whose rate is beta_on",
		phase("10A+") + "parameters: {alpha: 0.1, Alpha: 0.2}":          "alpha is given twice",
		phase("10A+@5") + "parameters: {alpha: 0.1}":                    "say which with the key model",
		phase("rest"):              "reads as a word",
		"t.csv P1,P2\n10A+,10B+\n": "this row has no group",
		phase("0A"):                "a count is from 1",
		phase("#A"):                `YAML reads "#A" as a comment`,
		phase("10A@B=5"):           `"B" is not in this trial`,
		phase("10ABCDEFG+") + "parameters: {alpha: 0.9}":           "the model diverges",
		phase("10A+") + "parameters: {alpha: {Z: 0.1}}":            `e.yaml:4:25: unknown stimulus "Z"`,
		phase("10A+") + "model: rw\nparameters: {sigma: 0.3}":      "e.yaml:5:14: model rw has no parameter sigma",
		phase("10A+") + "parameters: {alpha: .nan}":                "is not a number",
		phase("10A+") + "parameters:\n  lambda: 1,500":             "could be two different numbers",
		phase("10A+") + "durations: {A: -5}":                       `e.yaml:4:16: a duration cannot be "-5"`,
		phase("10AB+") + "durations: {A: 5}":                       "B has no duration",
		phase("10A+@0.001") + timed:                                "steps of dt",
		phase("10A>B>(US)") + timed:                                "only the US can follow",
		phase("10AB+") + timed + "parameters: {alpha_v: 1.5}":      "the model diverges",
		phase("10AB+") + timed + "parameters: {compound: average}": "only for probes",
		"t.csv group,P1\na,10A(US\n":                               "t.csv:2:3: at character 4",
		"t.csv a,10A(US)\nb,10B(US)\n":                             "start the table with a header",
		"t.csv group,P1,R1\na,10A(US),WAHR\n":                      "write TRUE or FALSE",
		"t.csv group,P1\na,10A(US),10B\n":                          "t.csv:2:11: \"10B\" is in a column with no name",
	} {
		file := "e.yaml"
		if table, isTable := strings.CutPrefix(text, "t.csv "); isTable {
			file, text = "t.csv", table
		}
		e, err := conditioning.Parse(file, []byte(text), conditioning.Options{})
		if err == nil {
			_, err = subjecttest.TrySimulate(e)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v\nwant %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(false, []byte("model: rwddm\nparameters: {noise: 3, timers: 2}\ndurations: {A: [1, 2], B: 1..3}\ngroups:\n g:\n  p: !4AB>(US)/2#A@3\n  q: {trials: 3B+, reinforcement: 0.5}"))
	f.Add(true, []byte("group;P1;R1\na;4A(US)/2A>(tone)-;TRUE\n"))
	f.Fuzz(func(t *testing.T, table bool, data []byte) {
		path := "e.yaml"
		if table {
			path = "e.csv"
		}
		e, err := conditioning.Parse(path, data, conditioning.Options{})
		if err != nil {
			return
		}
		s, err := subjecttest.TrySimulate(e)
		if err != nil {
			return
		}
		for subject := s.Subject(0, 0); subject.Next() && subject.Trial.Number < 20 && subject.Trial.Longest() < 1e4*rwddm.ParametersOf(e).DT; {
			if response := subject.Run(nil); math.IsNaN(response) || math.IsInf(response, 0) {
				t.Fatalf("trial %d gives %v", subject.Trial.Number, response)
			}
		}
	})
}

func TestFileRoundTrip(t *testing.T) {
	paths, _ := filepath.Glob("../examples/conditioning/*")
	experiments := []*conditioning.Experiment{subjecttest.Parse(t, noisy), subjecttest.Parse(t, "us: food\nparameters: {alpha: {光: 0.1, '*': 0.2}}\ngroups: {'a: \"b\"': {p: 3光A>(food)}}")}
	for _, path := range paths {
		experiments = append(experiments, subjecttest.Load(t, path))
	}
	for _, e := range experiments {
		e.Subjects = 1
		if !e.Model.Circuit() && !bytes.Equal(subjecttest.TrialsCSV(t, subjecttest.Parse(t, string(e.File()))), subjecttest.TrialsCSV(t, e)) {
			t.Errorf("the results change after writing\n%s", e.File())
		}
	}
}

// FuzzSettings covers what flags and grids set.
func FuzzSettings(f *testing.F) {
	f.Add("alpha", "A=0.5,B=0,2", "A=1..3,B=2|4")
	f.Add("attention", "0.5", "5")
	f.Fuzz(func(t *testing.T, name, value, durations string) {
		e := subjecttest.Parse(t, "durations: 2\ngroups: {g: {p: 3AB(US)}}")
		if errors.Join(e.Set(name, value), e.SetDurations(durations)) != nil {
			return
		}
		if again, err := conditioning.Parse("e.yaml", e.File(), conditioning.Options{}); err != nil || !bytes.Equal(again.File(), e.File()) {
			t.Errorf("%s\nreads back otherwise: %v", e.File(), err)
		}
	})
}
