package cli

import (
	"fmt"
	"maps"
	"strings"

	"github.com/spf13/cobra"

	"example.com/ashinami/board"
	"example.com/ashinami/cheader"
	"example.com/ashinami/internal/document"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/network"
	"example.com/ashinami/robot"
	"example.com/ashinami/verilog"
)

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

// chipFiles returns a chip's Verilog and benches and, for a board, its top level. The name is the one that its user gave.
func chipFiles(cmd *cobra.Command, name string, chip *verilog.Chip, b *board.Board) (outdir.Files, error) {
	if first := chip.Cores()[0]; first.Name != name {
		cmd.PrintErrf("%q cannot name a Verilog module, so the module is %s\n", name, first.Name)
	}
	files := outdir.Files(chip.Sources())
	for _, core := range chip.Cores() {
		files[core.BenchName()+".v"] = core.Bench()
	}
	if chip.Experiment != nil {
		files[experimentFile] = chip.Experiment.File()
	}
	if b == nil {
		return files, nil
	}
	top, pinout, err := chip.Top(b)
	if err != nil {
		return nil, err
	}
	maps.Copy(files, top)
	files[boardFile] = b.File
	rows := [][]string{{"port", "on " + b.Name, "pin"}}
	for _, port := range pinout.Ports() {
		rows = append(rows, []string{port.Name, port.Label, port.Number})
	}
	printTable(cmd.OutOrStdout(), "  ", rows)
	fmt.Fprintln(cmd.OutOrStdout())
	return files, nil
}

// robotFiles returns a network with all that is compiled from it.
func robotFiles(cmd *cobra.Command, net *network.Network, r *robot.Robot, b *board.Board) (outdir.Files, error) {
	chip, err := verilog.RobotChip(net, r)
	if err != nil {
		return nil, err
	}
	files, err := chipFiles(cmd, net.Name, chip, b)
	if err != nil {
		return nil, err
	}
	name := chip.Controller.Name
	files[networkFile], files[name+".h"], files[name+".ino"] = net.File(), cheader.Header(net, name), cheader.Sketch(name, r.StepTime)
	if err := document.CheckSize(string(files[networkFile])); err != nil {
		return nil, fmt.Errorf("the network is too large to be saved and read again, as %s", strings.Split(err.Error(), ";")[0])
	}
	return files, nil
}
