package argocd

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	argorender "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/render"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// fate is what a migration does with an Application. With any but the first, it stays with Argo CD.
type fate int

const (
	migrated fate = iota
	excluded
	beingDeleted
	withItsSet
	withItsParent
	// orphaned marks one that may run, under a parent that cannot be rendered.
	orphaned
	notInCluster
	notInAParent
	notInAKustomization
	onlyFromUnlisted
	migratedBefore
	unreadable
	holdsNoneMigrated
	rendersNothing
)

// why is the phrase for its fate, or for one that is migrated and becomes no app of its own.
func (a *application) why() string {
	switch {
	case a.deploys():
		return ""
	case a.fate == migrated && a.IsSet():
		return "as the Applications that it generates"
	}
	phrase := map[fate]string{
		migrated:            "as the Applications that it holds",
		excluded:            "by --exclude",
		beingDeleted:        "since it is being deleted",
		withItsSet:          "with its ApplicationSet, %s",
		withItsParent:       "since its parent %s is",
		orphaned:            "since %s, which may be its parent, cannot be rendered",
		notInCluster:        "since the cluster does not have it",
		notInAParent:        "since no parent lists it",
		notInAKustomization: "since a kustomization above it lists other Applications, and not this one",
		onlyFromUnlisted:    "since it comes only from %s, which is not listed",
		migratedBefore:      "since it was migrated before",
		unreadable:          "since it cannot be read",
		holdsNoneMigrated:   "since none of its Applications is migrated",
		rendersNothing:      "since it renders nothing",
	}[a.fate]
	if a.cause != nil {
		return strings.Replace(phrase, "%s", a.cause.Name(), 1)
	}
	return phrase
}

// setAside gives a fate to one that has none yet, and reports whether it did.
func (a *application) setAside(fate fate, cause *application) bool {
	if a.fate != migrated {
		return false
	}
	a.fate, a.cause = fate, cause
	return true
}

// add puts an Application in the report.
func (r *reader) add(a, parent *application) {
	a.parent = parent
	r.byID[a.ID()] = a
	r.apps = append(r.apps, a)
	for _, s := range a.Sources {
		r.found.Excluded = append(r.found.Excluded, s.LeaveOut(r.fileGlobs)...)
	}
	switch {
	case r.isSetAside(a):
		a.fate = excluded
	case a.Metadata.DeletionTimestamp != "":
		a.fate = beingDeleted
	case parent == nil:
	case parent.IsSet() && parent.fate != migrated:
		a.setAside(withItsSet, parent)
	case !r.isFromCluster && a.Cluster() == argoapi.InCluster && parent.deploysToAnotherServer():
		a.NeedsCluster([]string{"destination"},
			"is deployed to another cluster by %s, so it belongs to that cluster's Argo CD.", parent.Name())
	}
}

// isSetAside reports whether --exclude names an Application, its file, or all the folders that it deploys.
func (r *reader) isSetAside(a *application) bool {
	isLeft := func(s *argorender.Source) bool { return s.IsLocal() && r.fileGlobs.Match(s.Dir) }
	return r.isExcluded(a.Object) || slices.ContainsFunc(a.Sources, isLeft) &&
		!slices.ContainsFunc(a.Sources, func(s *argorender.Source) bool {
			return !isLeft(s) && (s.Dir != "" || len(s.Releases) > 0)
		})
}

// addUnlisted reports an Application that is in Git, and that does not run as far as anything tells.
func (r *reader) addUnlisted(a *application, why fate, cause *application) {
	// Whatever applies a file may change its namespace.
	isKnown := func(other *application) bool {
		return other.ID() == a.ID() ||
			other.Name() == a.Name() && other.ID().Kind == a.ID().Kind && other.Namespace() == a.Namespace()
	}
	if slices.ContainsFunc(r.apps, isKnown) {
		return
	}
	r.add(a, nil)
	a.isOff = true
	if a.setAside(why, cause) {
		r.found.Findings.Add(finding.ArgoNotListed.At(a.Position, "%s is not migrated, %s.", a.Name(), a.why()))
	}
}

// decideFates gives each Application its environment, and sets aside those that there is nothing to do for.
func (r *reader) decideFates() error {
	destinations, err := r.destinations()
	if err != nil {
		return err
	}
	r.found.Scopes = r.findScopes()
	only := ""
	if len(destinations) == 1 && len(r.Environments) == 0 {
		only = naming.Label(destinations[0]) // An earlier run may have called it something else.
	}
	r.earlierRun = findEarlierRun(r.tree, only)
	for _, a := range lists.Filter(r.apps, r.wasMigrated) {
		a.setAside(migratedBefore, nil)
	}
	for _, a := range lists.Filter(r.apps, (*application).deploys) {
		r.applySettings(a)
	}
	for _, a := range slices.Backward(r.apps) {
		if a.fate == migrated && !a.deploys() && !a.isAboveMigrated && !r.found.Blocks(a.Findings, r.Allow) {
			a.fate = r.whyNothingDeploys(a)
		}
		if a.parent != nil && (a.fate == migrated || a.isAboveMigrated) {
			a.parent.isAboveMigrated = true
		}
		if a.fate == migrated || a.isUnreadable && (a.fate == unreadable || a.fate == migratedBefore) {
			r.found.Findings.Add(a.Findings.About(a.ID())...)
		}
	}
	return nil
}

func (r *reader) whyNothingDeploys(a *application) fate {
	isParent := slices.ContainsFunc(r.apps, func(other *application) bool { return other.parent == a })
	switch {
	case a.isUnreadable:
		return unreadable
	case a.isHolder || len(a.children) > 0 || isParent:
		return holdsNoneMigrated
	default:
		return rendersNothing
	}
}
