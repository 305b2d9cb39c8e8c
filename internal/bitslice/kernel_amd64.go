package bitslice

import "golang.org/x/sys/cpu"

func vectorKernels() (kernels []Kernel) {
	if cpu.X86.HasAVX512F {
		run := func(code []instruction, rows []Row) { runAVX512(&code[0], &rows[0]) }
		kernels = append(kernels, Kernel{"avx512", run, transposeAVX512})
	}
	if cpu.X86.HasAVX2 {
		run := func(code []instruction, rows []Row) { runAVX2(&code[0], &rows[0]) }
		kernels = append(kernels, Kernel{"avx2", run, transposeAVX2})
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
