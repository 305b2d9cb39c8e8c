package main

import (
	"fmt"
	"strings"
)

// target is a set of vector instructions.
type target struct {
	name     string
	register string // the prefix of its registers
	bytes    int    // their size
	move     string
}

var (
	avx2   = target{"AVX2", "Y", 32, "VMOVDQU"}
	avx512 = target{"AVX512", "Z", 64, "VMOVDQU64"}
)

// dispatch is threaded code: each gate ends by decoding the next instruction, at SI, and jumping to its routine
// through the table at DX. R8, R9 and R10 point to its input rows and R11 to its output, all relative to DI.
const dispatch = `#define NEXT \
	MOVL 0(SI), AX; MOVL 4(SI), R11; MOVL 8(SI), R8; MOVL 12(SI), R9; MOVL 16(SI), R10; ADDQ $20, SI \
	ADDQ DI, R11; ADDQ DI, R8; ADDQ DI, R9; ADDQ DI, R10 \
	MOVQ (DX)(AX*8), AX; JMP AX

TEXT halt<>(SB), NOSPLIT|NOFRAME, $0-0
	VZEROUPPER
	RET
`

func assembly(formulas [256]*formula) []byte {
	var s source
	s.line(header + "\n#include \"textflag.h\"\n")
	s.line(dispatch)
	avx512.gates(&s, "", func(table int) (string, string) {
		const code = "VMOVDQU64 at(R8), Z0; VMOVDQU64 at(R9), Z1; VPTERNLOGQ $%#02x, at(R10), Z1, Z0; "
		return fmt.Sprintf(code, table), "Z0"
	})
	avx2.gates(&s, "VPXOR Y14, Y14, Y14; VPCMPEQQ Y15, Y15, Y15; ", func(table int) (string, string) {
		code, result := formulas[table].inAVX2(3)
		return "VMOVDQU at(R8), Y0; VMOVDQU at(R9), Y1; VMOVDQU at(R10), Y2; " + code, result
	})
	avx512.transpose(&s)
	avx2.transpose(&s)
	return s.Bytes()
}

// gates writes the function that runs a program, and a routine for each table. Gate returns the code for the vector
// at byte "at" of a row, and the register that holds its result.
func (t target) gates(s *source, setup string, gate func(table int) (code, result string)) {
	var row strings.Builder
	for at := 0; at < rowBytes; at += t.bytes {
		fmt.Fprintf(&row, "G(%d); ", at)
	}
	s.line("#define ROW%s %sNEXT\n", t.name, &row)
	for table := range 256 {
		code, result := gate(table)
		s.line("#define G(at) %s%s %s, at(R11)", code, t.move, result)
		s.line("TEXT gate%s_%02x<>(SB), NOSPLIT|NOFRAME, $0-0; ROW%[1]s", t.name, table)
		s.line("DATA gates%s<>+%d(SB)/8, $gate%[1]s_%02[3]x<>(SB)", t.name, 8*table, table)
		s.line("#undef G")
	}
	s.line("DATA gates%s<>+2048(SB)/8, $halt<>(SB)\nGLOBL gates%[1]s<>(SB), RODATA, $2056\n", t.name)
	s.line("// func run%s(code *instruction, rows *Row)\nTEXT ·run%[1]s(SB), NOSPLIT|NOFRAME, $0-16", t.name)
	s.line("\tMOVQ code+0(FP), SI\n\tMOVQ rows+8(FP), DI\n\tLEAQ gates%s<>(SB), DX\n\t%sNEXT\n", t.name, setup)
}

// transpose writes the function that transposes a Block. Each of two passes holds eight rows in registers, and swaps
// sub-blocks between them at three distances.
func (t target) transpose(s *source) {
	reg := func(i int) string { return fmt.Sprint(t.register, i) }
	s.line("// func transpose%s(block *Block)\nTEXT ·transpose%[1]s(SB), NOSPLIT, $0-8\n\tMOVQ block+0(FP), DI", t.name)
	for _, stride := range []int{8, 1} {
		for stage := range 3 {
			distance := stride << stage
			s.line("\tMOVQ $%#x, AX\n\tVMOVQ AX, X8\n\tVPBROADCASTQ X8, %s", ^uint64(0)/(1<<distance+1), reg(10+stage))
		}
		s.line("\tMOVQ DI, SI\n\tMOVQ $8, BX\ngroup%d:\n\tMOVQ $%d, CX\ncolumn%[1]d:", stride, rowBytes/t.bytes)
		for i := range 8 {
			s.line("\t%s %d(SI), %s", t.move, i*stride*rowBytes, reg(i))
		}
		for stage := range 3 {
			for i := range 8 {
				if i>>stage&1 == 0 {
					t.swap(s, reg(i), reg(i|1<<stage), reg(10+stage), stride<<stage)
				}
			}
		}
		for i := range 8 {
			s.line("\t%s %s, %d(SI)", t.move, reg(i), i*stride*rowBytes)
		}
		s.line("\tADDQ $%d, SI\n\tDECQ CX\n\tJNZ column%d", t.bytes, stride)
		s.line("\tADDQ $%d, SI\n\tDECQ BX\n\tJNZ group%d", (8/stride-1)*rowBytes, stride)
	}
	s.line("\tVZEROUPPER\n\tRET\n")
}

// swap exchanges the bits of low outside the mask with those of high inside it.
func (t target) swap(s *source, low, high, mask string, distance int) {
	if t == avx512 {
		s.line("\tVPSRLQ $%d, %s, Z8; VPSLLQ $%[1]d, %[3]s, Z9; "+
			"VPTERNLOGQ $0xe4, %[4]s, Z9, %[2]s; VPTERNLOGQ $0xd8, %[4]s, Z8, %[3]s", distance, low, high, mask)
		return
	}
	s.line("\tVPSRLQ $%d, %s, Y8; VPXOR %s, Y8, Y8; VPAND %s, Y8, Y8; "+
		"VPXOR Y8, %[3]s, %[3]s; VPSLLQ $%[1]d, Y8, Y8; VPXOR Y8, %[2]s, %[2]s", distance, low, high, mask)
}
