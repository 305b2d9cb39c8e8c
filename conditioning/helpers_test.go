package conditioning

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"testing"
)

func trySimulate(e *Experiment) (*Simulation, error) {
	newModel := NewRescorlaWagner
	if e.Model == RWDDM {
		newModel = NewRWDDM
	}
	model, err := newModel(e)
	if err != nil {
		return nil, err
	}
	return NewSimulation(e, model)
}

func simulate(t testing.TB, e *Experiment) *Simulation {
	t.Helper()
	s, err := trySimulate(e)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func parse(t testing.TB, text string) *Experiment {
	t.Helper()
	e, err := Parse("e.yaml", []byte(text), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func load(t testing.TB, path string) *Experiment {
	t.Helper()
	e, err := Load(path, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func trialsCSV(t testing.TB, e *Experiment) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := simulate(t, e).WriteTrials(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

type record map[string]string

func records(t testing.TB, data []byte) (all []record) {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		r := record{}
		for i, name := range rows[0] {
			r[name] = row[i]
		}
		all = append(all, r)
	}
	return all
}

func (r record) number(column string) float64 {
	value, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		panic(err)
	}
	return value
}
