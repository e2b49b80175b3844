package build

import (
	"cmp"
	"slices"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/parallel"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Elsewhere returns the tree of a GitRepository for another project or ref, or nil if that is not its business. It may be nil itself.
type Elsewhere func(repository manifest.Object) (*filetree.Tree, error)

// Walker builds the Kustomizations of a cluster, from its root down.
type Walker struct {
	Tree      *filetree.Tree
	Elsewhere Elsewhere
	// Opaque, if set, names Kustomizations that count as plain objects and are not built.
	Opaque func(manifest.ID) bool
}

// Cluster returns the root's unit, and then one for each Kustomization that it leads to.
func (w Walker) Cluster(root manifest.Object) []*Unit {
	c := &walk{Walker: w, repositories: map[manifest.ID]manifest.Object{}, artifacts: map[artifactKey]*filetree.Tree{}}
	top := c.buildRoot(root)
	top.walk = c
	units, seen := []*Unit{top}, map[manifest.ID]bool{top.ID(): true}
	var waiting []*Unit
	for built := units; len(built) > 0; {
		for _, parent := range built {
			for _, object := range parent.Objects {
				if fluxapi.IsGitRepository(object) {
					c.repositories[object.ID()] = object
				}
				if id := object.ID(); fluxapi.IsKustomization(object) && !seen[id] && (w.Opaque == nil || !w.Opaque(id)) {
					seen[id] = true
					waiting = append(waiting, newUnit(object, parent))
				}
			}
		}
		// A Kustomization's source may turn up in a later round.
		built = nil
		waiting = slices.DeleteFunc(waiting, func(u *Unit) bool {
			if !c.findSource(u) {
				return false
			}
			built = append(built, u)
			return true
		})
		parallel.Map(built, (*Unit).build)
		units = append(units, built...)
	}
	for _, u := range waiting {
		u.Err = &Error{Reason: "its source, " + u.Source().String() + ", is not this repository", kind: ErrOffline}
	}
	return append(units, waiting...)
}

type walk struct {
	Walker
	own          manifest.ID
	repositories map[manifest.ID]manifest.Object
	artifacts    map[artifactKey]*filetree.Tree
}

type artifactKey struct {
	tree   *filetree.Tree
	ignore string
}

// buildRoot builds twice when the root patches its own definition or its source, as Flux's second pass would.
func (c *walk) buildRoot(root manifest.Object) *Unit {
	var top *Unit
	for range 2 {
		top = newUnit(root, nil)
		c.own = top.Source()
		c.findSource(top)
		settled := true
		for _, object := range top.build().Objects {
			if object.ID() == c.own {
				settled = settled && object.Text("spec", "ignore") == c.repositories[c.own].Text("spec", "ignore")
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
	return top
}

func (c *walk) findSource(u *Unit) bool {
	if u.Err == nil {
		u.Artifact, u.Local, u.Err = c.artifactOf(u.Source())
	}
	return u.Artifact != nil || u.Err != nil
}

// artifactOf returns no tree for a source that is not at hand.
func (c *walk) artifactOf(source manifest.ID) (artifact *filetree.Tree, local bool, err error) {
	repository, defined := c.repositories[source]
	key := artifactKey{c.Tree, repository.Text("spec", "ignore")}
	if local = source == c.own || defined && sameRevision(repository, c.repositories[c.own]); !local {
		if !defined || c.Elsewhere == nil {
			return nil, false, nil
		}
		if key.tree, err = c.Elsewhere(repository); err != nil {
			return nil, false, &Error{Reason: "its source cannot be read: " + err.Error(), kind: ErrOffline}
		} else if key.tree == nil {
			return nil, false, nil
		}
	}
	if c.artifacts[key] == nil {
		if c.artifacts[key], err = Artifact(key.tree, key.ignore); err != nil {
			return nil, local, errorIn("", err)
		}
	}
	return c.artifacts[key], local, nil
}

// ArtifactOf returns the files of any of a root's GitRepositories, or nil if they are not at hand.
func (u *Unit) ArtifactOf(source manifest.ID) *filetree.Tree {
	artifact, _, _ := u.walk.artifactOf(source)
	return artifact
}

func sameRevision(a, b manifest.Object) bool {
	url := func(o manifest.Object) string { return strings.TrimSuffix(o.Text("spec", "url"), ".git") }
	return strings.EqualFold(url(a), url(b)) && value.Equal(value.Get(a.Fields, "spec", "ref"), value.Get(b.Fields, "spec", "ref"))
}

func newUnit(kustomization manifest.Object, parent *Unit) *Unit {
	u := &Unit{Kustomization: kustomization, Parent: parent}
	var err error
	if u.Spec, err = fluxapi.Spec[kustomizev1.KustomizationSpec](kustomization); err != nil {
		u.Err = errorIn("", err)
	}
	return u
}

// Source identifies what the Kustomization reads.
func (u *Unit) Source() manifest.ID {
	ref := u.Spec.SourceRef
	return fluxapi.ID(fluxapi.SourceGroup, ref.Kind, cmp.Or(ref.Namespace, u.ID().Namespace), ref.Name)
}
