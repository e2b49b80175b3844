package proof

import (
	"cmp"
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/lint"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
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
	// Before and After are what Flux builds. Before is the zero value if Flux is new.
	Before, After build.Cluster
	Scopes        manifest.Scopes
	// Expected, if set, accepts the differences that are the purpose of the change.
	Expected func(Change) bool
}

// Edited returns the transition of a cluster that Flux runs already, when only its repository changes.
func Edited(c fluxrepo.Cluster, before, after *filetree.Tree) Transition {
	return Transition{
		Name: c.Name, Root: c.Root, OldTree: before, NewTree: after,
		Before: c.Build(), After: c.Root.Build(build.Walker{Tree: after}),
		Scopes: kube.ScopeFinder(before)(c.Build().Objects()),
	}
}

// Compare runs the checks that hold for every change to a cluster.
func (p *Proof) Compare(ctx context.Context, t Transition) {
	if !p.builds(t) {
		return
	}
	p.compared += t.size()
	for _, target := range t.targets() {
		p.sameObjects(t, target)
	}
	p.sameSettings(t)
	p.sameReleases(ctx, t)
	p.readsUnread(t)
	p.oneOwner(t)
	p.ordered(t)
	p.validFlux(t)
	p.fluxMayAct(t)
	p.safeMidway(t)
}

// targets are the root's cluster, and each other that a kubeConfig leads to.
func (t Transition) targets() []string { return slices.Concat(t.After.All(), t.Before.All()).Targets() }

// newApps returns the Kustomizations that the change brings.
func (t Transition) newApps() build.List {
	return lists.Filter(t.After.Apps, func(ks *build.Kustomization) bool { return t.Before.Counterpart(ks) == nil })
}

// builds reports whether there is anything to compare.
func (p *Proof) builds(t Transition) bool {
	c := p.begin(Builds, t.Name)
	isBuilt := true
	for _, ks := range t.After.All() {
		old := t.Before.Counterpart(ks)
		switch {
		case ks.Err == nil && old == nil:
			p.failFor(c, lint.UndefinedVariables(ks))
		case ks.Err == nil:
		case old != nil && old.Err != nil && !ks.IsRoot():
			p.Skip("The Kustomization %s in %s was not built, before or after: %v.", ks.Name(), t.Name, ks.Err)
		case slices.ContainsFunc(t.Unread, func(unread origin.Unread) bool { return reads(ks, unread) }):
			// The origin names it as not covered.
		default:
			isBuilt = false
			p.failFor(c, lint.WhyUnbuilt(ks, t.Scopes))
		}
	}
	return isBuilt
}

func (p *Proof) sameObjects(t Transition, target string) {
	c := p.begin(SameObjects, t.Name)
	if target != t.After.Root.Target() {
		t.Applied = nil
	}
	var before, after []manifest.Object
	var owners build.List
	for ks, object := range t.Before.All().In(target).Applied() {
		before = append(before, t.comparable(withCommonMetadata(ks, object)))
	}
	for _, object := range t.Applied {
		before = append(before, t.comparable(p.withPermittedEdits(t.asItRuns(object))))
	}
	for ks, object := range t.After.All().In(target).Applied() {
		after = append(after, t.comparable(withCommonMetadata(ks, object)))
		owners = append(owners, ks)
	}
	// Only a migration leaves replicas out. A later change that drops them resets the count.
	var autoscalers kube.Autoscalers
	if len(t.Applied) > 0 {
		autoscalers = kube.NewAutoscalers(after)
	}
	for _, change := range Diff(before, after) {
		if change.After.Exists() {
			change.Owner = owners[change.index]
		}
		switch id := change.ID(); {
		case t.expects(change):
		case !change.After.Exists():
			p.fail(c.at(change.Before.Position, "Flux would not apply %s.", id).About(id))
		case !change.Before.Exists():
			p.fail(c.at(change.Owner.Locate(change.After), "Flux would apply %s, which was not applied before.", id).
				About(id))
		case p.permitsSafeguards(t, change, autoscalers), p.permitsNewOrigin(t, change, autoscalers):
		default:
			p.fail(c.at(change.Owner.Locate(change.After), "%s differs in %s.", id, words.List(change.Fields)).
				About(id))
		}
	}
}

// size counts the objects that a reader cares about: not the root's own, unless there is nothing else.
func (t Transition) size() int {
	if len(t.Applied) > 0 || !t.Before.Exists() {
		return len(t.Applied)
	}
	return cmp.Or(len(t.Before.Apps.Objects()), len(t.Before.Root.Objects))
}

func (t Transition) expects(change Change) bool {
	return t.servesARelease(change) || t.Expected != nil && t.Expected(change)
}

// rootSubstitutes reports whether a root that is among the manifests fills in an object's variables today.
func (t Transition) rootSubstitutes(object manifest.Object) bool {
	return t.Before.Exists() && t.After.Root.Spec.PostBuild != nil && build.HasVariables(object) &&
		t.Before.Root.Reads(object)
}

// asItRuns returns an origin's object as the cluster has it.
func (t Transition) asItRuns(object manifest.Object) manifest.Object {
	if t.rootSubstitutes(object) {
		return t.After.Root.Substitute(object)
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
	ofPods := []string{"spec", "template", "metadata", "annotations"}
	if annotations, isMap := value.Get(object.Fields, ofPods...).(value.Map); isMap && len(annotations) == 0 {
		object = object.Without(ofPods...)
	}
	return object
}
