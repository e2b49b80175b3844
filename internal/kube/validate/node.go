package validate

import (
	"slices"
	"strconv"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// inspection is the check of one object.
type inspection struct {
	*Validator
	object    manifest.Object
	id        manifest.ID
	encrypted bool
	faults    []Fault
	// unreadable counts the values met that are ciphertext or of the wrong type. No rule judges what holds one.
	unreadable int
}

// node is a place in the object. Its value is nil where the object has none.
type node struct {
	*inspection
	parent *node
	step   string
	val    value.Value
}

func (n *node) child(step string, val value.Value) *node {
	return &node{n.inspection, n, step, val}
}

func (n *node) at(steps ...string) *node {
	for _, step := range steps {
		n = n.child(step, value.Get(n.val, step))
	}
	return n
}

// items returns the items of a list, or the values of a map in no order.
func (n *node) items() []*node {
	var items []*node
	for i, item := range value.At[value.List](n.val) {
		items = append(items, n.child(strconv.Itoa(i), item))
	}
	for key, item := range n.fields() {
		items = append(items, n.child(key, item))
	}
	return items
}

func (n *node) fields() value.Map { return value.At[value.Map](n.val) }

func (n *node) text(steps ...string) string { return value.At[string](n.val, steps...) }

// number returns a whole number. Flux passes objects through JSON, so 2.0 is one.
func (n *node) number(steps ...string) (int64, bool) {
	switch val := value.Get(n.val, steps...).(type) {
	case int64:
		return val, true
	case float64:
		return int64(val), float64(int64(val)) == val
	default:
		return 0, false
	}
}

// isSet is false for what Go's types cannot tell from an absent field: null, "" and an empty list.
func (n *node) isSet() bool { return n.has() }

func (n *node) has(steps ...string) bool {
	val := value.Get(n.val, steps...)
	list, isList := val.(value.List)
	return val != nil && val != "" && (!isList || len(list) > 0)
}

func (n *node) isCiphertext() bool { return n.encrypted && strings.HasPrefix(n.text(), "ENC[") }

func (n *node) path() []string {
	var path []string
	for at := n; at.parent != nil; at = at.parent {
		path = append(path, at.step)
	}
	slices.Reverse(path)
	return path
}

func (n *node) report(kind Kind, problem string) {
	path := n.path()
	if len(path) == 0 {
		path = []string{"spec"} // A CRD's demand on the whole object has no field of its own.
	}
	n.faults = append(n.faults, Fault{Kind: kind, Path: path, Problem: problem})
}

func (n *node) invalid(problem string) { n.report(Invalid, problem) }

func (n *node) wrongType(want string) {
	n.unreadable++
	n.invalid("must be " + want + ".")
	n.faults[len(n.faults)-1].WantsText = want == describeType("string")
}

func (n *node) require(keys ...string) {
	for _, key := range keys {
		if !n.has(key) {
			n.at(key).report(Missing, Required)
		}
	}
}

// conflict reports a field that other fields rule out as it is. If it is absent, a live object may supply it.
func (n *node) conflict(problem string) {
	if n.isSet() {
		n.invalid(problem)
	} else {
		n.report(Missing, problem)
	}
	n.faults[len(n.faults)-1].Relative = true
}

// anyOf gives "a, b or c".
func anyOf(choices []string) string {
	choices = lists.Reject(choices, func(choice string) bool { return choice == "" })
	if len(choices) < 2 {
		return strings.Join(choices, "")
	}
	return strings.Join(choices[:len(choices)-1], ", ") + " or " + choices[len(choices)-1]
}
