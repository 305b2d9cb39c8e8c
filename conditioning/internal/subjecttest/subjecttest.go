// Package subjecttest has what the tests of the learning models share.
package subjecttest

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"testing"

	"example.com/ashinami/conditioning"
)

// TrySimulate sets an experiment up on its model.
func TrySimulate(e *conditioning.Experiment) (*conditioning.Simulation, error) {
	model, err := e.Model.New(e)
	if err != nil {
		return nil, err
	}
	return conditioning.NewSimulation(e, model)
}

// Simulate is TrySimulate for an experiment that must run.
func Simulate(t testing.TB, e *conditioning.Experiment) *conditioning.Simulation {
	t.Helper()
	s, err := TrySimulate(e)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// Parse reads an experiment from YAML.
func Parse(t testing.TB, text string) *conditioning.Experiment {
	t.Helper()
	e, err := conditioning.Parse("e.yaml", []byte(text), conditioning.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// Load reads an experiment from a file.
func Load(t testing.TB, path string) *conditioning.Experiment {
	t.Helper()
	e, err := conditioning.Load(path, conditioning.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// TrialsCSV runs an experiment, and returns its table of trials.
func TrialsCSV(t testing.TB, e *conditioning.Experiment) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := Simulate(t, e).WriteTrials(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// Record is a row of CSV, by column.
type Record map[string]string

// Records reads CSV that has a header.
func Records(t testing.TB, data []byte) (all []Record) {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		r := Record{}
		for i, name := range rows[0] {
			r[name] = row[i]
		}
		all = append(all, r)
	}
	return all
}

// Number returns a cell that must be one.
func (r Record) Number(column string) float64 {
	value, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		panic(err)
	}
	return value
}
