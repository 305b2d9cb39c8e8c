package project

import (
	"bytes"
	"context"
	"errors"
	"io"
	"path/filepath"

	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/report"
	"example.com/ashinami/report/terminal"
	"example.com/ashinami/study"
)

// shardsDir is the folder for a study's shards, within that for its results.
const shardsDir = "shards"

// SweepOptions says how a study's folder is opened. The zero value gives the defaults.
type SweepOptions struct {
	// Shared lets other processes compute shards in the folder at the same time. Such a sweep cannot be published.
	Shared bool
	// Restart discards another study's shards and results. Without it, they are a study.ErrOtherStudy.
	Restart bool
	// Waiting, if not nil, is called if another process has to finish with the folder first.
	Waiting func()
}

// Sweep is a study in its folder, which is locked until it is closed.
type Sweep struct {
	Shards *study.Folder
	// Discarded is what a restart did.
	Discarded Changes

	locked *outdir.Folder
	shared bool
}

// OpenSweep opens a study's shards within a folder of results.
func OpenSweep(ctx context.Context, s *study.Study, dir string, options SweepOptions) (*Sweep, error) {
	sweep, err := openSweep(ctx, s, dir, SweepOptions{Shared: options.Shared, Waiting: options.Waiting})
	if errors.Is(err, study.ErrOtherStudy) && options.Restart {
		sweep, err = openSweep(ctx, s, dir, SweepOptions{Restart: true, Waiting: options.Waiting})
	}
	return sweep, err
}

// openSweep takes Restart to mean that the folder's result is known to be another study's.
func openSweep(ctx context.Context, s *study.Study, dir string, options SweepOptions) (*Sweep, error) {
	access := outdir.Writing
	if options.Shared {
		access = outdir.Sharing
	}
	locked, err := outdir.Lock(ctx, dir, access, options.Waiting)
	if err != nil {
		return nil, err
	}
	sweep := &Sweep{locked: locked, shared: options.Shared}
	if options.Restart {
		sweep.Discarded, err = write(locked, lasting(locked, s.Inputs))
	}
	if err == nil {
		sweep.Shards, err = s.Open(filepath.Join(dir, shardsDir), options.Restart)
	}
	if err != nil {
		sweep.Close()
		return nil, err
	}
	return sweep, nil
}

// Close frees the folder for others. A second call does nothing.
func (s *Sweep) Close() {
	if s.locked != nil {
		s.locked.Unlock()
		s.locked = nil
	}
}

// Publish writes the results of the merged shards in place of any others: the report, its text as summary.txt, and
// the study's tables. It returns the report even if they cannot be written.
func (s *Sweep) Publish(ctx context.Context, merged *study.Result, formats ...string) (*report.Report, Changes, error) {
	if s.locked == nil || s.shared {
		return nil, Changes{}, errors.New("a sweep that is shared or closed cannot be published")
	}
	page, err := report.Study(s.Shards.Study, merged)
	if err != nil {
		return nil, Changes{}, err
	}
	r := &Result{Files: s.Shards.Files(merged)}
	if err := r.AddReport(page, formats...); err != nil {
		return nil, Changes{}, err
	}
	var summary bytes.Buffer
	terminal.Report(&summary, page)
	r.Files["summary.txt"] = summary.Bytes()
	if name, _ := s.Shards.Kind.Table(); name != "" {
		r.tables = []outdir.Stream{{Name: name, Write: func(w io.Writer) error { return s.Shards.WriteTable(ctx, w) }}}
	}
	changes, err := write(s.locked, lasting(s.locked, s.Shards.Inputs), r.streams()...)
	return page, changes, err
}
