package argocd

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

const byExclude = "by --exclude"

// add puts an Application in the report.
func (r *reader) add(a, parent *application) {
	a.parent, r.byID[a.ID()], r.apps = parent, a, append(r.apps, a)
	for _, s := range a.sources {
		s.leaveOut(r.fileGlobs, &r.found)
	}
	switch {
	case r.isSetAside(a):
		a.aside = byExclude
	case a.Text("metadata", "deletionTimestamp") != "":
		a.aside = "since it is being deleted"
	case parent != nil && kube.IsArgoSet(parent.Object) && parent.aside != "":
		a.aside = "with its ApplicationSet, " + parent.name()
	case parent != nil && !r.isFromCluster && destination(a.Object) == inCluster && parent.deploysToAnotherServer():
		a.needsCluster([]string{"destination"}, "is deployed to another cluster by %s, so it belongs to that cluster's Argo CD.", parent.name())
	}
}

// isSetAside reports whether --exclude names an Application, its file, or all the folders that it deploys.
func (r *reader) isSetAside(a *application) bool {
	isLeft := func(s *source) bool { return s.isLocal() && r.fileGlobs.Match(s.dir) }
	return r.isExcluded(a.Object) || slices.ContainsFunc(a.sources, isLeft) &&
		!slices.ContainsFunc(a.sources, func(s *source) bool { return !isLeft(s) && (s.dir != "" || len(s.releases) > 0) })
}

// addUnlisted reports an Application that is in Git, and that does not run as far as anything tells.
func (r *reader) addUnlisted(a *application, why string) {
	// Whatever applies a file may change its namespace.
	isKnown := func(other *application) bool {
		return other.ID() == a.ID() || other.name() == a.name() && other.ID().Kind == a.ID().Kind && other.namespace() == a.namespace()
	}
	if slices.ContainsFunc(r.apps, isKnown) {
		return
	}
	r.add(a, nil)
	if a.isOff = true; a.aside == "" {
		a.aside = "since " + why
		r.found.Findings.Add(finding.ArgoNotListed.At(a.Position, "%s is not migrated, since %s.", a.name(), why))
	}
}

// settleFates gives each Application its environment, and sets aside those that there is nothing to do for.
func (r *reader) settleFates() error {
	destinations, err := r.destinations()
	if err != nil {
		return err
	}
	r.found.Scopes = r.findScopes()
	only := ""
	if len(destinations) == 1 && len(r.Environments) == 0 {
		only = naming.Label(destinations[0]) // An earlier run may have called it something else.
	}
	r.migrated = findEarlierRun(r.tree, only)
	for _, a := range r.apps {
		a.wasMigrated = a.aside == "" && !kube.IsArgoSet(a.Object) && r.wasMigrated(a)
	}
	for _, a := range r.apps {
		if a.wasMigrated {
			a.aside = "since it was migrated before"
		} else if a.deploys() {
			r.applySettings(a)
		}
	}
	for _, a := range slices.Backward(r.apps) {
		switch {
		case a.aside != "" || a.deploys() || a.isAboveMigrated || r.found.Blocks(a.findings, r.Allow):
		case a.isUnreadable:
			a.aside = "since it cannot be read"
		case a.isHolder || len(a.children) > 0 || slices.ContainsFunc(r.apps, func(other *application) bool { return other.parent == a }):
			a.aside = "since none of its Applications is migrated"
		default:
			a.aside = "since it renders nothing"
		}
		if a.parent != nil && (a.aside == "" || a.isAboveMigrated) {
			a.parent.isAboveMigrated = true
		}
		if a.aside == "" || a.isUnreadable && a.aside != byExclude && !a.isOff {
			r.found.Findings.Add(a.findings.About(a.ID())...)
		}
	}
	return nil
}
