package pipeline

import (
	"maps"
	"slices"

	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// node is a YAML value that remembers where it is written. Nodes are shared, and never change once they are made.
// A nil node is a value that is not there. A null has no kind.
type node struct {
	finding.Position
	kind yaml.Kind
	text string
	// isLiteral marks a text whose lines are the file's, from the line after its position.
	isLiteral   bool
	isReference bool
	items       []*node
	keys        []string
	fields      map[string]field
}

// field is a value, and the place of its key.
type field struct {
	finding.Position
	value *node
}

// converter turns the YAML of one file into nodes, with its aliases and merge keys resolved.
type converter struct {
	file        string
	interpolate func(string) string
	anchored    map[*yaml.Node]*node
}

func (c converter) convert(from *yaml.Node) *node {
	if from.Kind == yaml.AliasNode {
		return c.anchored[from.Alias] // An alias within its own anchor is nil.
	}
	n := &node{
		Position: finding.Position{File: c.file, Line: from.Line}, kind: from.Kind, text: c.interpolate(from.Value),
		isLiteral: from.Style == yaml.LiteralStyle, isReference: from.Tag == "!reference",
	}
	switch from.Kind {
	case yaml.MappingNode:
		c.convertFields(n, from.Content)
	case yaml.SequenceNode:
		for _, item := range from.Content {
			n.items = append(n.items, c.convert(item))
		}
	default:
		if from.Tag == "!!null" {
			n.kind, n.text = 0, ""
		}
	}
	if from.Anchor != "" {
		c.anchored[from] = n
	}
	return n
}

// convertFields lets a merge key replace the keys above it, as Ruby's YAML does.
func (c converter) convertFields(n *node, content []*yaml.Node) {
	for pair := range slices.Chunk(content, 2) {
		key, value := pair[0], c.convert(pair[1])
		if key.Tag != "!!merge" {
			n.put(c.interpolate(key.Value), field{finding.Position{File: c.file, Line: key.Line}, value})
			continue
		}
		for _, merged := range slices.Backward(value.list()) {
			for _, name := range merged.names() {
				n.put(name, merged.fields[name])
			}
		}
	}
}

// put is only for a node that is being made.
func (n *node) put(key string, f field) {
	if n.fields == nil {
		n.fields = map[string]field{}
	}
	if _, exists := n.fields[key]; !exists {
		n.keys = append(n.keys, key)
	}
	n.fields[key] = f
}

func (n *node) is(kind yaml.Kind) bool { return n != nil && n.kind == kind }

func (n *node) get(path ...string) *node {
	for _, key := range path {
		if n == nil {
			break
		}
		n = n.fields[key].value
	}
	return n
}

func (n *node) names() []string {
	if n == nil {
		return nil
	}
	return n.keys
}

func (n *node) String() string {
	if n == nil {
		return ""
	}
	return n.text
}

// textOr returns a text that may also be written as a mapping with this key, as an image or an environment may.
func (n *node) textOr(key string) string {
	if n.is(yaml.MappingNode) {
		return n.get(key).String()
	}
	return n.String()
}

// list returns the items of a sequence. Any other value stands for a list of one.
func (n *node) list() []*node {
	switch {
	case n == nil || n.kind == 0:
		return nil
	case n.kind == yaml.SequenceNode:
		return n.items
	default:
		return []*node{n}
	}
}

// flat returns the items of a list, and of the lists within it.
func (n *node) flat() []*node {
	var items []*node
	for _, item := range n.list() {
		if item.is(yaml.SequenceNode) {
			items = append(items, item.flat()...)
		} else if item != nil {
			items = append(items, item)
		}
	}
	return items
}

// merge lays one value over another, as include and extends do: mappings key by key, and all else whole.
func merge(base, over *node) *node {
	if over == nil {
		return base
	}
	if !base.is(yaml.MappingNode) || !over.is(yaml.MappingNode) {
		return over
	}
	merged := *over
	merged.keys, merged.fields = slices.Clone(base.keys), maps.Clone(base.fields)
	for _, key := range over.keys {
		merged.put(key, field{over.fields[key].Position, merge(base.get(key), over.get(key))})
	}
	return &merged
}
