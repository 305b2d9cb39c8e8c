package board

import (
	"regexp"
	"testing"
)

// FuzzParse checks that nothing from a file can reach a tool's script but plain words.
func FuzzParse(f *testing.F) {
	for _, name := range Names() {
		b, _ := Load(name)
		f.Add(b.File)
	}
	word := regexp.MustCompile(`^[A-Za-z0-9-]*$`)
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := Parse("b.yaml", data)
		if err != nil {
			return
		}
		pinout, err := b.Assign([]string{"a"}, []string{"b"}, []string{"c"})
		if err != nil {
			return
		}
		taken := map[string]bool{}
		for _, port := range pinout.Ports() {
			if taken[port.Number] || !word.MatchString(port.Number+b.Device+b.Package) {
				t.Errorf("%+v was accepted", b)
			}
			taken[port.Number] = true
		}
	})
}
