//go:build unix

package process

import (
	"math"
	"runtime"

	"golang.org/x/sys/unix"
)

// MemoryAllowed returns about how many bytes this process can use under ulimit -v and ulimit -d.
func MemoryAllowed() int64 {
	// Go reserves some 1.25 GiB of addresses at the start, which count toward the first limit but not the second.
	// It runs a thread for each core, and a few more for the collector, signals and system calls.
	const reservedData, spareThreads = 100 << 20, 8
	reservedAddresses := 1300<<20 + threadAddresses*int64(runtime.GOMAXPROCS(0)+spareThreads)
	return min(allowedBy(unix.RLIMIT_AS, reservedAddresses), allowedBy(unix.RLIMIT_DATA, reservedData))
}

// allowedBy returns the bytes that one limit leaves. It holds back a quarter, as Go does not give back the addresses
// of memory that it frees.
func allowedBy(resource int, reserved int64) int64 {
	var limit unix.Rlimit
	err := unix.Getrlimit(resource, &limit)
	if err != nil || uint64(limit.Cur) >= math.MaxInt64 {
		return math.MaxInt64
	}
	return (int64(limit.Cur) - reserved) / 4 * 3
}
