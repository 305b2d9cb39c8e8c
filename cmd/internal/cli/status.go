package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/design"
	"example.com/ashinami/eda"
	"example.com/ashinami/examples"
	"example.com/ashinami/verilog"
)

// The exit statuses. The last two are those that a shell gives for the signals.
const (
	succeeded   = 0
	checkFailed = 1
	badInput    = 2
	interrupted = 130
	pipeClosed  = 141
)

// failedCheck marks an error as a requirement that does not hold.
type failedCheck struct{ error }

func is[E error](err error) bool {
	_, found := errors.AsType[E](err)
	return found
}

// diagnose returns the exit status for an error, and what to tell the user.
func diagnose(ctx context.Context, err error) (status int, message string) {
	fault, inFile := err.(*fs.PathError)
	switch {
	case ctx.Err() != nil:
		return interrupted, "interrupted"
	case inFile && fault.Path == os.Stdout.Name() && errors.Is(err, syscall.EPIPE):
		return pipeClosed, "the output was closed before all of it was written"
	case inFile && fault.Path == os.Stdout.Name():
		return badInput, fmt.Sprintf("the output is cut short: %v", fault.Err)
	case inFile:
		return badInput, fmt.Sprintf("%s: %v; %s", fault.Path, fault.Err, remedy(fault))
	case is[*eda.TimeoutError](err):
		return checkFailed, fmt.Sprintf("%v; raise --timeout if it needs longer", err)
	case is[failedCheck](err), is[*design.Unmet](err), is[*conditioning.Saturation](err),
		is[*verilog.Mismatch](err), is[*eda.ToolError](err), errors.Is(err, eda.ErrNetlistDiffers):
		return checkFailed, err.Error()
	}
	return badInput, err.Error()
}

func remedy(fault *fs.PathError) string {
	name, within := strings.CutPrefix(filepath.ToSlash(filepath.Clean(fault.Path)), "examples/")
	switch {
	case errors.Is(fault, fs.ErrNotExist) && within && slices.Contains(examples.Names(), name):
		return "write the built-in examples here with: ashinami examples -o examples"
	case errors.Is(fault, syscall.ENOSPC):
		return "make room, and run it again"
	}
	return "check the path"
}
