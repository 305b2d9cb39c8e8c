package cli

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"example.com/ashinami/board"
	"example.com/ashinami/conditioning"
	"example.com/ashinami/design"
	"example.com/ashinami/internal/document"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/network"
	"example.com/ashinami/robot"
	"example.com/ashinami/verilog"
)

func buildCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "build FILE -o DIR",
		Short: "Compile a network, an experiment or a gait spec to Verilog and all that goes with it",
		Example: `  ashinami build examples/anzai.json -o out
  ashinami build examples/conditioning/acquisition.yaml --model eca -o learner
  ashinami build examples/walker.yaml --board icebreaker -o walker`,
		Args: arguments(1),
	}
	dir, loadBoard := outputFlag(cmd), boardFlag(cmd)
	robotPath := cmd.Flags().String("robot", "", "wire a network as the robot section of this `FILE` says")
	loadNetwork, experiment := fixFlag(cmd), addExperimentFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path := args[0]
		kind, err := document.Load(path, kindOfFile)
		if err != nil {
			return err
		}
		for _, use := range [][2]string{{experiment.given(), anExperiment}, {"fix", aNetwork}, {"robot", aNetwork}} {
			if cmd.Flags().Changed(use[0]) && kind != use[1] {
				return usageError(cmd, fmt.Errorf("--%s is for %s, and %s is %s; remove it", use[0], use[1], path, kind))
			}
		}
		b, err := loadBoard()
		var files outdir.Files
		switch {
		case err != nil:
		case kind == aSpec:
			return designSpec(cmd, path, *dir, design.Options{}, b, new(figureFormats))
		case kind == anExperiment:
			files, err = buildLearner(cmd, experiment, path, b)
		default:
			files, err = buildController(cmd, loadNetwork, path, *robotPath, b)
		}
		if err != nil {
			return err
		}
		asGiven := experiment.given() == "" && !cmd.Flags().Changed("fix")
		for _, model := range []string{networkFile, experimentFile} { // a user's own edit of the model stays as it is
			if asGiven && sameFile(path, filepath.Join(*dir, model)) {
				delete(files, model)
			}
		}
		return writeResult(cmd, *dir, func(f *outdir.Folder, given string) func(string) bool {
			reported := asGiven && !f.Edited(given) // any report is still of this model
			return func(name string) bool { return isHardwareFile(name) || isReportFile(name) && !reported }
		}, files.Streams()...)
	}
	return cmd
}

// The kinds of file that build takes.
const (
	aNetwork     = "a network"
	anExperiment = "an experiment"
	aSpec        = "a gait spec"
)

func kindOfFile(path string, data []byte) (string, error) {
	if network.IsBNet(path) {
		return aNetwork, nil
	} else if conditioning.IsTable(path) {
		return anExperiment, nil
	}
	root := document.Parse(path, data)
	switch {
	case root.Find("groups").Present():
		return anExperiment, nil
	case root.Find("gaits").Present():
		return aSpec, nil
	}
	return aNetwork, root.Err()
}

func buildController(cmd *cobra.Command, load func(string) (*network.Network, error), path, robotPath string, b *board.Board) (outdir.Files, error) {
	net, err := load(path)
	if err != nil {
		return nil, err
	}
	if err := checkOrbits(path, net); err != nil {
		return nil, err
	}
	r := robot.Default()
	if robotPath != "" {
		if r, err = robot.LoadSection(robotPath, net); err != nil {
			return nil, err
		}
	}
	return robotFiles(cmd, net, r, b)
}

func buildLearner(cmd *cobra.Command, flags *experimentFlags, path string, b *board.Board) (outdir.Files, error) {
	e, err := flags.load(path, conditioning.Options{Circuit: true})
	if err != nil {
		return nil, err
	}
	chip, err := verilog.LearnerChip(e)
	if err != nil {
		return nil, err
	}
	printRunaway(cmd, e)
	fmt.Fprintf(cmd.OutOrStdout(), "%s: model %s, which needs a tick every %v s\n", chip.Learner.Name, e.Model, chip.Learner.CycleTime)
	return chipFiles(cmd, e.Name, chip, b)
}

// checkOrbits fails if a mode does not generate the orbit that its file declares.
func checkOrbits(path string, net *network.Network) error {
	for _, mode := range net.Modes {
		if err := mode.CheckOrbit(); err != nil {
			return failedCheck{fmt.Errorf("%s: %w", path, err)}
		}
	}
	return nil
}

// isHardwareFile reports whether a name is one that build, verify or synth writes.
func isHardwareFile(name string) bool {
	return slices.Contains([]string{networkFile, experimentFile, boardFile}, name) ||
		slices.Contains([]string{".v", ".h", ".ino", ".pcf", ".xdc", ".tcl", ".bin", ".vcd"}, filepath.Ext(name))
}
