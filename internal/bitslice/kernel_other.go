//go:build !amd64

package bitslice

func vectorKernels() []Kernel { return nil }
