package cli

import (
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

// synthBoard makes the bitstream for a folder that was built for a board, and says how to load it.
func synthBoard(ctx context.Context, cmd *cobra.Command, dir string, cores []built) error {
	b, err := board.Load(filepath.Join(dir, boardFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if len(cores) == 2 && cores[1].core.Name != verilog.CueName(cores[0].core) {
		return fmt.Errorf("%s holds two unrelated cores, so it is not clear which is for the board; build it into a folder of its own", dir)
	}
	top, out := verilog.TopName(cores[0].core), cmd.OutOrStdout()
	if b.Family != board.ICE40 {
		fmt.Fprintf(out, "A bitstream for %s takes Vivado:\n  vivado -mode batch -source %s\n", b.Name, shell.Path(filepath.Join(dir, top+".tcl")))
		return nil
	}
	names, files := []string{top + ".v", top + ".pcf"}, map[string][]byte{}
	if len(cores) == 2 {
		names = append(names, verilog.WalkerName(cores[0].core)+".v")
	}
	for _, name := range names {
		if files[name], err = os.ReadFile(filepath.Join(dir, name)); err != nil {
			return fmt.Errorf("%w; write it again with ashinami build --board", err)
		}
	}
	for _, c := range cores {
		files[c.core.Name+".v"] = c.source
	}
	bitstream, err := eda.BuildBitstream(ctx, b, top, files)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%s on %s meets its clock of %.4g MHz, with a limit of %.1f MHz\n", top, b.Name, b.LogicHz()/1e6, bitstream.ClockMHz)
	if err := writeFolder(cmd, dir, outdir.Files{top + ".bin": bitstream.Data}); err != nil {
		return err
	}
	fmt.Fprintf(out, "Load it with:\n  iceprog %s\n", shell.Path(filepath.Join(dir, top+".bin")))
	return nil
}
