package cli

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"example.com/ashinami/internal/process"
	"example.com/ashinami/orbit"
)

// limitFlags bound a search.
type limitFlags struct {
	time      time.Duration
	mebibytes int
}

func addLimitFlags(cmd *cobra.Command) *limitFlags {
	f := &limitFlags{}
	usual := max(min(orbit.DefaultMemory, orbit.Memory(process.MemoryAllowed())), orbit.MinMemory)
	cmd.Flags().DurationVar(&f.time, "time-limit", 10*time.Minute, "stop after this long; 0 for never")
	cmd.Flags().IntVar(&f.mebibytes, "memory-limit", int(usual/orbit.MiB), "stop before taking more than so many `MIB`")
	return f
}

func (f *limitFlags) memory() orbit.Memory { return orbit.Memory(f.mebibytes) * orbit.MiB }

// start returns a context that ends at the time limit, and holds the garbage collector to the memory limit.
func (f *limitFlags) start(cmd *cobra.Command) (context.Context, context.CancelFunc, error) {
	if f.time < 0 || f.mebibytes < int(orbit.MinMemory/orbit.MiB) || f.mebibytes > 1<<30 {
		return nil, nil, usageError(cmd, fmt.Errorf("--time-limit is 0 or more, and --memory-limit is from %d MiB up", orbit.MinMemory/orbit.MiB))
	}
	debug.SetMemoryLimit(int64(f.memory() - f.memory()/8))
	if f.time == 0 {
		ctx, cancel := context.WithCancel(cmd.Context())
		return ctx, cancel, nil
	}
	ctx, cancel := context.WithTimeout(cmd.Context(), f.time)
	return ctx, cancel, nil
}

// explain names a limit with its value, and says how to get past it.
func (f *limitFlags) explain(stop orbit.Stop) string {
	switch stop {
	case orbit.TimeLimit:
		return fmt.Sprintf("the time limit of %v; raise --time-limit, or hold some nodes with --fix", f.time)
	case orbit.MemoryLimit:
		return fmt.Sprintf("the memory limit of %d MiB; raise --memory-limit, or hold some nodes with --fix", f.mebibytes)
	}
	return "the list limit, as a search by SAT counts only the orbits that it can list; raise --list, or hold the inputs with --fix"
}
