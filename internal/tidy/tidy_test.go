package tidy

import (
	"bytes"
	"encoding/csv"
	"reflect"
	"testing"
)

func TestACSVReaderReadsItBack(t *testing.T) {
	var b bytes.Buffer
	w := NewWriter(&b, "#name", "a,b", "c", "d")
	w.Write(w.Row().Cells(Text("say \"hi\"\nthere")).Int(-3).Float(1.0 / 3).Bool(true).End())
	w.Write(w.Row().Cells(Text("#1")).Int(0).Float(1e-30).Bool(false).End())
	w.Write(w.Row().Cells(Texts([]string{"=1+1", "-+-", "", "右;左"})...).End())
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	want := [][]string{
		{"#name", "a,b", "c", "d"},
		{"say \"hi\"\nthere", "-3", "0.3333333333333333", "1"},
		{"#1", "0", "1e-30", "0"},
		{"'=1+1", "'-+-", "", "右;左"},
	}
	reader := csv.NewReader(&b)
	reader.Comment = '#'
	got, err := reader.ReadAll()
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, %v\nwant %q", got, err, want)
	}
}
