// Package examples holds the example files, so that the command can use them anywhere.
package examples

import (
	"embed"
	"io/fs"
)

// Files has every example.
//
//go:embed *.yaml *.json *.bnet conditioning data
var Files embed.FS

// Names lists the paths in Files.
func Names() []string {
	names, _ := fs.Glob(Files, "*.*") // the patterns are well formed
	nested, _ := fs.Glob(Files, "*/*")
	return append(names, nested...)
}
