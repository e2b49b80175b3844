package migration

import (
	"cmp"
	"context"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// An agent whose gitops section was deleted has stopped, and nothing deploys its manifests.

// abandoned returns the deleted sections whose manifests are still there, and that no migration has dealt with.
func (a *attempt) abandoned() []origin.DeletedSection {
	var ofApps, ofRoots []string
	for _, c := range a.flux.Clusters {
		ofApps = append(ofApps, c.Build().Apps.Files()...)
		ofRoots = append(ofRoots, a.filesOfOwnRoot(c)...)
	}
	guards, isOfARoot := fluxapi.Guards(a.base), sets.New(ofRoots...).Has
	isDealtWith := func(name string) bool {
		isGuarded := slices.ContainsFunc(guards, func(guard fluxapi.Guard) bool { return guard.Covers(name) })
		isRead := slices.ContainsFunc(a.found.Deployments, func(d origin.Deployment) bool { return d.Reads(name) })
		return isGuarded || isRead || isOfARoot(name) || a.found.Pinned(name) || a.Exclude.Match(name)
	}
	return lists.Filter(a.found.Deleted, func(section origin.DeletedSection) bool {
		left := kube.Manifests(a.base, ".", func(name string) bool { return !section.Reads(name) || isDealtWith(name) })
		return len(left) > 0 && !slices.ContainsFunc(ofApps, section.Reads)
	})
}

// filesOfOwnRoot returns what a root builds, unless it was bootstrapped among an agent's manifests.
func (a *attempt) filesOfOwnRoot(c fluxrepo.Cluster) []string {
	if a.deletedAround(c.Root) {
		return lists.Filter(a.base.Paths(), func(name string) bool { return c.Root.Owns(a.base, name) })
	}
	return c.Build().Root.Files()
}

// deletedAround reports whether a deleted section read the folder of a root, which is then that agent's cluster.
func (a *attempt) deletedAround(root fluxrepo.Root) bool {
	return slices.ContainsFunc(a.found.Deleted, func(section origin.DeletedSection) bool {
		return section.IsAround(root)
	})
}

// isOfADeletedSection reports whether a root is the cluster of such an agent, by its place or by its name.
func (a *attempt) isOfADeletedSection(root fluxrepo.Root) bool {
	return a.deletedAround(root) || slices.ContainsFunc(a.found.Deleted, func(section origin.DeletedSection) bool {
		return section.Agent == path.Base(root.Dir)
	})
}

// reportDeleted blocks where the user has begun with that agent, or no other is left. Otherwise it only warns.
func (a *attempt) reportDeleted() {
	if len(a.found.Deleted) == 0 {
		return
	}
	// Where Flux builds the manifests from this branch already, they are in no need.
	stuck := lists.Filter(a.flux.Clusters, func(c fluxrepo.Cluster) bool { return c.Build().Root.Err != nil })
	roots := lists.Map(stuck, func(c fluxrepo.Cluster) fluxrepo.Root { return c.Root })
	if others := a.survey.otherRoots; others != nil {
		roots = append(roots, lists.Map(others.roots, func(root branchRoot) fluxrepo.Root { return root.Root })...)
	}
	for _, section := range a.abandoned() {
		found := finding.GitOpsDeleted.At(finding.Position{File: section.Config},
			"The gitops section of %s was deleted after %s, and its manifests are still here.",
			section.Agent, section.Commit).
			WithFix("migrate it with --agent=%s --config-from=%s, or leave it with --allow=gitops-deleted",
				section.Agent, section.Commit)
		hasBegun := slices.ContainsFunc(roots, section.IsAround)
		if hasBegun {
			found = found.WithSentence("Flux is bootstrapped among them, and does not build them from this branch.")
		}
		if hasBegun || len(a.clusters) == 0 {
			a.deleted = append(a.deleted, section)
		} else {
			found = found.AsWarning()
		}
		a.findings.Add(found)
	}
}

// waysBack returns the ways on for the first agent whose deleted section blocks. They take it from the history.
func (r *Result) waysBack(ctx context.Context) []outcome.WayOn {
	section, options := r.attempt.deleted[0], r.given
	options.Agents, options.ConfigFrom = []string{section.Agent}, section.Commit
	result, err := r.attempt.survey.Attempt(ctx, options)
	if err != nil {
		return nil
	}
	ways := result.WaysOn(ctx)
	if len(result.Changes) > 0 {
		ways = []outcome.WayOn{{}}
	}
	for i := range ways {
		ways[i].Agent, ways[i].ConfigFrom = section.Agent, section.Commit
		ways[i].Choice = cmp.Or(ways[i].Choice, "Migrate "+section.Agent+" with the section that it had.")
	}
	return ways
}
