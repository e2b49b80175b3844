package helm

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"

	"helm.sh/helm/v4/pkg/strvals"
	"k8s.io/apimachinery/pkg/runtime"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
)

// ParseValues reads a values file as Helm does, merging its documents.
func ParseValues(text []byte) (yamledit.Map, error) {
	docs, err := yamledit.Split(text)
	merged := yamledit.Map{}
	for _, doc := range docs {
		value, _, err := yamledit.Decode(doc.Text)
		if err != nil {
			return nil, err
		}
		values, isMap := value.(yamledit.Map)
		if !isMap && value != nil {
			return nil, errors.New("it is not a mapping")
		}
		merged = Merge(merged, values)
	}
	return merged, err
}

// Merge lays over on base as Helm does: maps merge, and anything else is replaced.
func Merge(base, over yamledit.Map) yamledit.Map {
	merged := make(yamledit.Map, len(base)+len(over))
	maps.Copy(merged, base)
	for key, value := range over {
		inner, bothMaps := value.(yamledit.Map)
		if under, ok := merged[key].(yamledit.Map); ok && bothMaps {
			value = Merge(under, inner)
		}
		merged[key] = value
	}
	return merged
}

// Setting is one --set of Helm's, or with AsString one --set-string.
type Setting struct {
	Key, Value string
	AsString   bool
}

// bareComma is one that Helm would take for the start of another setting.
var bareComma = regexp.MustCompile(`(^|[^\\])((?:\\\\)*),`)

// EscapeCommas keeps a value in one piece.
func EscapeCommas(value string) string {
	for bareComma.MatchString(value) {
		value = bareComma.ReplaceAllString(value, `$1$2\,`)
	}
	return value
}

// Set adds settings as the last layer. One that indexes a list changes the list that the earlier layers give.
func (r *Release) Set(settings []Setting) error {
	if len(settings) == 0 {
		return nil
	}
	all, named := yamledit.Map{}, yamledit.Map{}
	for _, layer := range r.Layers {
		all = Merge(all, layer.Values)
	}
	all = runtime.DeepCopyJSON(all)
	// Helm takes every --set before any --set-string.
	for _, asString := range []bool{false, true} {
		parse := map[bool]func(string, map[string]any) error{false: strvals.ParseInto, true: strvals.ParseIntoString}[asString]
		for _, s := range settings {
			if line := s.Key + "=" + s.Value; s.AsString == asString && cmp.Or(parse(line, all), parse(line, named)) != nil {
				return fmt.Errorf("Helm cannot set %s", s.Key) //nolint:staticcheck // Helm is a name.
			}
		}
	}
	r.Layers = append(r.Layers, Layer{Values: pick(all, named)})
	return nil
}

// pick returns the parts of all that named has too.
func pick(all, named yamledit.Map) yamledit.Map {
	picked := yamledit.Map{}
	for key, value := range named {
		if inner, isMap := value.(yamledit.Map); isMap {
			picked[key] = pick(yamledit.At[yamledit.Map](all, key), inner)
		} else {
			picked[key] = all[key]
		}
	}
	return picked
}
