package argocd

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const usualNamespace = "argocd"

// application is an Application and what its sources render, or an ApplicationSet and what it generates.
type application struct {
	manifest.Object
	findings finding.List
	sources  []*source
	policy   policy
	// children are the Applications and ApplicationSets that it makes. missing are those that the cluster's list lacks.
	children []manifest.Object
	missing  []manifest.ID
	// isHolder is set when the cluster says that it deploys nothing but Argo CD's own objects.
	isHolder     bool
	isUnreadable bool

	// The rest is set once it is in the report. aside says why it is not migrated.
	parent *application
	aside  string
	// isOff marks one that this Argo CD does not run.
	isOff bool
	// isOrphan marks one that may run, under a parent that cannot be rendered.
	isOrphan                     bool
	wasMigrated, isAboveMigrated bool
}

func (a *application) name() string { return a.ID().Name }

func (a *application) namespace() string {
	return cmp.Or(a.Text("spec", "destination", "namespace"), "default")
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
	return a.aside == "" && slices.ContainsFunc(a.sources, func(s *source) bool { return len(s.files)+len(s.releases) > 0 })
}

func (a *application) isEmpty() bool {
	return !a.findings.Blocked() &&
		!slices.ContainsFunc(a.sources, func(s *source) bool { return len(s.objects)+len(s.files)+len(s.releases) > 0 })
}

// asParent is a phrase for where a child comes from. a may be nil.
func (a *application) asParent() string {
	if a == nil {
		return "with no parent"
	}
	return "from " + a.name()
}

func (a *application) deploysToAnotherServer() bool {
	return a.Text("spec", "destination", "server") != "" && destination(a.Object) != inCluster
}

func (a *application) readsFolderOf(name string) bool {
	return slices.ContainsFunc(a.sources, func(s *source) bool { return s.isLocal() && filetree.Within(name, s.dir) })
}

// passesOver reports whether a file is where a parent gets its Applications from.
func (a *application) passesOver(name string) bool {
	return a.readsFolderOf(name) || slices.ContainsFunc(a.children, func(child manifest.Object) bool {
		return child.File != a.File && path.Dir(child.File) == path.Dir(name) && path.Dir(name) != path.Dir(a.File)
	})
}

// applied returns the objects of its files as Argo CD applies them: default namespaces filled in, and the last of two copies.
func (a *application) applied(scopes manifest.Scopes) []manifest.Object {
	var objects []manifest.Object
	for _, s := range a.sources {
		objects = append(objects, s.applied(scopes)...)
	}
	return kube.AsApplied(objects, scopes, a.namespace())
}

func (a *application) locate(field []string) finding.Position {
	return a.Locate(append([]string{"spec"}, field...)...)
}

func (a *application) blocker(field []string, format string, args ...any) finding.Finding {
	return finding.ArgoUnsupported.At(a.locate(field), "%s %s", a.name(), fmt.Sprintf(format, args...))
}

// refuse blocks on a field below spec.
func (a *application) refuse(field []string, format string, args ...any) {
	a.findings.Add(a.blocker(field, format, args...).WithFix("migrate it by hand, and set it aside with --exclude %s", a.name()))
}

// needsCluster blocks on what the files cannot tell.
func (a *application) needsCluster(field []string, format string, args ...any) {
	a.findings.Add(a.blocker(field, format, args...).WithFix("%s; or set it aside with --exclude %s", askTheCluster(), a.name()))
}

func askTheCluster() string {
	return "save the output of " + strings.Join(ListCommand(), " ") + ", and give it to --applications"
}

// isZero reports whether a field says no more than leaving it out would.
func isZero(val value.Value) bool {
	switch val := val.(type) {
	case value.Map:
		return len(value.At[value.Map](val, "valuesObject")) == 0 &&
			!slices.ContainsFunc(slices.Collect(maps.Values(val)), func(inner value.Value) bool { return !isZero(inner) })
	case value.List:
		return len(val) == 0
	default:
		return val == nil || val == "" || val == false
	}
}

// otherKeys lists the fields that are set, and are not among the carried ones.
func otherKeys(fields value.Map, carried string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(fields)), func(key string) bool {
		return isZero(fields[key]) || slices.Contains(strings.Fields(carried), key)
	})
}

func (a *application) refuseOtherKeys(fields value.Map, at []string, carried string) {
	for _, key := range otherKeys(fields, carried) {
		a.refuse(kube.Below(at, key), "sets %s, which has no exact counterpart in Flux.", key)
	}
}

func (a *application) warnOfKey(field []string, key string) {
	a.findings.Add(finding.SettingDropped.At(a.locate(field), "Flux has no counterpart for %s of %s.", key, a.name()))
}

type openKey struct {
	finding.Position
	fields string
}

// open renders an Application, or expands an ApplicationSet, once.
func (r *reader) open(ctx context.Context, object manifest.Object) *application {
	key := openKey{object.Position, asJSON(object.Fields)}
	if a := r.opened[key]; a != nil {
		return a
	}
	a := &application{Object: inNamespace(object, usualNamespace)}
	switch r.opened[key] = a; {
	case len(r.opened) > mostApplications:
		r.err = fmt.Errorf("%s: there are more than %d Applications; look for a parent that renders new ones without end",
			object.Position, mostApplications)
	case r.found.ProjectUnknown:
		a.findings.Add(r.found.Findings...)
	case kube.IsArgoSet(object):
		r.expand(ctx, a)
	case r.isFromCluster && holdsOnlyApplications(object):
		a.isHolder = true
	default:
		r.readSources(ctx, a)
		a.policy = a.readPolicy()
	}
	return a
}

func (r *reader) readSources(ctx context.Context, a *application) {
	for i, spec := range value.At[value.List](a.Fields, "spec", "sources") {
		index := strconv.Itoa(i)
		a.sources = append(a.sources, newSource(a, spec, value.At[string](a.Fields, "status", "sourceTypes", index), "sources", index))
	}
	if len(a.sources) == 0 {
		a.sources = []*source{newSource(a, value.Get(a.Fields, "spec", "source"), a.Text("status", "sourceType"), "source")}
	}
	switch {
	case !isZero(value.Get(a.Fields, "spec", "sourceHydrator")):
		a.refuse([]string{"sourceHydrator"}, "is hydrated by Argo CD, which Flux does not do.")
		return
	case destination(a.Object) == "" || slices.ContainsFunc(a.sources, func(s *source) bool { return s.text("repoURL") == "" }):
		a.needsCluster(nil, "has no source or no destination. If it is a patch, Argo CD gets more than this file says.")
		return
	}
	// A source may take its values from a later one.
	located := slices.DeleteFunc(slices.Clone(a.sources), func(s *source) bool { return !r.locate(ctx, s) })
	for _, s := range located {
		r.render(ctx, s)
		for _, object := range s.objects {
			if kube.IsArgoDeployer(object) {
				a.children = append(a.children, inNamespace(object, a.namespace()))
			}
		}
	}
	a.refuseOverlaps()
}

// refuseOverlaps blocks on a source that replaces an object of a chart, since Flux would apply both.
func (a *application) refuseOverlaps() {
	owners := map[manifest.ID]*source{}
	for _, s := range a.sources {
		for _, object := range kube.AsApplied(s.objects, manifest.NewScopes(s.objects), a.namespace()) {
			if other := owners[object.ID()]; other != nil && len(s.releases)+len(other.releases) > 0 {
				a.refuse(s.at, "gets %s from two sources. Argo CD takes the last, and Flux cannot take it out of a chart.", object.ID())
			}
			owners[object.ID()] = s
		}
	}
}
