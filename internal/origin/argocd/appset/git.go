package appset

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gobwas/glob"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/globs"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// selectPaths returns the names that some pattern matches, and that none with exclude does.
func selectPaths(
	names []string, patterns []argoapi.Pattern, matcher func(pattern string) func(name string) bool,
) []string {
	selected, excluded := sets.New[string](), sets.New[string]()
	for _, pattern := range patterns {
		if matched := lists.Filter(names, matcher(pattern.Path)); pattern.Exclude {
			excluded.Insert(matched...)
		} else {
			selected.Insert(matched...)
		}
	}
	return sets.List(selected.Difference(excluded))
}

func matchingFolders(tree *filetree.Tree, generator argoapi.GitGenerator) []string {
	folders := sets.Set[string]{}
	for _, name := range tree.Paths() {
		for dir := path.Dir(name); dir != "." && !folders.Has(dir); dir = path.Dir(dir) {
			folders.Insert(dir)
		}
	}
	isHidden := func(dir string) bool { return strings.Contains("/"+dir, "/.") }
	visible := slices.DeleteFunc(slices.Collect(maps.Keys(folders)), isHidden)
	return selectPaths(visible, generator.Directories, func(pattern string) func(string) bool {
		return func(name string) bool {
			matches, _ := path.Match(pattern, name) // Argo CD passes over a malformed pattern too.
			return matches
		}
	})
}

// asPathspec matches as git ls-files does, which Argo CD uses unless it is set to match as asGlob does.
// "*" crosses folders.
func asPathspec(pattern string) func(string) bool {
	pattern = path.Clean(pattern)
	compiled, err := glob.Compile(strings.NewReplacer("{", `\{`, "}", `\}`, "**", "*").Replace(pattern))
	return func(name string) bool {
		return err == nil && globs.Check(pattern) == nil && compiled.Match(name) || filetree.Within(name, pattern)
	}
}

func asGlob(pattern string) func(string) bool {
	return func(name string) bool {
		return globs.Match(path.Clean(pattern), name)
	}
}

func (t templates) fromGit(tree *filetree.Tree, generator argoapi.GitGenerator) ([]value.Map, error) {
	var all []value.Map
	prefix, patterns := generator.PathParamPrefix, generator.Files
	for _, dir := range matchingFolders(tree, generator) {
		all = append(all, t.withPath(value.Map{}, prefix, dir, ""))
	}
	if len(generator.Directories) > 0 {
		patterns = nil
	}
	for _, pattern := range patterns {
		if err := globs.Check(pattern.Path); err != nil {
			return nil, fmt.Errorf("a path of its generator is refused because %w", err)
		}
	}
	names := selectPaths(tree.Paths(), patterns, asPathspec)
	if !slices.Equal(names, selectPaths(tree.Paths(), patterns, asGlob)) {
		return nil, errors.New("which files its generator matches depends on a setting of Argo CD's, " +
			"which decides whether * crosses folders")
	}
	for _, name := range names {
		text, err := tree.ReadFile(name)
		objects, decodeErr := decodeParameters(text)
		if err = cmp.Or(err, decodeErr); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for _, object := range objects {
			all = append(all, t.withPath(t.parameters(object), prefix, path.Dir(name), path.Base(name)))
		}
	}
	for _, parameters := range all {
		values, err := t.fill(generator.Values, parameters)
		if err != nil {
			return nil, err
		}
		if t.isGo && !argoapi.IsZero(values) {
			parameters["values"] = values
		} else if values != nil {
			flatten(parameters, "values.", values)
		}
	}
	return all, nil
}

func (t templates) withPath(parameters value.Map, prefix, dir, file string) value.Map {
	about := value.Map{"basename": path.Base(dir), "basenameNormalized": normalize(path.Base(dir))}
	segments := strings.Split(dir, "/")
	if file != "" {
		about["filename"], about["filenameNormalized"] = file, normalize(file)
	}
	if t.isGo {
		about["path"], about["segments"] = dir, segments
		if prefix != "" {
			parameters[prefix] = value.Map{"path": about}
		} else {
			parameters["path"] = about
		}
		return parameters
	}
	key := strings.TrimPrefix(prefix+".path", ".")
	parameters[key] = dir
	flatten(parameters, key+".", about)
	for i, segment := range segments {
		parameters[fmt.Sprintf("%s[%d]", key, i)] = segment
	}
	return parameters
}

// Matches lists the folders and files that a generator matches in a tree.
func Matches(tree *filetree.Tree, generator argoapi.GitGenerator) []string {
	return append(matchingFolders(tree, generator), selectPaths(tree.Paths(), generator.Files, asPathspec)...)
}
