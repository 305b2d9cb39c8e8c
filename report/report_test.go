package report

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/circuit"
	"example.com/ashinami/conditioning/rwddm"
	"example.com/ashinami/design"
	"example.com/ashinami/gait"
	"example.com/ashinami/learn"
	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
	"example.com/ashinami/papers"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const markup = `</script><b id=x>右&`

func TestLivePanelFollowsADesign(t *testing.T) {
	quoted := "'" + markup + "'"
	text := strings.NewReplacer("L3", quoted, "ripple", quoted, "name: hexapod", "name: "+quoted).Replace(string(must(os.ReadFile("../examples/hexapod.yaml"))))
	spec := must(gait.Parse("s.yaml", []byte(text)))
	result := must(design.Design(t.Context(), spec, design.Options{}))
	play(t, Design(spec, result), result.Network, "ssgs2s5ssgs0s")
}

func TestLivePanelFollowsBooleanRules(t *testing.T) {
	net := must(network.Parse("n.bnet", []byte("a, !b | c & d\nb, maj(a, !c, d)\nc, sumis(a, b, d, 1)\nd, sumlt(a, b, c, 2)\ne, 1\n")))
	play(t, Analysis(net, must(orbit.Analyze(t.Context(), net, orbit.Options{}))), net, "ss0s1s2s3s4s01s23s")
}

// play opens a report in a browser and makes moves, by mouse and keyboard in turn: s steps, g changes the gait, and a
// digit flips that neuron.
func play(t *testing.T, r *Report, net *network.Network, moves string) {
	b := open(t, r)
	b.do(chromedp.Click("#step"), chromedp.Click("#reset"))
	state, mode := net.Reset(), 0
	for i, move := range moves {
		button := "#step"
		switch move {
		case 's':
			state = net.Modes[mode].Step(state)
		case 'g':
			mode = 1 - mode
			button = fmt.Sprintf("#modes button:nth-of-type(%d)", mode+1)
		default:
			state = state.Flip(int(move - '0'))
			button = fmt.Sprintf("#neurons button:nth-of-type(%c)", move+1)
		}
		if i%2 == 0 {
			b.do(chromedp.Click(button))
		} else {
			b.do(chromedp.SendKeys(button, "\r"))
		}
		if got := b.texts("#state"); got != string(state) {
			t.Fatalf("after move %d the page shows %s, want %s", i, got, state)
		}
	}
	b.checkNamesAreText(r)
}

func TestOnlyLegsAreDrawnAsLegs(t *testing.T) {
	for example, want := range map[string]string{
		"hexapod":     "R1 R2 R3 L1 L2 L3 forward",
		"commutation": "UH UL VH VL WH WL",
	} {
		spec := must(gait.Parse("s.yaml", must(os.ReadFile("../examples/"+example+".yaml"))))
		b := open(t, Design(spec, must(design.Design(t.Context(), spec, design.Options{}))), stillness)
		selector := "#lamps .lamp"
		if example == "hexapod" {
			selector = "#legs text"
		}
		if got := b.texts(selector); got != want {
			t.Errorf("%s is labelled %q, want %q", example, got, want)
		}
		// Both start with their first output off.
		b.do(chromedp.Click("#neurons button"))
		const marked = "#legs .lifted.flipped, .lamp.on.flipped, #neurons .flipped"
		if got := b.count(marked); got != 2 {
			t.Errorf("%s marks a flip in %d places, want 2", example, got)
		}
		b.do(chromedp.Click("#step"))
		if b.count(marked) > 0 {
			t.Errorf("%s still marks a flip after a step", example)
		}
	}
}

func TestFiguresAreSavedWithTheirData(t *testing.T) {
	e := must(conditioning.Parse("e.yaml", []byte("model: eca\nsubjects: 3\ndurations: 2\ngroups: {'<b>g': {'<b>p': '20A(<b)+/3#A@4'}}"), conditioning.Options{}))
	s := must(learn.New(e))
	r := must(Learning(t.Context(), s, must(s.Summarize(t.Context(), Readings))))
	files := must(r.Files(Formats...))
	if again := must(r.Files("pdf")); len(files) != 1+5*4 || !bytes.Equal(again["figure01_strength.pdf"], files["figure01_strength.pdf"]) {
		t.Errorf("got %d files, or a PDF that changes", len(files))
	}
	for name, data := range files {
		var err error
		switch filepath.Ext(name) {
		case ".html", ".svg":
			if regexp.MustCompile(`<b\b|NaN`).Match(data) {
				t.Errorf("%s holds markup or NaN", name)
			}
		case ".png":
			_, err = png.Decode(bytes.NewReader(data))
		case ".csv":
			var rows [][]string
			rows, err = csv.NewReader(bytes.NewReader(data)).ReadAll()
			if len(rows) < 10 {
				t.Errorf("%s has %d rows", name, len(rows))
			}
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if !bytes.Contains(files["figure01_strength.csv"], []byte("A in RWDDM,23,")) {
		t.Error("the real-valued model is not laid under the circuit")
	}
}

func TestWaveformOfASilentTrialIsFlat(t *testing.T) {
	trials := make([]papers.Trial, 6)
	for i := range trials {
		trials[i] = papers.Trial{Times: []float64{0}, Responses: []float64{0}, Strengths: []float64{1}}
	}
	trials[5].Times = []float64{0, 1, 2, 3, 4, 5, 6}
	trials[5].Responses = []float64{0, 1, 2, 3, 4, 5, 7}
	if got := string(waveform(&papers.Learning{Trials: trials}).CSV()); !strings.Contains(got, "\nCR,0,0,0\nCR,0,0,0\nCR,5,0,0\nCR,9,7,0\nCR,9,0,0\n") {
		t.Errorf("got\n%s", got)
	}
}

func BenchmarkReport(b *testing.B) {
	measure := func(name string, report func() *Report) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(len(must(report().Files())["report.html"]))/1000, "kB")
			}
		})
	}
	for _, name := range []string{"hexapod", "centipede"} {
		spec := must(gait.Parse(name+".yaml", must(os.ReadFile("../examples/"+name+".yaml"))))
		result := must(design.Design(b.Context(), spec, design.Options{}))
		measure(name, func() *Report { return Design(spec, result) })
	}
	for _, model := range []*conditioning.Definition{rwddm.Model, circuit.ECAModel} {
		e := must(conditioning.Parse("e.yaml", must(os.ReadFile("../examples/conditioning/acquisition.yaml")), conditioning.Options{Model: model}))
		e.Subjects = 1000
		s := must(learn.New(e))
		summaries := must(s.Summarize(b.Context(), Readings))
		measure(model.Name, func() *Report { return must(Learning(b.Context(), s, summaries)) })
	}
}
