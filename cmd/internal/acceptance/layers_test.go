//go:build linux

package acceptance

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// TestArchitecture holds the code to the tables in docs/architecture.md, where a package imports only those above it.
func TestArchitecture(t *testing.T) {
	const module = "example.com/ashinami/"
	var order []string
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z/]+)` \\|").FindAllStringSubmatch(pages()["docs/architecture.md"], -1) {
		order = append(order, module+row[1])
	}
	for line := range strings.Lines(output(t, "go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"cmd/internal/cli")) {
		imports := strings.Fields(line)
		name, ours := strings.CutPrefix(imports[0], module)
		if !ours {
			continue
		}
		place := slices.Index(order, imports[0])
		if place < 0 {
			t.Errorf("%s is not listed", name)
			continue
		}
		for _, imported := range imports[1:] {
			if slices.Index(order, imported) > place {
				t.Errorf("%s imports %s, which is listed below it", name, imported)
			}
		}
		if example, _ := os.ReadFile(filepath.Join(checkout, name, "example_test.go")); !strings.Contains(name, "internal/") && !strings.Contains(string(example), "// Output:") {
			t.Errorf("%s has no runnable example", name)
		}
	}
}
