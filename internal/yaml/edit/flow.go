package edit

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// member is a key with its value, or a list item, which is both first and last.
type member struct{ first, last *yaml.Node }

// flowEditor plans the edits inside {...} and [...], which covers JSON.
type flowEditor struct {
	*text
	members []member
}

// remove takes out the members that are gone, each run of them with as many commas.
func (f flowEditor) remove(gone []bool) bool {
	for from := 0; from < len(gone); from++ {
		if !gone[from] {
			continue
		}
		to := from
		for to < len(gone) && gone[to] {
			to++
		}
		start := f.offset(f.members[from].first)
		end := f.flowEnd(f.members[to-1].last)
		var gap []byte
		switch {
		case to < len(gone):
			gap = f.between(end, f.offset(f.members[to].first))
			end += len(gap)
		case from > 0:
			gap = f.between(f.flowEnd(f.members[from-1].last), start)
			start -= len(gap)
		default:
			return false
		}
		if bytes.ContainsRune(gap, '#') {
			return false
		}
		f.edits = append(f.edits, edit{from: start, to: end})
		from = to
	}
	return true
}

// add puts a member after the nearest one that stays, on a line of its own if that has one.
func (f flowEditor) add(after int, gone []bool, token string) bool {
	for after >= 0 && gone[after] {
		after--
	}
	if after < 0 {
		return false
	}
	neighbour := f.members[after]
	space := " "
	before := f.between(f.start(neighbour.first.Line), f.offset(neighbour.first))
	if len(bytes.TrimLeft(before, " \t")) == 0 {
		space = f.newline + string(before)
	}
	at := f.flowEnd(neighbour.last)
	token = "," + space + token
	if comment := commaAndComment.Find(f.data[at:]); comment != nil && space != " " {
		// The comment stays beside the member that it is about.
		at, token = at+len(comment), token[1:]+","
	}
	f.edits = append(f.edits, edit{at, at, token})
	return true
}

var (
	commaAndComment = regexp.MustCompile(`^,[ \t]*#[^\r\n]*`)
	flowCloser      = regexp.MustCompile(`^(?:[\s,]|#.*)*[]}]`)
)

// flowEnd returns the offset after a node that is written in flow style.
func (t *text) flowEnd(node *yaml.Node) int {
	from, to, _ := t.scalarSpan(node) // A wrong guess spoils the result, which is checked.
	switch {
	case node.Kind == yaml.ScalarNode:
		return to
	case len(node.Content) > 0:
		to = t.flowEnd(node.Content[len(node.Content)-1])
	case node.Kind == yaml.AliasNode:
		return min(from+len("*")+len(node.Value), len(t.data))
	default:
		to = min(from+len("{"), len(t.data))
	}
	return to + len(flowCloser.Find(t.data[to:]))
}

// inline writes a value on one line, in the document's language. A Literal has no such form.
func (t *text) inline(val value.Value) (string, bool) {
	var parts []string
	ok := true
	add := func(part string, partOK bool) {
		parts = append(parts, part)
		ok = ok && partOK
	}
	switch val := val.(type) {
	case value.Map:
		for _, key := range orderedKeys(val) {
			add(t.inlinePair(key, val[key]))
		}
		return "{" + strings.Join(parts, ", ") + "}", ok
	case value.List:
		for _, item := range val {
			add(t.inline(item))
		}
		return "[" + strings.Join(parts, ", ") + "]", ok
	case string:
		if t.isJSON {
			quoted, err := json.Marshal(val)
			return string(quoted), err == nil
		}
	}
	return scalarText(val)
}

func (t *text) inlinePair(key string, val value.Value) (string, bool) {
	name, _ := t.inline(key)
	token, ok := t.inline(val)
	return name + ": " + token, ok
}
