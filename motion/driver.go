package motion

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/ashinami/internal/process"
)

//go:embed driver/driver.c
var driverSource []byte

// probeSource builds wherever MuJoCo is installed, which tells its absence from a fault in the driver.
const probeSource = "#include <mujoco/mujoco.h>\nint main(void) { return mj_version() == 0; }\n"

// MissingError reports that Physics lacks an outside tool.
type MissingError struct {
	Tool string // "cc" or "MuJoCo"
}

func (e *MissingError) Error() string {
	return e.Tool + " is not installed; on Debian or Ubuntu run: sudo apt-get install gcc libmujoco-dev"
}

// driver is a temporary folder with a model and the program that runs it.
type driver struct{ dir string }

// newDriver compiles the driver for a model. The caller must remove it.
func newDriver(ctx context.Context, model []byte) (driver, error) {
	_, err := exec.LookPath("cc")
	if err != nil {
		return driver{}, &MissingError{"cc"}
	}
	dir, err := process.TempDir(map[string][]byte{"model.xml": model, "driver.c": driverSource, "probe.c": []byte(probeSource)})
	if err != nil {
		return driver{}, err
	}
	d := driver{dir}
	err = d.build(ctx)
	if err != nil {
		d.remove()
		return driver{}, err
	}
	return d, nil
}

func (d driver) remove() { os.RemoveAll(d.dir) }

func (d driver) build(ctx context.Context) error {
	err := d.compile(ctx, "driver")
	if err == nil {
		return nil
	}
	probeErr := d.compile(ctx, "probe")
	if probeErr != nil && ctx.Err() == nil {
		return &MissingError{"MuJoCo"}
	}
	return err
}

func (d driver) compile(ctx context.Context, program string) error {
	args := append([]string{"-o", program, program + ".c"}, condaFlags()...)
	_, err := d.execute(ctx, "cc", nil, "cc", append(args, "-lmujoco", "-lm")...)
	return err
}

// condaFlags returns the compiler's flags for the MuJoCo in the active conda environment, if that has one.
func condaFlags() []string {
	prefix := os.Getenv("CONDA_PREFIX")
	if prefix == "" {
		return nil
	}
	include, lib := filepath.Join(prefix, "include"), filepath.Join(prefix, "lib")
	_, err := os.Stat(filepath.Join(include, "mujoco", "mujoco.h"))
	if err != nil {
		return nil
	}
	return []string{"-I", include, "-L", lib, "-Xlinker", "-rpath", "-Xlinker", lib}
}

// run returns the driver's output for an input. Its source describes both.
func (d driver) run(ctx context.Context, input []byte) (string, error) {
	return d.execute(ctx, "MuJoCo", input, "./driver", "model.xml")
}

// execute returns what a command printed. Its errors go by the name of the tool.
func (d driver) execute(ctx context.Context, tool string, in []byte, command string, args ...string) (string, error) {
	var output, complaints strings.Builder
	cmd := exec.CommandContext(ctx, command, args...)
	cmd.Dir = d.dir
	cmd.Env = append(cmd.Environ(), "TMPDIR=.") // so that a compiler that is stopped leaves nothing behind
	cmd.Stdin = bytes.NewReader(in)
	cmd.Stdout = &output
	cmd.Stderr = &complaints
	err := process.Run(cmd)
	switch {
	case ctx.Err() != nil:
		return "", fmt.Errorf("%s was stopped: %w", tool, context.Cause(ctx))
	case err != nil:
		return "", fmt.Errorf("%s failed (%w):\n%s", tool, err, strings.TrimSpace(complaints.String()))
	}
	return output.String(), nil
}
