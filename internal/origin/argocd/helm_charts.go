package argocd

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
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// readHelmCharts turns a kustomization's helmCharts into releases, and its resources into files.
// That is exact only if kustomize does nothing to what the charts render, since that cannot be seen.
func (s *source) readHelmCharts(part partialBuild) {
	listing, _ := build.KustomizationIn(s.tree, s.dir)
	text, _ := s.tree.ReadFile(listing) // It has been read and decoded.
	decoded, _, _ := yamledit.Decode(text)
	k := value.At[value.Map](decoded)
	refuse := func(format string, args ...any) {
		s.app.findings.Add(finding.ArgoUnsupported.At(finding.Position{File: s.label() + part.withCharts[0], Line: 1},
			"%s has helmCharts, which Flux never runs, and no HelmRelease is exactly the same: %s.", s.app.name(), fmt.Sprintf(format, args...)).
			WithFix("change that, or commit the output of kustomize build --enable-helm; or set the app aside with --exclude %s", s.app.name()))
	}
	others := slices.Concat(otherKeys(k, "apiVersion kind metadata resources helmCharts"), otherKeys(s.overrides(), ""))
	switch {
	case !slices.Equal(part.withCharts, []string{listing}):
		refuse("they are in a base")
	case len(part.withRemotes) > 0 || s.remote != nil:
		refuse("a part of the kustomization is in another repository or revision")
	case len(others) > 0:
		refuse("%s may change what a chart renders", words.List(others))
	case s.tree.IsDir(path.Join(s.dir, "charts")):
		refuse("kustomize would take a chart from charts/, if it is there")
	default:
		for _, chart := range value.At[value.List](k, "helmCharts") {
			if why := s.addHelmChart(value.At[value.Map](chart)); why != "" {
				refuse("the chart %s %s", value.At[string](chart, "name"), why)
			}
		}
		if !s.addResources(value.At[value.List](k, "resources")) {
			refuse("its resources do not come out the same without it")
		}
	}
}

// addHelmChart returns why it cannot, or "".
func (s *source) addHelmChart(chart value.Map) string {
	text := func(key string) string { return value.At[string](chart, key) }
	others := otherKeys(chart, "name repo version releaseName namespace valuesFile valuesInline additionalValuesFiles includeCRDs skipTests")
	switch {
	case len(others) > 0:
		return "sets " + words.List(others)
	case text("repo") == "" || text("version") == "" || text("releaseName") == "":
		return "needs repo, version and releaseName"
	case helm.HasCredentials(text("repo")):
		return "has credentials in its URL"
	case cmp.Or(text("namespace"), "default") != s.app.namespace():
		return fmt.Sprintf("is rendered for the namespace %s, and applied in %s", cmp.Or(text("namespace"), "default"), s.app.namespace())
	}
	r := helm.Release{
		Position: s.app.Position, Name: text("releaseName"), Namespace: s.app.namespace(), NoHistory: true,
		Chart: helm.Chart{
			Name: text("name"), Version: text("version"), Repository: &helm.Repository{URL: strings.TrimSuffix(text("repo"), "/")},
		},
		SkipCRDs: !value.At[bool](chart, "includeCRDs"),
	}
	addFiles := func(names ...value.Value) bool {
		return !slices.ContainsFunc(names, func(written value.Value) bool {
			name := path.Join(s.dir, value.At[string](written))
			s.reads(name)
			return written != nil && !r.AddFile(s.tree, name, s.locate("path"), &s.app.findings)
		})
	}
	ok := addFiles(chart["valuesFile"])
	r.Layers = append(r.Layers, helm.Layer{Values: value.At[value.Map](chart, "valuesInline")})
	if addFiles(value.At[value.List](chart, "additionalValuesFiles")...) && ok {
		s.releases = append(s.releases, r)
	}
	return ""
}

// addResources takes each resource by itself, and reports whether that gives the objects which the kustomization does.
func (s *source) addResources(resources value.List) bool {
	together := s.objects
	for _, resource := range resources {
		name := path.Join(s.dir, value.At[string](resource))
		if s.tree.IsFile(name) {
			s.readFile(name)
			continue
		}
		objects, _, _ := build.Folder(s.tree, name) // A failure shows in the comparison.
		var overrides value.Map
		if slices.ContainsFunc(objects, kube.IsArgoDeployer) {
			overrides = withoutDeployers(nil)
		}
		s.objects = append(s.objects, objects...)
		s.addBuild(name, objects, overrides)
	}
	apart := s.objects[len(together):]
	s.objects = together
	return len(resources) == 0 || len(apart) > 0 && areSame(together, apart)
}
