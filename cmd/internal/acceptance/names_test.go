//go:build linux

package acceptance

import (
	"encoding/csv"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"example.com/ashinami/internal/tooltest"
)

// hostile returns a quoted name that is a formula, ends every kind of comment and string, and runs in a shell or Tcl.
func hostile(suffix string) string {
	return strconv.Quote(`=1+1;"*/ <script>'` + "`touch pwned` $(touch pwned) [exec touch pwned] `define X ??/ 歩" + suffix + `\`)
}

func TestNamesStayText(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	named := strings.NewReplacer("NAME", hostile("n"), "ONE", hostile("1"), "TWO", hostile("2")).Replace
	d.write("gaits.yaml", named(`{name: NAME, outputs: [ONE, TWO], gaits: {ONE: [+-, -+], TWO: ["--"]}, robot: {servos: {min: 1300}}}`))
	d.write("board.yaml", named(`{name: NAME, family: xc7, device: xc7a35tcpg236-1, clock_pin: W5, clock_hz: 100000000,
  buttons: {ONE: U18, b: T18}, leds: {TWO: U16}, pins: {NAME: J1, p: L2, q: J2, r: G2}}`))
	d.write("learn.yaml", named(`{name: NAME, durations: 2, groups: {ONE: {TWO: "3(=A1)(US)/1#(@x)"}}}`))
	d.write("grid.yaml", named(`{name: NAME, grid: {experiment: learn.yaml, parameters: {sigma: [0.2, 0.3]}}}`))
	d.write("census.yaml", named(`{name: NAME, census: {family: orbit, neurons: [ONE, TWO, NAME], orbit: [+-+, -+-], list: true}}`))
	d.run(0, `ashinami design gaits.yaml --board board.yaml -o robot --figures svg
		ashinami build learn.yaml -o learner
		ashinami run robot/network.json --csv >trace.csv
		ashinami learn learn.yaml --csv >trials.csv
		ashinami learn learn.yaml --trace 1 --every 1 >moments.csv
		ashinami learn learn.yaml -o learned --figures svg
		ashinami fit learn.yaml trials.csv --free reward -o fitted --figures svg
		ashinami sweep grid.yaml -o grid --figures svg
		ashinami sweep census.yaml -o census --figures svg`)

	formulas := 0
	for name, text := range contents(d.dir) {
		switch filepath.Ext(name) {
		case ".csv":
			for _, row := range must(csv.NewReader(strings.NewReader(text)).ReadAll()) {
				for _, cell := range row {
					if _, notNumber := strconv.ParseFloat(cell, 64); notNumber != nil && strings.IndexAny(cell, "=+-@") == 0 {
						t.Errorf("%s has the formula %s", name, cell)
					}
					formulas += strings.Count(cell, "'=1+1")
				}
			}
		case ".html", ".svg":
			if strings.Contains(text, "<script>'") {
				t.Errorf("%s has a name as markup", name)
			}
		}
	}
	if formulas == 0 {
		t.Error("no name reached a table")
	}

	tooltest.Need(t, "iverilog", "gcc", "g++", "tclsh")
	d.write("vivado.tcl", "proc unknown args {return 1}\nforeach file $argv {source $file}")
	d.write("Arduino.h", "enum {LOW, HIGH, OUTPUT, INPUT_PULLUP}; int digitalRead(int); void pinMode(int, int); void digitalWrite(int, int); void delay(long); unsigned long millis();")
	d.run(0, `iverilog -g2005 -t null robot/*.v
		iverilog -g2005 -t null learner/*.v
		gcc -std=c99 -Wall -Werror -fsyntax-only robot/*.h
		g++ -std=c++11 -Wall -Werror -fsyntax-only -include Arduino.h -x c++ robot/*.ino
		tclsh vivado.tcl robot/*.xdc robot/*.tcl
		test -z "$(find . -name pwned)"`)
}
