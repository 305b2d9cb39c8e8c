//go:build !unix

package process

import "math"

// MemoryAllowed knows of no limit here.
func MemoryAllowed() int64 { return math.MaxInt64 }
