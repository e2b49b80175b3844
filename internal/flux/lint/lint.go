// Package lint finds what Flux would fail on in a built cluster.
// check prints every fault, and the proof fails on those that a change brings.
package lint

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/validate"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Cluster is a built cluster, with what the rules need to know of it.
type Cluster struct {
	build.Cluster
	Name    string
	Version fluxapi.Version
	// DefaultBranch is the project's, if that is known.
	DefaultBranch string
	// IsAssumed is set when no file declares the root, so that its settings are unknown.
	IsAssumed bool
	// IsPrepared is set when something other than Flux seems to install charts first.
	IsPrepared bool
	// ScopesOf tells which kinds have a namespace, given a target's objects.
	ScopesOf func([]manifest.Object) manifest.Scopes
}

// Faults applies every rule.
func (c Cluster) Faults() finding.List {
	return slices.Concat(c.TooNew(), c.run(
		each(linter.builds), each(linter.namespaces), each(linter.sources), each(linter.dependencies),
		each(linter.healthChecks), each(linter.objects), each(linter.commonMetadata), each(linter.decryption),
		each(linter.variables), linter.strayVariables, linter.owners, linter.cycles, linter.kindsComeFirst,
		linter.releases, linter.controllers, linter.rootListsItself, each(linter.registryType),
		each(linter.variablesNearby), each(linter.idlePatches), each(linter.leftovers), each(linter.misreadFields),
		each(linter.referencesNearby), each(linter.lostDocuments), each(linter.forgottenRefs),
	))
}

// SharedObjects finds the objects that two Kustomizations apply.
func (c Cluster) SharedObjects() finding.List { return c.run(linter.owners) }

// EndlessWaits finds what waits for something that does not exist, or in a circle.
func (c Cluster) EndlessWaits() finding.List { return c.run(each(linter.dependencies), linter.cycles) }

// InvalidFluxObjects finds the faults in Flux's own objects.
func (c Cluster) InvalidFluxObjects() finding.List { return c.run(each(linter.fluxObjects)) }

// TooNew finds the fields that a migration writes for a newer Flux than the cluster has,
// as when an older one was installed afterwards.
func (c Cluster) TooNew() finding.List {
	var findings finding.List
	for _, ks := range c.All() {
		for field, since := range c.lackedFields() {
			if value.Get(ks.Definition.Fields, "spec", field) != nil {
				findings.Add(finding.ApplyRejected.At(ks.Position("spec", field),
					"%s has spec.%s, which Flux %s lacks, so the server refuses it.", ks.Name(), field, c.Version).
					WithFix("upgrade Flux to 2.%d or later", since))
			}
		}
	}
	return findings
}

// lackedFields maps those of a Kustomization's spec to the version that brings them.
func (c Cluster) lackedFields() map[string]int {
	fields := map[string]int{"deletionPolicy": fluxapi.OrphanSince, "ignore": fluxapi.IgnoreSince}
	maps.DeleteFunc(fields, func(_ string, since int) bool { return c.Version.AtLeast(since) })
	return fields
}

type rule func(linter)

func each(check func(linter, *build.Kustomization)) rule {
	return func(l linter) {
		for _, ks := range lists.Reject(l.applying, (*build.Kustomization).IsSkipped) {
			check(l, ks)
		}
	}
}

func (c Cluster) run(rules ...rule) finding.List {
	var findings finding.List
	for _, target := range c.All().Targets() {
		l := newLinter(c, target, &findings)
		for _, apply := range rules {
			apply(l)
		}
	}
	return findings
}

// linter examines what a root applies to one target.
type linter struct {
	Cluster
	*finding.List
	target    string
	applying  build.List
	scopes    manifest.Scopes
	validator func() *validate.Validator
	defined   sets.Set[manifest.ID]
	// unknown names something that may bring objects which are not known here, if there is any.
	unknown string
}

func newLinter(c Cluster, target string, findings *finding.List) linter {
	l := linter{Cluster: c, List: findings, target: target, applying: c.All().In(target)}
	objects := l.applying.Objects()
	l.scopes = c.ScopesOf(objects)
	l.validator = sync.OnceValue(func() *validate.Validator { return validate.New(objects).ForFlux(c.Version.Minor()) })
	l.defined = sets.New(c.Root.ID(), c.Root.Source(), kube.NamespaceID(c.Root.ID().Namespace))
	for _, ks := range l.applying {
		for _, object := range slices.Concat(ks.Objects, ks.Held) {
			l.defined.Insert(object.ID())
			if object.Is("fluxcd.controlplane.io", "ResourceSet") {
				l.unknown = cmp.Or(l.unknown, object.ID().String())
			}
		}
	}
	for _, ks := range l.applying {
		// A Kustomization whose source does not exist applies nothing, so it hides nothing either.
		if ks.Err != nil && (l.defined.Has(ks.Source()) || ks.Source().Kind == fluxapi.ExternalArtifact) {
			l.unknown = cmp.Or(l.unknown, "the unbuilt Kustomization "+ks.Name())
		}
	}
	if target != "" {
		l.Name = "the cluster of " + target
		l.unknown = "whatever else deploys there"
	}
	return l
}
