//go:build linux

package acceptance

import (
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"example.com/ashinami/internal/tooltest"
)

// habit is a way in which people save or type a file.
type habit func(clean string) string

func replacing(pairs ...string) habit { return strings.NewReplacer(pairs...).Replace }

func editing(pattern string, edit func(string) string) habit {
	return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllStringFunc(text, edit) }
}

func under(title string) habit { return func(text string) string { return title + text } }

func steps(edit func(signs string) string) habit {
	return editing(`"[-+]+"`, func(quoted string) string { return edit(strings.Trim(quoted, `"`)) })
}

func asInThePaper(signs string) string {
	return "(" + strings.Join(strings.Split(signs, ""), "1, ") + "1)"
}

type habits map[string]habit

var (
	anyFile = habits{
		"BOM": under("\ufeff"),
		"UTF-16": func(text string) string {
			return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
		},
		"CRLF":          replacing("\n", "\r\n"),
		"CR":            replacing("\n", "\r"),
		"blank lines":   replacing("\n", " \n\n"),
		"no last break": strings.TrimSpace,
		"a comment":     under("# 実験, second try; 2027\n"),
	}
	yamlFile = habits{
		"tabs":     editing(`(?m)^ +`, func(indent string) string { return strings.Repeat("\t", len(indent)/2) }),
		"capitals": editing(`(?m)^ *"?[a-z_]+"?:`, strings.ToUpper),
	}
	withSteps = habits{
		"unquoted signs":    steps(func(signs string) string { return signs }),
		"unquoted bits":     steps(replacing("+", "1", "-", "0")),
		"paper's steps":     steps(func(signs string) string { return `"` + asInThePaper(signs) + `"` }),
		"paper's, unquoted": steps(asInThePaper),
		"lists of signs":    steps(func(signs string) string { return "[" + strings.Join(strings.Split(signs, ""), ", ") + "]" }),
		"typographic minus": replacing("-", "−"),
		"full width":        replacing("+", "＋", "-", "－"),
	}
	withDecimals = habits{"decimal commas": replacing("0.", "0,")}
	table        = habits{
		"tabs":             replacing(",", "\t"),
		"semicolons":       replacing(",", ";", ".", ","),
		"title rows":       under("Second experiment,,\n\n"),
		"empty rows":       replacing("\n", "\n,,\n"),
		"capital headings": editing(`\A[a-z]+,[a-z]*,?[a-z]*`, strings.ToUpper),
		"quotes":           editing(`[^,\n]+`, func(cell string) string { return `"` + cell + `"` }),
	}
)

