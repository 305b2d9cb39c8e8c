package cli

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/ashinami/cmd/internal/schema"
	"example.com/ashinami/diag"
	"example.com/ashinami/examples"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/report/terminal"
)

func examplesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:       "examples [NAME] [-o DIR]",
		Short:     "List the built-in examples, print one, or write them all to a folder",
		Example:   "  ashinami examples\n  ashinami examples hexapod.yaml\n  ashinami examples -o examples",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: examples.Names(),
	}
	dir := cmd.Flags().StringP("output", "o", "", "write them to the folder `DIR`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		names, out := examples.Names(), cmd.OutOrStdout()
		if len(args) > 0 {
			i, err := diag.Choose("example", strings.TrimPrefix(filepath.ToSlash(args[0]), "examples/"), names)
			if err != nil {
				return err
			}
			names = names[i : i+1]
		}
		folders, rows := map[string]outdir.Files{}, [][]string(nil)
		for _, name := range names {
			text, _ := fs.ReadFile(examples.Files, name) // it is built in
			if len(args) > 0 && *dir == "" {
				_, err := out.Write(text)
				return err
			}
			if folders[path.Dir(name)] == nil {
				folders[path.Dir(name)] = outdir.Files{}
			}
			folders[path.Dir(name)][path.Base(name)] = text
			rows = append(rows, []string{name, firstSentence(string(text))})
		}
		if *dir == "" {
			terminal.Table(out, "", rows)
			fmt.Fprintln(out, "\nTo have them where the help and the manual expect them: ashinami examples -o examples")
			return nil
		}
		for _, folder := range slices.Sorted(maps.Keys(folders)) {
			if err := outdir.Write(cmd.Context(), filepath.Join(*dir, folder), outdir.All, folders[folder]); err != nil {
				return err
			}
		}
		fmt.Fprintf(out, "wrote %s to %s\n", prose.Count(len(names), "example"), *dir)
		return nil
	}
	return cmd
}

// firstSentence returns the start of a file's opening comment.
func firstSentence(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	if comment, found := strings.CutPrefix(line, "# "); found {
		sentence, _, _ := strings.Cut(comment+" ", ". ")
		return sentence
	}
	return ""
}

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "schema " + strings.Join(schema.Kinds(), "|"),
		Short:     "Print the JSON Schema of a kind of file, for an editor",
		Long:      "Print a JSON Schema. An editor with the YAML language server uses it if the file starts with:\n\n  # yaml-language-server: $schema=gaits.schema.json",
		Example:   "  ashinami schema gaits > gaits.schema.json",
		Args:      arguments(1),
		ValidArgs: schema.Kinds(),
		RunE: func(cmd *cobra.Command, args []string) error {
			i, err := diag.Choose("kind of file", args[0], schema.Kinds())
			if err == nil {
				_, err = cmd.OutOrStdout().Write(schema.For(schema.Kinds()[i]))
			}
			return err
		},
	}
}
