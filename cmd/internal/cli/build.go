package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/ashinami/board"
	"example.com/ashinami/design"
	"example.com/ashinami/project"
	"example.com/ashinami/report/terminal"
	"example.com/ashinami/robot"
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
	dir := outputFlag(cmd)
	loadBoard := boardFlag(cmd)
	robotPath := cmd.Flags().String("robot", "", "wire a network as the robot section of this `FILE` says")
	fixed := addFixFlag(cmd)
	experiment := addExperimentFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		source, err := project.Read(args[0])
		if err != nil {
			return err
		}
		for _, use := range []struct {
			flag string
			kind project.Kind
		}{{experiment.given(), project.ExperimentKind}, {"fix", project.NetworkKind}, {"robot", project.NetworkKind}} {
			if cmd.Flags().Changed(use.flag) && source.Kind != use.kind {
				return usageError(cmd, fmt.Errorf("--%s is for %s, and %s is %s; remove it", use.flag, use.kind, source.Path, source.Kind))
			}
		}
		b, err := loadBoard()
		if err != nil {
			return err
		}
		var hardware *project.Hardware
		switch source.Kind {
		case project.SpecKind:
			spec, err := source.Spec()
			if err != nil {
				return err
			}
			return designSpec(cmd, spec, design.Options{}, b, *dir, nil)
		case project.ExperimentKind:
			hardware, err = buildLearner(cmd, source, experiment, b)
		case project.NetworkKind:
			hardware, err = buildController(cmd, source, fixed, *robotPath, b)
		}
		if err != nil {
			return err
		}
		hardware.AsRead = experiment.given() == "" && !cmd.Flags().Changed("fix")
		return writeResult(cmd, *dir, hardware)
	}
	return cmd
}

// boardFlag adds the flag that names a board, and returns the function that loads it. That gives nil for none.
func boardFlag(cmd *cobra.Command) func() (*board.Board, error) {
	name := cmd.Flags().String("board", "", "also write a top level for a `BOARD`: "+strings.Join(board.Names(), ", ")+", or a .yaml file")
	return func() (*board.Board, error) {
		if *name == "" {
			return nil, nil
		}
		return board.Load(*name)
	}
}

func buildController(cmd *cobra.Command, source *project.Source, fixed fixFlag, robotPath string, b *board.Board) (*project.Hardware, error) {
	net, err := source.Network()
	if err != nil {
		return nil, err
	}
	net, err = fixed.apply(cmd, net)
	if err != nil {
		return nil, err
	}
	if err := checkOrbits(source.Path, net); err != nil {
		return nil, err
	}
	if robotPath == "" && !cmd.Flags().Changed("fix") {
		robotPath = source.RobotPath()
		cmd.Flag("robot").Value.Set(robotPath) // so that it counts as an input
	}
	var r *robot.Robot
	if robotPath != "" {
		r, err = robot.Load(robotPath, net)
		if err != nil {
			return nil, err
		}
	}
	hardware, err := project.BuildController(net, r, b)
	if err != nil {
		return nil, err
	}
	printHardware(cmd, net.Name, hardware)
	return hardware, nil
}

func buildLearner(cmd *cobra.Command, source *project.Source, flags *experimentFlags, b *board.Board) (*project.Hardware, error) {
	options, err := flags.options()
	if err != nil {
		return nil, err
	}
	options.Circuit = true
	e, err := source.Experiment(options)
	if err != nil {
		return nil, err
	}
	if err := flags.apply(e); err != nil {
		return nil, err
	}
	hardware, err := project.BuildLearner(e, b)
	if err != nil {
		return nil, err
	}
	printRunaway(cmd, e)
	learner := hardware.Chip.Learner
	cmd.Printf("%s: model %s, which needs a tick every %v s\n", learner.Name, e.Model, learner.CycleTime)
	printHardware(cmd, e.Name, hardware)
	return hardware, nil
}

// printHardware says if the module does not have the name that its user gave, and where its ports are.
func printHardware(cmd *cobra.Command, name string, hardware *project.Hardware) {
	if module := hardware.Chip.Cores()[0].Name; module != name {
		cmd.PrintErrf("%q cannot name a Verilog module, so the module is %s\n", name, module)
	}
	if c := hardware.Chip.Walk; c != nil {
		terminal.Paces(cmd.OutOrStdout(), c.Plan)
		cmd.Println()
	}
	if hardware.Pinout != nil {
		terminal.Pinout(cmd.OutOrStdout(), hardware.Pinout)
		cmd.Println()
		if hardware.Chip.Robot != nil && hardware.Pinout.Serial == nil {
			cmd.PrintErrf("warning: board %s has no pin left for rx, so only its buttons drive the robot\n", hardware.Pinout.Name)
		}
	}
}
