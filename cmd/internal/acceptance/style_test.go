//go:build linux

package acceptance

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"testing"
)

// TestHeadersHideNoEffect allows the header of an if or a switch to declare variables, and to do nothing else.
func TestHeadersHideNoEffect(t *testing.T) {
	files := token.NewFileSet()
	check := func(node ast.Node) bool {
		var header ast.Stmt
		switch node := node.(type) {
		case *ast.IfStmt:
			header = node.Init
		case *ast.SwitchStmt:
			header = node.Init
		}
		assignment, assigns := header.(*ast.AssignStmt)
		if header != nil && !(assigns && assignment.Tok == token.DEFINE) {
			t.Errorf("%s: put this statement on a line of its own", files.Position(header.Pos()))
		}
		return true
	}
	err := filepath.WalkDir(checkout, func(path string, _ fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(path) == ".go" {
			ast.Inspect(must(parser.ParseFile(files, path, nil, 0)), check)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
