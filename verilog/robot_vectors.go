package verilog

import (
	"fmt"
	"math/rand/v2"

	"example.com/ashinami/network"
	"example.com/ashinami/walk"
)

// robotTest resets a robot, and compares every width in each of some frames. The robot starts at its highest speed, so
// that the frames hold as many steps as they can.
func robotTest(c *walk.Controller, covers string, frames int) Test {
	return Test{Covers: fmt.Sprintf("%d frames, with %s", frames, covers), Vectors: func(yield func(Vector) bool) {
		random := rand.New(rand.NewPCG(1, 1))
		w := c.NewWalker()
		var words []uint64
		emit := func(reset, frame, cautious bool, cycles int) bool {
			words = append(words[:0], level(reset), level(frame), uint64(w.Mode),
				uint64(uint8(w.Forward)), uint64(uint8(w.Sideways)), uint64(uint8(w.Turn)), uint64(w.Speed))
			if c.Robot.Caution != nil {
				words = append(words, level(cautious))
			}
			words = appendSigns(words, w.State[:len(c.Network.Outputs())])
			for _, width := range w.Widths {
				words = append(words, uint64(width))
			}
			words = appendSigns(words, w.State)
			return yield(Vector{cycles, words})
		}
		clocks := c.Program.Clocks()
		going := emit(true, false, false, 1) && emit(false, false, false, clocks)
		w.Command = walk.Command{Mode: uint8(c.FirstGait()), Forward: walk.Full, Speed: uint8(len(walk.Paces) - 1)}
		for frame := 1; frame <= frames && going; frame++ {
			if frame%12 == 0 {
				w.Command = randomCommand(c, w.Command, random)
			}
			if frame%50 == 0 {
				flipped := random.IntN(len(w.State))
				state := w.State
				w.State = network.NewState(len(state), func(i int) bool { return state.On(i) != (i == flipped) })
				going = emit(false, false, false, 0)
			}
			w.Cautious = random.IntN(40) == 0 // for one clock
			going = going && emit(false, true, w.Cautious, 1)
			w.Frame()
			going = going && emit(false, false, false, clocks)
		}
	}}
}

// randomCommand changes the mode, the speed or the movement, to any value that the ports can carry.
func randomCommand(c *walk.Controller, command walk.Command, random *rand.Rand) walk.Command {
	switch random.IntN(5) {
	case 0:
		command.Mode = uint8(random.IntN(1 << modeBits(c.Network)))
	case 1:
		command.Speed = uint8(random.IntN(8))
	case 2:
		command.Forward, command.Sideways, command.Turn = int8(random.Int()), int8(random.Int()), int8(random.Int())
	default:
		movements := c.Movements()
		c.Press(&command, movements[random.IntN(len(movements))].Key)
	}
	return command
}
