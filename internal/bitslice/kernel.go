// Package bitslice runs a circuit on thousands of states at once, one to each bit of a vector register.
package bitslice

import (
	"os"
	"unsafe"

	"example.com/ashinami/diag"
)

//go:generate go run ./gen

// The shape of a batch of states. A state's place in the batch is its lane.
const (
	// LaneBits makes a Row 512 bytes: long enough to spread the cost of decoding a gate over 8 or 16 vectors, and
	// short enough that the rows of a small circuit stay in the cache.
	LaneBits = 12
	Lanes    = 1 << LaneBits
	Words    = Lanes / 64

	// GroupBits divides the lanes into groups that Machine.Enumerate fills separately. With 9, a group is one byte
	// of every word.
	GroupBits = 9
	Groups    = Lanes >> GroupBits
)

// Row holds one signal for every lane: lane i is bit i/Words of word i%Words.
type Row [Words]uint64

// Block holds one packed state for every lane. Transposed, it holds a Row for each bit of those states.
type Block [Lanes]uint64

func (b *Block) rows() *[64]Row { return (*[64]Row)(unsafe.Pointer(b)) }

// Kernel is one implementation of the vector operations. All give the same results.
type Kernel struct {
	Name      string
	run       func(code []instruction, rows []Row)
	transpose func(*Block)
}

// Kernels lists those that this processor can run, fastest first.
func Kernels() []Kernel {
	return append(vectorKernels(), Kernel{"portable", runPortable, transposePortable})
}

// Default returns the kernel named by the environment variable ASHINAMI_KERNEL or, without it, the fastest.
func Default() (Kernel, error) {
	kernels := Kernels()
	name := os.Getenv("ASHINAMI_KERNEL")
	if name == "" {
		return kernels[0], nil
	}
	var names []string
	for _, kernel := range kernels {
		names = append(names, kernel.Name)
	}
	i, err := diag.Choose("ASHINAMI_KERNEL for this processor,", name, names)
	return kernels[i], err
}

func runPortable(code []instruction, rows []Row) {
	for _, in := range code[:len(code)-1] {
		a, b, c := &rows[in.in[0]/rowBytes], &rows[in.in[1]/rowBytes], &rows[in.in[2]/rowBytes]
		gatePortable(in.table, &rows[in.out/rowBytes], a, b, c)
	}
}

// transposePortable swaps ever smaller sub-blocks across the diagonal, two sizes in each pass.
func transposePortable(block *Block) {
	rows := block.rows()
	for _, pass := range [...]struct {
		distance int
		swap     func(a, b, c, d *Row)
	}{{16, swapQuarters[[16]byte]}, {4, swapQuarters[[4]byte]}, {1, swapQuarters[[1]byte]}} {
		for i, d := 0, pass.distance; i < 64; i++ {
			if i&(3*d) == 0 {
				pass.swap(&rows[i], &rows[i+d], &rows[i+2*d], &rows[i+3*d])
			}
		}
	}
}

// swapQuarters takes its distance as the length of an array type, which makes the shifts and masks constants.
func swapQuarters[Distance [1]byte | [4]byte | [16]byte](a, b, c, d *Row) {
	var distance Distance
	near := uint(len(distance))
	for i := range Words {
		w, y := swap(a[i], c[i], 2*near)
		x, z := swap(b[i], d[i], 2*near)
		a[i], b[i] = swap(w, x, near)
		c[i], d[i] = swap(y, z, near)
	}
}

// swap is a delta swap: in each run of 2×distance bits, it exchanges the upper half of low with the lower half of high.
func swap(low, high uint64, distance uint) (uint64, uint64) {
	change := (low>>distance ^ high) & (^uint64(0) / (1<<distance + 1))
	return low ^ change<<distance, high ^ change
}
