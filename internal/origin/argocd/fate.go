package argocd

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/naming"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const byExclude = "by --exclude"

// add puts an Application in the report.
func (r *reader) add(a, parent *application) {
	a.parent, r.byID[a.ID()], r.apps = parent, a, append(r.apps, a)
	var hasContent bool
	for _, s := range a.sources {
		s.leaveOut(r.fileGlobs, &r.found)
		hasContent = hasContent || s.dir != "" && (!s.isLocal() || !r.fileGlobs.Match(s.dir)) || s.dir == "" && len(s.releases) > 0
	}
	hasFolder := slices.ContainsFunc(a.sources, (*source).isLocal)
	switch {
	case r.isExcluded(a.Object), hasFolder && !hasContent:
		a.aside = byExclude
	case parent != nil && kube.IsArgoSet(parent.Object) && parent.aside != "":
		a.aside = "with its ApplicationSet, " + parent.name()
	case parent != nil && !r.found.FromCluster && destination(a.Object) == inCluster && parent.deploysToAnotherServer():
		a.needsCluster([]string{"destination"}, "is deployed to another cluster by %s, so it belongs to that cluster's Argo CD.", parent.name())
	}
}

// addUnlisted reports an Application that is in Git, and that does not run as far as anything tells.
func (r *reader) addUnlisted(a *application, why string) {
	isKnown := func(other *application) bool { return other.name() == a.name() && other.ID().Kind == a.ID().Kind }
	// Whatever applies a file decides the namespace.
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
	isMigrated := r.earlierMigration(len(destinations) == 1)
	for _, a := range r.apps {
		if a.aside == "" && !kube.IsArgoSet(a.Object) && isMigrated(a) {
			a.aside, a.wasMigrated = "since it was migrated before", true
		}
	}
	for _, a := range slices.Backward(r.apps) {
		switch {
		case a.aside != "" || a.deploys() || a.isAboveMigrated || a.findings.Settle(r.Allow).Blocked():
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
			r.found.Findings.Add(a.findings...)
		}
	}
	return nil
}

// destinations lists the clusters that objects go to, and holds --env against them.
func (r *reader) destinations() ([]string, error) {
	var used, known []string
	for _, a := range r.apps {
		if name := destination(a.Object); a.deploys() && !slices.Contains(used, name) {
			used = append(used, name)
		}
		known = append(known, destination(a.Object), a.Text("spec", "destination", "server"))
	}
	for _, name := range slices.Sorted(maps.Keys(r.Environments)) {
		if name == origin.Only && len(used) > 1 || name != origin.Only && len(used) > 0 && !slices.Contains(known, name) {
			return nil, fmt.Errorf("the Applications deploy to %s; name each with --env CLUSTER=NAME", words.List(used))
		}
	}
	return used, nil
}

// earlierMigration returns a test for an Application that an earlier run has migrated. Applications stay, so they are found again.
func (r *reader) earlierMigration(hasOneCluster bool) func(*application) bool {
	type app struct {
		dir, name string
		object    manifest.ID
	}
	migrated := map[app]bool{}
	place := func(dir string) string {
		if hasOneCluster && len(r.Environments) == 0 {
			return ""
		}
		return path.Base(dir)
	}
	for _, k := range kube.Search(r.tree, "Kustomization") {
		if !fluxapi.IsKustomization(k) || k.Annotation(fluxapi.AdoptedFrom) != kube.ArgoManager {
			continue
		}
		dir := place(path.Dir(k.File))
		migrated[app{dir: dir, name: k.ID().Name}] = true
		// An app that has merged with another, or has given all its objects away, has no Kustomization of its own.
		objects, _, _ := build.Run(r.tree, kustomizev1.KustomizationSpec{Path: k.Text("spec", "path")}) // Its name is enough, if that fails.
		for _, object := range objects {
			migrated[app{dir: dir, object: object.ID()}] = true
		}
	}
	return func(a *application) bool {
		dir, objects := place(r.environment(a.Object)), a.applied(r.scopes(a))
		return migrated[app{dir: dir, name: naming.Label(a.name())}] || len(objects) > 0 &&
			!slices.ContainsFunc(objects, func(object manifest.Object) bool { return !migrated[app{dir: dir, object: object.ID()}] })
	}
}

const inCluster = "in-cluster"

// destination names the cluster that an Application deploys to.
func destination(application manifest.Object) string {
	server, err := url.Parse(application.Text("spec", "destination", "server"))
	if name := application.Text("spec", "destination", "name"); name != "" || err != nil {
		return name
	}
	if server.Hostname() == "kubernetes.default.svc" {
		return inCluster
	}
	return server.Host
}

// environment is the name of an Application's cluster.
func (r *reader) environment(application manifest.Object) string {
	name := destination(application)
	return cmp.Or(r.Environments[name], r.Environments[application.Text("spec", "destination", "server")],
		r.Environments[origin.Only], naming.Label(name))
}
