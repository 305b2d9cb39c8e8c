package document

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"example.com/ashinami/internal/tidy"
)

// outline spells a tree, with every position.
func outline(node *yaml.Node) string {
	text := fmt.Sprintf("%d:%d %d %q %v[", node.Line, node.Column, node.Kind, node.Value, node.ShortTag() == "!!null")
	for _, child := range node.Content {
		text += outline(child)
	}
	return text + "]"
}

// FuzzJSON holds our reader of JSON to the YAML library's, wherever both accept a text.
func FuzzJSON(f *testing.F) {
	f.Add("{\"a\": [1, -2.5e3, null, true, {}],\n \"歩\\n\\\"\": {\"b\": [[], \"\\u00e9\"]}}")
	f.Fuzz(func(t *testing.T, text string) {
		root := Parse("f", []byte(text))
		if text = Decode([]byte(text)); !isJSON(text) {
			return
		}
		if trees, err := loadYAML(text); err == nil && outline(root.yaml) != outline(trees[0].Content[0]) {
			t.Errorf("got  %s\nwant %s", outline(root.yaml), outline(trees[0].Content[0]))
		}
	})
}

// FuzzTable checks that any table is rectangular, and that names which we write are read back.
func FuzzTable(f *testing.F) {
	f.Add("title\n;a;b\n1;\"x;\"\"y\";2,5\n\n# note\n2;z", `=a,"b";c`)
	f.Fuzz(func(t *testing.T, text, name string) {
		table, _ := ParseTable("f", []byte(text), "a")
		for _, row := range table.Rows {
			if len(row.Cells) != len(table.Header.Cells) || row.At(0).Line <= table.Header.At(0).Line {
				t.Errorf("row %+v is under %+v", row, table.Header)
			}
		}
		if CheckName(name) == nil && Decode([]byte(name)) == name && !strings.HasPrefix(name, "'") {
			written := tidy.Header("a", "b").Cells(tidy.Text(name), "1").End()
			if table, err := ParseTable("f", written, "a"); err != nil || table.Rows[0].Text(0) != name {
				t.Errorf("%q reads as %+v, %v", written, table, err)
			}
		}
	})
}

func TestHashStartsACommentOrAName(t *testing.T) {
	for text, want := range map[string]string{
		"a,b\n# x,1\n#note\n## \"y\n#z,,\nw,2": "w",
		"#title,2027\na,b\n#1,1\n#2,2":         "#1 #2",
		"#,a\n7,1":                             "7",
		"a,b\n\"#1\",1\nw,2":                   "#1 w",
		"a,b\nw,2\n\n#1,1":                     `f:4:1: "#1" could be a name or start a comment`,
	} {
		table, err := ParseTable("f", []byte(text), "a")
		var got []string
		for _, row := range table.Rows {
			got = append(got, row.Cells[0])
		}
		if strings.Join(got, " ") != want && !strings.HasPrefix(fmt.Sprint(err), want+";") {
			t.Errorf("%q gives %q, %v; want %s", text, got, err, want)
		}
	}
}

func TestSteps(t *testing.T) {
	for _, text := range []string{`["+--", "-++"]`, "[100, 011]", "[[+, -, -], [-,+,+]]", "[(+1, -1, -1), （−1, +1, +1）]", "- (+1, -1, -1)\n- [0, 1, 1]"} {
		root := Parse("f", []byte(text))
		if got := Steps[string](root.Items("a step"), 0); !slices.Equal(got, []string{"+--", "-++"}) || root.Err() != nil {
			t.Errorf("%s gives %q, %v", text, got, root.Err())
		}
	}
}
