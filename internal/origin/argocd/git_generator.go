package argocd

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gobwas/glob"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/globs"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// gitGenerators finds those at any depth, as within a matrix.
func gitGenerators(generators value.Value) []value.Map {
	var found []value.Map
	for _, generator := range value.At[value.List](generators) {
		if fromGit := value.At[value.Map](generator, "git"); fromGit != nil {
			found = append(found, fromGit)
		}
		for _, nesting := range []string{"matrix", "merge"} {
			found = append(found, gitGenerators(value.Get(generator, nesting, "generators"))...)
		}
	}
	return found
}

// selectPaths returns the names that some item matches, and that none with exclude does.
func selectPaths(names []string, items value.List, matcher func(pattern string) func(name string) bool) []string {
	selected, excluded := map[string]bool{}, map[string]bool{}
	for _, item := range items {
		matches, into := matcher(value.At[string](item, "path")), map[bool]map[string]bool{false: selected, true: excluded}
		for _, name := range names {
			if matches(name) {
				into[value.At[bool](item, "exclude")][name] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(selected)), func(name string) bool { return excluded[name] })
}

func matchingFolders(tree *filetree.Tree, generator value.Map) []string {
	folders := map[string]bool{}
	for _, name := range tree.Paths() {
		for dir := path.Dir(name); dir != "." && !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	isHidden := func(dir string) bool { return strings.Contains("/"+dir, "/.") }
	visible := slices.DeleteFunc(slices.Collect(maps.Keys(folders)), isHidden)
	return selectPaths(visible, value.At[value.List](generator, "directories"), func(pattern string) func(string) bool {
		return func(name string) bool {
			matches, _ := path.Match(pattern, name) // Argo CD passes over a malformed pattern too.
			return matches
		}
	})
}

// asPathspec matches as git ls-files does, which Argo CD uses unless it is set to match as asGlob does. "*" crosses folders.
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

func (t templates) fromGit(tree *filetree.Tree, generator value.Map) ([]value.Map, error) {
	var all []value.Map
	prefix, patterns := value.At[string](generator, "pathParamPrefix"), value.At[value.List](generator, "files")
	for _, dir := range matchingFolders(tree, generator) {
		all = append(all, t.withPath(value.Map{}, prefix, dir, ""))
	}
	if !isZero(generator["directories"]) {
		patterns = nil
	}
	for _, pattern := range patterns {
		if err := globs.Check(value.At[string](pattern, "path")); err != nil {
			return nil, fmt.Errorf("a path of its generator is refused because %w", err)
		}
	}
	names := selectPaths(tree.Paths(), patterns, asPathspec)
	if !slices.Equal(names, selectPaths(tree.Paths(), patterns, asGlob)) {
		return nil, errors.New("which files its generator matches depends on a setting of Argo CD's, which decides whether * crosses folders")
	}
	for _, name := range names {
		text, err := tree.ReadFile(name)
		objects, decodeErr := decodeParameters(text)
		if err = cmp.Or(err, decodeErr); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for _, object := range objects {
			parameters := value.Map{}
			if maps.Copy(parameters, object); !t.isGo {
				clear(parameters)
				flatten(parameters, "", object)
			}
			all = append(all, t.withPath(parameters, prefix, path.Dir(name), path.Base(name)))
		}
	}
	for _, parameters := range all {
		values, err := t.fill(generator["values"], parameters)
		if err != nil {
			return nil, err
		}
		if t.isGo && !isZero(values) {
			parameters["values"] = values
		} else if values != nil {
			flatten(parameters, "values.", values)
		}
	}
	return all, nil
}

func (t templates) withPath(parameters value.Map, prefix, dir, file string) value.Map {
	about, segments := value.Map{"basename": path.Base(dir), "basenameNormalized": normalize(path.Base(dir))}, strings.Split(dir, "/")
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

// matcher returns a function that lists what an ApplicationSet's generators match in a tree of this repository, as objects.
// A new folder that one of them matched would be deployed by Argo CD.
func (r *reader) matcher(set *application) func(*filetree.Tree) []manifest.Object {
	return func(tree *filetree.Tree) []manifest.Object {
		var matched []manifest.Object
		for _, generator := range gitGenerators(value.Get(set.Fields, "spec", "generators")) {
			project, _ := r.Project().PathIn(value.At[string](generator, "repoURL"))
			branch := branchIn(value.Map{"targetRevision": generator["revision"]})
			if !r.isThisProject(project) || cmp.Or(branch, r.Project().DefaultBranch, r.found.BaseBranch) != r.found.BaseBranch {
				continue
			}
			files := selectPaths(tree.Paths(), value.At[value.List](generator, "files"), asPathspec)
			for _, name := range append(matchingFolders(tree, generator), files...) {
				matched = append(matched, manifest.Object{Fields: value.Map{"kind": "the match", "metadata": value.Map{"name": name}}})
			}
		}
		return kube.AsApplied(matched, manifest.Scopes{}, "")
	}
}