// TestUntidyFiles gives every format every habit that suits it. The names are Japanese throughout.
func TestUntidyFiles(t *testing.T) {
	tooltest.Long(t)
	t.Parallel()
	const experiment = "parameters:\n  alpha: 0.25\n  lambda: -0.5\ngroups:\n  実験群:\n    訓練: 3(光)(US)\n    消去: 2(光)\n"
	for _, format := range []struct {
		name, file, script, want, clean string
		habits                          []habits
	}{
		{"gaits", "in.yaml", "design in.yaml -o out; cat out/network.json out/in.ino", `"歩行"`,
			"outputs: [右, 左, 尾]\ngaits:\n  歩行:\n    steps: [\"-+-\", \"+-+\"]\nrobot:\n  step_time: 0.25\n", []habits{yamlFile, withSteps, withDecimals}},
		{"network", "in.json", "analyze in.json", "4 (100%)",
			"{\n  \"neurons\": [\"右\", \"左\"],\n  \"modes\": [{\"name\": \"回転\", \"weights\": [[0, -1], [1, 0]],\n    \"thresholds\": [0, 0], \"orbit\": [\"--\", \"+-\", \"++\", \"-+\"]}]\n}\n", []habits{yamlFile, withSteps}},
		{"bnet", "in.bnet", "analyze in.bnet", "4 (100%)", "targets,factors\n右,!左\n左,右\n", []habits{table}},
		{"experiment", "in.yaml", "learn in.yaml --csv", "実験群,1,消去,5", experiment,
			[]habits{yamlFile, withDecimals, {"typographic minus": withSteps["typographic minus"]}}},
		{"calmr", "in.csv", "learn in.csv --csv", "実験群,1,消去,5", "group,訓練,消去\n実験群,3(光)>(US),2(光)\n", []habits{table}},
		{"data", "in.csv", "fit experiment.yaml in.csv --free lambda --json", `"observations": 3`,
			"subject,trial,response\n一号,1,0.01\n一号,2,-0.25\n一号,4,-0.5\n", []habits{table, {"typographic minus": withSteps["typographic minus"]}}},
		{"census", "in.yaml", "sweep in.yaml -o out; cat out/best1.json", `"尾"`,
			"census:\n  family: orbit\n  neurons: [右, 左, 尾]\n  orbit: [\"-+-\", \"+-+\"]\n", []habits{yamlFile, withSteps}},
		{"grid", "in.yaml", "sweep in.yaml -o out; cat out/results.csv", "0.5,実験群",
			"grid:\n  experiment: experiment.yaml\n  parameters:\n    alpha:\n      - 0.25\n      - 0.5\n", []habits{yamlFile, withDecimals}},
		{"board", "in.yaml", "build ring.bnet --board in.yaml -o out; cat out/*.pcf", "set_io",
			"family: ice40\ndevice: up5k\npackage: sg48\nclock_pin: 35\nclock_hz: 12000000\npins:\n  一: 4\n  二: 2\n  三: 47\n", []habits{yamlFile}},
	} {
		result := func(t *testing.T, text string) string {
			d := newDesk(t)
			d.write("experiment.yaml", experiment)
			d.write("ring.bnet", "a, !a")
			d.write(format.file, text)
			return d.run(0, "ashinami "+format.script, format.want)
		}
		clean := result(t, format.clean)
		for _, group := range append(format.habits, anyFile) {
			for name, habit := range group {
				t.Run(format.name+"/"+name, func(t *testing.T) {
					if untidy := habit(format.clean); untidy == format.clean {
						t.Error("the habit changes nothing")
					} else if got := result(t, untidy); got != clean {
						t.Errorf("%s\ngives\n%s\nand not\n%s", untidy, got, clean)
					}
				})
			}
		}
	}
}

// macOS may save a letter and its accent apart.
func TestDecomposedNames(t *testing.T) {
	d := newDesk(t)
	d.write("e.yaml", "groups: {がん: {p: 3A(US)}, b: {p: 3A(US)}}")
	d.write("d.csv", norm.NFD.String("group,trial,response\nがん,1,0\nがん,2,1\nがん,3,2\n"))
	d.run(0, "ashinami fit e.yaml d.csv --free lambda", "3 responses")
	for _, form := range []norm.Form{norm.NFC, norm.NFD} {
		d.write("g.yaml", form.String("name: Bébé\nlegs: 4\ngaits: [trot]"))
		d.run(0, "ashinami design g.yaml -o out", "out/Bebe.v")
	}
}

func TestAmbiguousFilesNameTheCause(t *testing.T) {
	d := newDesk(t).withExamples()
	d.write("data.csv", "trial;response\n1;1,234\n")
	d.run(2, "ashinami fit examples/conditioning/licking.yaml data.csv", "data.csv:2:3", "write 1.234 or 1234")
	d.write("jis.csv", "group,P1\n\x8e\xc0\x8c\xb1,3A(US)\n")
	d.run(2, "ashinami learn jis.csv", "jis.csv:2", "save the file as UTF-8")
	d.write("open.yaml", "outputs: [a, b]\ngaits: {g: [(+1, -1, (-1, +1)]}\n")
	d.run(2, "ashinami design open.yaml -o out", "open.yaml:2", "has 4 values where 2 are needed")
}
