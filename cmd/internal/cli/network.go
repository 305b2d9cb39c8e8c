package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/ashinami/diag"
	"example.com/ashinami/network"
	"example.com/ashinami/report/terminal"
)

// fixFlag is the flag that holds nodes at a value.
type fixFlag struct{ settings *[]string }

func addFixFlag(cmd *cobra.Command) fixFlag {
	return fixFlag{cmd.Flags().StringSlice("fix", nil, "hold a node, as `NAME=0` or NAME=1, and leave it out of the states; may be repeated")}
}

// load reads a network, and applies the flag.
func (f fixFlag) load(cmd *cobra.Command, path string) (*network.Network, error) {
	net, err := network.Load(path)
	if err != nil {
		return nil, err
	}
	return f.apply(cmd, net)
}

// apply holds the nodes, and names any that are left without a rule.
func (f fixFlag) apply(cmd *cobra.Command, net *network.Network) (*network.Network, error) {
	if len(*f.settings) > 0 {
		fixed, err := fix(net, *f.settings)
		if err != nil {
			return nil, err
		}
		net = fixed
	}
	if cmd.Name() != "analyze" { // which has them among its results
		terminal.Inputs(cmd.ErrOrStderr(), net)
	}
	return net, nil
}

// checkOrbits fails if a mode does not generate the orbit that its file declares.
func checkOrbits(path string, net *network.Network) error {
	if err := net.CheckOrbits(); err != nil {
		return failedCheck{fmt.Errorf("%s: %w", path, err)}
	}
	return nil
}

// levels has the ways to write off and on, in pairs.
var levels = []string{"0", "1", "off", "on", "false", "true", "-", "+", "-1", "+1"}

func fix(net *network.Network, settings []string) (*network.Network, error) {
	fixed := map[int]bool{}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		neuron, err := diag.Choose("node", strings.TrimSpace(name), net.Neurons)
		if err != nil {
			return nil, fmt.Errorf("--fix: %w", err)
		}
		choice, err := diag.Choose("value", strings.TrimSpace(value), levels)
		on := choice%2 == 1
		if earlier, twice := fixed[neuron]; err != nil || twice && earlier != on {
			return nil, fmt.Errorf("--fix cannot take %q; give each node one value, as %s=0 or %[2]s=1", setting, net.Neurons[neuron])
		}
		fixed[neuron] = on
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
