package vcd

import (
	"errors"
	"strings"
	"testing"
	"time"
)

func TestOnlyChangesAreWritten(t *testing.T) {
	const want = `$version ashinami $end
$timescale 1ns $end
$scope module _end $end
$var wire 1 s0 a_0_ $end
$var wire 4 s1 a_0__ $end
$upscope $end
$enddefinitions $end
#0
0s0
b101 s1
#2000
1s0
#3000
`
	var got strings.Builder
	w := NewWriter(&got, "$end", []Signal{{"a[0]", 1}, {"a 0 ", 4}})
	err := errors.Join(
		w.Sample(0, []uint64{0, 5}),
		w.Sample(time.Microsecond, []uint64{0, 5}),
		w.Sample(2*time.Microsecond, []uint64{1, 5}),
		w.End(3*time.Microsecond),
	)
	if err != nil || got.String() != want {
		t.Errorf("got %v and\n%s", err, &got)
	}
}
