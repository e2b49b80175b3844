package argocd

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	argorender "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/render"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// takeListing takes the cluster's word for which Applications there are, and for what each one reads.
func (r *reader) takeListing(ctx context.Context) {
	var listed []*application
	byID := map[manifest.ID]*application{}
	for _, object := range r.listing.deployers() {
		a := r.open(ctx, object)
		listed = append(listed, a)
		byID[a.ID()] = a
	}
	r.separateNames()
	for _, a := range listed {
		for _, id := range a.Listed() {
			if child := byID[id]; child != nil && !a.isWithin(child) {
				child.parent = a
			} else if child == nil && argoapi.IsDeployer(id) {
				a.missing = append(a.missing, id)
			}
		}
	}
	for _, a := range listed {
		for _, owner := range a.Metadata.OwnerReferences {
			id := a.ID()
			id.Kind, id.Name = owner.Kind, owner.Name
			if set := byID[id]; set != nil && set.IsSet() && !set.isWithin(a) {
				a.parent = set
			} else if id.Kind == "ApplicationSet" && set == nil {
				a.NeedsCluster(nil, "belongs to the ApplicationSet %s, which is not in the list, "+
					"and would undo the runbook's stop.", id.Name)
			}
		}
	}
	excludedInGit := sets.Set[manifest.ID]{}
	for _, object := range r.declared {
		if r.isExcluded(object) {
			excludedInGit.Insert(object.ID())
		}
	}
	var take func(a *application)
	take = func(a *application) {
		if r.byID[a.ID()] != nil {
			return
		}
		if a.parent != nil {
			take(a.parent)
		}
		r.add(a, a.parent)
		if excludedInGit.Has(a.ID()) {
			a.fate = excluded
		}
		r.checkListed(a)
	}
	for _, a := range listed {
		take(a)
	}
	for _, object := range r.declared {
		r.addUnlisted(newApplication(object), notInCluster, nil)
	}
}

// checkListed looks for what only an Application in the cluster can have.
func (r *reader) checkListed(a *application) {
	for _, id := range a.AwaitingPruning() {
		a.Findings.Add(finding.ArgoNotPruned.At(a.Position, "%s has left the sources of %s, and still runs.",
			id, a.Name()))
	}
	for _, id := range a.missing {
		a.Findings.Add(finding.ArgoNotListed.At(a.Position,
			"%s makes %s, which the list does not have. It is not migrated.", a.Name(), id).
			WithFix("nothing, if it was never synced; otherwise list the Applications again, from all namespaces"))
	}
	for _, s := range a.Sources {
		r.refuseSecrets(a, s)
	}
}

// holdsOnlyApplications reports whether the cluster says that it deploys others, and at most AppProjects beside them.
func (a *application) holdsOnlyApplications() bool {
	return slices.ContainsFunc(a.Listed(), argoapi.IsDeployer) && lists.Every(a.Listed(), argoapi.IsArgosOwn)
}

// resources returns what the cluster lists for an Application, and what was rendered for it, if both are known.
func (r *reader) resources(a *application) *origin.Resources {
	if !r.isFromCluster || !a.deploys() || slices.ContainsFunc(a.Sources, (*argorender.Source).IsUnrendered) {
		return nil
	}
	if a.Status.Resources == nil {
		r.found.NotCovered = append(r.found.NotCovered,
			"Argo CD lists no objects for "+a.Name()+", so there was no list to compare with.")
		return nil
	}
	found, hasChart := &origin.Resources{}, false
	for _, s := range a.Sources {
		for _, object := range kube.AsApplied(s.Objects, r.scopes(a), a.Namespace()) {
			found.Rendered = append(found.Rendered, object.ID())
		}
		hasChart = hasChart || len(s.Releases) > 0
		found.MayDiffer = found.MayDiffer || len(s.Releases) > 0 && s.ChartMentions(".Capabilities")
	}
	found.Listed = slices.DeleteFunc(a.Listed(), func(id manifest.ID) bool {
		// Neither CreateNamespace nor a chart's crds/ is rendered.
		isBeside := id == kube.NamespaceID(a.Namespace()) && a.policy.createNamespace ||
			hasChart && id.Kind == "CustomResourceDefinition"
		return argoapi.IsDeployer(id) || isBeside && !slices.Contains(found.Rendered, id)
	})
	found.Rendered = slices.DeleteFunc(found.Rendered, argoapi.IsDeployer)
	return found
}
