package gait

import (
	"reflect"
	"strings"
	"testing"

	"example.com/ashinami/network"
)

const clean = `name: walker
outputs: [a, b, c]
gaits:
  go:
    steps: ["-+-", "+-+"]
never_together: [[a, b]]
limits: {neuron: 3-1, max_hidden: 0}
`

func TestUntidyFormsReadTheSame(t *testing.T) {
	want := &Spec{
		Name:          "walker",
		Outputs:       []string{"a", "b", "c"},
		Gaits:         []Gait{{Name: "go", Steps: []network.State{"-+-", "+-+"}}},
		NeverTogether: [][]int{{0, 1}},
		Limits:        Limits{Neuron: ThreeOne, MaxHidden: new(0)},
	}
	for _, edit := range [][]string{
		{},
		{"name: walker\n", ""},
		{"name:", "\ufeffName:", "\n", "\r\n\r\n"},
		{"    ", "\t\t", "  ", "\t"},
		{"never_together: [[a, b]]", "Never-Together: [[A, B]]"},
		{`"-+-", "+-+"`, "010, 101"},
		{`"-+-", "+-+"`, "-+-, +-+"},
		{`"-+-", "+-+"`, `"(-1, +1, -1)", [1, -1, 1]`},
		{`"-+-", "+-+"`, `"−＋−", "+ – +"`},
		{"\n    steps:", ""},
		{": ", ":\u00a0"},
	} {
		text := strings.NewReplacer(edit...).Replace(clean)
		if got, err := Parse("dir/walker.yaml", []byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s\ngot %+v, %v", text, got, err)
		}
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"+-+"`, `"+-"`, `s.yaml:5:20: "+-" has 2 values where 3 are needed; write one + or - for each name`},
		{`"+-+"`, `"+x+"`, `s.yaml:5:20: "+x+" has a stray 'x'`},
		{"outputs", "outptus", `s.yaml:2:1: unknown key "outptus"; did you mean "outputs"?`},
		{"outputs: [a, b, c]\n", "", `s.yaml:1:1: the file has no "outputs"; add it`},
		{"[a, b, c]", "a, b, c", `s.yaml:2:10: "outputs" has the wrong form; write a list`},
		{`["-+-", "+-+"]`, "[]", `s.yaml:5:12: "steps" is empty`},
		{"[[a, b]]", "[[a, z]]", `s.yaml:6:22: unknown output "z"; use one of a, b, c`},
		{"max_hidden: 0", "max_hidden: 1.5", `s.yaml:7:35: "max_hidden" cannot be "1.5"`},
		{"never_together", "  go: [+++]\nnever_together", `s.yaml:6:3: "go" is already used on line 4`},
		{clean, "# nothing\n", "s.yaml: the file is empty"},
	} {
		_, err := Parse("s.yaml", []byte(strings.Replace(clean, c.old, c.new, 1)))
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v\nwant %s", err, c.want)
		}
	}
}

func TestCycleDropsRepetitions(t *testing.T) {
	g := Gait{Steps: []network.State{"+-", "-+", "+-", "-+"}}
	if got := g.Cycle(); len(got) != 2 {
		t.Errorf("got %v", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(clean))
	f.Fuzz(func(t *testing.T, data []byte) {
		if spec, err := Parse("s.yaml", data); err == nil && spec.Validate() != nil {
			t.Errorf("%+v was accepted: %v", spec, spec.Validate())
		}
	})
}
