//go:build linux

package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"example.com/ashinami/internal/tooltest"
)

// TestLimits gives each command an input that is past a limit, with 400 MiB and 5 s of processor time to refuse it in.
func TestLimits(t *testing.T) {
	tooltest.Long(t)
	t.Parallel()
	const (
		design  = "design in.yaml -o out"
		analyze = "analyze in.json"
		bnet    = "analyze in.bnet"
		learn   = "learn in.yaml"
		sweep   = "sweep in.yaml -o out"
		fit     = "fit examples/conditioning/licking.yaml in.csv"
		gait    = "outputs: [a, b]\ngaits: {g: [+-, -+]}\n"
		grid    = "grid: {experiment: examples/conditioning/licking.yaml, parameters: "
	)
	repeat := strings.Repeat
	bomb := "a0: &a0 [x, x]\n" + lines(60, func(i int) string { return fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]", i+1, i) })
	d := newDesk(t).withExamples()
	for _, c := range []struct{ command, input, limit string }{
		{"design /dev/zero -o out", "", "16 MiB"},
		{"analyze /dev/zero", "", "16 MiB"},
		{"learn /dev/zero", "", "16 MiB"},
		{"sweep /dev/zero -o out", "", "16 MiB"},
		{"build /dev/zero -o out", "", "16 MiB"},
		{"fit examples/conditioning/licking.yaml /dev/zero", "", "16 MiB"},
		{"build examples/anzai.json -o out --robot /dev/zero", "", "16 MiB"},
		{"build examples/anzai.json -o out --board in.yaml", repeat("#", 17<<20), "16 MiB"},
		{design, "outputs: [" + repeat("a,", 5_000_000) + "]", "500000"},
		{analyze, `{"modes": [` + repeat("0,", 5_000_000) + "0]}", "2000000"},
		{design, bomb, "aliases"},
		{design, "a: &a [*a]", "aliases"},
		{design, "a: " + repeat("[", 400_000), "10000"},
		{analyze, repeat(`{"a":`, 400_000) + "0" + repeat("}", 400_000), "10000"},
		{design, gait + "name: " + repeat("n", 1_000_000), "250"},
		{design, "outputs: [" + numbered(100_000, ",", "o%d") + "]\ngaits: {g: [+]}", "256"},
		{design, "legs: 1000000000\ngaits: [wave]", "256"},
		{design, "outputs: [a]\ngaits: {g: [" + repeat("+,-,", 100_000) + "+]}", "256"},
		{design, "outputs: [a]\ngaits: {" + numbered(50_000, ",", "g%d: [+]") + "}", "256"},
		{design, "legs: 6\ngaits: {" + numbered(200, ",", "g%d: {library: wave, period: 120}") + "}", "2048"},
		{design, gait + "never_together: [" + repeat("[a,b],", 100_000) + "]", "10000"},
		{analyze, `{"neurons": [` + numbered(500_000, ",", `"n%d"`) + `], "modes": [{}]}`, "4096"},
		{analyze, `{"neurons": ["a"], "modes": [` + numbered(50_000, ",", `{"name":"m%d","rules":["a"]}`) + "]}", "256"},
		{bnet, numbered(500_000, "\n", "n%d, n%[1]d"), "4096"},
		{bnet, "a, " + numbered(1_000_000, "|", "n%d"), "4096"},
		{bnet, "a, " + repeat("(", 5_000_000) + "a" + repeat(")", 5_000_000), "100000"},
		{bnet, "a, " + repeat("!(", 3_000_000) + "a" + repeat(")", 3_000_000), "100000"},
		{bnet + " --exhaustive", chaos(41), "40"},
		{"export in.bnet --states", chaos(40), "16"},
		{"run examples/anzai.json --steps 1000000000000", "", "1000000000"},
		{learn, "groups: {g: {p: 1000000001A(US)}}", "1000000000"},
		{learn, "groups: {g: {p: " + repeat("9", 10_000) + "A(US)}}", "1000000000"},
		{learn, "subjects: 1000001\ngroups: {g: {p: A}}", "1000000"},
		{learn, "subjects: 1000000\ngroups: {g: {p: 1000000A}}", "1e+11"},
		{"learn examples/conditioning/acquisition.yaml --subjects 1000000000", "", "1000000"},
		{learn, "groups: {" + numbered(50_000, ",", "g%d: {p: A}") + "}", "1000"},
		{learn, "groups: {g: {" + numbered(100_000, ",", "p%d: A") + "}}", "1000"},
		{learn, "groups: {g: {p: 1" + numbered(500_000, "", "(s%d)") + "}}", "256"},
		{learn, "groups: {g: {p: " + repeat("A/", 5_000_000) + "A}}", "20000"},
		{learn, "groups: {g: {p: " + repeat("A>", 5_000_000) + "A}}", "100"},
		{learn, "model: rwddm\ndurations: 1000000\nparameters: {dt: 0.001}\ngroups: {g: {p: A}}", "10000000"},
		{"learn in.csv", "group,P1\n" + repeat("g,A\n", 2_000_000), "1000000"},
		{fit, "trial,response\n" + repeat("1,1\n", 2_000_000), "1000000"},
		{fit, "trial,response" + repeat(",", 10_000_000) + "\n1,1\n", "4000000"},
		{sweep, "census: {family: permutation, neurons: 30}", "1e+12"},
		{sweep, "census: {family: random, neurons: 1000000000, inputs: 2, samples: 1}", "30"},
		{sweep, grid + "{alpha: {from: 0, to: 1, steps: 1000000000}}}", "10000"},
		{sweep, grid + "{alpha: &r {from: 0, to: 1, steps: 10000}, beta_on: *r, beta_off: *r}}", "1000000000"},
	} {
		if name := inputFile(c.command); name != "" {
			d.write(name, c.input)
		}
		t.Run(strings.Fields(c.command)[0]+"/"+c.limit, func(t *testing.T) {
			desk{t, d.dir}.run(2, "ulimit -d 409600 -t 5; ashinami "+c.command+" 2>&1 | tr -d ,", "ashinami: ", c.limit)
		})
	}
}

// The caps are what the system allows. A stack trace from Go has status 2.
func TestAnalysesKeepToTheirMemory(t *testing.T) {
	tooltest.Long(t)
	t.Parallel()
	d := newDesk(t)
	d.write("chaos.bnet", chaos(200))
	d.write("inputs.bnet", numbered(300, "\n", "n%d, n%[1]d"))
	d.run(1, "ulimit -d 307200; ashinami analyze chaos.bnet --memory-limit 200 --json", `"stopped_by": "memory limit"`, "raise --memory-limit")
	d.run(1, "ulimit -d 409600; ashinami analyze chaos.bnet", "stopped by the memory limit")
	d.run(1, "export GOMAXPROCS=2; ulimit -v 2400000; ashinami analyze chaos.bnet", "stopped by the memory limit")
	if printed := d.run(1, "ashinami analyze inputs.bnet --json", `"stopped_by": "list limit"`, "raise --list"); len(printed) > 1<<20 {
		t.Errorf("a sample of the orbits takes %d bytes", len(printed))
	}
}
