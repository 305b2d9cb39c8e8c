package study

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"example.com/ashinami/internal/outdir"
)

// A shard is a zip archive, for its checksums. It has two entries, and a comment that says whose it is.
const (
	rowsEntry   = "rows.csv"
	resultEntry = "result.json"
)

// Fault is why a shard cannot be used.
type Fault string

// The faults.
const (
	Missing  Fault = "missing"
	Damaged  Fault = "damaged"
	Foreign  Fault = "from another study"
	Outdated Fault = "from an older version of ashinami, whose results differ"
)

func (f Fault) Error() string { return "a shard is " + string(f) }

func (f *Folder) path(shard int) string {
	return filepath.Join(f.Dir, fmt.Sprintf("shard%03d.zip", shard))
}

// label says whose a shard is. The revision is in it only where that matters, so that older shards serve elsewhere.
func (f *Folder) label(shard int, revised bool) string {
	if revised {
		return fmt.Sprintf("ashinami shard %d, revision 2, of study %s", shard, f.fingerprint)
	}
	return fmt.Sprintf("ashinami shard %d of study %s", shard, f.fingerprint)
}

func (f *Folder) compute(ctx context.Context, shard int) error {
	if shard < 0 || shard >= f.Shards {
		return fmt.Errorf("the study has shards 0 to %d, and not %d", f.Shards-1, shard)
	}
	return outdir.Replace(f.Dir, outdir.Stream{Name: filepath.Base(f.path(shard)), Write: func(w io.Writer) error {
		archive := zip.NewWriter(w)
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: rowsEntry})
		if err != nil {
			return err
		}
		result, err := f.Kind.run(ctx, f.start(shard), f.start(shard+1), entry)
		if err != nil {
			return err
		}
		entry, err = archive.CreateHeader(&zip.FileHeader{Name: resultEntry})
		if err != nil {
			return err
		}
		return cmp.Or(json.NewEncoder(entry).Encode(result), archive.SetComment(f.label(shard, f.revised)), archive.Close())
	}})
}

// read copies a shard's rows, and returns its result or a Fault.
func (f *Folder) read(shard int, rows io.Writer) (*Result, error) {
	archive, err := zip.OpenReader(f.path(shard))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, Missing
	case errors.Is(err, fs.ErrPermission):
		return nil, err
	case err != nil:
		return nil, Damaged
	}
	defer archive.Close()
	if !strings.HasSuffix(archive.Comment, f.fingerprint) && strings.HasPrefix(archive.Comment, "ashinami shard") {
		return nil, Foreign
	}
	if f.revised && archive.Comment == f.label(shard, false) {
		return nil, Outdated
	}
	result := &Result{}
	data, err := fs.ReadFile(archive, resultEntry)
	if archive.Comment != f.label(shard, f.revised) || err != nil || json.Unmarshal(data, result) != nil {
		return nil, Damaged
	}
	entry, err := archive.Open(rowsEntry)
	if err != nil {
		return nil, Damaged
	}
	defer entry.Close()
	_, err = io.Copy(rows, entryReader{entry})
	return result, err
}

// entryReader turns an error in reading into Damaged, which tells it from one in writing.
type entryReader struct{ io.Reader }

func (r entryReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil && err != io.EOF {
		err = Damaged
	}
	return n, err
}
