package render

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// chartKustomization is as much of a kustomization as does nothing to what its charts render.
type chartKustomization struct {
	APIVersion     value.Value `key:"apiVersion"`
	Kind, Metadata value.Value
	Resources      []string
	HelmCharts     []helmChart
	Unknown        argoapi.Unknown `key:",remain"`
}

// helmChart is an item of helmCharts.
type helmChart struct {
	Name, Repo, Version, ReleaseName, Namespace, ValuesFile string
	ValuesInline                                            value.Map
	AdditionalValuesFiles                                   []string
	IncludeCRDs, SkipTests                                  bool
	Unknown                                                 argoapi.Unknown `key:",remain"`
}

// readHelmCharts turns a kustomization's helmCharts into releases, and its resources into files.
// That is exact only if kustomize does nothing to what the charts render, since that cannot be seen.
func (s *Source) readHelmCharts(part partialBuild) {
	listing, _ := build.KustomizationIn(s.Tree, s.Dir)
	text, _ := s.Tree.ReadFile(listing) // It has been read and decoded.
	decoded, _, _ := yamledit.Decode(text)
	k, err := argoapi.Decode[chartKustomization](decoded)
	refuse := func(format string, args ...any) {
		s.app.Findings.Add(finding.ArgoUnsupported.At(finding.Position{File: s.Label() + part.withCharts[0], Line: 1},
			"%s has helmCharts, which Flux never runs, and no HelmRelease is exactly the same: %s.",
			s.app.Name(), fmt.Sprintf(format, args...)).
			WithFix("change that, or commit the output of kustomize build --enable-helm; "+
				"or set the app aside with --exclude %s", s.app.Name()))
	}
	others := slices.Concat(k.Unknown.Set(), argoapi.Unknown(s.overrides()).Set())
	switch {
	case err != nil:
		refuse("%v", err)
	case !slices.Equal(part.withCharts, []string{listing}):
		refuse("they are in a base")
	case len(part.withRemotes) > 0 || s.Remote != nil:
		refuse("a part of the kustomization is in another repository or revision")
	case len(others) > 0:
		refuse("%s may change what a chart renders", words.List(others))
	case s.Tree.IsDir(path.Join(s.Dir, "charts")):
		refuse("kustomize would take a chart from charts/, if it is there")
	default:
		for _, chart := range k.HelmCharts {
			if why := s.addHelmChart(chart); why != "" {
				refuse("the chart %s %s", chart.Name, why)
			}
		}
		if !s.addResources(k.Resources) {
			refuse("its resources do not come out the same without it")
		}
	}
}

// addHelmChart returns why it cannot, or "".
func (s *Source) addHelmChart(chart helmChart) string {
	others := chart.Unknown.Set()
	switch {
	case len(others) > 0:
		return "sets " + words.List(others)
	case chart.Repo == "" || chart.Version == "" || chart.ReleaseName == "":
		return "needs repo, version and releaseName"
	case helm.HasCredentials(chart.Repo):
		return "has credentials in its URL"
	case cmp.Or(chart.Namespace, "default") != s.app.Namespace():
		return fmt.Sprintf("is rendered for the namespace %s, and applied in %s",
			cmp.Or(chart.Namespace, "default"), s.app.Namespace())
	}
	r := helm.Release{
		Position: s.app.Position, Name: chart.ReleaseName, Namespace: s.app.Namespace(), NoHistory: true,
		Chart: helm.Chart{
			Name: chart.Name, Version: chart.Version,
			Repository: &helm.Repository{URL: strings.TrimSuffix(chart.Repo, "/")},
		},
		SkipCRDs: !chart.IncludeCRDs,
	}
	addFiles := func(names ...string) bool {
		return !slices.ContainsFunc(names, func(written string) bool {
			name := path.Join(s.Dir, written)
			s.reads(name)
			return written != "" && !r.AddFile(s.Tree, name, s.Locate("path"), &s.app.Findings)
		})
	}
	ok := addFiles(chart.ValuesFile)
	r.Layers = append(r.Layers, helm.Layer{Values: chart.ValuesInline})
	if addFiles(chart.AdditionalValuesFiles...) && ok {
		s.Releases = append(s.Releases, r)
	}
	return ""
}

// addResources takes each resource by itself, and reports whether that gives the objects which the kustomization does.
func (s *Source) addResources(resources []string) bool {
	together := s.Objects
	for _, resource := range resources {
		name := path.Join(s.Dir, resource)
		if s.Tree.IsFile(name) {
			s.readFile(name)
			continue
		}
		objects, _, _ := build.Folder(s.Tree, name) // A failure shows in the comparison.
		var overrides value.Map
		if slices.ContainsFunc(objects, kube.IsArgoDeployer) {
			overrides = withoutDeployers(nil)
		}
		s.Objects = append(s.Objects, objects...)
		s.addBuild(name, objects, overrides)
	}
	apart := s.Objects[len(together):]
	s.Objects = together
	return len(resources) == 0 || len(apart) > 0 && areSame(together, apart)
}
