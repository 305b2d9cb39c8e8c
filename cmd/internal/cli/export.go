package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/ashinami/internal/prose"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "export NETWORK --bnet|--wiring|--states",
		Short:   "Print a mode for other tools: as .bnet, or its wiring or state graph as DOT",
		Example: "  ashinami export examples/anzai.json --mode ripple --bnet\n  ashinami export examples/repressilator.bnet --states",
		Args:    arguments(1),
	}
	bnet := cmd.Flags().Bool("bnet", false, "print the rules in BoolNet's format")
	wiring := cmd.Flags().Bool("wiring", false, "print the connections for Graphviz")
	cmd.Flags().Bool("states", false, "print the state graph for Graphviz")
	cmd.MarkFlagsMutuallyExclusive("bnet", "wiring", "states")
	cmd.MarkFlagsOneRequired("bnet", "wiring", "states")
	name := cmd.Flags().String("mode", "", "the `MODE`, if there are several")
	fixed := addFixFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		net, err := fixed.load(cmd, args[0])
		if err != nil {
			return err
		}
		m := 0
		if *name != "" {
			m, err = chooseMode(net, *name)
		} else if len(net.Modes) > 1 {
			err = fmt.Errorf("the network has several modes; add --mode with one of %s", strings.Join(net.ModeNames(), ", "))
		}
		var text []byte
		switch {
		case err != nil:
		case *bnet:
			var counting []string
			text, counting = net.BNet(net.Modes[m])
			if counting != nil {
				cmd.PrintErrf("warning: the rules of %s are too long for &, | and !, so they use sumgt or sumis, which BoolNet reads and most other tools do not\n", prose.List(counting))
			}
		case *wiring:
			text = net.WiringDOT(net.Modes[m])
		default:
			text, err = net.StatesDOT(net.Modes[m])
		}
		if err == nil {
			_, err = cmd.OutOrStdout().Write(text)
		}
		return err
	}
	return cmd
}
