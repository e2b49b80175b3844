package argocd

import (
	"bytes"
	"context"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/helm/render"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (s *source) isRepositoryChart() bool {
	return s.text("chart") != "" || strings.HasPrefix(s.text("repoURL"), "oci://")
}

func (s *source) readRepositoryChart() {
	url, name := strings.TrimSuffix(s.text("repoURL"), "/"), s.text("chart")
	if name == "" {
		// Such a URL names the artifact itself, which may also hold plain manifests.
		isChart := s.tool == helmTool || s.tool == "" && s.spec["kustomize"] == nil && s.spec["directory"] == nil && s.spec["plugin"] == nil
		if !isChart || path.Clean(s.text("path")) != "." {
			s.refuse("repoURL", "reads an OCI artifact that is not a chart.")
			return
		}
		at := strings.LastIndexByte(url, '/')
		url, name = url[:at], url[at+1:]
	} else if !strings.Contains(url, "://") {
		url = "oci://" + url // Argo CD writes a registry without its scheme.
	}
	switch s.tool = helmTool; {
	case helm.HasCredentials(url):
		s.refuse("repoURL", "has credentials in its repository's URL.")
	case strings.HasPrefix(branchIn(s.spec), "sha256:") || branchIn(s.spec) == "latest":
		s.refuse("targetRevision", "takes its chart by a digest or a tag that is no version.")
	case s.spec["plugin"] != nil || s.spec["kustomize"] != nil:
		s.refuse("chart", "passes its chart through another tool.")
	default:
		repository := &helm.Repository{URL: url, PassCredentials: value.At[bool](s.spec, "helm", "passCredentials")}
		s.readRelease(helm.Chart{Name: name, Version: branchIn(s.spec), Repository: repository})
	}
}

// readGitChart also renders it, to find its Applications. The error is one that ends the command.
func (s *source) readGitChart(ctx context.Context, announce func(string)) error {
	if !s.readRelease(helm.Chart{Name: s.dir, Tree: s.tree, Remote: s.remote}) {
		return nil
	}
	if s.tree == nil {
		s.reportUnread("a chart in the repository " + s.remote.URL)
		return nil
	}
	release := &s.releases[0]
	rehearsal, err := release.Rehearse(ctx, announce)
	if failure, ok := errors.AsType[*render.Error](err); ok && !helm.MustStop(err) {
		text, _ := s.tree.ReadFile(failure.File) // Not every failure has a file.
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
		s.objects = append(s.objects, object)
		if kube.IsProtected(object) && object.Annotation("helm.sh/resource-policy") != "keep" {
			s.app.findings.Add(finding.SettingDropped.At(object.Position,
				"Argo CD never deletes %s of %s unasked. Helm will, if it leaves the chart.",
				object.ID(), s.app.name()).WithFix(keepIt).AsWarning())
		}
	}
	return nil
}

func (s *source) chartMentions(text string) bool {
	return s.tree != nil && slices.ContainsFunc(s.tree.Under(s.dir), func(name string) bool {
		data, _ := s.tree.ReadFile(name) // A file past the limits is no use to Helm either.
		return kube.ChartOwns(s.dir, name) && (bytes.Contains(data, []byte(text)) || path.Ext(name) == ".tgz")
	})
}

var applicationsInValues = regexp.MustCompile(`"kind":"Application(?:Set)?"|kind: Application(?:Set)?\\n|"additionalApplications":\[\{`)

// checkChartsForApplications keeps a chart that makes Applications from becoming a HelmRelease, which would start them again.
func (s *source) checkChartsForApplications(isListed bool) {
	if len(s.releases) == 0 {
		return
	}
	ids := idsOf(s.objects)
	switch {
	case s.tool == helmTool && !s.isUnrendered():
	case isListed && len(s.app.sources) == 1 && s.tool == helmTool:
		ids = Live{s.app.Object}.Resources()
	case slices.ContainsFunc(s.releases, s.mayMakeApplications):
		s.app.needsCluster(s.at, "is a chart that makes Applications, and cannot be rendered here.")
		return
	default:
		return
	}
	if !slices.ContainsFunc(ids, isDeployerID) {
		return
	}
	if at := slices.IndexFunc(ids, func(id manifest.ID) bool { return !isArgosOwn(id) }); at >= 0 {
		s.app.findings.Add(s.app.blocker(s.at,
			"is a chart that makes both Applications and %s. A HelmRelease cannot take just one part.", ids[at]).
			WithFix("move the other objects to an Application of their own, or leave them with --exclude %s; its children are migrated either way",
				s.app.name()))
	}
	s.releases = nil
}

func (s *source) mayMakeApplications(r helm.Release) bool {
	if r.Chart.Tree != nil {
		own, _ := r.Chart.Tree.ReadFile(path.Join(s.dir, "values.yaml")) // It is optional.
		return slices.ContainsFunc(s.tree.Under(s.dir), func(name string) bool {
			return kube.ChartOwns(s.dir, name) && makesApplications(s.tree, name)
		}) ||
			templatedApplication.Match(own) || applicationsInValues.MatchString(asJSON(r.Values()))
	}
	return path.Base(r.Chart.Name) == chartOfApplications || applicationsInValues.MatchString(asJSON(r.Values()))
}

// chartOfApplications is the Argo project's chart for declaring them.
const chartOfApplications = "argocd-apps"
