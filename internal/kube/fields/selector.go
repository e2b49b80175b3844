package fields

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// SelectorForm is how a Selector is written. A * stands for any text.
const SelectorForm = "KIND/[NAMESPACE/]NAME[:FIELD]"

// Selector picks fields by their object and their name. A field's name picks all below it too.
type Selector struct {
	text string
	// whole is all the text, in case its last colon is part of a name.
	whole, object, field *regexp.Regexp
}

// ParseSelector reads SelectorForm, or a lone * for every object.
func ParseSelector(text string) (Selector, error) {
	// A role's name may have colons, and so may a list item's key.
	object, field := text, "*"
	beforeKeys, _, _ := strings.Cut(text, "[")
	if at := strings.LastIndexByte(beforeKeys, ':'); at >= 0 {
		object, field = text[:at], text[at+1:]
	}
	if slashes := strings.Count(object, "/"); object != "*" && (slashes < 1 || slashes > 2) {
		return Selector{}, fmt.Errorf("write it as %s, such as Deployment/shop/web:spec.replicas", SelectorForm)
	}
	pattern := func(glob string) string { return strings.ReplaceAll(regexp.QuoteMeta(glob), `\*`, ".*") }
	return Selector{
		text, regexp.MustCompile("(?i)^" + pattern(text) + "$"), regexp.MustCompile("(?i)^" + pattern(object) + "$"),
		regexp.MustCompile("^" + pattern(strings.ReplaceAll(field, `"`, "")) + "$"),
	}, nil
}

func (s Selector) String() string { return s.text }

// Picks takes a field by either of its names: with list items by key, or by index.
func (s Selector) Picks(id manifest.ID, f Field) bool {
	// Step by step, since a key may have dots in it.
	for end := 1; names(s.object, id) && end <= len(f.Path); end++ {
		byKey := strings.ReplaceAll(Field{Path: f.Path[:end]}.String(), `"`, "")
		if s.field.MatchString(byKey) ||
			f.Live != nil && end <= len(f.Steps) && s.field.MatchString(Indexed(f.Steps[:end])) {
			return true
		}
	}
	return s.PicksAllOf(id)
}

// PicksAllOf reports whether it names an object, and no field of it.
func (s Selector) PicksAllOf(id manifest.ID) bool { return names(s.whole, id) }

func names(object *regexp.Regexp, id manifest.ID) bool {
	return object.MatchString(path.Join(id.Kind, id.Namespace, id.Name)) || object.MatchString(id.Kind+"/"+id.Name)
}

// Selectors pick what any of them does.
type Selectors []Selector

// Pick reports whether any selector picks a field.
func (all Selectors) Pick(id manifest.ID, f Field) bool {
	return slices.ContainsFunc(all, func(s Selector) bool { return s.Picks(id, f) })
}

// Name reports whether any selector picks a field by its own name, and not as a part of something larger.
func (all Selectors) Name(id manifest.ID, f Field) bool {
	return slices.ContainsFunc(all, func(s Selector) bool {
		_, field, _ := strings.Cut(s.text, ":")
		return s.Picks(id, f) && (strings.Contains(field, f.ownName()) || field == Indexed(f.Steps))
	})
}

// ownName is the last key of a field's path. For a variable's value it is the variable's name.
func (f Field) ownName() string {
	for _, step := range slices.Backward(f.Path) {
		switch {
		case step.Key != nil && len(*step.Key) > 0:
			return fmt.Sprint((*step.Key)[0].Value.Unstructured())
		case step.FieldName != nil && *step.FieldName != "value":
			return *step.FieldName
		}
	}
	return f.String()
}

// PickAllOf reports whether any selector picks a whole object.
func (all Selectors) PickAllOf(id manifest.ID) bool {
	return slices.ContainsFunc(all, func(s Selector) bool { return s.PicksAllOf(id) })
}

// Split returns the fields of an object that a selector picks, and the rest.
func (all Selectors) Split(id manifest.ID, some []Field) (picked, rest []Field) {
	for _, f := range some {
		if all.Pick(id, f) {
			picked = append(picked, f)
		} else {
			rest = append(rest, f)
		}
	}
	return picked, rest
}

// Flags spells the selectors as the values of a flag.
func (all Selectors) Flags(name string) []string {
	return lists.Map(all, func(s Selector) string { return "--" + name + "=" + s.text })
}

// SelectorOf returns the selector for just one field.
func SelectorOf(id manifest.ID, f Field) string {
	return SelectorOfAll(id) + ":" + strings.ReplaceAll(f.String(), `"`, "")
}

// SelectorOfAll returns the selector for a whole object.
func SelectorOfAll(id manifest.ID) string { return path.Join(id.Kind, id.Namespace, id.Name) }

// With returns the selectors, and one for just this field.
func (all Selectors) With(id manifest.ID, f Field) Selectors {
	selector, _ := ParseSelector(SelectorOf(id, f)) // That is in its form.
	return append(all, selector)
}
