package document

import (
	"go.yaml.in/yaml/v4"

	"example.com/ashinami/diag"
)

// Entry is one key of a map, with its value.
type Entry struct {
	Name       string
	Key, Value Node
}

// Entries returns a map's entries in the file's order, with those that its << keys merge in. An absent map is empty.
func (n Node) Entries() []Entry {
	if !n.expect(yaml.MappingNode, "keys and values, such as key: value") {
		return nil
	}
	keys := make([]Node, len(n.yaml.Content)/2)
	for i := range keys {
		keys[i] = n.child(n.yaml.Content[2*i], "a key")
	}
	entries := make([]Entry, len(keys))
	merges := false
	for i, name := range Names(keys) {
		entries[i] = Entry{name, keys[i], n.child(n.yaml.Content[2*i+1], diag.Quote(name))}
		merges = merges || entries[i].isMerge()
	}
	if merges {
		return merge(entries)
	}
	return entries
}

func (e Entry) isMerge() bool { return e.Name == "<<" && e.Key.yaml.Style == 0 }

// merge puts the entries of the maps that << names in its place. A map's own value overrides a merged one, and an
// earlier merged one a later. A key stays where it first appears, as the order of phases and gaits matters.
func merge(written []Entry) (entries []Entry) {
	places := map[string]int{}
	add := func(entry Entry, overrides bool) {
		if place, seen := places[entry.Name]; !seen {
			places[entry.Name] = len(entries)
			entries = append(entries, entry)
		} else if overrides {
			entries[place] = entry
		}
	}
	for _, entry := range written {
		if !entry.isMerge() {
			add(entry, true)
			continue
		}
		for _, source := range entry.Value.OneOrMore("a merged value") {
			for _, merged := range source.Entries() {
				add(merged, false)
			}
		}
	}
	return entries
}
