package argocd

import (
	"cmp"
	"path"
	"slices"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// earlierRun is what earlier migrations have given to Flux. Applications stay, so a later run finds them again.
type earlierRun = sets.Set[adopted]

// adopted has one of name, object and release set.
type adopted struct {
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
		found.Insert(adopted{environment: environment, name: k.ID().Name})
		// Its name must do, if that fails.
		objects, _, _ := build.Run(tree, kustomizev1.KustomizationSpec{Path: k.Text("spec", "path")})
		for _, object := range objects {
			found.Insert(adopted{environment: environment, object: object.ID()})
			if kube.IsHelmRelease(object) {
				found.Insert(adopted{environment: environment, release: helm.KeyOf(object)})
			}
		}
	}
	return found
}

// wasMigrated goes by an Application's name, unless another has it too.
// One that has merged with another is known by its objects.
func (r *reader) wasMigrated(a *application) bool {
	environment, label := r.environment(a), naming.Label(a.Name())
	if len(r.earlierRun) == 0 || a.fate != migrated || a.IsSet() {
		return false
	}
	if r.earlierRun.Has(adopted{environment: environment, name: label}) &&
		!slices.ContainsFunc(r.apps, func(other *application) bool {
			return other != a && other.deploys() && naming.Label(other.Name()) == label &&
				r.environment(other) == environment
		}) {
		return true
	}
	var parts []adopted
	for _, object := range a.Applied(r.scopes(a)) {
		parts = append(parts, adopted{environment: environment, object: object.ID()})
	}
	for _, release := range a.Releases() {
		parts = append(parts, adopted{environment: environment, release: release.Key()})
	}
	return len(parts) > 0 && !slices.ContainsFunc(parts, func(part adopted) bool { return !r.earlierRun.Has(part) })
}
