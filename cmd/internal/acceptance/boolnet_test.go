//go:build linux

package acceptance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/ashinami/internal/nettest"
	"example.com/ashinami/internal/tooltest"
	"example.com/ashinami/network"
)

// boolNetScript times getAttractors alone. Its tables are left out, as BoolNet then needs least time and memory.
const boolNetScript = `args <- commandArgs(TRUE)
suppressMessages(library(BoolNet))
net <- suppressWarnings(loadNetwork(args[1]))
net$fixed[] <- -1
start <- Sys.time()
found <- getAttractors(net, method = args[2], returnTable = FALSE)
cat(as.numeric(Sys.time() - start, units = "secs"), "")
for (a in found$attractors) cat(ncol(a$involvedStates), ":", sprintf("%.0f", a$basinSize), " ", sep = "")`

// timed is one analysis by either program.
type timed struct {
	cost
	attractors []string // period:basin
}

func capture(b *testing.B, cmd *exec.Cmd) (timed, []byte) {
	var output bytes.Buffer
	cmd.Stdout = &output
	took := measure(b, cmd)
	return timed{cost: took}, output.Bytes()
}

func runBoolNet(b *testing.B, path, method string) timed {
	script := filepath.Join(b.TempDir(), "attractors.R")
	writeFile(b, script, boolNetScript)
	t, output := capture(b, exec.Command("Rscript", script, path, method))
	fields := strings.Fields(string(output))
	t.seconds, _ = strconv.ParseFloat(fields[0], 64)
	t.attractors = slices.Sorted(slices.Values(fields[1:]))
	return t
}

// runOurs times the whole command, and fails unless it finds the wanted attractors.
func runOurs(b *testing.B, path string, want timed, environment ...string) timed {
	cmd := exec.Command("ashinami", "analyze", "--json", path)
	cmd.Env = append(cmd.Environ(), environment...)
	t, output := capture(b, cmd)
	var result struct {
		Modes []struct{ Attractors []struct{ Period, Basin int } }
	}
	if err := json.Unmarshal(output, &result); err != nil {
		b.Fatal(err)
	}
	for _, a := range result.Modes[0].Attractors {
		basin := fmt.Sprint(a.Basin)
		if strings.HasSuffix(want.attractors[0], "NA") {
			basin = "NA"
		}
		t.attractors = append(t.attractors, fmt.Sprint(a.Period, ":", basin))
	}
	slices.Sort(t.attractors)
	if !slices.Equal(t.attractors, want.attractors) {
		b.Fatalf("%s: got %v, and BoolNet %v", path, t.attractors, want.attractors)
	}
	return t
}

func writeBNet(b *testing.B, net *network.Network) string {
	path := filepath.Join(b.TempDir(), "network.bnet")
	text, _ := net.BNet(net.Modes[0])
	writeFile(b, path, string(text))
	return path
}

// BenchmarkBoolNet draws fresh three-input networks on every run, and reports geometric means of BoolNet's time and
// memory over ours. It needs Debian's r-cran-boolnet.
func BenchmarkBoolNet(b *testing.B) {
	tooltest.Need(b, "Rscript")
	for _, size := range [][2]int{{24, 4}, {26, 4}, {28, 2}} {
		b.Run(fmt.Sprint(size[0]), func(b *testing.B) {
			logarithms := map[string]float64{}
			for range size[1] {
				seed := rand.Uint64()
				b.Log("seed", seed)
				path := writeBNet(b, nettest.Boolean(nettest.Rand(seed), size[0], 3))
				theirs := runBoolNet(b, path, "exhaustive")
				for name, setting := range map[string]string{"x-all-cores": "", "x-one-core": "GOMAXPROCS=1", "x-avx2": "ASHINAMI_KERNEL=avx2", "x-portable": "ASHINAMI_KERNEL=portable"} {
					ours := runOurs(b, path, theirs, strings.Fields(setting)...)
					logarithms[name] += math.Log(theirs.seconds / ours.seconds)
					if setting == "" {
						logarithms["x-less-memory"] += math.Log(theirs.kilobytes / ours.kilobytes)
					}
				}
			}
			for name, sum := range logarithms {
				b.ReportMetric(math.Exp(sum/float64(size[1])), name)
			}
		})
	}
}

// BenchmarkBoolNetSAT takes the published models of 32 nodes and more from the outside cases.
func BenchmarkBoolNetSAT(b *testing.B) {
	tooltest.Need(b, "Rscript")
	ourTotal, theirTotal, least := 0.0, 0.0, math.Inf(1)
	for _, file := range tooltest.Cases(b, "bnet/published/*.bnet") {
		net, err := network.Load(file)
		if err != nil {
			b.Fatal(err)
		}
		if len(net.Neurons) >= 32 {
			theirs := runBoolNet(b, writeBNet(b, net), "sat.exhaustive")
			ours := runOurs(b, file, theirs)
			b.Logf("%s: %.3f s against %.3f s", net.Name, ours.seconds, theirs.seconds)
			ourTotal += ours.seconds
			theirTotal += theirs.seconds
			least = min(least, theirs.seconds/ours.seconds)
		}
	}
	b.ReportMetric(theirTotal/ourTotal, "x-total")
	b.ReportMetric(least, "x-least")
}

// BenchmarkLargeNetworks reports the geometric mean of the command's time for a state, and its most memory.
func BenchmarkLargeNetworks(b *testing.B) {
	const networks = 5
	for _, n := range []int{26, 32, 34} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			var logarithm, kilobytes float64
			for seed := range uint64(networks) {
				t := measure(b, exec.Command("ashinami", "analyze", writeBNet(b, nettest.Boolean(nettest.Rand(1000+seed), n, 3))))
				logarithm += math.Log(math.Ldexp(t.seconds*1e9, -n))
				kilobytes = max(kilobytes, t.kilobytes)
			}
			b.ReportMetric(math.Exp(logarithm/networks), "ns/state")
			b.ReportMetric(kilobytes/1024, "MiB")
		})
	}
}
