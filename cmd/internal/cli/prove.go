package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
	"example.com/ashinami/report/terminal"
)

func proveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "prove NETWORK --within K",
		Short:   "Prove that every state reaches an orbit within K steps, or show one that does not",
		Example: "  ashinami prove examples/anzai.json --within 5\n  ashinami prove examples/anzai.json --mode tripod --within 3",
		Args:    arguments(1),
	}
	within := cmd.Flags().Int("within", -1, "the number of steps, `K`")
	only := cmd.Flags().String("mode", "", "check this `MODE` alone")
	target := cmd.Flags().String("orbit", "", "take the orbit that this `STATE` leads to (default: the declared one, or that of all off)")
	fixed := addFixFlag(cmd)
	limits := addLimitFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *within < 0 {
			return usageError(cmd, errors.New("give the number of steps, 0 or more, as --within K"))
		}
		ctx, cancel, err := limits.start(cmd)
		if err != nil {
			return err
		}
		defer cancel()
		net, err := fixed.load(cmd, args[0])
		if err != nil {
			return err
		}
		modes := net.Modes
		start := cmp.Or(net.Start, network.AllOff(len(net.Neurons)))
		if *only != "" {
			m, err := chooseMode(net, *only)
			if err != nil {
				return err
			}
			modes = modes[m : m+1]
		}
		if *target != "" {
			start, err = network.ParseState(*target, len(net.Neurons))
			if err != nil {
				return fmt.Errorf("--orbit: %w", err)
			}
		} else if err := checkOrbits(args[0], net); err != nil {
			return err
		}
		var verdict error
		for _, mode := range modes {
			bar := startProgress(cmd.ErrOrStderr(), "proving")
			var counterexample network.State
			if *target != "" || mode.Orbit == nil {
				mode.Orbit, err = orbit.Follow(ctx, mode, start, limits.memory())
			}
			if err == nil {
				counterexample, err = orbit.Refute(ctx, mode, *within, limits.memory(), start)
			}
			bar.stop()
			undecided := func(stop orbit.Stop) error {
				return failedCheck{fmt.Errorf("mode %s was neither proven nor refuted within %s", mode.Name, limits.explain(stop))}
			}
			switch {
			case errors.Is(err, context.DeadlineExceeded):
				return undecided(orbit.TimeLimit)
			case errors.Is(err, orbit.ErrMemory):
				return undecided(orbit.MemoryLimit)
			case err != nil:
				return err
			}
			terminal.Verdict(cmd.OutOrStdout(), mode, *within, counterexample)
			if counterexample != "" {
				verdict = failedCheck{errors.New("the claim does not hold")}
			}
		}
		return verdict
	}
	return cmd
}
