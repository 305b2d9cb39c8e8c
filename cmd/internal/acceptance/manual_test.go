//go:build linux

package acceptance

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/internal/tooltest"
)

// block is a fenced part of a page.
type block struct{ language, text string }

func blocks(page string) (found []block) {
	for _, match := range regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```").FindAllStringSubmatch(page, -1) {
		found = append(found, block{match[1], match[2]})
	}
	return found
}

// file returns the name that a block's first line gives it, or "".
func (b block) file() string {
	if match := regexp.MustCompile(`^(?:#|//) (\w+\.\w+)\n`).FindStringSubmatch(b.text); match != nil {
		return match[1]
	}
	return ""
}

// pages returns the text of each page of the manual, by its path.
func pages() map[string]string {
	found := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		for _, path := range must(filepath.Glob(filepath.Join(checkout, pattern))) {
			found[must(filepath.Rel(checkout, path))] = string(must(os.ReadFile(path)))
		}
	}
	return found
}

// runnable returns the lines of a script that need neither a clone nor a cluster. Other tests have those.
func runnable(t testing.TB, script string) string {
	if regexp.MustCompile(`ashinami (verify|synth)`).MatchString(script) {
		tooltest.Need(t, "iverilog", "verilator", "yosys", "nextpnr-ice40", "icepack")
	}
	if strings.Contains(script, "--physics") {
		tooltest.NeedMuJoCo(t)
	}
	return regexp.MustCompile(`(?m)^(go |scripts/|.*--slurm).*$`).ReplaceAllString(script, "")
}

// TestManual follows each page in a folder of its own. It saves the blocks that name a file, and runs the scripts.
// A text block after a script has lines that it prints, and an error among them means that it exits with 1.
func TestManual(t *testing.T) {
	for name, page := range pages() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			all := append(blocks(page), block{})
			if !strings.Contains(page, "\nashinami examples -o examples\n") && !strings.Contains(name, "tutorials") {
				d.withExamples()
			}
			for i, b := range all {
				if b.file() != "" {
					d.write(b.file(), b.text)
				} else if b.language == "sh" {
					status, lines := 0, []string(nil)
					if next := all[i+1]; next.language == "text" && next.file() == "" {
						lines = strings.Split(next.text, "\n")
					}
					if slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "ashinami: ") }) {
						status = 1
					}
					d.run(status, runnable(t, b.text), lines...)
				}
			}
		})
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	all := pages()
	for name, page := range all {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)#?([^):]*)\)`).FindAllStringSubmatch(page, -1) {
			target := filepath.Join(filepath.Dir(name), link[1])
			heading := "# " + strings.ReplaceAll(link[2], "-", " ") + "\n"
			if _, err := os.Stat(filepath.Join(checkout, target)); err != nil || link[2] != "" && !strings.Contains(strings.ToLower(strings.ReplaceAll(all[target], "`", "")), heading) {
				t.Errorf("%s: %s leads nowhere", name, link[0])
			}
		}
	}
}

// TestHelp runs the examples of every command, in the order of the help.
func TestHelp(t *testing.T) {
	tooltest.Long(t)
	t.Parallel()
	d := newDesk(t).withExamples()
	commands := regexp.MustCompile(`(?m)^(\w+)\t`).FindAllStringSubmatch(d.run(0, "ashinami __complete ''", "design\t", "sweep\t"), -1)
	for _, command := range commands {
		name := command[1]
		if name == "help" {
			continue
		}
		_, script, _ := strings.Cut(d.run(0, "ashinami help "+name), "Examples:\n")
		script, _, _ = strings.Cut(script, "\n\n")
		if !strings.Contains(script, "ashinami "+name) || !strings.Contains(pages()["README.md"], name) {
			t.Errorf("%s has no example, or is not in the README", name)
		}
		t.Run(name, func(t *testing.T) { desk{t, d.dir}.run(0, runnable(t, script)) })
	}
}

func TestCompletion(t *testing.T) {
	d := newDesk(t)
	d.run(0, "ashinami __complete learn x.yaml --model ''", "rw rwddm eca euler")
	d.run(0, "ashinami __complete design x.yaml --board ''", "icebreaker")
	d.run(0, "source <(ashinami completion bash); complete -p ashinami", "__start_ashinami")
}
