package cheader

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/ashinami/internal/nettest"
	"example.com/ashinami/internal/tooltest"
	"example.com/ashinami/network"
)

func run(t *testing.T, dir string, command ...string) string {
	t.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, output)
	}
	return string(output)
}

const program = `#include <stdio.h>
#include "net.h"
#include "net.h"
int main(void) {
    net_state s;
    unsigned mode, bits, i;
    for (mode = 0; mode <= NET_MODES + 1; mode++)
        for (bits = 0; bits < 1u << sizeof s.x; bits++) {
            for (i = 0; i < sizeof s.x; i++) s.x[i] = bits >> i & 1;
            if (mode > NET_MODES) net_reset(&s); else net_step(&s, mode);
            for (i = 0; i < sizeof s.x; i++) putchar("-+"[s.x[i]]);
        }
    return 0;
}
`

const arduino = `enum { LOW, HIGH, OUTPUT, INPUT_PULLUP };
void pinMode(int, int); void digitalWrite(int, int); int digitalRead(int); unsigned long millis();
#include "net.ino"
`

func TestHeaderMatchesTheModelEverywhere(t *testing.T) {
	tooltest.Need(t, "gcc", "g++", "avr-gcc")
	deep := strings.Repeat("(a & !(c | ", 200) + "b" + strings.Repeat("))", 200)
	boolean, err := network.Parse("n.bnet", []byte("a, sumis(!a, b, c, 1) | sumis(!b, 1)\nb, "+deep+"\nc, 1"))
	if err != nil {
		t.Fatal(err)
	}
	nets := []*network.Network{boolean}
	for n := 1; n <= 10; n += 3 {
		nets = append(nets, nettest.Ternary(nettest.Rand(uint64(n)), n, 1+n%3))
	}
	for i, net := range nets {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			copy(net.Neurons, []string{"*/ int", "右", "左", "S"})
			dir, n := t.TempDir(), len(net.Neurons)
			for name, text := range map[string][]byte{
				"net.h":      Header(net, "net"),
				"net.ino":    Sketch("net", 0.25),
				"main.c":     []byte(program),
				"sketch.cpp": []byte(arduino),
			} {
				if err := os.WriteFile(filepath.Join(dir, name), text, 0o644); err != nil {
					t.Fatal(err)
				}
			}
			strict := func(command ...string) []string {
				return append(command, "-Wall", "-Wextra", "-Werror", "-pedantic")
			}
			run(t, dir, strict("gcc", "-std=c99", "-o", "main", "main.c")...)
			run(t, dir, strict("avr-gcc", "-std=c99", "-mmcu=atmega328p", "-Os", "-o", "main.elf", "main.c")...)
			run(t, dir, strict("avr-g++", "-mmcu=atmega328p", "-c", "sketch.cpp")...)
			var want strings.Builder
			for mode := range len(net.Modes) + 2 {
				for bits := range uint64(1) << n {
					state := network.FromBits(n, bits)
					if mode < len(net.Modes) {
						state = net.Modes[mode].Step(state)
					} else if mode > len(net.Modes) {
						state = net.Reset()
					}
					want.WriteString(string(state))
				}
			}
			if run(t, dir, filepath.Join(dir, "main")) != want.String() {
				t.Errorf("the header differs from the model:\n%s", Header(net, "net"))
			}
		})
	}
}
