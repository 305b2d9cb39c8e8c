package project

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/gait"
	"example.com/ashinami/internal/document"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/network"
	"example.com/ashinami/robot"
	"example.com/ashinami/walk"
)

// Spec is a gait spec, with the robot that it is for.
type Spec struct {
	*gait.Spec
	Robot *robot.Robot
}

// LoadSpec reads a spec file.
func LoadSpec(path string) (*Spec, error) { return document.Load(path, ParseSpec) }

// ParseSpec reads the contents of a spec file. A fault in them is a *diag.Error.
func ParseSpec(path string, data []byte) (*Spec, error) {
	return decodeSpec(document.Parse(path, data))
}

func decodeSpec(root document.Node) (*Spec, error) {
	gaits, err := gait.Decode(root)
	if err != nil {
		return nil, err
	}
	r, err := robot.Decode(root, gaits.Outline())
	if err != nil {
		return nil, err
	}
	spec := &Spec{Spec: gaits, Robot: r}
	if r.Walks() {
		root.Find("robot").Check(spec.planWalk(root.Find("stability").Present() || !r.Measured && root.Find("limits").Present()))
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return spec, nil
}

// planWalk refuses a robot that cannot walk the gaits. Where they are all statically stable, it has the design keep the
// robot supported, unless the spec has its own say on that: a stability section or, for a body that was not measured,
// limits that a guess at its feet might put out of reach.
func (s *Spec) planWalk(ownSay bool) error {
	for m, g := range s.Gaits {
		s.Robot.Backward[m] = s.Robot.Backward[m] || g.Backward
	}
	plan, err := walk.NewPlan(s.Robot, s.Gaits)
	if err != nil || ownSay {
		return err
	}
	sets, margin := plan.Toppling()
	s.Toppling = sets
	s.Footing = fmt.Sprintf("the feet where they stand, with a margin of %.0f mm", math.Floor(margin))
	if plan.Sways() {
		s.Footing += ", once the body has shifted its weight"
	}
	if !s.Robot.Measured {
		s.Footing = "the feet of a typical body, as the spec has none"
	}
	return nil
}

// LoadExperiment is conditioning.Load, but knows a file that ashinami wrote into a folder, and reads that as stored.
func LoadExperiment(path string, options conditioning.Options) (*conditioning.Experiment, error) {
	return conditioning.Load(path, markStored(path, options))
}

func markStored(path string, options conditioning.Options) conditioning.Options {
	name := filepath.Base(path)
	if options.Model == nil && (name == ExperimentFile || name == FittedFile) && outdir.Intact(path) {
		options.Stored = true
	}
	return options
}

// Kind is what a source holds, as a sentence names it.
type Kind string

// The kinds of source.
const (
	NetworkKind    Kind = "a network"
	ExperimentKind Kind = "an experiment"
	SpecKind       Kind = "a gait spec"
)

// Source is a file that hardware can be built from. The method for its kind gives what it holds.
type Source struct {
	Path string
	Kind Kind

	data []byte
	root func() document.Node // parses it, once
}

// Read reads a file, and tells its kind by its name or else by its keys.
func Read(path string) (*Source, error) {
	return document.Load(path, func(path string, data []byte) (*Source, error) {
		s := &Source{Path: path, data: data, root: sync.OnceValue(func() document.Node { return document.Parse(path, data) })}
		switch {
		case network.IsBNet(path):
			s.Kind = NetworkKind
		case conditioning.IsTable(path) || s.root().Find("groups").Present():
			s.Kind = ExperimentKind
		case s.root().Find("gaits").Present():
			s.Kind = SpecKind
		case s.root().Err() != nil:
			return nil, s.root().Err()
		default:
			s.Kind = NetworkKind
		}
		return s, nil
	})
}

// Spec returns the source as a gait spec.
func (s *Source) Spec() (*Spec, error) { return decodeSpec(s.root()) }

// Network returns the source as a network.
func (s *Source) Network() (*network.Network, error) {
	if network.IsBNet(s.Path) {
		return network.Parse(s.Path, s.data)
	}
	return network.Decode(s.root())
}

// RobotPath returns the path of the robot that a folder's network was built with, or "" if the source has none.
func (s *Source) RobotPath() string {
	if filepath.Base(s.Path) != NetworkFile {
		return ""
	}
	entries, _ := os.ReadDir(filepath.Dir(s.Path)) // the source was read from there
	for _, entry := range entries {
		path := filepath.Join(filepath.Dir(s.Path), entry.Name())
		if strings.HasSuffix(path, robotSuffix) && outdir.Recorded(path) {
			return path
		}
	}
	return ""
}

// Experiment returns the source as an experiment, as LoadExperiment does.
func (s *Source) Experiment(options conditioning.Options) (*conditioning.Experiment, error) {
	options = markStored(s.Path, options)
	if conditioning.IsTable(s.Path) {
		return conditioning.Parse(s.Path, s.data, options)
	}
	return conditioning.Decode(s.root(), options)
}
