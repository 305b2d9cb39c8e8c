package bitslice

import "golang.org/x/sys/cpu"

func vectorKernels() (kernels []Kernel) {
	if cpu.X86.HasAVX512F {
		kernels = append(kernels, Kernel{"avx512", func(code []instruction, rows []Row) { runAVX512(&code[0], &rows[0]) }, transposeAVX512})
	}
	if cpu.X86.HasAVX2 {
		kernels = append(kernels, Kernel{"avx2", func(code []instruction, rows []Row) { runAVX2(&code[0], &rows[0]) }, transposeAVX2})
	}
	return kernels
}

//go:noescape
func runAVX512(code *instruction, rows *Row)

//go:noescape
func runAVX2(code *instruction, rows *Row)

//go:noescape
func transposeAVX512(block *Block)

//go:noescape
func transposeAVX2(block *Block)
