// Package argocd is the origin of a migration away from Argo CD's Applications.
// It translates what has an exact counterpart in Flux, and blocks on the rest.
package argocd

import (
	"cmp"
	"context"
	"net/url"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/command/migrate"
	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/naming"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const group = "argoproj.io"

type origin struct {
	migrate.Request
	tree    *filetree.Tree
	reading migrate.Reading
	// apps are parents before their children. Those that are excluded stay with Argo CD.
	apps []*application
	// destinations are the clusters, and migrated the Kustomizations of an earlier run.
	destinations []string
	migrated     []manifest.Object
	// jobsFile holds the CI jobs for KCL, once they are written.
	jobsFile string
}

// Read is the migrate.Reader for Argo CD.
func Read(ctx context.Context, request migrate.Request) (migrate.Origin, error) {
	o := &origin{Request: request, tree: request.Base().Tree}
	o.reading = migrate.Reading{
		Manager: kube.ArgoManager, Subject: "Argo CD", Title: "Move from Argo CD to Flux", Branch: "agent2flux/migrate-argocd",
		Flags: []string{"--from=argocd"}, InPlace: true, BaseBranch: cmp.Or(request.Base().Branch, request.Project().DefaultBranch),
	}
	declared := o.search("Application")
	if err := o.survey(declared); err != nil {
		return nil, err
	}
	o.identifyProject(declared)
	o.follow(ctx, o.topLevel(ctx, declared), nil)
	o.refuseGenerators()
	if err := o.describeDeployments(); err != nil {
		return nil, err
	}
	if len(o.reading.Deployments) == 0 {
		o.reading.NothingToDo = "there is no Argo CD Application left to migrate in this repository"
	}
	return o, ctx.Err()
}

func (o *origin) Reading() migrate.Reading { return o.reading }

// Pinned holds for all that Argo CD can see, since it goes on reading its folders.
func (o *origin) Pinned(name string) bool {
	return o.tree.IsFile(name) || slices.ContainsFunc(o.apps, func(a *application) bool { return a.isLocal() && filetree.Within(name, a.dir) })
}

func (o *origin) search(kind string) []manifest.Object {
	return slices.DeleteFunc(kube.Search(o.tree, kind), func(object manifest.Object) bool { return !object.Is(group, kind) })
}

// setAside reports whether --exclude names an object's file, or the object.
func (o *origin) setAside(object manifest.Object) bool {
	names := []string{object.File, object.ID().Name}
	o.reading.Excluded = append(o.reading.Excluded, names...)
	return slices.ContainsFunc(names, o.Excludes)
}

// topLevel leaves out the Applications that another one renders, since those count as rendered.
func (o *origin) topLevel(ctx context.Context, declared []manifest.Object) []manifest.Object {
	rendered := map[string]bool{}
	for _, object := range declared {
		// Only the paths matter here. follow reports what is wrong.
		for _, name := range o.open(ctx, object, nil).inputs {
			rendered[name] = rendered[name] || name != object.File
		}
	}
	return slices.DeleteFunc(slices.Clone(declared), func(object manifest.Object) bool { return rendered[object.File] })
}

func (o *origin) follow(ctx context.Context, objects []manifest.Object, parent *application) {
	for _, object := range objects {
		if at := slices.IndexFunc(o.apps, func(a *application) bool { return a.ID() == object.ID() }); at >= 0 {
			// An app of apps often renders itself.
			if first := o.apps[at]; first.Position != object.Position && !parent.isWithin(first) && !o.setAside(object) {
				o.reading.Findings.Add(finding.ConflictingObjects.At(object.Position, "%s is also defined in %s.", object.ID(), first.Position).
					WithFix("leave out the copy that Argo CD does not use with --exclude"))
			}
			continue
		}
		a := o.open(ctx, object, parent)
		if a.excluded = o.setAside(object); !a.excluded && !o.isMigrated(a) {
			o.reading.Findings.Add(a.findings...)
			o.reading.Paths = append(append(o.reading.Paths, object.File), a.inputs...)
		} else {
			a.excluded = true
		}
		o.apps = append(o.apps, a)
		o.follow(ctx, a.children, a)
	}
}

func (o *origin) refuseGenerators() {
	for _, set := range o.search("ApplicationSet") {
		if !o.setAside(set) {
			o.reading.Findings.Add(finding.ArgoUnsupported.At(set.Position, "%s generates Applications, and Flux has no counterpart.", set.ID()))
		}
	}
	for _, project := range o.search("AppProject") {
		governs := slices.ContainsFunc(o.apps, func(a *application) bool { return !a.excluded && a.Text("spec", "project") == project.ID().Name })
		if windows := []string{"spec", "syncWindows"}; len(kube.Items(project, windows)) > 0 && governs && !o.setAside(project) {
			o.reading.Findings.Add(finding.ArgoUnsupported.At(project.Locate(windows...), "%s has sync windows, and Flux would deploy at any time.", project.ID()))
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
func (o *origin) environment(application manifest.Object) string {
	name := destination(application)
	return cmp.Or(o.Environments[name], o.Environments[application.Text("spec", "destination", "server")], o.Environments[migrate.Only], naming.Label(name))
}
