package repo

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/words"
)

// Environment is one cluster of a Flux repository.
type Environment struct {
	Name string
	// Dir holds its Kustomizations. The root is elsewhere while a bridge stands.
	Dir  string
	Root Root
	// Migrated is set when agent2flux wrote some of them.
	Migrated bool
}

// Leads reports whether the root reaches a cluster's folder: from above, or over a bridge.
func (r Root) Leads(tree *filetree.Tree, dir string) bool {
	if bridgeTo := write.Mark(tree, r.Dir, write.BridgeTo); bridgeTo != "" {
		return bridgeTo == dir
	}
	return filetree.Within(dir, r.Dir)
}

// Environments finds a repository's clusters: the folders that agent2flux wrote, those of roots, and clusters/*.
func Environments(tree *filetree.Tree, roots []Root) []Environment {
	var found []Environment
	add := func(dir string, migrated bool) {
		env := Environment{Name: path.Base(dir), Dir: dir, Root: Planned(dir), Migrated: migrated}
		for _, root := range roots {
			if root.Leads(tree, dir) && (!env.Root.Exists() || len(root.Dir) > len(env.Root.Dir)) {
				env.Root = root
			}
		}
		if !slices.ContainsFunc(found, func(other Environment) bool { return other.Root.Dir == env.Root.Dir }) {
			found = append(found, env)
		}
	}
	for _, object := range kube.Search(tree, "Kustomization") {
		if fluxapi.IsKustomization(object) && object.Annotation(write.AdoptedFrom) != "" {
			add(path.Dir(object.File), true)
		}
	}
	for _, root := range roots {
		add(cmp.Or(write.Mark(tree, root.Dir, write.BridgeTo), root.Dir), false)
	}
	children, _ := tree.ReadDir("clusters") // There may be no such folder.
	for _, child := range children {
		dir := path.Join("clusters", child.Name())
		covered := slices.ContainsFunc(found, func(env Environment) bool { return filetree.Within(env.Dir, dir) })
		// Beside real roots, a folder without one is a base that they share.
		if len(roots) == 0 && !covered && slices.ContainsFunc(tree.Under(dir), kube.IsYAML) {
			add(dir, false)
		}
	}
	slices.SortFunc(found, func(a, b Environment) int { return cmp.Compare(a.Dir, b.Dir) })
	return found
}

// Choose returns the environment with this name or folder, or the only one if name is empty.
func Choose(environments []Environment, name string) (Environment, error) {
	var names []string
	var matches []Environment
	for _, env := range environments {
		names = append(names, env.Name)
		if name == "" || name == env.Name || path.Clean(name) == env.Dir {
			matches = append(matches, env)
		}
	}
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(environments) == 0:
		return Environment{}, fmt.Errorf("this repository has no Flux cluster; run it in the repository that was migrated, after git pull")
	case len(matches) == 0:
		return Environment{}, fmt.Errorf("there is no environment %q; choose one of %s with --env", name, strings.Join(names, ", "))
	case name == "":
		return Environment{}, fmt.Errorf("this repository has the environments %s; choose one with --env", words.List(names))
	default:
		return Environment{}, fmt.Errorf("several environments are called %q; give --env its folder, such as %s", name, matches[0].Dir)
	}
}
