//go:build linux

package acceptance

import (
	"archive/zip"
	"debug/buildinfo"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"example.com/ashinami/internal/tooltest"
)

// clone commits the working tree to a new repository as v0.9.0, and clones that by its URL.
func clone(t *testing.T) desk {
	tooltest.Need(t, "git")
	d := newDesk(t)
	d.run(0, `export GIT_CONFIG_GLOBAL=/dev/null
		git init --quiet --bare origin.git
		git() { command git --git-dir="$PWD/origin.git" --work-tree='`+checkout+`' -c user.name=test -c user.email=test@example.com "$@"; }
		git add --all; git commit --quiet --message=test; git tag v0.9.0
		command git clone --quiet "file://$PWD/origin.git" clone`)
	return desk{t, d.path("clone")}
}

// mainJob uses a program where there is nothing else.
func mainJob(t *testing.T, program string) {
	d := newDesk(t)
	d.run(0, program+" --version", "v0.9.0\n")
	d.run(2, program+" design examples/hexapod.yaml -o out", "ashinami examples -o examples")
	d.run(0, program+" examples -o examples")
	d.run(0, program+" design examples/hexapod.yaml -o out", "ripple 6 2 steps (optimal)")
	d.run(0, program+" learn examples/conditioning/acquisition.yaml --model eca", "reacquisition")
}

// TestFromAClone also runs those commands of the README that need one.
func TestFromAClone(t *testing.T) {
	t.Parallel()
	d, bin := clone(t), t.TempDir()
	withoutTests := strings.NewReplacer("scripts/test", "", "go test -short ./...", "") // this is one of them
	for _, b := range blocks(d.read("README.md")) {
		if b.language == "sh" {
			d.run(0, "export GOFLAGS='-trimpath -buildvcs=auto' CGO_ENABLED=0 GOBIN="+bin+"\n"+withoutTests.Replace(b.text))
		}
	}
	mainJob(t, bin+"/ashinami")
	for shown, dir := range map[string]string{"docs/acquisition.svg": "out/curves", "docs/walking.svg": "out/rover"} {
		drawn := must(filepath.Glob(d.path(dir + "/figure01*.svg")))
		if runtime.GOARCH == "amd64" && d.read(shown) != string(must(os.ReadFile(drawn[0]))) { // other processors round differently
			t.Errorf("%s is not the first figure of the README's command", shown)
		}
	}

	user := newDesk(t)
	for _, b := range blocks(d.read("docs/installing.md")) {
		if b.file() != "" {
			user.write(b.file(), b.text)
		}
	}
	user.write("go.sum", d.read("go.sum"))
	user.run(0, "go mod init example.com/user; go mod edit -replace example.com/ashinami="+d.dir+"; GOPROXY=off CGO_ENABLED=0 go run -trimpath -mod=mod .", `"name": "ripple"`)
}

// TestReleaseArchives builds each system and processor only under scripts/test, as that takes minutes on a fresh machine.
func TestReleaseArchives(t *testing.T) {
	t.Parallel()
	d, platforms := clone(t), []string{"linux/" + runtime.GOARCH}
	if tooltest.Required() {
		platforms = []string{"linux/amd64", "linux/arm64", "darwin/arm64", "windows/amd64"}
	}
	d.run(0, "scripts/release dist "+strings.Join(platforms, " "))
	for _, platform := range platforms {
		system, processor, _ := strings.Cut(platform, "/")
		name := "ashinami-v0.9.0-" + system + "-" + processor
		program := d.path(name + "/ashinami")
		if system == "windows" {
			archive := must(zip.OpenReader(d.path("dist/" + name + ".zip")))
			defer archive.Close()
			if err := os.CopyFS(d.path(name), must(fs.Sub(archive, name))); err != nil {
				t.Fatal(err)
			}
			program += ".exe"
		} else {
			d.run(0, "tar -xzf dist/"+name+".tar.gz")
		}
		if built := must(buildinfo.ReadFile(program)).String(); !strings.Contains(built, "GOOS="+system) || !strings.Contains(built, "GOARCH="+processor) {
			t.Errorf("%s holds:\n%s", name, built)
		}
		d.run(0, "cd "+name+"; cat LICENSE NOTICES.txt docs/tutorials/robot.md examples/hexapod.yaml", "==== github.com/spf13/cobra Apache License")
		switch platform {
		case "linux/" + runtime.GOARCH:
			mainJob(t, program)
		case "linux/arm64":
			tooltest.Need(t, "qemu-aarch64")
			mainJob(t, "qemu-aarch64 "+program)
		}
	}
}
