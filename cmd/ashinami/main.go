// Command ashinami turns wanted behaviour into tiny neural circuits, proves them, and compiles them to Verilog.
package main

import (
	"os"

	"example.com/ashinami/cmd/internal/cli"
)

func main() { os.Exit(cli.Main()) }
