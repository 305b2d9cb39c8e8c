// Package process runs outside programs so that none outlives its use.
package process

import (
	"errors"
	"os/exec"
	"time"
)

// Run runs a command that was made with a context. When either ends, so do the command's children.
func Run(cmd *exec.Cmd) error {
	cmd.WaitDelay = time.Second // a child may hold its output open
	isolate(cmd)
	if err := cmd.Start(); err != nil {
		return err
	}
	defer cmd.Cancel()
	if err := cmd.Wait(); !errors.Is(err, exec.ErrWaitDelay) {
		return err
	}
	return nil
}
