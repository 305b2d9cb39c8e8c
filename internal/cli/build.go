package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/internal/document"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/network"
	"example.com/ashinami/verilog"
)

func buildCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "build FILE -o DIR",
		Short:   "Compile a network or an experiment to Verilog, with a test bench",
		Example: "  ashinami build examples/anzai.json -o out\n  ashinami build examples/conditioning/acquisition.yaml --model eca -o learner",
		Args:    arguments(1),
	}
	dir := outputFlag(cmd)
	loadNetwork, experiment := fixFlag(cmd), addExperimentFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path := args[0]
		isExperiment, err := document.Load(path, holdsExperiment)
		if err != nil {
			return err
		}
		var files outdir.Files
		if isExperiment && cmd.Flags().Changed("fix") {
			err = usageError(cmd, fmt.Errorf("--fix is for networks, and %s is an experiment; remove it", path))
		} else if isExperiment {
			files, err = buildLearner(cmd, experiment, path, *dir)
		} else if flag := experiment.given(); flag != "" {
			err = usageError(cmd, fmt.Errorf("--%s is for experiments, and %s is a network; remove it", flag, path))
		} else {
			files, err = buildController(cmd, loadNetwork, path, *dir)
		}
		if err != nil {
			return err
		}
		return writeFolder(cmd, *dir, files)
	}
	return cmd
}

func holdsExperiment(path string, data []byte) (bool, error) {
	if network.IsBNet(path) || conditioning.IsTable(path) {
		return !network.IsBNet(path), nil
	}
	root := document.Parse(path, data)
	return root.Find("groups").Present(), root.Err()
}

func buildController(cmd *cobra.Command, load func(string) (*network.Network, error), path, dir string) (outdir.Files, error) {
	net, err := load(path)
	if err != nil {
		return nil, err
	}
	if err := checkOrbits(path, net); err != nil {
		return nil, err
	}
	files, err := controllerFiles(cmd, net)
	if sameFile(path, filepath.Join(dir, networkFile)) && !cmd.Flags().Changed("fix") {
		delete(files, networkFile)
	}
	return files, err
}

func buildLearner(cmd *cobra.Command, flags *experimentFlags, path, dir string) (outdir.Files, error) {
	e, err := conditioning.Load(path, conditioning.Options{US: flags.us})
	if flags.model == "" && (err != nil || !e.Model.Circuit()) {
		flags.model = string(conditioning.ECA)
	}
	if e, err = flags.load(path); err != nil {
		return nil, err
	}
	core, err := verilog.Learner(e)
	if err != nil {
		return nil, err
	}
	files := coreFiles(cmd, e.Name, core)
	if !sameFile(path, filepath.Join(dir, experimentFile)) || flags.given() != "" {
		files[experimentFile] = e.File()
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s: model %s, which needs a tick every %v s\n", core.Name, e.Model, core.CycleTime)
	return files, nil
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

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
