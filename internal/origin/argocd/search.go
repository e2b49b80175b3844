package argocd

import (
	"bytes"
	"cmp"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm/render"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// search finds the Applications and ApplicationSets in the files. It returns the documents that look like one, and cannot be read.
func (r *reader) search() (unreadable []*manifest.ParseError) {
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
		unreadable = append(unreadable, slices.DeleteFunc(errs, func(err *manifest.ParseError) bool { return isNone(err.File) })...)
	}
	return unreadable
}

var (
	deployerKind = regexp.MustCompile(`(?m)^["']?kind["']?\s*:\s*["']?(Application(?:Set)?)\b`)
	metadataName = regexp.MustCompile(`(?s)\bmetadata\s*:.*?\bname\s*:[ \t]*["']?([^\r\n"',#]*)`)
)

// takeUnreadable reports those documents, since Argo CD may well have them.
func (r *reader) takeUnreadable(unreadable []*manifest.ParseError) {
	for _, err := range unreadable {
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
		a := &application{Object: manifest.Object{Position: err.Position, Fields: value.Map{
			"apiVersion": kube.ArgoGroup + "/v1alpha1", "kind": string(kind[1]), "metadata": value.Map{"name": name, "namespace": usualNamespace},
		}}}
		r.found.Excluded = append(r.found.Excluded, name)
		a.findings.Add(finding.NotAManifest.At(err.Position, "This looks like an %s, and cannot be read: %s.", kind[1], err.Reason))
		a.isUnreadable = true
		switch {
		case r.isFromCluster:
			r.addUnlisted(a, "the cluster does not have it")
		case r.byID[a.ID()] == nil:
			r.add(a, nil)
		case !r.isExcluded(a.Object) && r.byID[a.ID()].aside == "":
			r.found.Findings.Add(a.findings...)
		}
	}
}

var templatedApplication = regexp.MustCompile(`(?m)^\s*kind\s*:\s*["']?Application(?:Set)?["']?\s*$`)

var programmedApplication = regexp.MustCompile(`["']Application(?:Set)?["']`)

// makesApplications reports whether a file is a template, a chart's definition or a program that does.
func makesApplications(tree *filetree.Tree, name string) bool {
	isProgram := slices.Contains([]string{".jsonnet", ".libsonnet", ".cue", ".k", ".tf"}, path.Ext(name))
	if path.Base(name) == "Chart.yaml" {
		return slices.Contains(render.Unvendored(tree, path.Dir(name)), chartOfApplications)
	}
	if !isProgram && !kube.IsChartTemplate(tree, name) {
		return false
	}
	text, _ := tree.ReadFile(name) // A file past the limits is no use to Argo CD either.
	return bytes.Contains(text, []byte(kube.ArgoGroup+"/")) && (templatedApplication.Match(text) || programmedApplication.Match(text))
}

// refuseOtherMakers blocks on a chart or a program that makes Applications, and that no Application here renders.
func (r *reader) refuseOtherMakers() {
	var known []string
	for _, a := range r.opened {
		for _, s := range a.sources {
			if s.isLocal() && s.tool == helmTool {
				known = append(known, s.dir)
			}
		}
	}
	for _, name := range r.tree.Paths() {
		isKnown := slices.ContainsFunc(known, func(dir string) bool { return kube.ChartOwns(dir, name) })
		if !isKnown && makesApplications(r.tree, name) && !r.fileGlobs.Match(name) {
			r.found.Findings.Add(finding.ArgoUnsupported.At(finding.Position{File: name, Line: 1},
				"This file makes Applications, and no Application here renders it, so the files do not tell which there are.").
				WithFix("%s; or, if none of them runs, leave the file out with --exclude", askTheCluster()))
		}
	}
}
