package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/ashinami/board"
	"example.com/ashinami/eda"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/internal/shell"
	"example.com/ashinami/verilog"
)

// boardTarget is a folder that was built for a board.
type boardTarget struct {
	*outdir.Folder
	board *board.Board
	top   string
	cores []built
}

// openBoard returns nil for a folder whose result has no top level. An edited one of an earlier result does not count.
func openBoard(f *outdir.Folder, cores []built) (*boardTarget, error) {
	first := cores[0].core
	top := verilog.TopName(first)
	if f.Recorded(first.Name+".v") && !f.Recorded(top+".v") {
		return nil, nil
	}
	b, err := board.Load(filepath.Join(f.Dir, boardFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if len(cores) == 2 && cores[1].core.Name != verilog.CueName(first) {
		return nil, fmt.Errorf("%s holds two unrelated cores, so it is not clear which is for the board; build it into a folder of its own", f.Dir)
	}
	return &boardTarget{f, b, top, cores}, nil
}

// verify simulates each core that is not the very text that its model gives.
func (t *boardTarget) verify(ctx context.Context, cmd *cobra.Command) error {
	for _, b := range t.cores {
		if bytes.Equal(b.source, b.core.Source) {
			continue
		}
		test := b.core.Thorough
		_, err := eda.Simulate(ctx, eda.SimulatorFor(test), b.core, b.source, test, nil)
		if err == nil {
			continue
		}
		err = t.dropBitstream(cmd, err)
		return fmt.Errorf("%s is not as ashinami would write it, and did not pass verify: %w\nThere is no bitstream for such a core, unless you add --unverified", b.path, err)
	}
	return nil
}

// dropBitstream removes an earlier bitstream if an error shows that it is not of the sources as they now stand.
func (t *boardTarget) dropBitstream(cmd *cobra.Command, err error) error {
	if !is[*verilog.Mismatch](err) && !is[*eda.ToolError](err) {
		return err
	}
	return errors.Join(err, writeFiles(cmd, t.Folder, func(name string) bool { return name != t.top+".bin" }))
}

// build makes the bitstream, and says how to load it.
func (t *boardTarget) build(ctx context.Context, cmd *cobra.Command) error {
	out, b := cmd.OutOrStdout(), t.board
	path := func(name string) string { return filepath.Join(t.Dir, name) }
	names := []string{t.top + ".v", t.top + ".pcf"}
	if len(t.cores) == 2 {
		names = append(names, verilog.WalkerName(t.cores[0].core)+".v")
	}
	for _, name := range append(names, t.top+".xdc", boardFile) {
		if t.Edited(name) {
			cmd.PrintErrf("warning: %s was edited, and only the cores are checked against their models\n", path(name))
		}
	}
	if b.Family != board.ICE40 {
		fmt.Fprintf(out, "A bitstream for %s takes Vivado:\n  vivado -mode batch -source %s\n", b.Name, shell.Path(path(t.top+".tcl")))
		return nil
	}
	files := map[string][]byte{}
	for _, name := range names {
		var err error
		if files[name], err = os.ReadFile(path(name)); err != nil {
			return fmt.Errorf("%w; write it again with ashinami build --board", err)
		}
	}
	for _, c := range t.cores {
		files[c.core.Name+".v"] = c.source
	}
	bitstream, err := eda.BuildBitstream(ctx, b, t.top, files)
	if err != nil {
		return t.dropBitstream(cmd, err)
	}
	fmt.Fprintf(out, "%s on %s meets its clock of %.4g MHz, with a limit of %.1f MHz\n", t.top, b.Name, b.LogicHz()/1e6, bitstream.ClockMHz)
	if err := writeFiles(cmd, t.Folder, outdir.All, outdir.Bytes(t.top+".bin", bitstream.Data)); err != nil {
		return err
	}
	fmt.Fprintf(out, "Load it with:\n  iceprog %s\n", shell.Path(path(t.top+".bin")))
	return nil
}
