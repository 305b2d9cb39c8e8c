// Package vcd writes value change dumps (IEEE 1364, clause 18) for waveform viewers.
package vcd

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Signal is a named value of 1 to 64 bits.
type Signal struct {
	Name  string
	Width int
}

// Writer writes samples of a fixed list of signals.
type Writer struct {
	out     *bufio.Writer
	signals []Signal
	codes   []string
	last    []uint64
}

// NewWriter declares the signals, within a module.
func NewWriter(w io.Writer, module string, signals []Signal) *Writer {
	const bufferSize = 64 << 10 // fewer system calls than the default, for long dumps
	v := &Writer{out: bufio.NewWriterSize(w, bufferSize), signals: signals}
	fmt.Fprintf(v.out, "$version ashinami $end\n$timescale 1ns $end\n$scope module %s $end\n", token(module))
	taken := map[string]bool{}
	for i, s := range signals {
		name := token(s.Name)
		for taken[name] {
			name += "_"
		}
		taken[name] = true
		v.codes = append(v.codes, "s"+strconv.FormatInt(int64(i), 36))
		fmt.Fprintf(v.out, "$var wire %d %s %s $end\n", s.Width, v.codes[i], name)
	}
	v.out.WriteString("$upscope $end\n$enddefinitions $end\n")
	return v
}

// token makes a name one word that a viewer cannot take for a keyword, a scope or a bit range.
func token(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, name)
}

// Sample records each signal's value from a time on. Times must not fall.
func (v *Writer) Sample(at time.Duration, values []uint64) error {
	text := appendTime(v.out.AvailableBuffer(), at)
	empty := len(text)
	for i, value := range values {
		switch {
		case v.last != nil && v.last[i] == value:
			continue
		case v.signals[i].Width == 1:
			text = append(text, '0'+byte(value))
		default:
			text = append(strconv.AppendUint(append(text, 'b'), value, 2), ' ')
		}
		text = append(append(text, v.codes[i]...), '\n')
	}
	v.last = append(v.last[:0], values...)
	if len(text) == empty { // nothing has changed
		return nil
	}
	_, err := v.out.Write(text)
	return err
}

// End marks the time at which the last values end, and flushes.
func (v *Writer) End(at time.Duration) error {
	v.out.Write(appendTime(nil, at))
	return v.out.Flush()
}

func appendTime(text []byte, at time.Duration) []byte {
	return append(strconv.AppendInt(append(text, '#'), at.Nanoseconds(), 10), '\n')
}
