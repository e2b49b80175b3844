// Package argocd is the origin of a migration away from Argo CD's Applications.
// It works out which of them run, and which makes which. Its subpackages read, expand and render them.
package argocd

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	argorender "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/render"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// mostApplications stops a chart or a generator that makes new ones without end.
const mostApplications = 20_000

type reader struct {
	origin.Request
	tree    *filetree.Tree
	listing Listing
	// isFromCluster is set when the Applications are the cluster's own list, and not worked out from files.
	isFromCluster bool
	found         origin.Discovery
	// declared are the Applications and ApplicationSets in the repository's files.
	declared []manifest.Object
	// opened holds all that were looked at, whether or not they run, and revisions the trees that they read.
	opened    map[openKey]*application
	revisions map[string]origin.Revision
	// apps are those of the report, each once, and parents before their children.
	apps []*application
	byID map[manifest.ID]*application
	// fileGlobs are the values of --exclude that are not just the name of an Application.
	fileGlobs origin.Globs
	// ownHosts are the servers on which Applications read this repository.
	ownHosts   sets.Set[string]
	earlierRun earlierRun
	renderer   argorender.Renderer
	// settings returns the data of argocd-cm.
	settings func() value.Map
	// err ends the command.
	err error
}

// Discover is the origin.Discover for Argo CD.
// With an empty listing, it works the Applications out from the repository's files.
func (l Listing) Discover(ctx context.Context, request origin.Request) (origin.Discovery, error) {
	if len(request.Agents) > 0 || request.ConfigFrom != "" {
		return origin.Discovery{}, errors.New(
			"--agent and --config-from are for GitLab's agents; " +
				"with --from argocd, leave Applications out with --exclude")
	}
	r := &reader{
		Request: request, tree: request.Base().Tree, listing: l, opened: map[openKey]*application{},
		revisions: map[string]origin.Revision{},
		byID:      map[manifest.ID]*application{}, isFromCluster: len(l.deployers()) > 0,
	}
	r.found = origin.Discovery{
		Manager: kube.ArgoManager, Subject: "Argo CD", Title: "Move from Argo CD to Flux",
		Branch:  "agent2flux/migrate-argocd",
		Stopper: r, Pinned: r.pinned, InPlace: true,
		BaseBranch: cmp.Or(request.Base().Branch, request.Project().DefaultBranch),
	}
	r.settings = sync.OnceValue(r.findSettings)
	r.renderer = argorender.Renderer{
		Plugins:  func() value.Value { return r.setting("configManagementPlugins") },
		IsListed: r.isFromCluster, Announce: r.Announce,
	}
	broken := r.search()
	if r.isFromCluster {
		r.identifyProject(l.deployers())
		r.takeListing(ctx)
	} else {
		r.identifyProject(r.declared)
		r.takeFiles(ctx)
		r.refuseOtherMakers()
	}
	r.takeUnreadable(broken)
	if err := cmp.Or(r.err, ctx.Err()); err != nil {
		return origin.Discovery{}, err
	}
	if err := r.decideFates(); err != nil {
		return origin.Discovery{}, err
	}
	r.refuseSyncWindows()
	r.describeDeployments()
	r.describeApplications(ctx)
	return r.found, cmp.Or(r.err, ctx.Err())
}

// pinned holds for all that Argo CD can see, since it goes on reading its folders.
func (r *reader) pinned(name string) bool {
	return r.tree.IsFile(name) ||
		slices.ContainsFunc(r.apps, func(a *application) bool { return !a.isOff && a.readsFolderOf(name) })
}

// separateNames decides which values of --exclude are for files. It needs every Application to have been opened.
func (r *reader) separateNames() {
	names := sets.Set[string]{}
	for _, a := range r.opened {
		names.Insert(a.Name())
		names.Insert(origin.FullName(a.Object))
	}
	for _, object := range r.declared {
		names.Insert(object.ID().Name)
		names.Insert(origin.FullName(object))
	}
	r.fileGlobs = lists.Reject(r.Exclude, names.Has)
	r.found.Excluded = slices.AppendSeq(r.found.Excluded, maps.Keys(names))
}

// isExcluded reports whether --exclude names an object, or its file.
func (r *reader) isExcluded(object manifest.Object) bool {
	return r.Exclude.Match(object.ID().Name) || slices.Contains(r.Exclude, origin.FullName(object)) ||
		r.tree.IsFile(object.File) && r.fileGlobs.Match(object.File)
}

// findAll returns the objects of one kind that the cluster has or, if its list has none, that are in Git.
func (r *reader) findAll(kind string, wanted func(manifest.Object) bool) []manifest.Object {
	isOther := func(object manifest.Object) bool { return object.ID().Kind != kind || !wanted(object) }
	if listed := lists.Reject(r.listing.objects, isOther); len(listed) > 0 {
		return listed
	}
	return slices.DeleteFunc(kube.Search(r.tree, kind), isOther)
}
