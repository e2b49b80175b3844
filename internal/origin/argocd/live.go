package argocd

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// takeListing takes the cluster's word for which Applications there are, and for what each one reads.
func (r *reader) takeListing(ctx context.Context) {
	var listed []*application
	byID := map[manifest.ID]*application{}
	for _, object := range r.listing.deployers() {
		a := r.open(ctx, object)
		listed, byID[a.ID()] = append(listed, a), a
	}
	r.separateNames()
	for _, a := range listed {
		for _, id := range (Live{a.Object}).Resources() {
			if child := byID[id]; child != nil && !a.isWithin(child) {
				child.parent = a
			} else if child == nil && isDeployerID(id) {
				a.missing = append(a.missing, id)
			}
		}
	}
	for _, a := range listed {
		for _, owner := range value.At[value.List](a.Fields, "metadata", "ownerReferences") {
			id := a.ID()
			id.Kind, id.Name = value.At[string](owner, "kind"), value.At[string](owner, "name")
			if set := byID[id]; set != nil && kube.IsArgoSet(set.Object) && !set.isWithin(a) {
				a.parent = set
			} else if id.Kind == "ApplicationSet" && set == nil {
				a.needsCluster(nil, "belongs to the ApplicationSet %s, which is not in the list, and would undo the runbook's stop.", id.Name)
			}
		}
	}
	excludedInGit := map[manifest.ID]bool{}
	for _, object := range r.declared {
		excludedInGit[object.ID()] = excludedInGit[object.ID()] || r.isExcluded(object)
	}
	var take func(a *application)
	take = func(a *application) {
		if r.byID[a.ID()] != nil {
			return
		}
		if a.parent != nil {
			take(a.parent)
		}
		if r.add(a, a.parent); excludedInGit[a.ID()] {
			a.aside = byExclude
		}
		r.checkListed(a)
	}
	for _, a := range listed {
		take(a)
	}
	for _, object := range r.declared {
		r.addUnlisted(&application{Object: object}, "the cluster does not have it")
	}
}

// checkListed looks for what only an Application in the cluster can have.
func (r *reader) checkListed(a *application) {
	for _, id := range (Live{a.Object}).resources(true) {
		a.findings.Add(finding.ArgoNotPruned.At(a.Position, "%s has left the sources of %s, and still runs.", id, a.name()))
	}
	for _, id := range a.missing {
		a.findings.Add(finding.ArgoNotListed.At(a.Position, "%s makes %s, which the list does not have. It is not migrated.", a.name(), id).
			WithFix("nothing, if it was never synced; otherwise list the Applications again, from all namespaces"))
	}
	for _, s := range a.sources {
		r.refuseSecrets(s)
	}
}

// holdsOnlyApplications reports whether the cluster says that an Application deploys others, and at most AppProjects beside them.
func holdsOnlyApplications(object manifest.Object) bool {
	ids := Live{object}.Resources()
	return slices.ContainsFunc(ids, isDeployerID) && !slices.ContainsFunc(ids, func(id manifest.ID) bool { return !isArgosOwn(id) })
}

func isArgosOwn(id manifest.ID) bool {
	return isDeployerID(id) || id.Group == kube.ArgoGroup && id.Kind == "AppProject"
}

// resources returns what the cluster lists for an Application, and what was rendered for it, if both are known.
func (r *reader) resources(a *application) *origin.Resources {
	if !r.isFromCluster || !a.deploys() || slices.ContainsFunc(a.sources, (*source).isUnrendered) {
		return nil
	}
	if value.Get(a.Fields, "status", "resources") == nil {
		r.found.NotCovered = append(r.found.NotCovered, "Argo CD lists no objects for "+a.name()+", so there was no list to compare with.")
		return nil
	}
	found, hasChart := &origin.Resources{}, false
	for _, s := range a.sources {
		for _, object := range kube.AsApplied(s.objects, r.scopes(a), a.namespace()) {
			found.Rendered = append(found.Rendered, object.ID())
		}
		hasChart = hasChart || len(s.releases) > 0
		found.MayDiffer = found.MayDiffer || len(s.releases) > 0 && s.chartMentions(".Capabilities")
	}
	found.Listed = slices.DeleteFunc(Live{a.Object}.Resources(), func(id manifest.ID) bool {
		// Neither CreateNamespace nor a chart's crds/ is rendered.
		isBeside := id == kube.NamespaceID(a.namespace()) && a.policy.createNamespace || hasChart && id.Kind == "CustomResourceDefinition"
		return isDeployerID(id) || isBeside && !slices.Contains(found.Rendered, id)
	})
	found.Rendered = slices.DeleteFunc(found.Rendered, isDeployerID)
	return found
}
