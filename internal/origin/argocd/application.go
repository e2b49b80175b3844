package argocd

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd/appset"
	argorender "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/render"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const usualNamespace = "argocd"

// application is an Application and what its sources render, or an ApplicationSet and what it generates.
type application struct {
	*argorender.Application
	policy policy
	// children are the Applications and ApplicationSets that it makes. missing are those that the cluster's list lacks.
	children []manifest.Object
	missing  []manifest.ID
	// isHolder is set when the cluster says that it deploys nothing but Argo CD's own objects.
	isHolder bool
	// isUnreadable is set for a document that only looks like one.
	isUnreadable bool

	// The rest is set once it is in the report. cause is the other Application that its fate is due to, if any.
	parent, cause *application
	fate          fate
	// isOff marks one that this Argo CD does not run, whatever its fate.
	isOff bool
	// isAboveMigrated marks one that makes an Application which is migrated, and so would undo that one's stop.
	isAboveMigrated bool
}

func newApplication(object manifest.Object) *application {
	return &application{Application: argorender.NewApplication(inNamespace(object, usualNamespace))}
}

func inNamespace(object manifest.Object, usual string) manifest.Object {
	return object.With(cmp.Or(object.ID().Namespace, usual), "metadata", "namespace")
}

// isWithin reports whether a is ancestor, or one of its descendants.
func (a *application) isWithin(ancestor *application) bool {
	return a != nil && (a == ancestor || a.parent.isWithin(ancestor))
}

// deploys reports whether Flux gets anything for it.
func (a *application) deploys() bool {
	return a.fate == migrated && (a.HasFiles() || len(a.Releases()) > 0)
}

func (a *application) isEmpty() bool {
	return !a.Findings.Blocked() && !a.HasFiles() && len(a.Releases())+len(a.Rendered()) == 0
}

// asParent is a phrase for where a child comes from. a may be nil.
func (a *application) asParent() string {
	if a == nil {
		return "with no parent"
	}
	return "from " + a.Name()
}

func (a *application) deploysToAnotherServer() bool {
	return a.Spec.Destination.Server != "" && a.Cluster() != argoapi.InCluster
}

func (a *application) readsFolderOf(name string) bool {
	return slices.ContainsFunc(a.Sources, func(s *argorender.Source) bool {
		return s.IsLocal() && filetree.Within(name, s.Dir)
	})
}

// passesOver reports whether a file is where a parent gets its Applications from.
func (a *application) passesOver(name string) bool {
	return a.readsFolderOf(name) || slices.ContainsFunc(a.children, func(child manifest.Object) bool {
		return child.File != a.File && path.Dir(child.File) == path.Dir(name) && path.Dir(name) != path.Dir(a.File)
	})
}

type openKey struct {
	finding.Position
	fields string
}

// open renders an Application, or expands an ApplicationSet, once.
func (r *reader) open(ctx context.Context, object manifest.Object) *application {
	key := openKey{object.Position, value.JSON(object.Fields)}
	if a := r.opened[key]; a != nil {
		return a
	}
	a := newApplication(object)
	r.opened[key] = a
	switch {
	case len(r.opened) > mostApplications:
		r.err = fmt.Errorf(
			"%s: there are more than %d Applications; look for a parent that renders new ones without end",
			object.Position, mostApplications)
	case r.found.ProjectUnknown:
		a.Findings.Add(r.found.Findings...)
	case kube.IsArgoSet(object):
		r.expand(ctx, a)
	case r.isFromCluster && a.holdsOnlyApplications():
		a.isHolder = true
	default:
		r.readSources(ctx, a)
		a.policy = a.readPolicy()
	}
	return a
}

func (r *reader) readSources(ctx context.Context, a *application) {
	if !a.ReadSources() {
		return
	}
	// A source may take its values from a later one, so all are located first.
	for _, s := range lists.Filter(a.Sources, func(s *argorender.Source) bool { return r.locate(ctx, a, s) }) {
		r.err = cmp.Or(r.err, r.renderer.Render(ctx, s))
	}
	for _, object := range lists.Filter(a.Rendered(), kube.IsArgoDeployer) {
		a.children = append(a.children, inNamespace(object, a.Namespace()))
	}
	a.RefuseOverlaps()
}

// expand makes an ApplicationSet's Applications, unless the cluster lists them.
func (r *reader) expand(ctx context.Context, a *application) {
	set, err := argoapi.ReadSet(a.Object)
	if set.Strategy.Type == "RollingSync" {
		a.Refuse([]string{"strategy"},
			"syncs its Applications in steps, and Flux would take them for ones that are synced by hand.")
	}
	if r.isFromCluster {
		return
	}
	a.RefuseType([]string{"spec"}, err)
	if unsupported := appset.Unsupported(set); len(unsupported) > 0 {
		a.NeedsCluster(nil, "has %s, so the files do not tell what its Applications are.", words.List(unsupported))
		return
	}
	children, failure := appset.Expand(a.Object, set, func(index int, generator argoapi.GitGenerator) *filetree.Tree {
		found, _ := r.readRevision(ctx, a, a.NewSource(generator.Source(""), "", "generators", strconv.Itoa(index)))
		return found.Tree
	})
	if failure != nil {
		a.NeedsCluster([]string{"generators", strconv.Itoa(failure.Index)},
			"cannot be expanded from files: %v.", failure)
	}
	a.children = children
}
