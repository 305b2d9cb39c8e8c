package verilog

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Mismatch is the first difference between a core and its model. Values are as people read them.
type Mismatch struct {
	Cycle     int  // counted from 1
	Early     bool // it is before the clock edge
	Signal    string
	Got, Want string
	Inputs    string // during the cycle
	Before    string // the registers at its start
}

func (m *Mismatch) Error() string {
	when := "after"
	if m.Early {
		when = "before"
	}
	return fmt.Sprintf("the Verilog differs from the model in cycle %d, %s the clock edge\n  inputs   %s\n  before   %s\n  Verilog  %s=%s\n  model    %[5]s=%[7]s",
		m.Cycle, when, m.Inputs, m.Before, m.Signal, m.Got, m.Want)
}

// Verdict reads what VerificationBench printed for a test. It returns nil if all its cycles passed, and a
// *Mismatch if one failed.
func (c *Core) Verdict(test Test, output string, cycles int) error {
	failLine := regexp.MustCompile(`(?m)^FAIL: cycle (\d+), vector (\d+), (before|after) the edge: ` +
		`(\S+) is (\S+), the model gives (\S+)$`)
	failure := failLine.FindStringSubmatch(output)
	if failure == nil {
		if cycles == 0 || !strings.Contains(output, fmt.Sprintf("PASS: %d cycles", cycles)) {
			return errors.New("the simulation ended before all its cycles were checked")
		}
		return nil
	}
	m := &Mismatch{
		Early:  failure[3] == "before",
		Signal: failure[4],
		Got:    failure[5],
		Want:   failure[6],
		Before: "power-up",
	}
	m.Cycle, _ = strconv.Atoi(failure[1])
	remaining, _ := strconv.Atoi(failure[2])
	signals := c.Signals()
	if i := slices.IndexFunc(signals, func(s Signal) bool { return s.Name == m.Signal }); i >= 0 {
		m.Got, m.Want = signals[i].show(m.Got), signals[i].show(m.Want)
	}
	// Replay the test: the failing vector has the inputs, and the one before it the registers.
	for vector := range test.Vectors {
		remaining--
		if remaining > 1 {
			continue
		}
		values := describe(signals, vector)
		if remaining <= 0 {
			m.Inputs = strings.Join(values[:len(c.Inputs)], " ")
			break
		}
		m.Before = strings.Join(values[len(signals)-len(c.Registers):], " ")
	}
	return m
}

// describe returns name=value for each signal of a vector.
func describe(signals []Signal, v Vector) (values []string) {
	words := v.Words
	for _, s := range signals {
		digits := make([]byte, s.Width)
		for bit := range digits {
			digits[s.Width-1-bit] = '0' + byte(words[bit/64]>>(bit%64)&1)
		}
		values = append(values, s.Name+"="+s.show(string(digits)))
		words = words[(s.Width+63)/64:]
	}
	return values
}

// show turns a simulator's binary digits, which may include x and z, into the signal's format.
func (s Signal) show(binary string) string {
	if s.Format == Signs {
		signs := []byte(strings.NewReplacer("1", "+", "0", "-").Replace(binary))
		slices.Reverse(signs)
		return string(signs)
	}
	value, err := strconv.ParseUint(binary, 2, 64)
	switch {
	case err != nil:
		return binary
	case s.Format == Signed:
		signExtended := int64(value<<(64-s.Width)) >> (64 - s.Width)
		return strconv.FormatInt(signExtended, 10)
	}
	return strconv.FormatUint(value, 10)
}
