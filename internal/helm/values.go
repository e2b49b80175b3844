package helm

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"helm.sh/helm/v4/pkg/strvals"
	"k8s.io/apimachinery/pkg/runtime"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// ErrSeveralDocuments marks values that have no one meaning.
var ErrSeveralDocuments = errors.New("a later document changes the first, and of Helm 3, Helm 4 and Flux, " +
	"only Helm 4 reads that")

// OneDocumentFix is for ErrSeveralDocuments.
const OneDocumentFix = "make it one document, with the values that run"

// ParseValues reads a values file as every Helm and Flux do.
func ParseValues(text []byte) (value.Map, error) {
	docs, err := yamledit.Split(text)
	merged := value.Map{}
	for _, doc := range docs {
		val, _, err := yamledit.Decode(doc.Text)
		if err != nil {
			return nil, err
		}
		values, isMap := val.(value.Map)
		if !isMap && val != nil {
			return nil, errors.New("it is not a mapping")
		}
		next := loader.MergeMaps(merged, values)
		if len(merged) > 0 && !value.Equal(next, merged) {
			return nil, ErrSeveralDocuments
		}
		merged = next
	}
	return merged, err
}

// Setting is one --set of Helm's, or with AsString one --set-string.
type Setting struct {
	Key, Value string
	AsString   bool
	// Comment needs no path.
	Comment yamledit.Comment
}

// bareComma is one that Helm would take for the start of another setting.
var bareComma = regexp.MustCompile(`(^|[^\\])((?:\\\\)*),`)

// EscapeCommas keeps a value in one piece.
func EscapeCommas(val string) string {
	for bareComma.MatchString(val) {
		val = bareComma.ReplaceAllString(val, `$1$2\,`)
	}
	return val
}

// Set adds settings as the last layer. One that indexes a list changes the list that the earlier layers give.
func (r *Release) Set(settings []Setting) error {
	if len(settings) == 0 {
		return nil
	}
	all, named := runtime.DeepCopyJSON(r.Values()), value.Map{}
	// Helm takes every --set before any --set-string.
	for _, asString := range []bool{false, true} {
		parse := strvals.ParseInto
		if asString {
			parse = strvals.ParseIntoString
		}
		for _, s := range settings {
			line := s.Key + "=" + s.Value
			if s.AsString == asString && cmp.Or(parse(line, all), parse(line, named)) != nil {
				return fmt.Errorf("Helm cannot set %s", s.Key) //nolint:staticcheck // Helm is a name.
			}
		}
	}
	var comments []yamledit.Comment
	for _, s := range settings {
		s.Comment.Path = pathOf(s.Key)
		comments = append(comments, s.Comment)
	}
	r.Layers = append(r.Layers, Layer{Values: pick(all, named), FromSet: true, Comments: comments})
	return nil
}

var settingStep = regexp.MustCompile(`(?:\\.|[^.\[\]\\])+`)

// pathOf splits a key such as hosts[0].a\.b into its steps.
func pathOf(key string) []string {
	steps := settingStep.FindAllString(key, -1)
	for i, step := range steps {
		steps[i] = strings.ReplaceAll(step, `\`, "")
	}
	return steps
}

// pick returns the parts of all that named has too.
func pick(all, named value.Map) value.Map {
	picked := value.Map{}
	for key, val := range named {
		if inner, isMap := val.(value.Map); isMap {
			picked[key] = pick(value.At[value.Map](all, key), inner)
		} else {
			picked[key] = all[key]
		}
	}
	return picked
}
