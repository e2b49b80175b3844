package argocd

import (
	"cmp"
	"path"
	"slices"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// earlierRun is what earlier migrations have given to Flux. Applications stay, so a later run finds them again.
type earlierRun map[migrated]bool

// migrated has one of name, object and release set.
type migrated struct {
	environment, name string
	object            manifest.ID
	release           helm.Key
}

// findEarlierRun takes all that is migrated to be in the environment only, if that is set.
func findEarlierRun(tree *filetree.Tree, only string) earlierRun {
	found := earlierRun{}
	for _, k := range kube.Search(tree, "Kustomization") {
		if !fluxapi.IsKustomization(k) || k.Annotation(fluxapi.AdoptedFrom) != kube.ArgoManager {
			continue
		}
		environment := cmp.Or(only, path.Base(path.Dir(k.File)))
		found[migrated{environment: environment, name: k.ID().Name}] = true
		objects, _, _ := build.Run(tree, kustomizev1.KustomizationSpec{Path: k.Text("spec", "path")}) // Its name must do, if that fails.
		for _, object := range objects {
			found[migrated{environment: environment, object: object.ID()}] = true
			if kube.IsHelmRelease(object) {
				found[migrated{environment: environment, release: helm.KeyOf(object)}] = true
			}
		}
	}
	return found
}

// wasMigrated goes by an Application's name, unless another has it too. One that has merged with another is known by its objects.
func (r *reader) wasMigrated(a *application) bool {
	environment, label := r.environment(a.Object), naming.Label(a.name())
	if len(r.migrated) == 0 {
		return false
	}
	if r.migrated[migrated{environment: environment, name: label}] && !slices.ContainsFunc(r.apps, func(other *application) bool {
		return other != a && other.deploys() && naming.Label(other.name()) == label && r.environment(other.Object) == environment
	}) {
		return true
	}
	var parts []migrated
	for _, object := range a.applied(r.scopes(a)) {
		parts = append(parts, migrated{environment: environment, object: object.ID()})
	}
	for _, s := range a.sources {
		for _, release := range s.releases {
			parts = append(parts, migrated{environment: environment, release: release.Key()})
		}
	}
	return len(parts) > 0 && !slices.ContainsFunc(parts, func(part migrated) bool { return !r.migrated[part] })
}
