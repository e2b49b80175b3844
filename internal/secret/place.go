package secret

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// zone says how much a field's name tells of its value.
type zone int

const (
	// freeText is a variable, an argument, an annotation, or the data of a ConfigMap.
	freeText zone = iota
	// openSchema is the rest of a custom resource, or a chart's values. Only the customary names tell anything.
	openSchema
	// typed is a field of Kubernetes' own that holds a name, a choice or a measure.
	typed
)

var (
	freeField = regexp.MustCompile(`^(?:annotations|args|binaryData|command|data|labels|options|parameters|path|` +
		`stringData|url|value|volumeAttributes)$`)
	// customaryField is one that by custom holds a name or an image, and customaryParent one with only names below it.
	customaryField = regexp.MustCompile(
		`^(?:accessModes|apiVersion|chart|digest|hostname|hosts?|image|kind|mountPath|name|` +
			`namespace|repository|schedule|storageClass|subPath|tag|version|existing\w*|\w+Name)$`)
	customaryParent = regexp.MustCompile(
		`^(?:affinity|imagePullSecrets|matchLabels|nodeSelector|tolerations|valueFrom|\w+Ref)$`)
	dottedName = regexp.MustCompile(`^[a-z][a-z\d]*(?:[._-][a-z\d]+)+(?::\d+)?$`)
	// identifier has no room for a login or a query.
	identifier = regexp.MustCompile(`^[\w./:*+, \[\]'-]*(?:@sha256:\w+)?$`)
)

// place is where a value stands.
type place struct {
	zone zone
	// name is its key, or the name of the variable or the flag that it belongs to.
	name string
	// isTelling is set where that name, or one such as "passwords" just above it, suggests a credential.
	isTelling bool
	// isCustomary is set in an open schema, at a customaryField or among names.
	isCustomary, isAmongNames bool
}

func named(name string) place { return place{name: name, isTelling: SuggestsCredential(name)} }

// rootOf returns the place of a whole object. One without an apiVersion may be anything.
func rootOf(object value.Value) place {
	version := value.At[string](object, "apiVersion")
	group, _, _ := strings.Cut(version, "/")
	if version != "" && (!strings.Contains(group, ".") || strings.HasSuffix(group, ".k8s.io")) {
		return place{zone: typed}
	}
	return place{zone: openSchema}
}

func placeOf(object value.Value, steps []string) place {
	p := rootOf(object)
	for _, step := range steps {
		p, object = p.below(object, step), value.Get(object, step)
	}
	return p
}

// below returns the place of a key or an index of parent, which may be missing.
func (p place) below(parent value.Value, step string) place {
	if index, err := strconv.Atoi(step); err == nil && value.At[value.Map](parent) == nil {
		// An argument may belong to the flag before it.
		before := value.At[string](parent, strconv.Itoa(index-1))
		if strings.HasPrefix(before, "-") && !strings.Contains(before, "=") {
			p.name = before
			p.isTelling = SuggestsCredential(before) && !strings.HasPrefix(value.At[string](parent, step), "--")
		}
		return p
	}
	child := named(step)
	if step == "value" {
		child = named(cmp.Or(value.At[string](parent, "name"), value.At[string](parent, "key"), p.name))
	}
	child.isTelling = child.isTelling || p.isTelling && strings.HasSuffix(p.name, "s")
	child.zone = p.zone
	if freeField.MatchString(step) && (p.zone == typed || step != "data" && step != "parameters" && step != "options") {
		child.zone = freeText
	}
	// Free text has no fields of its own, so a map in it is someone's schema again.
	if p.zone == freeText && !freeField.MatchString(p.name) {
		child.zone = openSchema
	}
	child.isAmongNames = customaryParent.MatchString(step) || p.isAmongNames && !child.isTelling
	child.isCustomary = child.zone == openSchema && (child.isAmongNames || customaryField.MatchString(step))
	return child
}

// leaf is one value that is neither a map nor a list, as text.
type leaf struct {
	place
	text string
}

// leaves returns all that are in a value.
func (p place) leaves(val value.Value) []leaf {
	var all []leaf
	switch val := val.(type) {
	case nil:
	case value.Map:
		for _, key := range slices.Sorted(maps.Keys(val)) {
			all = append(all, p.below(val, key).leaves(val[key])...)
		}
	case value.List:
		for i, item := range val {
			all = append(all, p.below(val, strconv.Itoa(i)).leaves(item)...)
		}
	default:
		all = []leaf{{p, fmt.Sprint(val)}}
	}
	return all
}

// isHarmlessByField reports whether its field can hold no credential.
func (l leaf) isHarmlessByField() bool {
	return l.zone == typed || l.isCustomary && identifier.MatchString(l.text)
}

// isNamedLikeCredential also reads the name within an argument such as --password=x.
func (l leaf) isNamedLikeCredential() bool {
	if l.isHarmlessByField() || toggle.MatchString(l.text) {
		return false
	}
	parts := assignment.FindStringSubmatch(l.text)
	return l.isTelling || parts != nil && SuggestsCredential(parts[1]) && !toggle.MatchString(parts[2])
}

func (l leaf) isHarmless() bool {
	isName := namesSomething(l.name) && dottedName.MatchString(l.text)
	return l.isHarmlessByField() || !l.isNamedLikeCredential() && (isName || hasHarmlessForm(l.text))
}

// hasNamedCredential also looks at each line of a file.
func (l leaf) hasNamedCredential() bool {
	return l.isNamedLikeCredential() ||
		slices.ContainsFunc(linesOf(l), func(one line) bool { return one.isNamedLikeCredential() })
}

// line is one of a file's. Its leaf has a name if the line sets something.
type line struct {
	leaf
	whole string
}

// linesOf returns none for a text of one line.
func linesOf(l leaf) []line {
	if !strings.Contains(l.text, "\n") {
		return nil
	}
	var lines []line
	for text := range strings.Lines(l.text) {
		one := line{whole: strings.TrimSpace(text)}
		if parts := setting.FindStringSubmatch(one.whole); parts != nil {
			one.leaf = leaf{named(parts[1] + parts[2]), strings.Trim(parts[3], ` "',;`)}
		}
		if one.whole != "" {
			lines = append(lines, one)
		}
	}
	return lines
}

// isKey is false for the last line of a text in base64, whose padding looks like an assignment,
// and for a variable's value, whose name is on another line.
func isKey(name string) bool { return name != "value" && (soundKey.MatchString(name) || isWord(name)) }
