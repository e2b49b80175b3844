package secret

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// Built hides what a repository's built objects have from its Secrets.
type Built struct {
	// doubtful are the values that are not harmless, and every has them all.
	doubtful quotes
	every    sets.Set[string]
}

// NewBuilt looks through all the objects of a cluster.
func NewBuilt(objects []value.Map) Built {
	b := Built{doubtful: quotes{}, every: sets.New[string]()}
	for _, object := range objects {
		for _, l := range valuesOfSecrets(object) {
			b.doubtful.add(l)
			b.every.Insert(l.text)
		}
	}
	b.every.Delete("")
	// A variable that goes into a Secret may go into other objects too.
	for _, object := range objects {
		for _, l := range named("data").leaves(value.Get(object, variables()...)) {
			if l.isNamedLikeCredential() || b.doubtful.overlaps(l) {
				b.doubtful.add(l)
			}
		}
	}
	return b
}

// AddUnbuilt takes the variables of a Kustomization that does not build, since any of them may go into a Secret.
func (b Built) AddUnbuilt(kustomization value.Map) {
	for _, l := range named("data").leaves(value.Get(kustomization, variables()...)) {
		b.doubtful.add(l)
	}
}

// variables is where a Kustomization has them.
func variables() []string { return []string{"spec", "postBuild", "substitute"} }

// Hide returns a built object without the values of Secrets. written is the object as its file has it, if it has one.
func (b Built) Hide(object, written value.Map) value.Map {
	h := hiding{Built: b, written: sets.New[string]()}
	// A variable is written in the open, and is a Secret's value all the same.
	for _, l := range rootOf(written).leaves(value.Without(written, variables()...)) {
		h.written.Insert(l.text)
		h.hasVariables = h.hasVariables || strings.Contains(l.text, "${")
	}
	h.written.Insert(value.At[string](object, "metadata", "name"), value.At[string](object, "metadata", "namespace"))
	return value.At[value.Map](h.hide(rootOf(object), object))
}

// hiding is the work on one object.
type hiding struct {
	Built
	written      sets.Set[string]
	hasVariables bool
}

func (h hiding) hide(at place, val value.Value) value.Value {
	switch val := val.(type) {
	case value.Map:
		if isSecret(val) {
			return withoutValues(val)
		}
		hidden := value.Map{}
		for key, child := range val {
			hidden[key] = h.hide(at.below(val, key), child)
		}
		if PatchesSecret(val) {
			hidden["patch"] = Hidden
		}
		return hidden
	case value.List:
		hidden := slices.Clone(val)
		for i, item := range val {
			hidden[i] = h.hide(at.below(val, strconv.Itoa(i)), item)
		}
		return hidden
	case string:
		if holdsSecret(val) || h.isFilledIn(leaf{at, val}) {
			return Hidden
		}
	}
	return val
}

// isFilledIn reports whether the build has put a Secret's value into a field, as replacements and postBuild do.
func (h hiding) isFilledIn(l leaf) bool {
	switch {
	case h.written.Has(l.text):
		return false
	case l.isHarmlessByField():
		return isDistinctive(l.text) && h.doubtful.overlaps(l)
	case h.every.Has(l.text) || h.doubtful.overlaps(l):
		return true
	default:
		return h.hasVariables && slices.ContainsFunc(h.every.UnsortedList(), func(text string) bool {
			return len(text) >= shortestTelling && strings.Contains(l.text, text)
		})
	}
}

// Show returns a field of a built object as JSON, given what Hide has made of that object.
// It returns "" for none, for one that is hidden, and for one that is named like a credential.
func Show(object, hidden value.Map, steps []string) string {
	val := value.Get(object, steps...)
	isNamed := slices.ContainsFunc(placeOf(object, steps).leaves(val), leaf.hasNamedCredential)
	if val == nil || isNamed || isInSecret(object, steps) || !value.Equal(val, value.Get(hidden, steps...)) {
		return ""
	}
	return asText(val)
}
