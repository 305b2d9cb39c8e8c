package project

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"example.com/ashinami/board"
	"example.com/ashinami/cheader"
	"example.com/ashinami/conditioning"
	"example.com/ashinami/fpga"
	"example.com/ashinami/internal/document"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/motion"
	"example.com/ashinami/network"
	"example.com/ashinami/report"
	"example.com/ashinami/robot"
	"example.com/ashinami/verilog"
)

// Hardware is a model with all that is compiled from it.
type Hardware struct {
	Result
	Chip *verilog.Chip
	// Pinout is nil without a board.
	Pinout *board.Pinout
	// AsRead says that the model is just as the first of a destination's inputs has it. If that file is the folder's
	// own, it is then left as its user wrote it, and so is a report on it.
	AsRead bool
}

// BuildController compiles a network to Verilog, benches and C and, unless the board is nil, a top level. A robot with
// servos adds the core that walks it, and its model for MuJoCo. A nil robot has plain outputs.
// It refuses a network that does not generate the orbits that it declares.
func BuildController(net *network.Network, r *robot.Robot, b *board.Board) (*Hardware, error) {
	if r == nil {
		r = robot.Default()
	}
	chip, err := verilog.RobotChip(net, r)
	if err != nil {
		return nil, err
	}
	if err := net.CheckOrbits(); err != nil {
		return nil, err
	}
	h, err := build(chip, b)
	if err != nil {
		return nil, err
	}
	name := chip.Controller.Name
	h.Files[NetworkFile] = net.File()
	h.Files[name+".h"] = cheader.Header(net, name)
	h.Files[name+".ino"] = cheader.Sketch(name, r.StepTime())
	if r.Walks() {
		h.Files[RobotFile(chip.Controller)] = r.File(net)
		h.Files[name+".xml"] = motion.Model(r)
	}
	if err := document.CheckSize(string(h.Files[NetworkFile])); err != nil {
		cause, _, _ := strings.Cut(err.Error(), ";") // the remedy is for a file that a user wrote
		return nil, fmt.Errorf("the network is too large to be saved and read again, as %s", cause)
	}
	return h, nil
}

// BuildLearner compiles an experiment whose model is a circuit to Verilog and a bench and, unless the board is nil, a
// top level.
func BuildLearner(e *conditioning.Experiment, b *board.Board) (*Hardware, error) {
	chip, err := verilog.LearnerChip(e)
	if err != nil {
		return nil, err
	}
	return build(chip, b)
}

func build(chip *verilog.Chip, b *board.Board) (*Hardware, error) {
	files := chip.Sources()
	for _, core := range chip.Cores() {
		files[core.BenchName()+".v"] = core.Bench()
	}
	if chip.Experiment != nil {
		files[ExperimentFile] = chip.Experiment.File()
	}
	h := &Hardware{Result: Result{Files: files}, Chip: chip}
	if b == nil {
		return h, nil
	}
	top, pinout, err := chip.Top(b)
	if err != nil {
		return nil, err
	}
	maps.Copy(files, top)
	files[BoardFile] = b.File
	h.Pinout = pinout
	return h, nil
}

// Write is Result.Write. If the folder's own model was the source, the rest of its result stays, less its hardware.
func (h *Hardware) Write(ctx context.Context, to Destination) (Changes, error) {
	r := Result{Files: maps.Clone(h.Files)}
	for _, model := range []string{NetworkFile, ExperimentFile} {
		if h.AsRead && len(to.Inputs) > 0 && sameFile(to.Inputs[0], filepath.Join(to.Dir, model)) {
			delete(r.Files, model)
		}
	}
	for name := range r.Files {
		isInput := func(input string) bool { return sameFile(input, filepath.Join(to.Dir, name)) }
		if h.AsRead && strings.HasSuffix(name, robotSuffix) && slices.ContainsFunc(to.Inputs, isInput) {
			delete(r.Files, name)
		}
	}
	r.outdates = func(f *outdir.Folder, source string) func(string) bool {
		sameModel := h.AsRead && !f.Edited(source)
		return func(name string) bool { return isHardwareFile(name) || report.IsFile(name) && !sameModel }
	}
	return r.Write(ctx, to)
}

// isHardwareFile reports whether a name is one that building, verifying or synthesising writes.
func isHardwareFile(name string) bool {
	extensions := []string{"v", "h", "ino", "vcd", "xml"}
	for _, family := range fpga.Families {
		for _, constraint := range family.Constraints {
			extensions = append(extensions, constraint.Extension)
		}
		if family.Open != nil {
			extensions = append(extensions, family.Open.Bitstream)
		}
	}
	return slices.Contains([]string{NetworkFile, ExperimentFile, BoardFile}, name) || strings.HasSuffix(name, robotSuffix) ||
		slices.Contains(extensions, strings.TrimPrefix(filepath.Ext(name), "."))
}
