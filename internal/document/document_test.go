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
		text = Decode([]byte(text))
		if !isJSON(text) || root.Err() != nil {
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
	for _, text := range []string{
		`["+--", "-++"]`,
		"[100, 011]",
		"[[+, -, -], [-,+,+]]",
		"[(+1, -1, -1), （−1, +1, +1）]",
		"- (+1, -1, -1)\n- [0, 1, 1]",
	} {
		root := Parse("f", []byte(text))
		got := Steps[string](root.Items("a step"), 0)
		if !slices.Equal(got, []string{"+--", "-++"}) || root.Err() != nil {
			t.Errorf("%s gives %q, %v", text, got, root.Err())
		}
	}
}

func TestDirectivesAndMergeKeys(t *testing.T) {
	for text, want := range map[string]string{
		"%YAML 1.2\n---\nm: {a: 1}":                                       "a=1",
		"x: &x {a: 1, b: 2, c: 3}\nm: {<<: *x, b: 4, d: 5}":               "a=1 b=4 c=3 d=5",
		"x: &x {a: 1, b: 2}\nm: {b: 4, <<: *x}":                           "b=4 a=1",
		"x: &x {a: 1}\ny: &y {<<: *x, b: 2}\nm: {<<: [*y, {a: 3, c: 4}]}": "a=1 b=2 c=4",
		`m: {"<<": 1}`: "<<=1",
	} {
		root := Parse("f", []byte(text))
		var got []string
		for _, entry := range root.Find("m").Entries() {
			got = append(got, entry.Name+"="+entry.Value.Text())
		}
		if strings.Join(got, " ") != want || root.Err() != nil {
			t.Errorf("%q gives %q, %v; want %s", text, got, root.Err(), want)
		}
	}
}

func TestForeignFormatsAreNamed(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"d.XLSX", "", "spreadsheet"},
		{"d.csv", "PK\x03\x04\x14\x00[Content_Types].xml", "spreadsheet"},
		{"m.xml", `<?xml version="1.0"?><sbml level="3">`, "SBML"},
		{"m.txt", "#name:cycle\na -> b\nb -| a\n$a: !b", "AEON"},
		{"m.net", "# two nodes\n.v 2\n.l 1 a", "cnet"},
		{"e.txt", "@model=Rescorla Wagner\ng|6A+", "PALMS"},
		{"e.yaml", "a\x00:\x00", "save it as UTF-8"},
	} {
		_, asTable := ParseTable(c.file, []byte(c.text), "a")
		for _, err := range []error{Parse(c.file, []byte(c.text)).Err(), asTable} {
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s gives %v, want %s", c.file, err, c.want)
			}
		}
	}
}
