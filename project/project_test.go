package project

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/board"
	"example.com/ashinami/conditioning"
	"example.com/ashinami/fpga"
	"example.com/ashinami/internal/tooltest"
	"example.com/ashinami/network"
	"example.com/ashinami/robot"
	"example.com/ashinami/study"
	"example.com/ashinami/verilog"
)

// TestMain leaves out the example, which cannot skip itself, where there is no simulator and none is required.
func TestMain(m *testing.M) {
	flag.Parse()
	if err := tooltest.Missing("iverilog"); err != nil && !tooltest.Required() {
		tooltest.Announce("Example", err)
		flag.Set("test.skip", "^Example$")
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func spin() *network.Network { return must(network.Parse("spin.bnet", []byte("a, !b\nb, a"))) }

func learner() *Hardware {
	e := must(conditioning.Parse("cue.yaml", []byte("{model: eca, durations: 2, groups: {g: {p: 2A+}}}"), conditioning.Options{}))
	return must(BuildLearner(e, nil))
}

func written(t *testing.T, h *Hardware) string {
	dir := t.TempDir()
	must(h.Write(t.Context(), Destination{Dir: dir}))
	return dir
}

func open(t *testing.T, dir string) *Folder {
	f := must(Open(t.Context(), dir, nil))
	t.Cleanup(f.Close)
	return f
}

func save(t *testing.T, path string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAFolderSaysWhatItHolds(t *testing.T) {
	cautious := must(robot.Parse("r.yaml", []byte("robot: {caution: {gait: "+spin().Modes[0].Name+", cue_time: 2}}"), spin()))
	controller := must(BuildController(spin(), nil, nil))
	copied := t.TempDir() // by hand, so it has no record of what was written
	for _, h := range []*Hardware{controller, learner()} {
		for name, data := range h.Files {
			save(t, filepath.Join(copied, name), data)
		}
	}
	withUsersFile := written(t, controller)
	save(t, filepath.Join(withUsersFile, ExperimentFile), []byte("not an experiment"))
	for dir, want := range map[string]Contents{
		written(t, controller): Controller,
		withUsersFile:          Controller,
		written(t, learner()):  Learner,
		written(t, must(BuildController(spin(), cautious, nil))): Walker,
		copied: Unrelated,
	} {
		if got := open(t, dir).Holds; got != want {
			t.Errorf("%v holds %v, want %v", must(os.ReadDir(dir)), got, want)
		}
	}
	if _, err := Open(t.Context(), t.TempDir(), nil); err == nil || !strings.Contains(err.Error(), "has no network.json") {
		t.Errorf("an empty folder gives %v", err)
	}
}

func TestReadTellsTheKind(t *testing.T) {
	for name, want := range map[string]Kind{
		"anzai.json":                      NetworkKind,
		"repressilator.bnet":              NetworkKind,
		"walker.yaml":                     SpecKind,
		"conditioning/acquisition.yaml":   ExperimentKind,
		"conditioning/calmr-blocking.csv": ExperimentKind,
	} {
		source := must(Read("../examples/" + name))
		var err error
		switch source.Kind {
		case NetworkKind:
			_, err = source.Network()
		case SpecKind:
			_, err = source.Spec()
		case ExperimentKind:
			_, err = source.Experiment(conditioning.Options{})
		}
		if source.Kind != want || err != nil {
			t.Errorf("%s is read as %s, with %v", name, source.Kind, err)
		}
	}
}

func TestANetworkThatMissesItsOrbitIsNotBuilt(t *testing.T) {
	net := spin()
	net.Modes[0].Orbit = []network.State{"+-", "-+"}
	if _, err := BuildController(net, nil, nil); err == nil {
		t.Error("it was built")
	}
}

// A model that a program has changed must not be left out of step with its Verilog.
func TestRebuildingWritesAChangedModel(t *testing.T) {
	dir := written(t, learner())
	path := filepath.Join(dir, ExperimentFile)
	e := must(LoadExperiment(path, conditioning.Options{}))
	if err := e.Set("sigma", "0.2"); err != nil {
		t.Fatal(err)
	}
	must(must(BuildLearner(e, nil)).Write(t.Context(), Destination{Dir: dir, Inputs: []string{path}}))
	core := open(t, dir).Cores[0]
	if !bytes.Equal(core.OnDisk, core.Source) || !bytes.Contains(core.Source, []byte("sigma 0.2")) {
		t.Errorf("the folder's model is\n%s", must(os.ReadFile(path)))
	}
}

func TestAnEditedCoreFailsAndGetsNoBitstream(t *testing.T) {
	tooltest.Need(t, "iverilog")
	hardware := must(BuildController(spin(), nil, must(board.Load("icebreaker"))))
	dir := written(t, hardware)
	save(t, filepath.Join(dir, "spin.v"), bytes.Replace(hardware.Files["spin.v"], []byte("~x_b"), []byte("x_b"), 1))
	f := open(t, dir)
	verdicts, err := f.Verify(t.Context(), VerifyOptions{Waveforms: true})
	if !is[*verilog.Mismatch](err) || verdicts[0].Passed || !slices.Equal(verdicts[0].Changes.Written, []string{filepath.Join(dir, "spin.vcd")}) {
		t.Errorf("verifying gives %+v, %v", verdicts, err)
	}
	if s, err := f.Synthesize(t.Context(), SynthesisOptions{}); !is[*verilog.Mismatch](err) || s.Top.Path != "" {
		t.Errorf("synthesising gives %+v, %v", s, err)
	}
	f.Close()
	if _, err := f.Synthesize(t.Context(), SynthesisOptions{}); !errors.Is(err, errClosed) {
		t.Errorf("a closed folder gives %v", err)
	}
}

// This is the one test of synthesis that -short keeps.
func TestFromAFolderToABitstream(t *testing.T) {
	tooltest.NeedEvenIfShort(t, "yosys", "nextpnr-ice40", "icepack")
	t.Parallel()
	dir := written(t, must(BuildController(spin(), nil, must(board.Load("icebreaker")))))
	s := must(open(t, dir).Synthesize(t.Context(), SynthesisOptions{}))
	for _, family := range fpga.Families {
		if netlist := s.Costs[0].Cost.On(family); netlist.FlipFlops != 2 || netlist.LUTs == 0 {
			t.Errorf("on %s, two neurons take %+v", family.Title, netlist)
		}
	}
	const preamble = "\x7e\xaa\x99\x7e" // of every iCE40 bitstream
	if !bytes.Contains(must(os.ReadFile(s.Top.Path))[:64], []byte(preamble)) || s.Top.Bitstream.ClockMHz < 12 {
		t.Errorf("%s is no bitstream, or its limit is %v MHz", s.Top.Path, s.Top.Bitstream.ClockMHz)
	}
}

func TestASweepIsPublishedAndRestarted(t *testing.T) {
	dir, ctx := t.TempDir(), t.Context()
	rings := func(neurons string) *study.Study {
		return must(study.Parse("rings.yaml", []byte("{shards: 1, census: {family: permutation, weights: ++-, neurons: "+neurons+"}}")))
	}
	sweep := must(OpenSweep(ctx, rings("4"), dir, SweepOptions{}))
	if err := sweep.Shards.Run(ctx, []int{0}, nil); err != nil {
		t.Fatal(err)
	}
	page, changes, err := sweep.Publish(ctx, must(sweep.Shards.Merge(ctx)))
	sweep.Close()
	if err != nil || !strings.HasPrefix(page.Finding, "Of the 24 ") {
		t.Fatalf("4! rings give %+v, %v", page, err)
	}
	if _, err := OpenSweep(ctx, rings("5"), dir, SweepOptions{}); !errors.Is(err, study.ErrOtherStudy) {
		t.Fatalf("another study gives %v", err)
	}
	sweep = must(OpenSweep(ctx, rings("5"), dir, SweepOptions{Restart: true}))
	defer sweep.Close()
	if !slices.Equal(sweep.Discarded.Removed, changes.Written) {
		t.Errorf("a restart removes %q of %q", sweep.Discarded.Removed, changes.Written)
	}
}
