//go:build !unix

package eda

import "os/exec"

// killAsGroup leaves the default, which ends the command alone: there are no process groups here.
func killAsGroup(*exec.Cmd) {}
