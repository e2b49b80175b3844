// Package repo loads a Flux repository: where Flux is bootstrapped, which clusters it has,
// and what Flux builds for each.
package repo

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"sync"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Repository is a tree as Flux sees it.
type Repository struct {
	// Roots and Clusters are those that can be migrated into. All finds the others too.
	Roots    []Root
	Clusters []Cluster
	All      func() []Cluster

	walker build.Walker
	unread func() unread
	// charted returns the roots in values of the flux-instance chart, by their file.
	charted func() map[string][]Root
}

// Load finds a tree's roots and clusters. Each cluster is built when it is first asked for. sources may be nil.
func Load(tree *filetree.Tree, sources build.SourceResolver) (*Repository, error) {
	roots, err := findRoots(tree)
	if err != nil {
		return nil, err
	}
	return newRepository(roots, build.Walker{Tree: tree, Sources: sources}), nil
}

func newRepository(roots []Root, walker build.Walker) *Repository {
	r := &Repository{Roots: roots, walker: walker}
	r.Clusters = r.findClusters()
	r.All = sync.OnceValue(r.findAll)
	r.unread = sync.OnceValue(r.findUnread)
	r.charted = sync.OnceValue(r.findCharted)
	return r
}

// WithVariables is the same repository, built with the substituteFrom values that are in Git.
func (r *Repository) WithVariables() *Repository {
	walker := r.walker
	walker.FillsVariables = true
	return newRepository(r.Roots, walker)
}

func (r *Repository) newCluster(dir string, root Root) Cluster {
	walker := r.walker
	walker.Outlines = true
	outline := sync.OnceValue(func() build.Cluster { return root.Build(walker) })
	return Cluster{
		Name: path.Base(dir), Dir: dir, Root: root, Outline: outline,
		Build: sync.OnceValue(func() build.Cluster { return outline().Whole() }),
	}
}

// At returns the clusters whose folders are given with --path, or all if none is.
func (r *Repository) At(paths []string) ([]Cluster, error) {
	if len(paths) == 0 && len(r.All()) == 0 {
		return nil,
			errors.New("there is no Flux entrypoint: no gotk-sync.yaml, no FluxInstance, and no Flux Kustomization; " +
				"name one with --path")
	}
	if len(paths) == 0 {
		return r.All(), nil
	}
	var chosen []Cluster
	for _, given := range paths {
		dir := build.Dir(given)
		if !r.walker.Tree.IsDir(dir) {
			return nil, fmt.Errorf("--path %s is not a folder of the repository; write it from the repository's root",
				given)
		}
		cluster := r.newCluster(dir, Planned(dir))
		if i := slices.IndexFunc(r.All(), func(c Cluster) bool { return c.Dir == dir || c.Root.Dir == dir }); i >= 0 {
			cluster = r.All()[i]
		}
		cluster.Why = "--path names it"
		chosen = append(chosen, cluster)
	}
	return chosen, nil
}

// Sources is ReadSource for a build.
func Sources(ctx context.Context, repository workspace.Repository) build.SourceResolver {
	var oneAtATime sync.Mutex
	return func(source manifest.Object) (*filetree.Tree, error) {
		oneAtATime.Lock()
		defer oneAtATime.Unlock()
		remote, err := ReadSource(ctx, repository, source)
		return remote.Tree, err
	}
}

// GivenSources reads only the projects of which --source gives a copy, and so fetches nothing.
func GivenSources(ctx context.Context, repository workspace.Repository) build.SourceResolver {
	read := Sources(ctx, repository)
	return func(source manifest.Object) (*filetree.Tree, error) {
		if project, _ := repository.Project().PathIn(source.Text("spec", "url")); !repository.HasSource(project) {
			return nil, nil
		}
		return read(source)
	}
}

// ReadSource reads a GitRepository that a migration wrote or --source names, and nothing of any other source.
// Only the URL's path is used, on the user's own GitLab.
func ReadSource(
	ctx context.Context, repository workspace.Repository, source manifest.Object,
) (workspace.Remote, error) {
	project, _ := repository.Project().PathIn(source.Text("spec", "url"))
	isOurs := source.Annotation(fluxapi.AdoptedFrom) != "" && source.Annotation(fluxapi.External) == ""
	if !fluxapi.IsGitRepository(source) || !isOurs && !repository.HasSource(project) {
		return workspace.Remote{}, nil
	}
	ref := func(kind string) string { return source.Text("spec", "ref", kind) }
	return repository.Read(ctx, project, workspace.Revision(ref("branch"), ref("tag"), ref("commit")))
}
