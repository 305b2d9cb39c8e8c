package project

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"example.com/ashinami/board"
	"example.com/ashinami/eda"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/verilog"
)

// SynthesisOptions adjusts a synthesis. The zero value gives the defaults.
type SynthesisOptions struct {
	// Unverified goes on although a core does not match its model.
	Unverified bool
}

// Synthesis is what came of a folder, as far as the work went.
type Synthesis struct {
	// Costs has one for each core that was measured.
	Costs []CoreCost
	// Top is nil for a folder that was not built for a board.
	Top     *Top
	Changes Changes
}

// CoreCost is what a core takes.
type CoreCost struct {
	Core *Core
	Cost eda.Cost
	// Differs says how its netlist departs from its model, if Unverified let that pass.
	Differs error
}

// Top is a folder's top level.
type Top struct {
	Name  string
	Board *board.Board
	// Edited lists the paths of its files that a user has changed. No model checks those.
	Edited []string
	// Bitstream is nil if the board's family takes its maker's tool.
	Bitstream *eda.Bitstream
	// Path is that of the bitstream, or else of the script for that tool. It is "" if the work failed.
	Path string
}

// Synthesize measures each core on every family of FPGA and, for a board whose family has open tools, writes the
// bitstream. A core that was edited must first pass verification. A failure removes any earlier bitstream that it shows
// to be out of date. The result is never nil, and the folder must be open.
func (f *Folder) Synthesize(ctx context.Context, options SynthesisOptions) (*Synthesis, error) {
	s := &Synthesis{}
	if f.locked == nil {
		return s, errClosed
	}
	top, err := f.top()
	if err != nil {
		return s, err
	}
	s.Top = top
	if top != nil && !options.Unverified {
		if err := f.verifyEdits(ctx, s); err != nil {
			return s, err
		}
	}
	for _, core := range f.Cores {
		cost, err := eda.Measure(ctx, core.Core, f.source(core))
		tolerated := options.Unverified && errors.Is(err, eda.ErrNetlistDiffers)
		if err != nil && !tolerated {
			return s, fmt.Errorf("%s: %w", core.Path, err)
		}
		s.Costs = append(s.Costs, CoreCost{Core: core, Cost: cost, Differs: err})
	}
	if top == nil {
		return s, nil
	}
	return s, f.buildTop(ctx, s)
}

// top returns nil for a folder whose result has no top level. An edited one of an earlier result does not count.
func (f *Folder) top() (*Top, error) {
	first := f.Cores[0].Core
	name := verilog.TopName(first)
	if f.locked.Recorded(first.Name+".v") && !f.locked.Recorded(name+".v") {
		return nil, nil
	}
	b, err := board.Load(f.path(BoardFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if f.Holds == Unrelated {
		return nil, fmt.Errorf("%s holds two unrelated cores, so it is not clear which is for the board; build it into a folder of its own", f.Dir)
	}
	return &Top{Name: name, Board: b}, nil
}

// verifyEdits simulates each core that is not the very text that its model gives.
func (f *Folder) verifyEdits(ctx context.Context, s *Synthesis) error {
	for _, core := range f.Cores {
		if bytes.Equal(core.OnDisk, core.Source) {
			continue
		}
		if _, err := f.verify(ctx, core, VerifyOptions{}); err != nil {
			return fmt.Errorf("%s is not as ashinami would write it, and did not pass verify: %w\nThere is no bitstream for such a core, unless you add --unverified",
				core.Path, f.dropBitstream(s, err))
		}
	}
	return nil
}

// dropBitstream removes an earlier bitstream if an error shows that it is not of the sources as they now stand.
func (f *Folder) dropBitstream(s *Synthesis, cause error) error {
	flow := s.Top.Board.Family.Open
	if flow == nil || !is[*verilog.Mismatch](cause) && !is[*eda.ToolError](cause) {
		return cause
	}
	var err error
	s.Changes, err = write(f.locked, func(name string) bool { return name != s.Top.Name+"."+flow.Bitstream })
	return errors.Join(cause, err)
}

// topFiles lists those that a bitstream is made from, besides the cores. The constraints for a vendor's tool count,
// and its script does not.
func (f *Folder) topFiles(top *Top) []string {
	family := top.Board.Family
	names := []string{top.Name + ".v"}
	for _, constraint := range family.Constraints {
		if family.Vendor == nil || constraint.Extension != family.Vendor.Script {
			names = append(names, top.Name+"."+constraint.Extension)
		}
	}
	if f.Holds == Walker {
		names = append(names, verilog.WalkerName(f.Cores[0].Core)+".v")
	}
	return names
}

// buildTop writes the bitstream, or names the script that makes it.
func (f *Folder) buildTop(ctx context.Context, s *Synthesis) error {
	top, family := s.Top, s.Top.Board.Family
	names := f.topFiles(top)
	for _, name := range append(names, BoardFile) {
		if f.locked.Edited(name) {
			top.Edited = append(top.Edited, f.path(name))
		}
	}
	if family.Open == nil {
		top.Path = f.path(top.Name + "." + family.Vendor.Script)
		return nil
	}
	files := map[string][]byte{}
	for _, name := range names {
		data, err := os.ReadFile(f.path(name))
		if err != nil {
			return fmt.Errorf("%w; write it again with ashinami build --board", err)
		}
		files[name] = data
	}
	for _, core := range f.Cores {
		files[core.Name+".v"] = core.OnDisk
	}
	bitstream, err := eda.BuildBitstream(ctx, top.Board, top.Name, files)
	if err != nil {
		return f.dropBitstream(s, err)
	}
	top.Bitstream = bitstream
	name := top.Name + "." + family.Open.Bitstream
	s.Changes, err = write(f.locked, outdir.All, outdir.Bytes(name, bitstream.Data))
	if err != nil {
		return err
	}
	top.Path = f.path(name)
	return nil
}
