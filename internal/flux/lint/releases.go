package lint

import (
	"cmp"
	"path"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (l linter) releases() {
	known, managers := helm.NewIndex(l.Cluster.Cluster), map[helm.Key]finding.Position{}
	for ks, object := range l.applying.Applied() {
		var key helm.Key
		switch {
		case kube.IsHelmRelease(object):
			key = helm.KeyOf(object)
			l.chartInGit(ks, object, known)
			l.valuesFrom(ks, object, known)
		case kube.IsHelmChart(object) && !helm.IsUnmanaged(object):
			key = helm.KeyOfChart(object)
		default:
			continue
		}
		if value.Get(object.Fields, "spec", "kubeConfig") != nil || build.Unresolved(key.String()) {
			continue
		}
		if other, taken := managers[key]; taken && other != ks.Locate(object) {
			l.Add(finding.TwoOwners.At(ks.Locate(object),
				"%s manages the Helm release %s, and so does the object in %s.", object.ID(), key, other).
				WithFix("mark a k3s HelmChart with %s, or suspend a HelmRelease, before you remove one of the two",
					helm.Unmanaged))
		}
		managers[key] = ks.Locate(object)
	}
}

func (l linter) chartInGit(ks *build.Kustomization, release manifest.Object, known helm.Index) {
	artifact := known.Artifact(helm.SourceOf(release))
	if artifact == nil {
		return
	}
	spec := []string{"spec", "chart", "spec"}
	require := func(field []string, suffix string) {
		written := release.Text(field...)
		if name := build.Dir(written); !artifact.IsFile(name) && !artifact.IsFile(path.Join(name, suffix)) &&
			!build.Unresolved(written) {
			l.Add(finding.PathMissing.At(ks.Locate(release, field...),
				"%s needs %s, which is not in the repository, or a .sourceignore rule hides it.",
				release.ID(), path.Join(name, suffix)))
		}
	}
	require(kube.Below(spec, "chart"), "Chart.yaml")
	if !value.At[bool](release.Fields, kube.Below(spec, "ignoreMissingValuesFiles")...) {
		for _, file := range kube.Items(release, kube.Below(spec, "valuesFiles")) {
			require(file, "")
		}
	}
}

// valuesFrom looks only at ConfigMaps. Secrets usually come from outside Git.
func (l linter) valuesFrom(ks *build.Kustomization, release manifest.Object, known helm.Index) {
	for _, item := range kube.Items(release, []string{"spec", "valuesFrom"}) {
		from := value.Get(release.Fields, item...)
		id := fluxapi.Reference(release, "", "", item...)
		key := cmp.Or(value.At[string](from, "valuesKey"), "values.yaml")
		switch configMap, defined := known.Objects[id]; {
		case id.Kind != "ConfigMap" || value.At[bool](from, "optional"):
		case l.lacks(id):
			l.addAbsence(finding.ValuesMissing.At(ks.Locate(release, item...),
				"%s takes values from %s, which nothing in %s defines.%s", release.ID(), id, l.Name, l.suggest(id)))
		case defined && value.Get(configMap.Fields, "data", key) == nil:
			l.Add(finding.ValuesMissing.At(ks.Locate(release, item...),
				"%s takes values from the key %s, which %s lacks.", release.ID(), key, id))
		}
	}
}
