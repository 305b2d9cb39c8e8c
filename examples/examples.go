// Package examples holds the example files, so that the command can use them anywhere.
package examples

import "embed"

// Files has every example.
//
//go:embed *.yaml *.json *.bnet conditioning data
var Files embed.FS
