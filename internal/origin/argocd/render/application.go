// Package render turns the sources of an Application into objects, and into what Flux gets in their place.
// It translates what has an exact counterpart in Flux, and blocks on the rest.
package render

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Application is one of Argo CD's, with its sources and all that was found in them.
type Application struct {
	argoapi.Application
	Sources  []*Source
	Findings finding.List
}

// NewApplication reads an object and its sources, which are yet to be located and rendered.
func NewApplication(object manifest.Object) *Application {
	read, err := argoapi.Read(object)
	a := &Application{Application: read}
	a.RefuseType(nil, err)
	return a
}

// ReadSources lists the sources, and reports whether they can be rendered.
func (a *Application) ReadSources() bool {
	add := func(written value.Map, tool string, at ...string) {
		spec, err := argoapi.ReadSource(written)
		a.RefuseType(append([]string{"spec"}, at...), err)
		a.Sources = append(a.Sources, a.NewSource(spec, argoapi.Tool(tool), at...))
	}
	for i, written := range a.Spec.Sources {
		tool := ""
		if i < len(a.Status.SourceTypes) {
			tool = a.Status.SourceTypes[i]
		}
		add(written, tool, "sources", strconv.Itoa(i))
	}
	if len(a.Sources) == 0 {
		add(a.Spec.Source, a.Status.SourceType, "source")
	}
	switch {
	case !argoapi.IsZero(a.Spec.SourceHydrator):
		a.Refuse([]string{"sourceHydrator"}, "is hydrated by Argo CD, which Flux does not do.")
	case a.Cluster() == "" || slices.ContainsFunc(a.Sources, func(s *Source) bool { return s.RepoURL == "" }):
		a.NeedsCluster(nil, "has no source or no destination. If it is a patch, Argo CD gets more than this file says.")
	default:
		return true
	}
	return false
}

// RefuseType blocks on an error from decoding the value at a path of the Application, if there is one.
func (a *Application) RefuseType(at []string, err error) {
	failure, isWrongType := errors.AsType[*argoapi.TypeError](err)
	if !isWrongType {
		return // Decoding has no other way to fail.
	}
	fix := "give it the type that Argo CD documents"
	if failure.WantsText {
		fix = "make it text, in quotes"
	}
	a.Findings.Add(finding.ArgoUnsupported.At(a.Locate(slices.Concat(at, failure.Path())...),
		"%s is not valid for Argo CD: %v.", a.Name(), err).
		WithFix("%s; or set it aside with --exclude %s", fix, a.Name()))
}

// Rendered returns the objects of all its sources, each as it is written.
func (a *Application) Rendered() []manifest.Object {
	return lists.FlatMap(a.Sources, func(s *Source) []manifest.Object { return s.Objects })
}

// Releases returns those of all its sources.
func (a *Application) Releases() []helm.Release {
	return lists.FlatMap(a.Sources, func(s *Source) []helm.Release { return s.Releases })
}

// HasFiles reports whether Flux gets any manifest for it.
func (a *Application) HasFiles() bool {
	return slices.ContainsFunc(a.Sources, func(s *Source) bool { return len(s.Files) > 0 })
}

// Applied returns the objects of its files as Argo CD applies them: default namespaces filled in,
// and the last of two copies.
func (a *Application) Applied(scopes manifest.Scopes) []manifest.Object {
	var objects []manifest.Object
	for _, s := range a.Sources {
		for _, file := range s.Files {
			objects = append(objects, file.Objects...)
		}
	}
	return kube.AsApplied(objects, scopes, a.Namespace())
}

// InSpec returns where a field below spec is written.
func (a *Application) InSpec(field ...string) finding.Position {
	return a.Locate(append([]string{"spec"}, field...)...)
}

// Refuse blocks on a field below spec. The message follows the Application's name.
func (a *Application) Refuse(field []string, format string, args ...any) {
	a.Findings.Add(a.blocker(field, format, args...).
		WithFix("migrate it by hand, and set it aside with --exclude %s", a.Name()))
}

// NeedsCluster is Refuse for what the files cannot tell.
func (a *Application) NeedsCluster(field []string, format string, args ...any) {
	a.refuseUnless(AskTheCluster(), field, format, args...)
}

func (a *Application) refuseUnless(fix string, field []string, format string, args ...any) {
	a.Findings.Add(a.blocker(field, format, args...).WithFix("%s; or set it aside with --exclude %s", fix, a.Name()))
}

func (a *Application) blocker(field []string, format string, args ...any) finding.Finding {
	return finding.ArgoUnsupported.At(a.InSpec(field...), "%s %s", a.Name(), fmt.Sprintf(format, args...))
}

// RefuseKeys blocks on each of some keys of the field at a path.
func (a *Application) RefuseKeys(at []string, keys ...string) {
	for _, key := range keys {
		a.Refuse(kube.Below(at, key), "sets %s, which has no exact counterpart in Flux.", key)
	}
}

// WarnOfSetting tells of one that is dropped.
func (a *Application) WarnOfSetting(field []string, setting string) {
	a.Findings.Add(finding.SettingDropped.At(a.InSpec(field...), "Flux has no counterpart for %s of %s.",
		setting, a.Name()))
}

// ListCommand prints the Applications of a cluster.
func ListCommand() runbook.Command {
	return runbook.Command{"kubectl", "get", "applications,applicationsets", "--all-namespaces", "-o", "yaml"}
}

// AskTheCluster is the fix for what the files cannot tell.
func AskTheCluster() string {
	return "save the output of " + strings.Join(ListCommand(), " ") + ", and give it to --applications"
}

// RefuseOverlaps blocks on a source that replaces an object of a chart, since Flux would apply both.
func (a *Application) RefuseOverlaps() {
	owners := map[manifest.ID]*Source{}
	for _, s := range a.Sources {
		for _, object := range kube.AsApplied(s.Objects, manifest.NewScopes(s.Objects), a.Namespace()) {
			if other := owners[object.ID()]; other != nil && len(s.Releases)+len(other.Releases) > 0 {
				a.Refuse(s.At, "gets %s from two sources. "+
					"Argo CD takes the last, and Flux cannot take it out of a chart.", object.ID())
			}
			owners[object.ID()] = s
		}
	}
}
