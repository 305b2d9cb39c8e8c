//go:build unix

package process

import (
	"math"

	"golang.org/x/sys/unix"
)

// MemoryAllowed returns about how many bytes this process can use under ulimit -v and ulimit -d.
func MemoryAllowed() int64 {
	allowed := int64(math.MaxInt64)
	// Go reserves some 1.5 GiB of addresses at the start, and does not give back those of memory that it frees.
	for resource, reserved := range map[int]int64{unix.RLIMIT_AS: 1600 << 20, unix.RLIMIT_DATA: 100 << 20} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) == nil && uint64(limit.Cur) < math.MaxInt64 {
			allowed = min(allowed, (int64(limit.Cur)-reserved)/4*3)
		}
	}
	return allowed
}
