// Package argocd is the origin of a migration away from Argo CD's Applications.
// It translates what has an exact counterpart in Flux, and blocks on the rest.
package argocd

import (
	"bytes"
	"cmp"
	"context"
	"net/url"
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/naming"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const group = "argoproj.io"

type reader struct {
	origin.Request
	tree  *filetree.Tree
	found origin.Discovery
	// apps are parents before their children. Those that are excluded stay with Argo CD.
	apps []*application
	// destinations are the clusters, and migrated the Kustomizations of an earlier run.
	destinations []string
	migrated     []manifest.Object
}

// Discover is the origin.Discover for Argo CD.
func Discover(ctx context.Context, request origin.Request) (origin.Discovery, error) {
	r := &reader{Request: request, tree: request.Base().Tree}
	r.found = origin.Discovery{
		Manager: kube.ArgoManager, Subject: "Argo CD", Title: "Move from Argo CD to Flux", Branch: "agent2flux/migrate-argocd",
		Kind: origin.ArgoCD, Pinned: r.pinned, InPlace: true, BaseBranch: cmp.Or(request.Base().Branch, request.Project().DefaultBranch),
	}
	declared := r.search("Application")
	if err := r.findClusters(declared); err != nil {
		return origin.Discovery{}, err
	}
	r.identifyProject(declared)
	r.follow(ctx, r.topLevel(ctx, declared), nil)
	r.refuseGenerators()
	r.reportUnreadable()
	if err := r.describeDeployments(); err != nil {
		return origin.Discovery{}, err
	}
	r.describeApplications()
	if len(r.found.Deployments) == 0 {
		r.found.NothingToDo = "there is no Argo CD Application left to migrate in this repository"
	}
	return r.found, ctx.Err()
}

// pinned holds for all that Argo CD can see, since it goes on reading its folders.
func (r *reader) pinned(name string) bool {
	return r.tree.IsFile(name) || slices.ContainsFunc(r.apps, func(a *application) bool { return a.isLocal() && filetree.Within(name, a.dir) })
}

func (r *reader) search(kind string) []manifest.Object {
	return slices.DeleteFunc(kube.Search(r.tree, kind), func(object manifest.Object) bool { return !object.Is(group, kind) })
}

// setAside reports whether --exclude names an object's file, or the object.
func (r *reader) setAside(object manifest.Object) bool {
	names := []string{object.File, object.ID().Name}
	r.found.Excluded = append(r.found.Excluded, names...)
	return slices.ContainsFunc(names, r.Exclude.Match)
}

// topLevel leaves out the Applications that another one renders, since those count as rendered.
func (r *reader) topLevel(ctx context.Context, declared []manifest.Object) []manifest.Object {
	rendered := map[string]bool{}
	for _, object := range declared {
		// Only the paths matter here. follow reports what is wrong.
		for _, name := range r.open(ctx, object, nil).inputs {
			rendered[name] = rendered[name] || name != object.File
		}
	}
	return slices.DeleteFunc(slices.Clone(declared), func(object manifest.Object) bool { return rendered[object.File] })
}

func (r *reader) follow(ctx context.Context, objects []manifest.Object, parent *application) {
	for _, object := range objects {
		if at := slices.IndexFunc(r.apps, func(a *application) bool { return a.ID() == object.ID() }); at >= 0 {
			// An app of apps often renders itself.
			if first := r.apps[at]; first.Position != object.Position && !parent.isWithin(first) && !r.setAside(object) {
				r.found.Findings.Add(finding.ConflictingObjects.At(object.Position, "%s is also defined in %s.", object.ID(), first.Position).
					WithFix("leave out the copy that Argo CD does not use with --exclude"))
			}
			continue
		}
		a := r.open(ctx, object, parent)
		a.excluded = r.setAside(object)
		if !a.excluded && !r.isMigrated(a) {
			r.found.Findings.Add(a.findings...)
			r.found.Paths = append(append(r.found.Paths, object.File), a.inputs...)
		} else {
			a.excluded = true
		}
		r.apps = append(r.apps, a)
		r.follow(ctx, a.children, a)
	}
}

func (r *reader) refuseGenerators() {
	for _, set := range r.search("ApplicationSet") {
		if !r.setAside(set) {
			r.found.Findings.Add(finding.ArgoUnsupported.At(set.Position, "%s generates Applications, and Flux has no counterpart.", set.ID()))
		}
	}
	for _, project := range r.search("AppProject") {
		governs := slices.ContainsFunc(r.apps, func(a *application) bool { return !a.excluded && a.Text("spec", "project") == project.ID().Name })
		if windows := []string{"spec", "syncWindows"}; len(kube.Items(project, windows)) > 0 && governs && !r.setAside(project) {
			r.found.Findings.Add(finding.ArgoUnsupported.At(project.Locate(windows...),
				"%s has sync windows, and Flux would deploy at any time.", project.ID()))
		}
	}
}

// reportUnreadable tells of the Applications that the search could not read, and that Argo CD may well have.
func (r *reader) reportUnreadable() {
	_, applications := kube.SearchAll(r.tree, "Application")
	_, sets := kube.SearchAll(r.tree, "ApplicationSet")
	for _, err := range slices.Concat(applications, sets) {
		data, _ := r.tree.ReadFile(err.File) // The search has read it.
		r.found.Excluded = append(r.found.Excluded, err.File)
		switch {
		case !bytes.Contains(data, []byte(group+"/v")) || r.Exclude.Match(err.File):
		case kube.IsChartTemplate(r.tree, err.File):
			r.found.NotCovered = append(r.found.NotCovered, "The template "+err.File+" makes Applications, which are not migrated.")
		case path.Base(err.File) != write.KustomizationFile:
			r.found.Findings.Add(finding.NotAManifest.At(err.Position, "This looks like an Application, and cannot be read: %s.", err.Reason))
		}
	}
}

// destination names the cluster that an Application deploys to.
func destination(application manifest.Object) string {
	server, err := url.Parse(application.Text("spec", "destination", "server"))
	if name := application.Text("spec", "destination", "name"); name != "" || err != nil {
		return name
	}
	if server.Hostname() == "kubernetes.default.svc" {
		return "in-cluster"
	}
	return server.Host
}

// environment is the name of an Application's cluster.
func (r *reader) environment(application manifest.Object) string {
	name := destination(application)
	return cmp.Or(r.Environments[name], r.Environments[application.Text("spec", "destination", "server")],
		r.Environments[origin.Only], naming.Label(name))
}
