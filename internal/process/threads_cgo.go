//go:build unix && cgo

package process

// threadAddresses is what the C library reserves for each thread: a stack of 8 MiB, and an arena of 64.
const threadAddresses = 72 << 20
