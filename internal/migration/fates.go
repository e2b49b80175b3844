package migration

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// fates says what became of each of Argo CD's Applications. A blocker counts against those that it is about.
func (a *attempt) fates() []outcome.Application {
	blockers := a.blockers()
	blockedBy := map[manifest.ID]finding.Code{}
	for _, blocker := range blockers {
		for _, application := range a.blame(blocker) {
			blockedBy[application.ID()] = cmp.Or(blockedBy[application.ID()], blocker.Code)
		}
	}
	return lists.Map(a.found.Applications, func(application origin.Application) outcome.Application {
		id := application.ID()
		row := outcome.Application{
			Kind: id.Kind, Namespace: id.Namespace, Name: id.Name, Position: application.Position,
			Label: application.NameAmong(a.found.Applications), Fate: outcome.Migrated, Why: application.Why,
		}
		switch code := blockedBy[id]; {
		case code != "":
			row.Fate, row.Why = outcome.Blocked, "by "+string(code)
		case application.AwaitsParent && len(blockers) > 0:
			row.Fate = outcome.Blocked
		case application.Stays:
			row.Fate = outcome.SetAside
		}
		return row
	})
}

// blame returns the Applications that a finding is about, among those that are migrated.
func (a *attempt) blame(found finding.Finding) []origin.Application {
	var placed []origin.Application
	for _, application := range a.found.Applications {
		switch {
		case application.Stays:
		case found.IsAbout(application.ID()):
			return []origin.Application{application}
		case !kube.IsArgoSet(application.Object) &&
			(application.Position == found.Position || application.Files[found.File]):
			placed = append(placed, application)
		}
	}
	if len(placed) < 2 {
		return placed
	}
	// Those of one ApplicationSet share a place, and several may read one file.
	deployers := a.deployersOf(found)
	own := lists.Filter(placed, func(app origin.Application) bool { return deployers.Has(app.ID().Name) })
	if len(own) > 0 {
		return own
	}
	return placed
}

// deployersOf names the sources that a finding's subject is, or is a release or an object of.
func (a *attempt) deployersOf(found finding.Finding) sets.Set[string] {
	names := sets.New(found.Subject.String())
	for _, c := range a.clusters {
		for _, release := range c.releases {
			if found.IsAbout(release.Key()) {
				names.Insert(release.App.Name)
			}
		}
		for _, source := range c.sources {
			for _, file := range source.Files {
				if slices.ContainsFunc(file.Objects, func(object manifest.Object) bool {
					return found.IsAbout(c.scopes.Place(object, source.DefaultNamespace).ID())
				}) {
					names.Insert(source.Name)
				}
			}
		}
	}
	return names
}
