package argocd

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	argorender "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/render"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// search finds the Applications and ApplicationSets in the files.
// It returns the documents that look like one, and cannot be read.
func (r *reader) search() (broken []*manifest.ParseError) {
	listed, included := build.ListedBy(r.tree), build.IncludedBy(r.tree)
	isNone := func(name string) bool {
		isPatch := len(listed[name]) > 0 && len(included[name]) == 0
		return isPatch || kube.IsChartTemplate(r.tree, name)
	}
	for _, kind := range []string{"Application", "ApplicationSet"} {
		objects, errs := kube.SearchAll(r.tree, kind)
		for _, object := range objects {
			if kube.IsArgoDeployer(object) && !isNone(object.File) {
				r.declared = append(r.declared, inNamespace(object, usualNamespace))
			}
		}
		broken = append(broken, slices.DeleteFunc(errs, func(err *manifest.ParseError) bool {
			return isNone(err.File)
		})...)
	}
	return broken
}

var (
	deployerKind = regexp.MustCompile(`(?m)^["']?kind["']?\s*:\s*["']?(Application(?:Set)?)\b`)
	metadataName = regexp.MustCompile(`(?s)\bmetadata\s*:.*?\bname\s*:[ \t]*["']?([^\r\n"',#]*)`)
)

// takeUnreadable reports those documents, since Argo CD may well have them.
func (r *reader) takeUnreadable(broken []*manifest.ParseError) {
	for _, err := range broken {
		data, _ := r.tree.ReadFile(err.File) // The search has read it.
		data = yamledit.AsUTF8(data)
		docs, _ := yamledit.Split(data) // A file that does not split counts as one document.
		for _, doc := range docs {
			if doc.Line <= err.Line && !errors.Is(err, yamledit.ErrUTF16) {
				data = doc.Text
			}
		}
		kind := deployerKind.FindSubmatch(data)
		if kind == nil || !bytes.Contains(data, []byte(kube.ArgoGroup+"/v")) {
			continue
		}
		name := err.File
		if match := metadataName.FindSubmatch(data); match != nil {
			name = cmp.Or(strings.TrimSpace(string(match[1])), name)
		}
		a := newApplication(manifest.Object{Position: err.Position, Fields: value.Map{
			"apiVersion": kube.ArgoGroup + "/v1alpha1", "kind": string(kind[1]),
			"metadata": value.Map{"name": name, "namespace": usualNamespace},
		}})
		r.found.Excluded = append(r.found.Excluded, name)
		a.Findings.Add(finding.NotAManifest.At(err.Position, "This looks like an %s, and cannot be read: %s.",
			kind[1], err.Reason))
		a.isUnreadable = true
		switch {
		case r.isFromCluster:
			r.addUnlisted(a, notInCluster, nil)
		case r.byID[a.ID()] == nil:
			r.add(a, nil)
		case !r.isExcluded(a.Object) && r.byID[a.ID()].fate == migrated:
			r.found.Findings.Add(a.Findings...)
		}
	}
}

// refuseOtherMakers blocks on a chart or a program that makes Applications, and that no Application here renders.
func (r *reader) refuseOtherMakers() {
	var known []string
	for _, a := range r.opened {
		for _, s := range a.Sources {
			if s.IsLocal() && s.Tool == argoapi.HelmTool {
				known = append(known, s.Dir)
			}
		}
	}
	for _, name := range r.tree.Paths() {
		isKnown := slices.ContainsFunc(known, func(dir string) bool { return kube.ChartOwns(dir, name) })
		if !isKnown && argorender.MakesApplications(r.tree, name) && !r.fileGlobs.Match(name) {
			r.found.Findings.Add(finding.ArgoUnsupported.At(finding.Position{File: name, Line: 1},
				"This file makes Applications, and no Application here renders it, "+
					"so the files do not tell which there are.").
				WithFix("%s; or, if none of them runs, leave the file out with --exclude", argorender.AskTheCluster()))
		}
	}
}
