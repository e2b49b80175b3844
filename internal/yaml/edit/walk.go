package edit

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// editor walks a document beside the wanted value. A method that returns false
// could not edit its node, and the nearest block mapping rewrites that key.
// Throughout, limit is the first line that cannot belong to the node.
type editor struct {
	*text
	forKustomize bool
}

func (e *editor) value(node *yaml.Node, have, want value.Value, limit int) bool {
	if !e.forKustomize && value.Equal(have, want) {
		return true
	}
	if hasBlankInFlow(node) {
		return false
	}
	switch node.Kind {
	case yaml.MappingNode:
		wantMap, ok := want.(value.Map)
		return ok && e.mapping(node, value.At[value.Map](have), wantMap, limit)
	case yaml.SequenceNode:
		wantList, ok := want.(value.List)
		return ok && e.sequence(node, value.At[value.List](have), wantList, limit)
	case yaml.ScalarNode:
		if value.Equal(have, want) && scalarReadsAs(node, want) {
			return true
		}
		_, isScalar := scalarText(want)
		return isScalar && e.replaceScalar(node, want)
	default:
		return value.Equal(have, want)
	}
}

// entry is a member of a mapping.
type entry struct {
	member
	name  string
	limit int
}

// entriesOf also returns where each name is written last, which is the one that counts.
func entriesOf(node *yaml.Node, limit int) ([]entry, map[string]int) {
	var entries []entry
	index := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		if len(entries) > 0 {
			entries[len(entries)-1].limit = pair[0].Line
		}
		name := keyAsAgent(pair[0])
		index[name] = len(entries)
		entries = append(entries, entry{member{pair[0], pair[1]}, name, limit})
	}
	return entries, index
}

func (e *editor) mapping(node *yaml.Node, have, want value.Map, limit int) bool {
	entries, index := entriesOf(node, limit)
	flow, gone := flowEditor{text: e.text}, make([]bool, len(entries))
	for i, entry := range entries {
		flow.members = append(flow.members, entry.member)
		wanted, keep := want[entry.name]
		switch {
		case entry.first.Tag == "!!merge":
		case !keep || index[entry.name] != i:
			gone[i] = true
		case e.pair(entry, have[entry.name], wanted):
		case isFlow(node) || !e.replacePair(entry, wanted):
			return false
		}
	}
	for _, name := range orderedKeys(want) {
		_, written := index[name]
		if merged, ok := have[name]; written || ok && value.Equal(merged, want[name]) {
			continue
		}
		after, hasName := index["name"]
		if name != "namespace" || !hasName {
			after = len(entries) - 1
		}
		if !isFlow(node) {
			key := entries[after].first
			if !e.insertAfter(key.Line, entries[after].limit, key.Column-1, value.Map{name: want[name]}) {
				return false
			}
		} else if token, ok := e.inlinePair(name, want[name]); !ok || !flow.add(after, gone, token) {
			return false
		}
	}
	if isFlow(node) {
		return flow.remove(gone)
	}
	e.removePairs(entries, gone)
	return true
}

// pair edits a key and its value in place, or leaves both alone.
func (e *editor) pair(entry entry, have, want value.Value) bool {
	key, before := entry.first, len(e.edits)
	ok := true
	if e.forKustomize && (key.Tag != "!!str" || key.Value != entry.name) {
		ok = e.replaceScalar(key, entry.name)
	}
	// A block collection cannot be empty.
	emptied := isEmpty(want) && len(entry.last.Content) > 0
	ok = ok && !emptied && e.value(entry.last, have, want, entry.limit)
	if !ok {
		e.edits = e.edits[:before]
	}
	return ok
}

func (e *editor) sequence(node *yaml.Node, have, want value.List, limit int) bool {
	items := node.Content
	if len(have) != len(items) {
		return false
	}
	if added := len(want) - len(have); added > 0 && len(have) > 0 && !isFlow(node) && !value.Equal(have[0], want[0]) &&
		value.Equal(have, want[added:]) {
		first := e.dashLine(items[0])
		if !e.insertBefore(first, want[:added]) {
			return false
		}
		want = want[added:]
	}
	flow, gone, next := flowEditor{text: e.text}, dropped(have, want), 0
	for i, item := range items {
		flow.members = append(flow.members, member{item, item})
		itemLimit := limit
		if i+1 < len(items) && !isFlow(node) {
			itemLimit = e.dashLine(items[i+1])
		}
		switch {
		case !gone[i]:
			if !e.value(item, have[i], want[next], itemLimit) {
				return false
			}
			next++
		case !isFlow(node):
			first := e.dashLine(item)
			e.removeLines(first, itemLimit, e.indent(first))
		}
	}
	if isFlow(node) {
		for _, item := range want[next:] {
			if token, ok := e.inline(item); !ok || !flow.add(len(items)-1, gone, token) {
				return false
			}
		}
		return flow.remove(gone)
	}
	if next == len(want) {
		return true
	}
	lastLine := e.dashLine(items[len(items)-1])
	return e.insertAfter(lastLine, limit, e.indent(lastLine), want[next:])
}

// dropped picks the items that a shorter list has lost. The others may have been
// edited, so an item goes only if its name has become rarer.
func dropped(have, want value.List) []bool {
	type identity struct{ kind, name string }
	identify := func(item value.Value) identity {
		return identity{
			value.At[string](item, "kind"), value.At[string](item, "metadata", "name") + value.At[string](item, "name"),
		}
	}
	spare := map[identity]int{}
	for _, item := range have {
		spare[identify(item)]++
	}
	for _, item := range want {
		spare[identify(item)]--
	}
	gone, next := make([]bool, len(have)), 0
	for i, item := range have {
		id := identify(item)
		gone[i] = len(have)-i > len(want)-next && (next == len(want) || spare[id] > 0 && !value.Equal(item, want[next]))
		if gone[i] {
			spare[id]--
		} else {
			next++
		}
	}
	return gone
}

func isFlow(node *yaml.Node) bool { return node.Style&yaml.FlowStyle != 0 }

func isEmpty(val value.Value) bool {
	return value.Equal(val, value.Map{}) || value.Equal(val, value.List{})
}
