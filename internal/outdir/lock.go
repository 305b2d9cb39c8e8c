package outdir

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// lockFile is there only while the folder is locked, or after a kill.
const lockFile = ".ashinami.lock"

// Access is the use for which a folder is locked.
type Access int

// The kinds of access.
const (
	Writing Access = iota // exclusive
	Reading               // exclusive, but a folder that cannot be written is read without a lock
	Sharing               // with others who only add files by Replace
)

// Folder is a folder of results while this process holds its lock.
type Folder struct {
	Dir      string
	recorded manifest
	lock     *flock.Flock
	created  bool
}

// Lock makes a folder if need be, and waits until it is free. If it has to wait, it first calls waiting, unless that
// is nil. Unless the access is shared, it then repairs what a killed writer left.
func Lock(ctx context.Context, dir string, access Access, waiting func()) (*Folder, error) {
	const retry = 20 * time.Millisecond // too short a delay to notice, and too long to load the processor
	if _, err := readManifest(dir); err != nil {
		return nil, err
	}
	_, statErr := os.Stat(dir)
	f := &Folder{Dir: dir, created: statErr != nil}
	for {
		locked, err := f.tryLock(access)
		readOnly := errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
		if readOnly && access == Reading {
			f.recorded, err = readManifest(dir)
			return f, err
		}
		if err != nil {
			return nil, fmt.Errorf("cannot write to %s: %w", dir, cmp.Or(errors.Unwrap(err), err))
		}
		if locked {
			break
		}
		if waiting != nil {
			waiting()
			waiting = nil
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(retry):
		}
	}
	var err error
	f.recorded, err = readManifest(dir)
	if err == nil && access != Sharing {
		err = f.repair()
	}
	if err != nil {
		f.Unlock()
		return nil, err
	}
	return f, nil
}

// tryLock fails if another process holds the lock, or has just removed its file.
func (f *Folder) tryLock(access Access) (bool, error) {
	if err := os.MkdirAll(f.Dir, 0o777); err != nil {
		return false, err
	}
	// NFS needs the file to be writable.
	f.lock = flock.New(f.path(lockFile), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	try := f.lock.TryLock
	if access == Sharing {
		try = f.lock.TryRLock
	}
	locked, err := try()
	switch {
	case errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK):
		return true, nil // some clusters' file systems have no locks
	case errors.Is(err, fs.ErrNotExist):
		return false, nil
	case locked && !f.holdsFile():
		return false, f.lock.Unlock()
	}
	return locked, err
}

// holdsFile reports whether the file that is locked is still the one in the folder.
func (f *Folder) holdsFile() bool {
	held, errHeld := f.lock.Stat()
	present, errPresent := os.Stat(f.lock.Path())
	return errHeld == nil && errPresent == nil && os.SameFile(held, present)
}

// Unlock frees the folder. The last holder removes the lock's file, and a folder that it made and left empty.
func (f *Folder) Unlock() {
	if f.lock.RLocked() {
		f.lock.Unlock()
		last, _ := f.lock.TryLock()
		if !last {
			return
		}
	}
	if f.holdsFile() {
		os.Remove(f.lock.Path()) // Windows refuses, and the file does no harm
	}
	f.lock.Unlock()
	if f.created {
		os.Remove(f.Dir)
	}
}

func (f *Folder) path(name string) string { return filepath.Join(f.Dir, name) }

// Write locks a folder for one call of Folder.Write.
func Write(ctx context.Context, dir string, keep func(name string) bool, files Files) error {
	f, err := Lock(ctx, dir, Writing, nil)
	if err != nil {
		return err
	}
	defer f.Unlock()
	_, err = f.Write(keep, files.Streams()...)
	return err
}
