package helm

import (
	"cmp"
	"errors"
	"fmt"
	"path"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Index is what a HelmRelease can refer to.
type Index struct {
	Objects map[manifest.ID]manifest.Object
	// Artifact returns the files of a GitRepository, or nil if they are not at hand.
	Artifact func(source manifest.ID) *filetree.Tree
}

// NewIndex indexes a built cluster.
func NewIndex(cluster build.Cluster) Index {
	c := Index{Objects: map[manifest.ID]manifest.Object{}, Artifact: cluster.Root.ArtifactOf}
	for _, object := range cluster.Objects() {
		c.Objects[object.ID()] = object
	}
	return c
}

// SourceOf returns the source of a HelmRelease's chart.
func SourceOf(release manifest.Object) manifest.ID {
	return fluxapi.Reference(release, fluxapi.SourceGroup, "", "spec", "chart", "spec", "sourceRef")
}

// Needs identifies a HelmRelease's source, the certificate of that, and the holders of its values.
func (c Index) Needs(release manifest.Object) []manifest.ID {
	source := SourceOf(release)
	core := func(kind, namespace, name string) manifest.ID {
		return manifest.ID{GroupKind: manifest.GroupKind{Kind: kind}, Namespace: namespace, Name: name}
	}
	ids := []manifest.ID{
		source, core("Secret", source.Namespace, c.Objects[source].Text("spec", "certSecretRef", "name")),
	}
	for _, from := range value.At[value.List](release.Fields, "spec", "valuesFrom") {
		ids = append(ids, core(value.At[string](from, "kind"), release.ID().Namespace, value.At[string](from, "name")))
	}
	return ids
}

// ChartName is the one in the Chart.yaml of a chart in Git, and else the one that the HelmRelease asks for.
func (c Index) ChartName(release manifest.Object) string {
	if managed, isAtHand := c.Managed(release); isAtHand {
		name, _ := managed.Chart.Identity()
		return name
	}
	registry := c.Objects[fluxapi.Reference(release, fluxapi.SourceGroup, "", "spec", "chartRef")]
	return path.Base(cmp.Or(registry.Text("spec", "chart"), registry.Text("spec", "url"), kube.Chart(release)))
}

// Read returns what helm-controller would give Helm for a HelmRelease.
func (c Index) Read(object manifest.Object) (Release, error) {
	spec, err := fluxapi.Spec[helmv2.HelmReleaseSpec](object)
	if err != nil || spec.Chart == nil {
		return Release{}, errors.New("it has no valid spec.chart")
	}
	if len(spec.PostRenderers) > 0 || spec.CommonMetadata != nil || spec.KubeConfig != nil {
		return Release{}, errors.New("it has postRenderers, commonMetadata or kubeConfig")
	}
	chart, source, namespace := spec.Chart.Spec, SourceOf(object), object.ID().Namespace
	r := Release{
		Name: KeyOf(object).Name, Namespace: cmp.Or(spec.TargetNamespace, namespace), Suspend: spec.Suspend,
		Chart:  Chart{Name: chart.Chart, Version: chart.Version},
		Ignore: value.At[value.List](object.Fields, "spec", "driftDetection", "ignore"),
	}
	if source.Kind != "GitRepository" {
		r.Chart.Repository = &Repository{URL: c.Objects[source].Text("spec", "url")}
	} else if repository := c.Objects[source]; repository.Annotation(fluxapi.External) != "" &&
		c.Artifact(source) == nil {
		ref := func(kind string) string { return repository.Text("spec", "ref", kind) }
		r.Chart.Name, r.Chart.Remote = build.Dir(chart.Chart), &layout.Remote{
			URL: repository.Text("spec", "url"),
			Ref: layout.Ref{Branch: ref("branch"), Tag: ref("tag"), Commit: ref("commit")}, External: true,
		}
	} else if err := r.readGitChart(c.Artifact(source), chart); err != nil {
		return r, err
	}
	for _, from := range spec.ValuesFrom {
		if from.Kind == "Secret" && from.TargetPath == "" {
			r.Layers = append(r.Layers, Layer{Secret: &SecretKey{from.Name, from.GetValuesKey(), from.Optional}})
			continue
		}
		holder := c.Objects[manifest.ID{
			GroupKind: manifest.GroupKind{Kind: from.Kind}, Namespace: namespace, Name: from.Name,
		}]
		text, exists := value.Get(holder.Fields, "data", from.GetValuesKey()).(string)
		values, err := ParseValues([]byte(text))
		if !exists || err != nil || from.TargetPath != "" {
			return r, fmt.Errorf("its values in the key %s of the %s %s cannot be read",
				from.GetValuesKey(), from.Kind, from.Name)
		}
		r.Layers = append(r.Layers, Layer{Values: values})
	}
	r.Layers = append(r.Layers, Layer{Values: value.At[value.Map](object.Fields, "spec", "values")})
	return r, nil
}

func (r *Release) readGitChart(artifact *filetree.Tree, chart helmv2.HelmChartTemplateSpec) error {
	if artifact == nil {
		return fmt.Errorf("its source %s cannot be read", chart.SourceRef.Name)
	}
	r.Chart.Name, r.Chart.Tree = build.Dir(chart.Chart), artifact
	r.FollowsCommits = chart.ReconcileStrategy == sourcev1.ReconcileStrategyRevision
	own := path.Join(r.Chart.Name, "values.yaml")
	for i, name := range chart.ValuesFiles {
		if isOwn := path.Clean(name) == own; i == 0 && artifact.IsFile(own) {
			if !isOwn {
				return fmt.Errorf("its valuesFiles replace %s", own)
			}
			r.Layers = append(r.Layers, Layer{File: own, InRemote: true})
			continue
		}
		text, err := artifact.ReadFile(path.Clean(name))
		values, parseErr := ParseValues(text)
		if err != nil || parseErr != nil {
			return fmt.Errorf("its values in %s cannot be read", name)
		}
		r.Layers = append(r.Layers, Layer{Values: values, File: name, InRemote: true})
	}
	return nil
}
