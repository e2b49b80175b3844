package render

import (
	"bytes"
	"context"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	helmrender "gitlab.com/agent2flux/agent2flux/internal/helm/render"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (s *Source) readRepositoryChart() {
	url, name := strings.TrimSuffix(s.RepoURL, "/"), s.Chart
	isHelm := func(tool argoapi.Tool) bool { return tool == argoapi.HelmTool }
	if name == "" {
		// Such a URL names the artifact itself, which may also hold plain manifests.
		isChart := s.Tool == argoapi.HelmTool || s.Tool == "" && lists.Every(s.Tools(), isHelm)
		if !isChart || path.Clean(s.Path) != "." {
			s.Refuse("repoURL", "reads an OCI artifact that is not a chart.")
			return
		}
		at := strings.LastIndexByte(url, '/')
		url, name = url[:at], url[at+1:]
	} else if !strings.Contains(url, "://") {
		url = "oci://" + url // Argo CD writes a registry without its scheme.
	}
	s.Tool = argoapi.HelmTool
	switch {
	case helm.HasCredentials(url):
		s.Refuse("repoURL", "has credentials in its repository's URL.")
	case strings.HasPrefix(s.TargetBranch(), "sha256:") || s.TargetBranch() == "latest":
		s.Refuse("targetRevision", "takes its chart by a digest or a tag that is no version.")
	case slices.Contains(s.Tools(), argoapi.PluginTool) || slices.Contains(s.Tools(), argoapi.KustomizeTool):
		s.Refuse("chart", "passes its chart through another tool.")
	default:
		repository := &helm.Repository{URL: url, PassCredentials: s.Helm.PassCredentials}
		s.readRelease(helm.Chart{Name: name, Version: s.TargetBranch(), Repository: repository})
	}
}

// readGitChart also renders it, to find its Applications. The error is one that ends the command.
func (s *Source) readGitChart(ctx context.Context, announce func(string)) error {
	if !s.readRelease(helm.Chart{Name: s.Dir, Tree: s.Tree, Remote: s.Remote}) {
		return nil
	}
	if s.Tree == nil {
		s.reportUnread("a chart in the repository " + s.Remote.URL)
		return nil
	}
	release := &s.Releases[0]
	rehearsal, err := release.Rehearse(ctx, announce)
	if failure, ok := errors.AsType[*helmrender.Error](err); ok && !helm.MustStop(err) {
		text, _ := s.Tree.ReadFile(failure.File) // Not every failure has a file.
		if generateName.Match(text) && bytes.Contains(text, []byte("argocd.argoproj.io/hook")) {
			s.app.refuseHook(release.Locate(manifest.Object{Position: failure.Position}), "An object with generateName")
		}
		return nil // The step that rehearses the release reports it.
	} else if err != nil {
		return release.StoppedAt(err)
	}
	release.Rehearsal = rehearsal
	for _, object := range rehearsal.Running.Objects {
		object.Position = release.Locate(object)
		s.Objects = append(s.Objects, object)
		if kube.IsProtected(object) && !kube.IsKeptByHelm(object) {
			s.app.Findings.Add(finding.SettingDropped.At(object.Position,
				"Argo CD never deletes %s of %s unasked. Helm will, if it leaves the chart.",
				object.ID(), s.app.Name()).WithFix(KeepIt).AsWarning())
		}
	}
	return nil
}

// ChartMentions reports whether its chart may have a text. A packed subchart may have any.
func (s *Source) ChartMentions(text string) bool {
	return s.Tree != nil && slices.ContainsFunc(s.Tree.Under(s.Dir), func(name string) bool {
		data, _ := s.Tree.ReadFile(name) // A file past the limits is no use to Helm either.
		return kube.ChartOwns(s.Dir, name) && (bytes.Contains(data, []byte(text)) || path.Ext(name) == ".tgz")
	})
}

var applicationsInValues = regexp.MustCompile(
	`"kind":"Application(?:Set)?"|kind: Application(?:Set)?\\n|"additionalApplications":\[\{`)

// checkChartsForApplications keeps a chart that makes Applications from becoming a HelmRelease,
// which would start them again.
func (s *Source) checkChartsForApplications(isListed bool) {
	if len(s.Releases) == 0 {
		return
	}
	ids := lists.Map(s.Objects, manifest.Object.ID)
	switch {
	case s.Tool == argoapi.HelmTool && !s.IsUnrendered():
	case isListed && len(s.app.Sources) == 1 && s.Tool == argoapi.HelmTool:
		ids = s.app.Listed()
	case slices.ContainsFunc(s.Releases, s.mayMakeApplications):
		s.app.NeedsCluster(s.At, "is a chart that makes Applications, and cannot be rendered here.")
		return
	default:
		return
	}
	if !slices.ContainsFunc(ids, argoapi.IsDeployer) {
		return
	}
	if at := slices.IndexFunc(ids, func(id manifest.ID) bool { return !argoapi.IsArgosOwn(id) }); at >= 0 {
		s.app.Findings.Add(s.app.blocker(s.At,
			"is a chart that makes both Applications and %s. A HelmRelease cannot take just one part.", ids[at]).
			WithFix("move the other objects to an Application of their own, or leave them with --exclude %s; "+
				"its children are migrated either way",
				s.app.Name()))
	}
	s.Releases = nil
}

func (s *Source) mayMakeApplications(r helm.Release) bool {
	if r.Chart.Tree != nil {
		own, _ := r.Chart.Tree.ReadFile(path.Join(s.Dir, "values.yaml")) // It is optional.
		return slices.ContainsFunc(s.Tree.Under(s.Dir), func(name string) bool {
			return kube.ChartOwns(s.Dir, name) && MakesApplications(s.Tree, name)
		}) ||
			templatedApplication.Match(own) || applicationsInValues.MatchString(value.JSON(r.Values()))
	}
	return path.Base(r.Chart.Name) == chartOfApplications || applicationsInValues.MatchString(value.JSON(r.Values()))
}

// chartOfApplications is the Argo project's chart for declaring them.
const chartOfApplications = "argocd-apps"

var templatedApplication = regexp.MustCompile(`(?m)^\s*kind\s*:\s*["']?Application(?:Set)?["']?\s*$`)

var programmedApplication = regexp.MustCompile(`["']Application(?:Set)?["']`)

// MakesApplications reports whether a file is a template, a chart's definition or a program that does.
func MakesApplications(tree *filetree.Tree, name string) bool {
	isProgram := slices.Contains([]string{".jsonnet", ".libsonnet", ".cue", ".k", ".tf"}, path.Ext(name))
	if path.Base(name) == "Chart.yaml" {
		return slices.Contains(helmrender.Unvendored(tree, path.Dir(name)), chartOfApplications)
	}
	if !isProgram && !kube.IsChartTemplate(tree, name) {
		return false
	}
	text, _ := tree.ReadFile(name) // A file past the limits is no use to Argo CD either.
	return bytes.Contains(text, []byte(kube.ArgoGroup+"/")) &&
		(templatedApplication.Match(text) || programmedApplication.Match(text))
}
