package verilog

import (
	"bufio"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"iter"
	"slices"

	"example.com/ashinami/network"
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
	// Words is valid until the next vector. It has the inputs, outputs and registers, in order. Each takes a word for
	// every 64 bits, low ones first.
	Words []uint64
}

// BenchName is the name of the bench's module, and of its file less ".v".
func (c *Core) BenchName() string { return c.Name + "_tb" }

// Signals lists the signals of a vector.
func (c *Core) Signals() []Signal { return slices.Concat(c.Inputs, c.Outputs, c.Registers) }

// Bench returns a self-checking test bench that holds the Quick test, and needs no other file.
func (c *Core) Bench() []byte {
	view := c.benchView(c.Quick)
	for vector := range c.Quick.Vectors {
		view.Vectors = append(view.Vectors, hexadecimal(c.Signals(), vector))
	}
	return render("bench.v", view)
}

// VerificationBench returns a test bench that reads its vectors from standard input. Given the argument +changes, it
// also prints the core's signals whenever one changes that is traced.
func (c *Core) VerificationBench() []byte {
	view := c.benchView(c.Thorough)
	view.Piped = true
	return render("bench.v", view)
}

// WriteVectors writes a test for VerificationBench, and returns its number of clock cycles. A vector is a line of
// hexadecimal text, as standard input is not binary on Windows.
func (c *Core) WriteVectors(w io.Writer, test Test) (cycles int, err error) {
	out, signals := bufio.NewWriterSize(w, 1<<16), c.Signals()
	var data []byte
	for vector := range test.Vectors {
		cycles += vector.Cycles
		data = appendVector(data[:0], signals, vector)
		line := append(hex.AppendEncode(out.AvailableBuffer(), data), '\n')
		if _, err := out.Write(line); err != nil {
			return 0, err
		}
	}
	return cycles, out.Flush()
}

// cycleBytes is the size of a vector's count of cycles.
const cycleBytes = 4

func (s Signal) bytes() int { return (s.Width + 7) / 8 }

// appendVector writes one big-endian number, in which each signal has whole bytes.
func appendVector(data []byte, signals []Signal, v Vector) []byte {
	data = binary.BigEndian.AppendUint32(data, uint32(v.Cycles))
	words := v.Words
	for i := range signals {
		size := signals[i].bytes()
		for b := size - 1; b >= 0; b-- {
			data = append(data, byte(words[b/8]>>(b%8*8)))
		}
		words = words[(size+7)/8:]
	}
	return data
}

// hexadecimal writes the same number in digits, with its fields apart.
func hexadecimal(signals []Signal, v Vector) string {
	data := appendVector(nil, signals, v)
	text, data := hex.EncodeToString(data[:cycleBytes]), data[cycleBytes:]
	for _, s := range signals {
		text += "_" + hex.EncodeToString(data[:s.bytes()])
		data = data[s.bytes():]
	}
	return text
}

type benchView struct {
	*Core
	Covers                           string
	Width                            int
	CycleBits                        string
	Driven, Observed, State, Watched []field
	Vectors                          []string
	Piped                            bool
}

// Digits is the length of a vector in hexadecimal.
func (v benchView) Digits() int { return v.Width / 4 }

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
		view.Width += 8 * s.bytes()
	}
	view.CycleBits = fmt.Sprintf("[%d:%d]", view.Width+8*cycleBytes-1, view.Width)
	view.Width += 8 * cycleBytes
	view.Driven = fields[:len(c.Inputs)]
	view.Observed = fields[len(c.Inputs):]
	view.State = fields[len(signals)-len(c.Registers):]
	view.Watched = slices.DeleteFunc(slices.Clone(fields), func(f field) bool { return f.Untraced })
	return view
}

// appendSigns writes a state as a vector's words.
func appendSigns(words []uint64, s network.State) []uint64 {
	for first := 0; first < len(s); first += 64 {
		words = append(words, s[first:min(first+64, len(s))].Bits())
	}
	return words
}
