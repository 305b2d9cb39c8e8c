package circuit

// Generator is a shift register of maximal period. Each new bit, at the low end, is the parity of the taps.
type Generator struct {
	Bits int
	Taps [4]int // from 1
}

// The automaton draws some hundred numbers in a trial. Euler draws one on every tick, and with 24 bits those were
// correlated enough to widen its timers by a tenth.
var (
	shortGenerator = Generator{24, [4]int{24, 23, 22, 17}}
	longGenerator  = Generator{32, [4]int{32, 30, 26, 25}}
)

// Seed is the generator's state after a reset.
const Seed = 0x5EED1E

// shift returns the state after up to 16 shifts.
func (g *Generator) shift(state int64, count int) int64 {
	raised := state << count
	fresh := raised>>(uint(g.Taps[0])&63) ^ raised>>(uint(g.Taps[1])&63) ^ raised>>(uint(g.Taps[2])&63) ^ raised>>(uint(g.Taps[3])&63)
	return (raised | fresh&(1<<count-1)) & (1<<(uint(g.Bits)&63) - 1)
}
