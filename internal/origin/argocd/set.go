package argocd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/yaml"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// expand makes an ApplicationSet's Applications, where its generators need nothing but Git.
func (r *reader) expand(ctx context.Context, set *application) {
	spec := value.At[value.Map](set.Fields, "spec")
	if value.At[string](spec, "strategy", "type") == "RollingSync" {
		set.refuse([]string{"strategy"}, "syncs its Applications in steps, and Flux would take them for ones that are synced by hand.")
	}
	if r.isFromCluster {
		return
	}
	others := otherKeys(spec, "generators template goTemplate goTemplateOptions syncPolicy preservedFields strategy applyNestedSelectors")
	if policy := value.At[string](spec, "syncPolicy", "applicationsSync"); policy != "" && policy != "sync" {
		others = append(others, "applicationsSync")
	}
	if len(others) > 0 || isZero(spec["generators"]) {
		set.needsCluster(nil, "has %s, so the files do not tell what its Applications are.", cmp.Or(words.List(others), "no generator"))
		return
	}
	t := newTemplates(spec)
	var children []manifest.Object
	for i, generator := range value.At[value.List](spec, "generators") {
		at := []string{"generators", strconv.Itoa(i)}
		all, err := r.generate(ctx, set, at, value.At[value.Map](generator), t)
		for j := 0; err == nil && j < len(all); j++ {
			var child manifest.Object
			child, err = t.application(set.Object, all[j])
			children = append(children, child)
		}
		if err != nil {
			set.needsCluster(at, "cannot be expanded from files: %v.", err)
			return
		}
	}
	set.children = children
}

// generate returns the parameters of each Application of one generator.
func (r *reader) generate(ctx context.Context, set *application, at []string, generator value.Map, t templates) ([]value.Map, error) {
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(generator)), func(key string) bool {
		return generator[key] == nil || key == "list" || key == "git" || key == "selector" && isZero(generator[key])
	})
	list, fromGit := value.At[value.Map](generator, "list"), value.At[value.Map](generator, "git")
	switch {
	case len(others) > 0:
		return nil, fmt.Errorf("it has a generator with %s", words.List(others))
	case !isZero(list["template"]) || !isZero(fromGit["template"]):
		return nil, errors.New("a generator has a template of its own")
	case fromGit == nil:
		return t.fromList(list)
	}
	s := newSource(set, value.Map{"repoURL": fromGit["repoURL"], "targetRevision": fromGit["revision"]}, "", at...)
	found, ok := r.readRevision(ctx, s)
	if !ok || found.tree == nil {
		return nil, errors.New("the repository of its generator is not read")
	}
	return t.fromGit(found.tree, fromGit)
}

func (t templates) fromList(list value.Map) ([]value.Map, error) {
	var all []value.Map
	for _, element := range value.At[value.List](list, "elements") {
		parameters := value.At[value.Map](element)
		if !t.isGo {
			parameters = value.Map{}
			flatten(parameters, "", element)
		}
		all = append(all, parameters)
	}
	if text := value.At[string](list, "elementsYaml"); text != "" {
		more, err := decodeParameters([]byte(text))
		return append(all, more...), err
	}
	return all, nil
}

// decodeParameters reads a mapping or a list of them, with each number a float, as Argo CD has it.
func decodeParameters(text []byte) ([]value.Map, error) {
	if _, _, err := yamledit.Decode(text); errors.Is(err, yamledit.ErrLimit) {
		return nil, err
	}
	one, several := value.Map{}, []value.Map{}
	if yaml.Unmarshal(text, &one) == nil {
		return []value.Map{one}, nil
	}
	if yaml.Unmarshal(text, &several) != nil {
		return nil, errors.New("it is neither a mapping nor a list of mappings")
	}
	return several, nil
}

func flatten(into value.Map, prefix string, val value.Value) {
	switch val := val.(type) {
	case value.Map:
		for key, inner := range val {
			flatten(into, prefix+key+".", inner)
		}
	case value.List:
		for i, inner := range val {
			flatten(into, prefix+strconv.Itoa(i)+".", inner)
		}
	default:
		into[strings.TrimSuffix(prefix, ".")] = fmt.Sprint(val)
	}
}
