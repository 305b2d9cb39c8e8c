// Package eda simulates and synthesises cores with the open tools: Icarus Verilog, Verilator, Yosys, nextpnr and icepack.
package eda

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"example.com/ashinami/internal/process"
)

// Tool is an outside program.
type Tool struct {
	Command string
	Debian  string // the packages that provide it
}

// The tools that serve every family of FPGA. Package fpga names the others.
var (
	Icarus    = Tool{"iverilog", "iverilog"}
	Verilator = Tool{"verilator", "verilator g++ make"}
	Yosys     = Tool{"yosys", "yosys"}
)

// MissingError reports a tool that is not installed.
type MissingError struct{ Tool Tool }

func (e *MissingError) Error() string {
	return fmt.Sprintf("%s is not installed; on Debian or Ubuntu run: sudo apt-get install %s", e.Tool.Command, e.Tool.Debian)
}

// Find returns a *MissingError unless the tool is on the PATH.
func (t Tool) Find() error {
	if _, err := exec.LookPath(t.Command); err != nil {
		return &MissingError{t}
	}
	return nil
}

// ToolError reports a tool that ran and failed.
type ToolError struct {
	Command, Output string
	Err             error
}

func (e *ToolError) Error() string {
	lines := strings.Split(strings.TrimSpace(e.Output), "\n")
	return strings.TrimSpace(fmt.Sprintf("%s failed (%v):\n%s", e.Command, e.Err, strings.Join(lines[:min(len(lines), 20)], "\n")))
}

// TimeoutError reports a tool that ran for too long.
type TimeoutError struct{ Limit time.Duration }

func (e *TimeoutError) Error() string { return fmt.Sprintf("it had not finished after %v", e.Limit) }

// WithTimeout returns a context that stops tools with a *TimeoutError after a time or, if that is 0, never.
func WithTimeout(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, limit, &TimeoutError{limit})
}

// workDir is a temporary folder in which tools run. They see only plain file names, never a user's path.
type workDir string

func newWorkDir(files map[string][]byte) (workDir, error) {
	dir, err := process.TempDir(files)
	return workDir(dir), err
}

func (w workDir) path(name string) string { return filepath.Join(string(w), name) }

func (w workDir) remove() { os.RemoveAll(string(w)) }

// run returns what a command printed.
func (w workDir) run(ctx context.Context, command string, args ...string) (string, error) {
	var output strings.Builder
	err := w.execute(ctx, nil, &output, command, args...)
	return output.String(), explain(ctx, command, output.String(), err)
}

// execute runs a command until it or the context ends, and leaves none of its children behind.
func (w workDir) execute(ctx context.Context, in io.Reader, out io.Writer, command string, args ...string) error {
	cmd := exec.CommandContext(ctx, command, args...)
	cmd.Stdin = in
	cmd.Stdout = out
	cmd.Stderr = out
	cmd.Dir = string(w)
	cmd.Env = append(cmd.Environ(), "TMP=.", "TMPDIR=.") // Icarus and Yosys hand these to a shell, unquoted
	return process.Run(cmd)
}

// explain turns the way that a command ended into an error for its user.
func explain(ctx context.Context, command, output string, err error) error {
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("%s was stopped: %w", filepath.Base(command), context.Cause(ctx))
	case err != nil:
		return &ToolError{filepath.Base(command), output, err}
	}
	return nil
}
