package appset

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/Masterminds/sprig/v3"
	"k8s.io/apimachinery/pkg/util/validation"

	"gitlab.com/agent2flux/agent2flux/internal/helm/render"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// templates fill in an ApplicationSet's parameters, by plain replacement or with Go's templates.
type templates struct {
	isGo bool
	// missingKey is the option of that name, if any.
	missingKey string
}

func newTemplates(set argoapi.Set) templates {
	t := templates{isGo: set.GoTemplate, missingKey: "missingkey=default"}
	for _, option := range set.GoTemplateOptions {
		if option == "missingkey=error" || option == "missingkey=zero" {
			t.missingKey = option
		}
	}
	return t
}

// application returns the one that an ApplicationSet makes for these parameters, at the set's place in its file.
func (t templates) application(set manifest.Object, spec argoapi.Set, parameters value.Map) (manifest.Object, error) {
	filled, err := t.fill(spec.Template, parameters)
	object := manifest.Object{Position: set.Position, Fields: value.Map{
		"apiVersion": set.APIVersion(), "kind": "Application", "metadata": value.Get(filled, "metadata"),
		"spec": value.Get(filled, "spec"),
	}}.With(set.ID().Namespace, "metadata", "namespace")
	if !spec.SyncPolicy.PreserveResourcesOnDeletion && argoapi.IsZero(value.Get(filled, "metadata", "finalizers")) {
		object = object.With(value.List{argoapi.ResourcesFinalizer}, "metadata", "finalizers")
	}
	if err == nil && len(validation.IsDNS1123Subdomain(object.ID().Name)) > 0 {
		err = fmt.Errorf("it gives the name %q, which is not valid", object.ID().Name)
	}
	return object, err
}

// fill returns a copy with each string filled in, keys too.
func (t templates) fill(val value.Value, parameters value.Map) (_ value.Value, err error) {
	inner := func(val value.Value) value.Value {
		filled, innerErr := t.fill(val, parameters)
		err = cmp.Or(err, innerErr)
		return filled
	}
	switch val := val.(type) {
	case value.Map:
		filled := value.Map{}
		for _, key := range slices.Sorted(maps.Keys(val)) {
			filled[value.At[string](inner(key))] = inner(val[key])
		}
		return filled, err
	case value.List:
		filled := make(value.List, len(val))
		for i, item := range val {
			filled[i] = inner(item)
		}
		return filled, err
	case string:
		return t.fillText(val, parameters)
	default:
		return val, nil
	}
}

var (
	tag = regexp.MustCompile(`(?s)\{\{(.*?)\}\}`)
	// costly is what can make a short template run for long.
	costly = regexp.MustCompile(`\{\{-?\s*(?:range|define|template|block)\b|%[-+# 0]*(?:\d{3}|[*.\[])`)
)

func (t templates) fillText(text string, parameters value.Map) (string, error) {
	if !t.isGo || !strings.Contains(text, "{{") {
		return tag.ReplaceAllStringFunc(text, func(whole string) string {
			if replacement, ok := parameters[strings.TrimSpace(whole[2:len(whole)-2])].(string); ok {
				return replacement
			}
			return whole
		}), nil
	}
	parsed, err := template.New("").Option(t.missingKey).Funcs(textFunctions()).Parse(text)
	if err != nil || slices.ContainsFunc(tag.FindAllString(text, -1), costly.MatchString) {
		return "", errors.New("its template has a loop, or a function that is not run here")
	}
	var filled strings.Builder
	if parsed.Execute(&filled, parameters) != nil {
		return "", errors.New("its template fails for some of its parameters") // Go's own words may quote a value.
	}
	return filled.String(), nil
}

// textFunctions are those of Sprig's that give the same text each time.
// Each refuses long input, so that none can fill the memory.
func textFunctions() template.FuncMap {
	const (
		longest = 4096
		safe    = `lower upper title trim trimAll trimPrefix trimSuffix trunc substr replace quote squote toString base
			dir ext clean contains hasPrefix hasSuffix splitList split join first last default ternary empty coalesce
			dig get hasKey regexReplaceAll regexMatch regexFind kebabcase snakecase`
	)
	all := sprig.TxtFuncMap()
	// Go's own functions that can double a text.
	functions := template.FuncMap{
		"normalize": normalize, "print": fmt.Sprint, "printf": fmt.Sprintf, "println": fmt.Sprintln,
		"html": template.HTMLEscaper, "js": template.JSEscaper, "urlquery": template.URLQueryEscaper,
	}
	for name := range strings.FieldsSeq(safe) {
		functions[name] = all[name]
	}
	for name, function := range functions {
		functions[name] = render.Around(function,
			func(args []reflect.Value, call func() []reflect.Value) []reflect.Value {
				if slices.ContainsFunc(args, func(arg reflect.Value) bool { return len(fmt.Sprint(arg)) > longest }) {
					panic("too long") // Go's templates turn this into an error.
				}
				return call()
			})
	}
	return functions
}

var notInAName = regexp.MustCompile(`[^-a-z0-9.]`)

func normalize(text string) string {
	text = notInAName.ReplaceAllString(strings.ToLower(text), "-")
	return strings.Trim(text[:min(len(text), validation.DNS1123SubdomainMaxLength)], "-.")
}
