package verilog

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"slices"
)

// Test is a series of inputs, with the values that the Go model gives after each.
type Test struct {
	Covers  string // in words
	Vectors iter.Seq[Vector]
}

// Vector holds the inputs for a number of clock cycles, and gives the outputs and registers after them. With no
// cycles, it sets the registers instead.
type Vector struct {
	Cycles int
	// Words has the inputs, outputs and registers, in order. Each takes a word for every 64 bits, low ones first.
	Words []uint64
}

// VectorFile is the file that the bench from VerificationBench reads.
const VectorFile = "vectors.hex"

// BenchName is the name of the bench's module, and of its file less ".v".
func (c *Core) BenchName() string { return c.Name + "_tb" }

// Signals lists the signals of a vector.
func (c *Core) Signals() []Signal { return slices.Concat(c.Inputs, c.Outputs, c.Registers) }

// Bench returns a self-checking test bench that holds the Quick test, and needs no other file.
func (c *Core) Bench() []byte {
	view := c.benchView(c.Quick)
	for vector := range c.Quick.Vectors {
		view.Vectors = append(view.Vectors, string(appendVector(nil, c.Signals(), vector)))
	}
	return render("bench.v", view)
}

// VerificationBench returns a test bench that reads its vectors from VectorFile.
func (c *Core) VerificationBench() []byte {
	view := c.benchView(c.Thorough)
	view.File = VectorFile
	return render("bench.v", view)
}

// WriteVectors writes the Thorough test for VerificationBench, and returns its number of clock cycles.
func (c *Core) WriteVectors(w io.Writer) (cycles int, err error) {
	out, signals := bufio.NewWriterSize(w, 1<<16), c.Signals()
	for vector := range c.Thorough.Vectors {
		cycles += vector.Cycles
		if _, err := out.Write(append(appendVector(out.AvailableBuffer(), signals, vector), '\n')); err != nil {
			return 0, err
		}
	}
	return cycles, out.Flush()
}

// cycleDigits is the number of hexadecimal digits in a vector's count of cycles.
const cycleDigits = 6

func digits(s Signal) int { return (s.Width + 3) / 4 }

// appendVector writes one hexadecimal number in which each signal has whole digits.
func appendVector(text []byte, signals []Signal, v Vector) []byte {
	const hex = "0123456789abcdef"
	for digit := cycleDigits - 1; digit >= 0; digit-- {
		text = append(text, hex[v.Cycles>>(4*digit)&15])
	}
	words := v.Words
	for _, s := range signals {
		text = append(text, '_')
		for digit := digits(s) - 1; digit >= 0; digit-- {
			text = append(text, hex[words[digit/16]>>(digit%16*4)&15])
		}
		words = words[(s.Width+63)/64:]
	}
	return text
}

type benchView struct {
	*Core
	Covers                  string
	Width                   int
	CycleBits               string
	Driven, Observed, State []field
	Vectors                 []string
	File                    string
}

// field is a signal, with its name in the bench and its bits in a vector.
type field struct {
	Signal
	Path, Bits string
}

func (c *Core) benchView(test Test) benchView {
	view := benchView{Core: c, Covers: test.Covers}
	signals := c.Signals()
	fields := make([]field, len(signals))
	for i, s := range slices.Backward(signals) {
		fields[i] = field{s, s.Name, fmt.Sprintf("[%d:%d]", view.Width+s.Width-1, view.Width)}
		if i >= len(signals)-len(c.Registers) {
			fields[i].Path = "dut." + s.Name
		}
		view.Width += 4 * digits(s)
	}
	view.CycleBits = fmt.Sprintf("[%d:%d]", view.Width+4*cycleDigits-1, view.Width)
	view.Width += 4 * cycleDigits
	view.Driven, view.Observed, view.State = fields[:len(c.Inputs)], fields[len(c.Inputs):], fields[len(signals)-len(c.Registers):]
	return view
}
