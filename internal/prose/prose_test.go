package prose

import "testing"

func TestWording(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Number(999), "999"},
		{Number(1234567), "1,234,567"},
		{Number(-123456), "-123,456"},
		{Count(0, "step"), "0 steps"},
		{Count(1, "step"), "1 step"},
		{Count(1000, "step"), "1,000 steps"},
		{PowerOfTwo(40), "1,099,511,627,776"},
		{PowerOfTwo(41), "2^41"},
		{Percent(0, 7), "0%"},
		{Percent(1, 1_000_000), "<0.01%"},
		{Percent(1, 3), "33.3%"},
		{Percent(999_999, 1_000_000), ">99.9%"},
		{Percent(7, 7), "100%"},
		{List(nil), ""},
		{List([]string{"a"}), "a"},
		{List([]string{"a", "b", "c"}), "a, b and c"},
		{Ranges([]int{0, 1, 2, 3, 7, 9, 10}), "0-3,7,9-10"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
