package cli

import (
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/ashinami/diag"
	"example.com/ashinami/network"
	"example.com/ashinami/report"
	"example.com/ashinami/report/terminal"
)

const maxTraceSteps = 1_000_000_000

type runFlags struct {
	steps        int
	mode, from   string
	on, switches []string
	csv, vcd     bool
	stepTime     time.Duration
}

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "run NETWORK",
		Short:   "Trace a network, with mode changes at chosen steps",
		Example: "  ashinami run examples/anzai.json --switch 8:ripple --switch 20:tripod\n  ashinami run examples/anzai.json --mode ripple --from ++++++ --csv",
		Args:    arguments(1),
	}
	var flags runFlags
	cmd.Flags().IntVar(&flags.steps, "steps", 0, "show `N` steps, from step 0 (default: 24 past the last switch)")
	cmd.Flags().StringVar(&flags.mode, "mode", "", "start in this `MODE`, a name or a number (default: the first)")
	cmd.Flags().StringVar(&flags.from, "from", "", "start from this `STATE`, such as +-+--+ (default: the start of the mode's orbit)")
	cmd.Flags().StringSliceVar(&flags.on, "on", nil, "start with these `NODES` on, and the rest off")
	cmd.Flags().StringArrayVar(&flags.switches, "switch", nil, "change mode, as `STEP:MODE`; may be repeated")
	cmd.Flags().BoolVar(&flags.csv, "csv", false, "print CSV")
	cmd.Flags().BoolVar(&flags.vcd, "vcd", false, "print a value change dump, for a waveform viewer")
	cmd.Flags().DurationVar(&flags.stepTime, "step-time", time.Millisecond, "the length of a step in the dump")
	cmd.MarkFlagsMutuallyExclusive("csv", "vcd")
	cmd.MarkFlagsMutuallyExclusive("from", "on")
	fixed := addFixFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		net, err := fixed.load(cmd, args[0])
		if err != nil {
			return err
		}
		ticks, err := flags.trace(cmd, net)
		switch {
		case err != nil:
			return usageError(cmd, err)
		case flags.csv:
			err = report.WriteTraceCSV(cmd.OutOrStdout(), net, ticks)
		case flags.vcd:
			err = report.WriteTraceVCD(cmd.OutOrStdout(), net, ticks, flags.stepTime)
		default:
			err = terminal.Footfalls(cmd.OutOrStdout(), net, ticks)
		}
		if err != nil {
			return err
		}
		return cmd.Context().Err()
	}
	return cmd
}

// trace returns the ticks that the flags ask for. They end early if the command is interrupted.
func (f runFlags) trace(cmd *cobra.Command, net *network.Network) (iter.Seq[network.Tick], error) {
	changes, last, err := f.changes(net)
	if err != nil {
		return nil, err
	}
	switch {
	case !cmd.Flags().Changed("steps"):
		f.steps = last + 24
	case f.steps < 1 || f.steps > maxTraceSteps:
		return nil, fmt.Errorf("--steps is from 1 to %d, not %d", maxTraceSteps, f.steps)
	case last >= f.steps:
		return nil, fmt.Errorf("the switch at step %d comes after the last step, %d; raise --steps", last, f.steps-1)
	}
	if cmd.Flags().Changed("step-time") && !f.vcd {
		return nil, errors.New("--step-time goes with --vcd; add that, or remove it")
	}
	if f.stepTime <= 0 || f.stepTime > time.Duration(1<<62/f.steps) {
		return nil, fmt.Errorf("--step-time cannot be %v; use more than 0, and under a century in all", f.stepTime)
	}
	start := net.Reset()
	if orbit := net.Modes[changes[0]].Orbit; len(orbit) > 0 && net.Start == "" {
		start = orbit[0]
	}
	if f.from != "" {
		start, err = network.ParseState(f.from, len(net.Neurons))
		if err != nil {
			return nil, fmt.Errorf("--from: %w", err)
		}
	}
	on := make([]bool, len(net.Neurons))
	for _, name := range f.on {
		neuron, err := diag.Choose("node", strings.TrimSpace(name), net.Neurons)
		if err != nil {
			return nil, fmt.Errorf("--on: %w", err)
		}
		on[neuron] = true
		start = network.NewState(len(on), func(i int) bool { return on[i] })
	}
	return func(yield func(network.Tick) bool) {
		for tick := range net.Trace(start, changes) {
			if tick.Step == f.steps || cmd.Context().Err() != nil || !yield(tick) {
				return
			}
		}
	}, nil
}

// changes returns the mode that starts at each step, and the last such step.
func (f runFlags) changes(net *network.Network) (changes map[int]int, last int, err error) {
	changes = map[int]int{}
	if f.mode != "" {
		f.switches = append(f.switches, "0:"+f.mode)
	}
	for _, text := range f.switches {
		at, name, found := strings.Cut(text, ":")
		step, err := strconv.Atoi(at)
		if !found || err != nil || step < 0 || step >= maxTraceSteps {
			return nil, 0, fmt.Errorf("--switch takes STEP:MODE, such as 8:%s, not %q", net.Modes[0].Name, text)
		}
		if _, taken := changes[step]; taken {
			return nil, 0, fmt.Errorf("step %d is given two modes; remove one", step)
		}
		changes[step], err = chooseMode(net, name)
		if err != nil {
			return nil, 0, err
		}
		last = max(last, step)
	}
	return changes, last, nil
}
