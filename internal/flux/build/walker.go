package build

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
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
	// Packed is the folder that the root's source holds, if that is an artifact made from less than the whole tree.
	Packed string
	// FillsVariables takes substituteFrom from the ConfigMaps that the cluster gets from Git.
	FillsVariables bool
}

// A Kustomization can create others under new names, without end. These limits are for one cluster.
const (
	mostKustomizations = 50_000
	mostParents        = 500
	// mostAtOnce lets those be noticed before a whole generation is built.
	mostAtOnce = 250
)

// Build returns the root, and then each Kustomization that it leads to.
func (w Walker) Build(root manifest.Object) []*Kustomization {
	c := &walk{
		Walker: w, objects: map[manifest.ID]manifest.Object{}, artifacts: map[artifactKey]artifact{}, generated: map[manifest.ID]artifact{},
	}
	top := c.buildRoot(root)
	top.walk = c
	type place struct {
		target string
		id     manifest.ID
	}
	kustomizations, seen := []*Kustomization{top}, map[place]bool{{"", top.ID()}: true}
	var waiting []*Kustomization
	parents := map[*Kustomization]bool{}
	for built := kustomizations; len(built) > 0; {
		for _, parent := range built {
			c.remember(parent)
			for _, object := range parent.Objects {
				at := place{parent.Target(), object.ID()}
				if fluxapi.IsKustomization(object) && !seen[at] && (w.Opaque == nil || !w.Opaque(at.id)) {
					seen[at], parents[parent] = true, true
					waiting = append(waiting, newKustomization(object, parent))
				}
			}
		}
		if len(waiting) > 0 && (len(parents) > mostParents || len(seen) > mostKustomizations) {
			last := waiting[len(waiting)-1]
			last.Err = &Error{kind: ErrLimit, Reason: fmt.Sprintf(
				"the cluster has more than %d Kustomizations that create others, or %d in all; look for one that creates itself under a new name",
				mostParents, mostKustomizations)}
			return append(kustomizations, last)
		}
		// A source or a ConfigMap may turn up in a later round. Only a source is worth waiting for to the end.
		if built, waiting = c.takeReady(waiting, true); len(built) == 0 {
			built, waiting = c.takeReady(waiting, false)
		}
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
	own manifest.ID
	// objects are the sources and ConfigMaps that are known so far, and generators the ArtifactGenerators.
	objects    map[manifest.ID]manifest.Object
	generators []manifest.Object
	artifacts  map[artifactKey]artifact
	generated  map[manifest.ID]artifact
}

func (c *walk) remember(ks *Kustomization) {
	for _, object := range ks.Objects {
		_, isKnown := c.objects[object.ID()]
		switch {
		case isKnown && ks.Target() != "":
		case object.ID().Group == fluxapi.SourceGroup, object.Is("", "ConfigMap") && ks.Target() == "":
			c.objects[object.ID()] = object
		case fluxapi.IsArtifactGenerator(object):
			c.generators = append(c.generators, object)
		}
	}
}

func (c *walk) takeReady(waiting []*Kustomization, needsVariables bool) (ready, rest []*Kustomization) {
	for _, ks := range waiting {
		if len(ready) == mostAtOnce || !c.findSource(ks) || needsVariables && c.awaitsVariables(ks) {
			rest = append(rest, ks)
			continue
		}
		c.fillVariables(ks)
		ready = append(ready, ks)
	}
	return ready, rest
}

// artifact is what a source delivers. Its tree is nil if that is not at hand.
type artifact struct {
	tree *filetree.Tree
	// local is set when it is the walker's tree. Otherwise homes has the paths of the files that are copied from there.
	local bool
	homes map[string]string
}

func (a artifact) home(name string) string {
	if a.local {
		return name
	}
	return a.homes[name]
}

type artifactKey struct {
	tree    *filetree.Tree
	filters string
}

// buildRoot builds twice when the root patches its own definition or its source, as Flux's second pass would.
func (c *walk) buildRoot(root manifest.Object) *Kustomization {
	if c.RootSource.Fields != nil {
		c.objects[c.RootSource.ID()] = c.RootSource
	}
	var top *Kustomization
	for range 2 {
		top = newKustomization(root, nil)
		c.own = top.Source()
		c.findSource(top)
		settled := true
		for _, object := range top.build().Objects {
			if object.ID() == c.own {
				settled = settled && filters(object) == filters(c.objects[c.own])
				c.objects[c.own] = object
			} else if object.ID() == root.ID() && !value.Equal(object.Fields["spec"], root.Fields["spec"]) {
				object.Position = root.Position
				root, settled = object, false
			}
		}
		if settled {
			break
		}
	}
	top.Repository = c.objects[c.own]
	return top
}

func (c *walk) findSource(ks *Kustomization) bool {
	if ks.Err == nil {
		var found artifact
		found, ks.Err = c.artifactOf(ks.Source())
		ks.Artifact, ks.Local, ks.homes, ks.Repository = found.tree, found.local, found.homes, c.objects[ks.Source()]
	}
	return ks.Artifact != nil || ks.Err != nil
}

func (c *walk) artifactOf(source manifest.ID) (_ artifact, err error) {
	if source.Kind == fluxapi.ExternalArtifact && source != c.own {
		return c.generate(source)
	}
	repository, defined := c.objects[source]
	key := artifactKey{c.Tree, filters(repository)}
	isOwn := source == c.own || defined && source.Kind == c.own.Kind && sameRevision(repository, c.objects[c.own])
	if !isOwn {
		if !fluxapi.IsGitRepository(repository) || c.Sources == nil {
			return artifact{}, nil
		}
		if key.tree, err = c.Sources(repository); err != nil {
			return artifact{}, &Error{Reason: "its source cannot be read: " + err.Error(), kind: ErrOffline}
		} else if key.tree == nil {
			return artifact{}, nil
		}
	}
	if c.artifacts[key].tree == nil {
		found := artifact{local: isOwn}
		if found.tree, err = ArtifactFrom(key.tree, repository); err != nil {
			return found, errorIn("", err)
		}
		if isOwn && c.Packed != "" {
			found = found.below(c.Packed)
		}
		c.artifacts[key] = found
	}
	return c.artifacts[key], nil
}

// ArtifactOf returns the files of any of a root's sources, or nil if they are not at hand.
func (ks *Kustomization) ArtifactOf(source manifest.ID) *filetree.Tree {
	found, _ := ks.walk.artifactOf(source)
	return found.tree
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

// Target names the other cluster that a kubeConfig sends its objects to. It is empty for the root's.
func (ks *Kustomization) Target() string {
	target := ""
	if ks.Parent != nil {
		target = ks.Parent.Target()
	}
	if ks.Spec.KubeConfig == nil {
		return target
	}
	config := func(ref, field string) string { return ks.Definition.Text("spec", "kubeConfig", ref, field) }
	return path.Join(target, ks.ID().Namespace, config("secretRef", "name"), config("secretRef", "key"), config("configMapRef", "name"))
}

// ByTarget groups Kustomizations by the cluster that they apply to, in the order of their first ones.
func ByTarget(kustomizations []*Kustomization) [][]*Kustomization {
	var groups [][]*Kustomization
	for _, ks := range kustomizations {
		at := slices.IndexFunc(groups, func(group []*Kustomization) bool { return group[0].Target() == ks.Target() })
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], ks)
	}
	return groups
}
