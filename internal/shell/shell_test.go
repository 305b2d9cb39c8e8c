package shell

import (
	"os/exec"
	"testing"

	"example.com/ashinami/internal/tooltest"
)

func TestAShellReadsTheWordBack(t *testing.T) {
	tooltest.Need(t, "sh")
	for _, text := range []string{
		"", "a/b.c", "a b", "it's", `"\`, "$HOME", "a`echo b`c", "*", "~", "#", "a\nb", "右",
	} {
		got, err := exec.Command("sh", "-c", "printf '<%s>' "+Word(text)+" end").Output()
		if err != nil || string(got) != "<"+text+"><end>" {
			t.Errorf("%s reads as %q, %v", Word(text), got, err)
		}
	}
}

func TestAPathIsNotAFlag(t *testing.T) {
	for path, want := range map[string]string{"out/a-b": "out/a-b", "-o": "./-o", "-a b": "'./-a b'"} {
		if got := Path(path); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
