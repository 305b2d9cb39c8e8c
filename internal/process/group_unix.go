//go:build unix

package process

import (
	"os/exec"
	"syscall"
)

// isolate gives the command a process group, and cancels that as a whole.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
