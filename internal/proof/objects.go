package proof

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Transition is one cluster before and after a change.
type Transition struct {
	Name string
	// Applied is what was applied before by something other than Flux.
	Applied []manifest.Object
	// Policies say how it treated them.
	Policies origin.Policies
	// Releases are the Helm releases that HelmReleases take over.
	Releases []helm.Release
	// Unread is what it applied from folders that only Flux can build.
	Unread  []origin.Unread
	Root    fluxrepo.Root
	Version fluxapi.Version
	// OldTree and NewTree are the repository before and after.
	OldTree, NewTree *filetree.Tree
	// Followed is what a root that moves to this branch reads today, if that is known.
	Followed *filetree.Tree
	// Before and After are what Flux builds, the root first. Before is empty if Flux is new.
	Before, After []*build.Kustomization
	Scopes        manifest.Scopes
	// Expected, if set, accepts the differences that are the purpose of the change.
	Expected func(Change) bool
}

// Compare runs the checks that hold for every change to a cluster.
func (p *Proof) Compare(ctx context.Context, t Transition) {
	if p.builds(t) {
		p.compared += t.size()
		t.forEachTarget(p.sameObjects)
		p.sameSettings(t)
		p.sameReleases(ctx, t)
		p.readsUnread(t)
		t.forEachTarget(p.oneOwner)
		p.ordered(t)
		t.forEachTarget(p.validFlux)
		p.fluxMayAct(t)
		p.safeMidway(t)
	}
}

// forEachTarget runs a check for the root's cluster, and for each other that a kubeConfig leads to.
func (t Transition) forEachTarget(check func(Transition)) {
	for _, group := range build.ByTarget(slices.Concat(t.After, t.Before)) {
		part, target := t, group[0].Target()
		isElsewhere := func(ks *build.Kustomization) bool { return ks.Target() != target }
		part.Before = slices.DeleteFunc(slices.Clone(t.Before), isElsewhere)
		part.After = slices.DeleteFunc(slices.Clone(t.After), isElsewhere)
		if target != t.After[0].Target() {
			part.Applied = nil
		}
		check(part)
	}
}

func (t Transition) before(id manifest.ID) *build.Kustomization { return find(t.Before, id) }

func find(kustomizations []*build.Kustomization, id manifest.ID) *build.Kustomization {
	if at := slices.IndexFunc(kustomizations, func(ks *build.Kustomization) bool { return ks.ID() == id }); at >= 0 {
		return kustomizations[at]
	}
	return nil
}

func (p *Proof) builds(t Transition) bool {
	c, built := p.begin("builds", "Every Kustomization builds with kustomize, as Flux runs it"), true
	for _, ks := range t.After {
		if ks.Err == nil {
			if t.before(ks.ID()) == nil {
				for _, use := range ks.Undefined() {
					c.failWithFix(ks.Locate(use.Object), "define it, or annotate the object with "+kube.FluxSubstitute+": disabled",
						"in %s, the postBuild of %s does not define %s, which %s uses.", t.Name, ks.Name(), use.Variable(), use.ID())
				}
			}
			continue
		}
		if old := t.before(ks.ID()); old != nil && old.Err != nil && ks.Parent != nil {
			p.Skip("The Kustomization %s in %s was not built, before or after: %v.", ks.Name(), t.Name, ks.Err)
			continue
		}
		if slices.ContainsFunc(t.Unread, func(unread origin.Unread) bool { return reads(ks, unread) }) {
			continue // The origin names it as not covered.
		}
		built = false
		if unreadable := ks.Unreadable(); ks.Local && len(unreadable) > 0 {
			for _, name := range unreadable {
				c.failWithFix(finding.Position{File: name, Line: 1}, build.UnreadableFix,
					"in %s, the Kustomization %s does not build, since kustomize cannot pass this file on: %v.", t.Name, ks.Name(), ks.Err)
			}
			continue
		}
		at := ks.Position("spec", "path")
		if failure, ok := errors.AsType[*build.Error](ks.Err); ok && failure.File != "" && ks.Local {
			at = failure.Position
		}
		if errors.Is(ks.Err, build.ErrLimit) {
			c.failWithFix(at, build.LimitFix, "in %s, the Kustomization %s is past agent2flux's limits: %v.", t.Name, ks.Name(), ks.Err)
			continue
		}
		c.fail(at, "in %s, the Kustomization %s does not build: %v.", t.Name, ks.Name(), ks.Err)
	}
	return built
}

func (p *Proof) sameObjects(t Transition) {
	c := p.begin("same-objects", "Flux applies the same objects as before, field by field")
	var before, after []manifest.Object
	var owners []*build.Kustomization
	for _, ks := range t.Before {
		for _, object := range ks.Objects {
			before = append(before, t.comparable(withCommonMetadata(ks, object)))
		}
	}
	for _, object := range t.Applied {
		before = append(before, t.comparable(p.withPermittedEdits(t.asItRuns(object))))
	}
	for _, ks := range t.After {
		for _, object := range ks.Objects {
			after, owners = append(after, t.comparable(withCommonMetadata(ks, object))), append(owners, ks)
		}
	}
	// Only a migration leaves replicas out. A later change that drops them resets the count.
	var autoscalers kube.Autoscalers
	if len(t.Applied) > 0 {
		autoscalers = kube.NewAutoscalers(after)
	}
	for _, change := range Diff(before, after) {
		if change.After.Fields != nil {
			change.Owner = owners[change.index]
		}
		switch id := change.ID(); {
		case t.expects(change):
		case change.After.Fields == nil:
			c.fail(change.Before.Position, "in %s, Flux would not apply %s.", t.Name, id)
		case change.Before.Fields == nil:
			c.fail(change.Owner.Locate(change.After), "in %s, Flux would apply %s, which was not applied before.", t.Name, id)
		case p.permitsSafeguards(change, autoscalers), p.permitsNewOrigin(t, change, autoscalers):
		default:
			c.fail(change.Owner.Locate(change.After), "in %s, %s differs in %s.", t.Name, id, words.List(change.Fields))
		}
	}
}

// size counts the objects that a reader cares about: not the root's own, unless there is nothing else.
func (t Transition) size() int {
	if len(t.Applied) > 0 || len(t.Before) == 0 {
		return len(t.Applied)
	}
	return cmp.Or(len(build.Objects(t.Before[1:])), len(t.Before[0].Objects))
}

func (t Transition) expects(change Change) bool {
	return t.servesARelease(change) || t.Expected != nil && t.Expected(change)
}

// rootSubstitutes reports whether a root that is among the manifests fills in an object's variables today.
func (t Transition) rootSubstitutes(object manifest.Object) bool {
	return len(t.Before) > 0 && t.After[0].Spec.PostBuild != nil && build.HasVariables(object) && t.Before[0].Reads(object)
}

// asItRuns returns an origin's object as the cluster has it.
func (t Transition) asItRuns(object manifest.Object) manifest.Object {
	if t.rootSubstitutes(object) {
		return t.After[0].Substitute(object)
	}
	return object
}

// comparable drops what the API server does not tell apart.
func (t Transition) comparable(object manifest.Object) manifest.Object {
	object = t.Scopes.Place(object, "")
	if object.ID().Namespace == "" {
		object = object.Without("metadata", "namespace")
	}
	if len(kube.Annotations(object)) == 0 {
		object = object.Without("metadata", "annotations")
	}
	return object
}
