package proof

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Change is an object that differs. Before or After has no fields if the object is only on the other side.
type Change struct {
	Before, After manifest.Object
	// Fields differ between the two.
	Fields []string
	// Owner applies it afterwards. It is set where the objects of a cluster are compared.
	Owner *build.Kustomization
	// index is the place of After among the objects that were compared.
	index int
}

// Only reports whether the object exists on both sides, and differs in no fields but these and those below them.
func (c Change) Only(fields ...string) bool {
	return c.Before.Exists() && c.After.Exists() && !slices.ContainsFunc(c.Fields, func(changed string) bool {
		return !slices.ContainsFunc(fields, func(field string) bool { return strings.HasPrefix(changed, field) })
	})
}

// Object returns the side that there is, the later if there are both.
func (c Change) Object() manifest.Object {
	if !c.After.Exists() {
		return c.Before
	}
	return c.After
}

// ID identifies the object.
func (c Change) ID() manifest.ID { return c.Object().ID() }

// Restarts reports whether the change replaces running pods.
func (c Change) Restarts() bool {
	return c.Before.Exists() && kube.Restarts(c.After, c.Fields)
}

// Says completes a sentence about its cause, as in "changes data.a of ConfigMap b".
func (c Change) Says() string {
	switch {
	case !c.After.Exists():
		return "drops " + c.ID().String()
	case !c.Before.Exists():
		return "adds " + c.ID().String()
	default:
		return "changes " + words.List(c.Fields) + " of " + c.ID().String()
	}
}

// Changes are the differences between two sets of objects.
type Changes []Change

// Diff returns the objects that differ or are new, and then those that are gone.
// As many copies of an object on both sides are compared in turn. Otherwise, the last one in before counts.
func Diff(before, after []manifest.Object) Changes {
	old := make(map[manifest.ID][]manifest.Object, len(before))
	count := make(map[manifest.ID]int, len(after))
	for _, object := range before {
		old[object.ID()] = append(old[object.ID()], object)
	}
	for _, object := range after {
		count[object.ID()]++
	}
	var changes Changes
	seen := make(map[manifest.ID]int, len(after))
	for i, object := range after {
		id := object.ID()
		var earlier manifest.Object
		if copies := old[id]; len(copies) == count[id] {
			earlier = copies[seen[id]]
		} else if len(copies) > 0 {
			earlier = copies[len(copies)-1]
		}
		seen[id]++
		if fields := value.Differences(earlier.Fields, object.Fields); len(fields) > 0 {
			changes = append(changes, Change{Before: earlier, After: object, Fields: fields, index: i})
		}
	}
	for _, object := range before {
		if id := object.ID(); seen[id] == 0 {
			seen[id]++
			changes = append(changes, Change{Before: old[id][len(old[id])-1]})
		}
	}
	return changes
}

// Removed returns the objects that are gone.
func (c Changes) Removed() Changes {
	return lists.Reject(c, func(change Change) bool { return change.After.Exists() })
}

// Names lists the objects as findings name them.
func (c Changes) Names() []string {
	return lists.Map(c, func(change Change) string { return change.ID().String() })
}

// Summary names the new, the changed and the removed objects, each after its verb, as in "create A,
// and change B (data.a)".
func (c Changes) Summary(added, changed, removed string) string {
	names := map[string][]string{}
	for _, change := range c {
		verb, name := changed, change.ID().String()
		switch {
		case !change.After.Exists():
			verb = removed
		case !change.Before.Exists():
			verb = added
		default:
			name += " (" + words.List(change.Fields) + ")"
		}
		names[verb] = append(names[verb], name)
	}
	var parts []string
	for _, verb := range []string{added, changed, removed} {
		if shown := names[verb]; len(shown) > 0 {
			parts = append(parts, verb+" "+words.ListUpTo(mostNamed, shown))
		}
	}
	return strings.Join(parts, "; and ")
}

// mostNamed is high, since someone decides by that list.
const mostNamed = 20
