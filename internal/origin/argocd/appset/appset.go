// Package appset makes the Applications of an ApplicationSet, where its generators need nothing but Git.
package appset

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// ReadGit returns the revision that the generator at an index reads, or nil if that is not at hand.
type ReadGit func(index int, generator argoapi.GitGenerator) *filetree.Tree

// Error says why the files do not tell what a generator gives.
type Error struct {
	Index int
	Cause error
}

func (e *Error) Error() string { return e.Cause.Error() }

// Unsupported names what keeps an ApplicationSet from being expanded, if anything does.
func Unsupported(set argoapi.Set) []string {
	names := set.Unknown.Set()
	if policy := set.SyncPolicy.ApplicationsSync; policy != "" && policy != "sync" {
		names = append(names, "applicationsSync")
	}
	if len(names) == 0 && len(set.Generators) == 0 {
		return []string{"no generator"}
	}
	return names
}

// Expand returns an ApplicationSet's Applications.
func Expand(object manifest.Object, set argoapi.Set, read ReadGit) ([]manifest.Object, *Error) {
	t := newTemplates(set)
	var applications []manifest.Object
	for i, generator := range set.Generators {
		all, err := t.generate(generator, func() *filetree.Tree { return read(i, *generator.Git) })
		if err != nil {
			return nil, &Error{i, err}
		}
		for _, parameters := range all {
			application, err := t.application(object, set, parameters)
			if err != nil {
				return nil, &Error{i, err}
			}
			applications = append(applications, application)
		}
	}
	return applications, nil
}

// generate returns the parameters of each Application of one generator.
func (t templates) generate(generator argoapi.Generator, readGit func() *filetree.Tree) ([]value.Map, error) {
	others := sets.New[string]()
	for key, val := range generator.Unknown {
		if val != nil {
			others.Insert(key)
		}
	}
	for key, isSet := range map[string]bool{
		"matrix": generator.Matrix != nil, "merge": generator.Merge != nil,
		"selector": !argoapi.IsZero(generator.Selector),
	} {
		if isSet {
			others.Insert(key)
		}
	}
	list, git := cmp.Or(generator.List, &argoapi.ListGenerator{}), generator.Git
	switch {
	case len(others) > 0:
		return nil, fmt.Errorf("it has a generator with %s", words.List(sets.List(others)))
	case !argoapi.IsZero(list.Template) || git != nil && !argoapi.IsZero(git.Template):
		return nil, errors.New("a generator has a template of its own")
	case git == nil:
		return t.fromList(*list)
	}
	if tree := readGit(); tree != nil {
		return t.fromGit(tree, *git)
	}
	return nil, errors.New("the repository of its generator is not read")
}

func (t templates) fromList(list argoapi.ListGenerator) ([]value.Map, error) {
	all := lists.Map(list.Elements, t.parameters)
	if list.ElementsYaml == "" {
		return all, nil
	}
	more, err := decodeParameters([]byte(list.ElementsYaml))
	return append(all, more...), err
}

// parameters copies some values into the form that the templates take.
func (t templates) parameters(values value.Map) value.Map {
	parameters := value.Map{}
	if t.isGo {
		maps.Copy(parameters, values)
	} else {
		flatten(parameters, "", values)
	}
	return parameters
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
