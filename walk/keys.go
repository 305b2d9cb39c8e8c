package walk

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/ashinami/robot"
)

// Full is an axis of a command at its usual most.
const Full = 100

// Command is what a robot is told to do.
type Command struct {
	// A Mode that the network does not have leaves the last one in force.
	Mode uint8
	// Forward, Sideways and Turn are in hundredths of a stride, and positive to the left. If they come to more than
	// Full between them, they are scaled down together.
	Forward, Sideways, Turn int8
	// Speed is a place in Paces.
	Speed uint8
	// Cautious makes a robot that is walking take its cautious gait, for at least the next step that it plans.
	Cautious bool
}

// Movement is a key that sets the three axes.
type Movement struct {
	Key                     byte
	Name                    string
	Forward, Sideways, Turn int8
}

var movements = []Movement{
	{Key: 'w', Name: "forward", Forward: Full},
	{Key: 's', Name: "backward", Forward: -Full},
	{Key: 'a', Name: "turn left", Turn: Full},
	{Key: 'd', Name: "turn right", Turn: -Full},
	{Key: 'q', Name: "arc left", Forward: Full, Turn: Full / 2},
	{Key: 'e', Name: "arc right", Forward: Full, Turn: -Full / 2},
	{Key: 'z', Name: "step left", Sideways: Full},
	{Key: 'c', Name: "step right", Sideways: -Full},
	{Key: ' ', Name: "stop"},
}

// Movements lists those that the robot can make. Going sideways takes three joints.
func (p *Plan) Movements() []Movement {
	return slices.DeleteFunc(slices.Clone(movements), func(m Movement) bool { return m.Sideways != 0 && p.Robot.Body.Joints == 2 })
}

// KeyedModes is how many of the modes a digit can choose.
func (p *Plan) KeyedModes() int { return min(len(p.Gaits), 10) }

// Press changes a command as a key does, and reports whether the key means anything to the robot. A digit chooses a
// mode, + and - the speed, and the rest are movements, in either case.
func (p *Plan) Press(c *Command, key byte) bool {
	switch {
	case key >= '0' && int(key-'0') < p.KeyedModes():
		c.Mode = key - '0'
		return true
	case key == '+':
		c.Speed = min(c.Speed+1, uint8(len(Paces)-1))
		return true
	case key == '-':
		c.Speed = max(c.Speed, 1) - 1
		return true
	}
	for _, m := range p.Movements() {
		if rune(m.Key) == unicode.ToLower(rune(key)) {
			c.Forward, c.Sideways, c.Turn = m.Forward, m.Sideways, m.Turn
			return true
		}
	}
	return false
}

// Keystrokes are keys that are pressed together, at a time in seconds.
type Keystrokes struct {
	Time float64
	Keys string
}

// MaxSeconds is the latest time for a key.
const MaxSeconds = 3600

// ParseKeys reads keys with their times, such as "0:1w 4:a 6:_", in which _ is a space.
func (p *Plan) ParseKeys(text string) ([]Keystrokes, error) {
	var all []Keystrokes
	for _, field := range strings.Fields(text) {
		at, keys, _ := strings.Cut(field, ":")
		seconds, err := strconv.ParseFloat(at, 64)
		if err != nil || !(seconds >= 0 && seconds <= MaxSeconds) || keys == "" {
			return nil, fmt.Errorf("%q is not a time and keys; write such as 0:1w, with up to %d seconds", field, MaxSeconds)
		}
		if len(all) > 0 && seconds < all[len(all)-1].Time {
			return nil, fmt.Errorf("%q is earlier than the keys before it; put them in order", field)
		}
		keys = strings.ReplaceAll(keys, "_", " ")
		for _, key := range keys {
			if key > unicode.MaxASCII || !p.Press(new(Command), byte(key)) {
				return nil, fmt.Errorf("this robot has no key %q; use 0 to %d, +, - or one of %s", key, p.KeyedModes()-1, p.movementKeys())
			}
		}
		all = append(all, Keystrokes{seconds, keys})
	}
	if all == nil {
		return nil, fmt.Errorf("there are no keys; write such as %q", "0:1w 4:a 6:_")
	}
	return all, nil
}

func (p *Plan) movementKeys() string {
	var keys []byte
	for _, m := range p.Movements() {
		keys = append(keys, m.Key)
	}
	return strings.ReplaceAll(string(keys), " ", "_")
}

// Frames is the number that a time takes.
func Frames(seconds float64) int { return int(math.Round(seconds / robot.FrameTime)) }

// Play returns the widths in each frame of a time from a reset, under some keys. The first frame has those of the reset.
func (c *Controller) Play(keys []Keystrokes, seconds float64) [][]int {
	return c.record(Frames(seconds), func(frame int, w *Walker) {
		for len(keys) > 0 && Frames(keys[0].Time) <= frame {
			for _, key := range []byte(keys[0].Keys) {
				c.Press(&w.Command, key)
			}
			keys = keys[1:]
		}
	})
}

// record returns the widths in each frame from a reset. It calls steer after each, before the next is worked out.
func (c *Controller) record(frames int, steer func(frame int, w *Walker)) [][]int {
	w := c.NewWalker()
	all := make([]int, 0, len(w.Widths)*frames)
	for frame := range frames {
		all = append(all, w.Widths...)
		steer(frame, w)
		w.Frame()
	}
	return slices.Collect(slices.Chunk(all, len(w.Widths)))
}
