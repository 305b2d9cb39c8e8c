// Package prose words numbers and lists for people to read.
package prose

import (
	"fmt"
	"strconv"
	"strings"
)

type integer interface{ ~int | ~int64 | ~uint64 }

// Number writes a whole number with commas between the thousands.
func Number[T integer](n T) string {
	text := fmt.Sprint(n)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// Count writes a number with its noun: "1 step", "2 steps".
func Count[T integer](n T, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// PowerOfTwo writes 2^n, in digits while that is short.
func PowerOfTwo(n int) string {
	const longestInDigits = 40 // 13 digits; more are harder to read than the power
	if n > longestInDigits {
		return fmt.Sprint("2^", n)
	}
	return Number(uint64(1) << n)
}

// Percent writes a share. It never rounds to 100% or to 0%.
func Percent(part, whole uint64) string {
	share := 100 * float64(part) / float64(whole)
	switch {
	case part > 0 && share < 0.01:
		return "<0.01%"
	case part < whole && share > 99.9:
		return ">99.9%"
	}
	return strconv.FormatFloat(share, 'g', 3, 64) + "%"
}

// List joins words: "a", "a and b", "a, b and c".
func List(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}

// Ranges writes rising numbers as 0-3,7.
func Ranges(numbers []int) string {
	var parts []string
	for first, i := 0, 0; i < len(numbers); i++ {
		if i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			continue
		}
		part := strconv.Itoa(numbers[first])
		if i > first {
			part += "-" + strconv.Itoa(numbers[i])
		}
		parts = append(parts, part)
		first = i + 1
	}
	return strings.Join(parts, ",")
}
