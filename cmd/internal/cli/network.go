package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/ashinami/diag"
	"example.com/ashinami/network"
	"example.com/ashinami/report"
)

// fixFlag adds the flag that holds nodes at a value, and returns the function that loads a network under it.
func fixFlag(cmd *cobra.Command) func(path string) (*network.Network, error) {
	settings := cmd.Flags().StringSlice("fix", nil, "hold a node, as `NAME=0` or NAME=1, and leave it out of the states; may be repeated")
	return func(path string) (*network.Network, error) {
		net, err := network.Load(path)
		if err == nil && len(*settings) > 0 {
			net, err = fix(net, *settings)
		}
		if err == nil && cmd.Name() != "analyze" { // which has them among its results
			for _, note := range report.Inputs(net) {
				cmd.PrintErrln(note)
			}
		}
		return net, err
	}
}

func fix(net *network.Network, settings []string) (*network.Network, error) {
	fixed := map[int]bool{}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		neuron, err := diag.Choose("node", strings.TrimSpace(name), net.Neurons)
		if err != nil {
			return nil, fmt.Errorf("--fix: %w", err)
		}
		choice, err := diag.Choose("value", strings.TrimSpace(value), []string{"0", "1", "off", "on", "false", "true", "-", "+", "-1", "+1"})
		if earlier, twice := fixed[neuron]; err != nil || twice && earlier != (choice%2 == 1) {
			return nil, fmt.Errorf("--fix cannot take %q; give each node one value, as %s=0 or %[2]s=1", setting, net.Neurons[neuron])
		}
		fixed[neuron] = choice%2 == 1
	}
	return net.Fix(fixed)
}

// chooseMode finds a mode by its name or, failing that, by its number.
func chooseMode(net *network.Network, name string) (int, error) {
	mode, err := diag.Choose("mode", name, net.ModeNames())
	if number, notNumber := strconv.Atoi(name); err != nil && notNumber == nil && number >= 0 && number < len(net.Modes) {
		return number, nil
	}
	return mode, err
}
