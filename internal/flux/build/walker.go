package build

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/parallel"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// SourceResolver returns the tree of a GitRepository for another project or ref, or nil for one that it does not read.
type SourceResolver func(repository manifest.Object) (*filetree.Tree, error)

// Walker builds the Kustomizations of a cluster, from its root down.
type Walker struct {
	Tree    *filetree.Tree
	Sources SourceResolver
	// RootSource is the root's GitRepository, where that is known before the root is built.
	RootSource manifest.Object
	// Opaque, if set, names Kustomizations that count as plain objects and are not built.
	Opaque func(manifest.ID) bool
}

// Build returns the root, and then each Kustomization that it leads to.
func (w Walker) Build(root manifest.Object) []*Kustomization {
	c := &walk{Walker: w, repositories: map[manifest.ID]manifest.Object{}, artifacts: map[artifactKey]*filetree.Tree{}}
	top := c.buildRoot(root)
	top.walk = c
	kustomizations, seen := []*Kustomization{top}, map[manifest.ID]bool{top.ID(): true}
	var waiting []*Kustomization
	for built := kustomizations; len(built) > 0; {
		for _, parent := range built {
			for _, object := range parent.Objects {
				if fluxapi.IsGitRepository(object) {
					c.repositories[object.ID()] = object
				}
				if id := object.ID(); fluxapi.IsKustomization(object) && !seen[id] && (w.Opaque == nil || !w.Opaque(id)) {
					seen[id] = true
					waiting = append(waiting, newKustomization(object, parent))
				}
			}
		}
		// A Kustomization's source may turn up in a later round.
		built = nil
		waiting = slices.DeleteFunc(waiting, func(ks *Kustomization) bool {
			if !c.findSource(ks) {
				return false
			}
			built = append(built, ks)
			return true
		})
		parallel.Map(built, (*Kustomization).build)
		kustomizations = append(kustomizations, built...)
	}
	for _, ks := range waiting {
		ks.Err = &Error{Reason: "its source, " + ks.Source().String() + ", is not this repository", kind: ErrOffline}
	}
	return append(kustomizations, waiting...)
}

type walk struct {
	Walker
	own          manifest.ID
	repositories map[manifest.ID]manifest.Object
	artifacts    map[artifactKey]*filetree.Tree
}

type artifactKey struct {
	tree    *filetree.Tree
	filters string
}

// buildRoot builds twice when the root patches its own definition or its source, as Flux's second pass would.
func (c *walk) buildRoot(root manifest.Object) *Kustomization {
	if c.RootSource.Fields != nil {
		c.repositories[c.RootSource.ID()] = c.RootSource
	}
	var top *Kustomization
	for range 2 {
		top = newKustomization(root, nil)
		c.own = top.Source()
		c.findSource(top)
		settled := true
		for _, object := range top.build().Objects {
			if object.ID() == c.own {
				settled = settled && filters(object) == filters(c.repositories[c.own])
				c.repositories[c.own] = object
			} else if object.ID() == root.ID() && !value.Equal(object.Fields["spec"], root.Fields["spec"]) {
				object.Position = root.Position
				root, settled = object, false
			}
		}
		if settled {
			break
		}
	}
	top.Repository = c.repositories[c.own]
	return top
}

func (c *walk) findSource(ks *Kustomization) bool {
	if ks.Err == nil {
		ks.Artifact, ks.Local, ks.Err = c.artifactOf(ks.Source())
		ks.Repository = c.repositories[ks.Source()]
	}
	return ks.Artifact != nil || ks.Err != nil
}

// artifactOf returns no tree for a source that is not at hand.
func (c *walk) artifactOf(source manifest.ID) (artifact *filetree.Tree, local bool, err error) {
	repository, defined := c.repositories[source]
	key := artifactKey{c.Tree, filters(repository)}
	local = source == c.own || defined && sameRevision(repository, c.repositories[c.own])
	if !local {
		if !defined || c.Sources == nil {
			return nil, false, nil
		}
		if key.tree, err = c.Sources(repository); err != nil {
			return nil, false, &Error{Reason: "its source cannot be read: " + err.Error(), kind: ErrOffline}
		} else if key.tree == nil {
			return nil, false, nil
		}
	}
	if c.artifacts[key] == nil {
		if c.artifacts[key], err = ArtifactFrom(key.tree, repository); err != nil {
			return nil, local, errorIn("", err)
		}
	}
	return c.artifacts[key], local, nil
}

// ArtifactOf returns the files of any of a root's GitRepositories, or nil if they are not at hand.
func (ks *Kustomization) ArtifactOf(source manifest.ID) *filetree.Tree {
	artifact, _, _ := ks.walk.artifactOf(source)
	return artifact
}

// sameRevision compares projects by their paths, since one GitLab has several schemes and may have several host names.
func sameRevision(a, b manifest.Object) bool {
	revision := func(repository manifest.Object) [3]string {
		address, err := url.Parse(repository.Text("spec", "url"))
		if err != nil {
			address = &url.URL{Path: repository.Text("spec", "url")}
		}
		branch, pinned := fluxapi.Follows(repository)
		return [3]string{strings.ToLower(strings.TrimSuffix(strings.Trim(address.Path, "/"), ".git")), branch, pinned}
	}
	return revision(a) == revision(b)
}

func newKustomization(kustomization manifest.Object, parent *Kustomization) *Kustomization {
	ks := &Kustomization{Definition: kustomization, Parent: parent}
	var err error
	if ks.Spec, err = fluxapi.Spec[kustomizev1.KustomizationSpec](kustomization); err != nil {
		ks.Err = errorIn("", err)
	}
	return ks
}

// Source identifies what the Kustomization reads.
func (ks *Kustomization) Source() manifest.ID {
	ref := ks.Spec.SourceRef
	return fluxapi.ID(fluxapi.SourceGroup, ref.Kind, cmp.Or(ref.Namespace, ks.ID().Namespace), ref.Name)
}
