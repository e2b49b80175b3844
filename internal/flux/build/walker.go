package build

import (
	"fmt"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/parallel"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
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
	// Outlines skips the builds that yield only plain objects. Whole and Reached make up for that.
	Outlines bool
}

// A Kustomization can create others under new names, without end. These limits are for one cluster.
const (
	mostKustomizations = 50_000
	mostParents        = 500
	// mostAtOnce lets those be noticed before a whole generation is built.
	mostAtOnce = 250
)

// Build builds the root, and each Kustomization that it leads to.
func (w Walker) Build(root manifest.Object) Cluster {
	c := &walk{
		Walker: w, objects: map[manifest.ID]manifest.Object{}, artifacts: map[artifactKey]artifact{},
		generated: map[manifest.ID]artifact{},
	}
	top := c.buildRoot(root)
	top.walk = c
	seen := sets.New(place{"", top.ID()})
	var apps List
	var waiting []*Kustomization
	parents := sets.Set[*Kustomization]{}
	for built := []*Kustomization{top}; len(built) > 0; {
		for _, parent := range built {
			c.remember(parent)
			for _, object := range parent.Objects {
				at := place{parent.Target(), object.ID()}
				if fluxapi.IsKustomization(object) && !seen.Has(at) && (w.Opaque == nil || !w.Opaque(at.id)) {
					seen.Insert(at)
					parents.Insert(parent)
					waiting = append(waiting, newKustomization(object, parent))
				}
			}
		}
		if len(waiting) > 0 && (len(parents) > mostParents || len(seen) > mostKustomizations) {
			last := waiting[len(waiting)-1]
			last.Err = &Error{kind: ErrLimit, Reason: fmt.Sprintf(
				"the cluster has more than %d Kustomizations that create others, or %d in all; "+
					"look for one that creates itself under a new name",
				mostParents, mostKustomizations)}
			return NewCluster(top, append(apps, last)...)
		}
		c.buildHolders(apps, waiting)
		// A source or a ConfigMap may turn up in a later round. Only a source is worth waiting for to the end.
		built, waiting = c.takeReady(waiting, true)
		if len(built) == 0 {
			built, waiting = c.takeReady(waiting, false)
		}
		parallel.Map(built, func(ks *Kustomization) *Kustomization { return ks.build(w.Outlines) })
		apps = append(apps, built...)
	}
	for _, ks := range waiting {
		ks.Err = &Error{Reason: "its source, " + ks.Source().String() + ", is not this repository", kind: ErrOffline}
	}
	return NewCluster(top, append(apps, waiting...)...)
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

// buildRoot builds twice when the root patches its own definition or its source, as Flux's second pass would.
func (c *walk) buildRoot(root manifest.Object) *Kustomization {
	if c.RootSource.Exists() {
		c.objects[c.RootSource.ID()] = c.RootSource
	}
	var top *Kustomization
	for range 2 {
		top = newKustomization(root, nil)
		c.own = top.Source()
		c.findSource(top)
		isStable := true
		for _, object := range top.build(false).Objects {
			if object.ID() == c.own {
				isStable = isStable && filters(object) == filters(c.objects[c.own])
				c.objects[c.own] = object
			} else if object.ID() == root.ID() && !value.Equal(object.Fields["spec"], root.Fields["spec"]) {
				object.Position = root.Position
				root, isStable = object, false
			}
		}
		if isStable {
			break
		}
	}
	top.Repository = c.objects[c.own]
	return top
}

func newKustomization(kustomization manifest.Object, parent *Kustomization) *Kustomization {
	ks := &Kustomization{Definition: kustomization, Parent: parent}
	var err error
	if ks.Spec, err = fluxapi.Spec[kustomizev1.KustomizationSpec](kustomization); err != nil {
		ks.Err = errorIn("", err)
	}
	return ks
}
