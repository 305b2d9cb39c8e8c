//go:build !unix

package process

import "os/exec"

// isolate leaves the default, which cancels the command alone: there are no process groups here.
func isolate(*exec.Cmd) {}
