//go:build unix && !cgo

package process

// threadAddresses is 0, as without the C library a thread's stack is in Go's own heap.
const threadAddresses = 0
