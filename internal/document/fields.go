package document

import "example.com/ashinami/diag"

// Fields is a map whose keys come from a fixed set.
type Fields struct {
	owner  Node
	values map[string]Node
}

// Fields reads a map that may hold only the given keys.
func (n Node) Fields(keys ...string) Fields {
	fields := Fields{n, map[string]Node{}}
	for _, entry := range n.Entries() {
		key := keys[entry.Key.Choice("key", keys)]
		if first, taken := fields.values[key]; taken {
			entry.Key.Failf("%q is already given on line %d; remove one of them", key, first.Position().Line)
		}
		fields.values[key] = entry.Value
	}
	return fields
}

// Optional returns the value of a key, which may be absent.
func (f Fields) Optional(key string) Node {
	if value, found := f.values[key]; found {
		return value
	}
	return Node{doc: f.owner.doc, label: diag.Quote(key)}
}

// Required returns the value of a key, and records a fault if it is absent.
func (f Fields) Required(key string) Node {
	value := f.Optional(key)
	if !value.Present() {
		f.owner.Failf("%s has no %q; add it", f.owner.label, key)
	}
	return value
}

// Refuse records a fault if one of the keys is there, as it does not apply to what the map holds.
func (f Fields) Refuse(what string, keys ...string) {
	for _, key := range keys {
		if value := f.Optional(key); value.Present() {
			value.Failf("%s takes no %s; remove it", what, key)
		}
	}
}

// Name returns the "name" key or, without one, the file's name less its folder and extension.
func (f Fields) Name() string {
	if name := f.Optional("name"); name.Present() {
		return name.Name()
	}
	return Stem(f.owner.doc.file)
}
