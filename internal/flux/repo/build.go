package repo

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
)

// Built is an environment and what Flux builds for it, the root first.
type Built struct {
	Environment
	Units []*build.Kustomization
}

// BuildAll builds every cluster of a repository, or those at the given paths.
func BuildAll(ctx context.Context, tree *filetree.Tree, paths []string) ([]Built, error) {
	roots, err := Find(tree)
	if err != nil {
		return nil, err
	}
	environments := Environments(tree, roots)
	if len(paths) > 0 {
		if environments, err = at(tree, environments, paths); err != nil {
			return nil, err
		}
	}
	if len(environments) == 0 {
		return nil, errors.New("there is no Flux entrypoint: no gotk-sync.yaml, no FluxInstance, and no YAML under clusters/; name one with --path")
	}
	var built []Built
	for _, env := range environments {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		built = append(built, Built{env, build.Walker{Tree: tree}.Build(env.Root.Kustomization)})
	}
	return built, nil
}

func at(tree *filetree.Tree, known []Environment, paths []string) ([]Environment, error) {
	var chosen []Environment
	for _, given := range paths {
		dir := build.Dir(given)
		if !tree.IsDir(dir) {
			return nil, fmt.Errorf("--path %s is not a folder of the repository; write it from the repository's root", given)
		}
		env := Environment{Name: path.Base(dir), Dir: dir, Root: Planned(dir)}
		if i := slices.IndexFunc(known, func(env Environment) bool { return env.Dir == dir || env.Root.Dir == dir }); i >= 0 {
			env = known[i]
		}
		chosen = append(chosen, env)
	}
	return chosen, nil
}
