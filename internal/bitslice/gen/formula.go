package main

import (
	"fmt"
	"strings"
)

// formula is a tree of two-input operations over a gate's inputs and the constants.
type formula struct {
	table       uint8
	op          *operation // nil in a leaf
	left, right *formula
	inGoText    string // a leaf in Go, with # for the index
	register    string // a leaf in AVX2
}

type operation struct {
	inGo, inAVX2 string
	apply        func(x, y uint8) uint8
}

var operations = []*operation{
	{"&", "VPAND", func(x, y uint8) uint8 { return x & y }},
	{"|", "VPOR", func(x, y uint8) uint8 { return x | y }},
	{"^", "VPXOR", func(x, y uint8) uint8 { return x ^ y }},
	{"&^", "VPANDN", func(x, y uint8) uint8 { return x &^ y }},
}

// shortestFormulas returns, for each truth table, a formula with the fewest operations.
func shortestFormulas() (best [256]*formula) {
	bySize := [][]*formula{{
		{table: 0xF0, inGoText: "a[#]", register: "Y0"},
		{table: 0xCC, inGoText: "b[#]", register: "Y1"},
		{table: 0xAA, inGoText: "c[#]", register: "Y2"},
		{table: 0x00, inGoText: "0", register: "Y14"},
		{table: 0xFF, inGoText: "^uint64(0)", register: "Y15"},
	}}
	for _, leaf := range bySize[0] {
		best[leaf.table] = leaf
	}
	for size := 1; len(bySize[size-1]) > 0; size++ {
		var found []*formula
		for leftSize := range size {
			for _, left := range bySize[leftSize] {
				for _, right := range bySize[size-1-leftSize] {
					for _, op := range operations {
						if table := op.apply(left.table, right.table); best[table] == nil {
							best[table] = &formula{table: table, op: op, left: left, right: right}
							found = append(found, best[table])
						}
					}
				}
			}
		}
		bySize = append(bySize, found)
	}
	return best
}

func (f *formula) inGo(index string) string {
	if f.op == nil {
		return strings.ReplaceAll(f.inGoText, "#", index)
	}
	return fmt.Sprintf("(%s %s %s)", f.left.inGo(index), f.op.inGo, f.right.inGo(index))
}

// inAVX2 returns the instructions for the formula, using registers from free upward, and where they leave the result.
func (f *formula) inAVX2(free int) (code, result string) {
	if f.op == nil {
		return "", f.register
	}
	leftCode, left := f.left.inAVX2(free)
	rightCode, right := f.right.inAVX2(free + 1)
	result = fmt.Sprintf("Y%d", free)
	return fmt.Sprintf("%s%s%s %s, %s, %s; ", leftCode, rightCode, f.op.inAVX2, left, right, result), result
}
