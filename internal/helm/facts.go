package helm

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Key identifies a release within a cluster. Helm keeps its history under this name, in this namespace.
type Key struct{ Namespace, Name string }

func (k Key) String() string { return k.Namespace + "/" + k.Name }

// Key returns the release's identity.
func (r Release) Key() Key { return Key{r.Namespace, r.Name} }

// KeyOf returns the release that a HelmRelease manages, with Flux's defaults.
func KeyOf(release manifest.Object) Key {
	id := release.ID()
	name := strings.TrimPrefix(release.Text("spec", "targetNamespace")+"-"+id.Name, "-")
	return Key{cmp.Or(release.Text("spec", "storageNamespace"), id.Namespace), cmp.Or(release.Text("spec", "releaseName"), name)}
}

// Facts are all that decides what Helm installs, in a form that can be compared.
type Facts struct {
	Namespace, Chart, Version string
	// Source is a repository's URL, or a digest of the chart's files.
	Source string
	// Values are the merged layers. A Secret's stands between them as its name and key.
	Values value.List
	// Ignore holds the rules for drift detection.
	Ignore  value.List
	Suspend bool
}

// Differences names the facts that differ.
func (f Facts) Differences(other Facts) []string {
	asMap := func(f Facts) value.Map {
		return value.Map{
			"namespace": f.Namespace, "chart": f.Chart, "version": f.Version, "source": f.Source, "values": f.Values,
			"ignored fields": f.Ignore, "suspend": f.Suspend,
		}
	}
	return value.Differences(asMap(f), asMap(other))
}

func (f *Facts) add(layer Layer) {
	last := len(f.Values) - 1
	merged, afterValues := value.Get(f.Values, fmt.Sprint(last)).(value.Map)
	switch {
	case layer.Secret != nil:
		f.Values = append(f.Values, fmt.Sprint(*layer.Secret))
	case len(layer.Values) == 0:
	case afterValues:
		f.Values[last] = Merge(merged, layer.Values)
	default:
		f.Values = append(f.Values, layer.Values)
	}
}

// Facts returns what the old deployer gave Helm.
func (r Release) Facts() Facts {
	f := Facts{Namespace: r.Namespace, Chart: r.Chart.Name, Version: r.Chart.Version, Ignore: r.Ignore, Suspend: r.Suspend}
	if r.Chart.Repository != nil {
		f.Source = r.Chart.Repository.URL
	} else {
		f.Source = digest(r.Chart.Tree, r.Chart.Name)
	}
	for _, layer := range r.Layers {
		f.add(layer)
	}
	return f
}

// Index is what a HelmRelease can refer to.
type Index struct {
	Objects map[manifest.ID]manifest.Object
	// Artifact returns the files of a GitRepository, or nil if they are not at hand.
	Artifact func(source manifest.ID) *filetree.Tree
}

// NewIndex indexes built Kustomizations.
func NewIndex(kustomizations []*build.Kustomization) Index {
	c := Index{Objects: map[manifest.ID]manifest.Object{}, Artifact: kustomizations[0].ArtifactOf}
	for _, object := range build.Objects(kustomizations) {
		c.Objects[object.ID()] = object
	}
	return c
}

// SourceOf returns the source of a HelmRelease's chart.
func SourceOf(release manifest.Object) manifest.ID {
	return fluxapi.Reference(release, fluxapi.SourceGroup, "", "spec", "chart", "spec", "sourceRef")
}

// Facts returns what helm-controller would give Helm. The optional override Secret does not count.
func (c Index) Facts(release manifest.Object) (Facts, error) {
	spec, err := fluxapi.Spec[helmv2.HelmReleaseSpec](release)
	if err != nil || spec.Chart == nil {
		return Facts{}, fmt.Errorf("it has no valid spec.chart")
	}
	chart, source, namespace := spec.Chart.Spec, SourceOf(release), release.ID().Namespace
	f := Facts{
		Namespace: cmp.Or(spec.TargetNamespace, namespace), Chart: chart.Chart, Version: chart.Version,
		Source: c.Objects[source].Text("spec", "url"),
	}
	f.Ignore, f.Suspend = value.At[value.List](release.Fields, "spec", "driftDetection", "ignore"), spec.Suspend
	if source.Kind == "GitRepository" {
		if err := f.addGitChart(c.Artifact(source), chart); err != nil {
			return f, err
		}
	}
	for _, from := range spec.ValuesFrom {
		if from.Kind == "Secret" {
			if !from.Optional || from.Name != KeyOf(release).Name+overrideSuffix {
				f.add(Layer{Secret: &SecretKey{from.Name, from.GetValuesKey(), from.Optional}})
			}
			continue
		}
		configMap := c.Objects[manifest.ID{GroupKind: manifest.GroupKind{Kind: "ConfigMap"}, Namespace: namespace, Name: from.Name}]
		text, exists := value.Get(configMap.Fields, "data", from.GetValuesKey()).(string)
		values, err := ParseValues([]byte(text))
		if !exists || err != nil || from.TargetPath != "" {
			return f, fmt.Errorf("its values in the key %s of the ConfigMap %s cannot be read", from.GetValuesKey(), from.Name)
		}
		f.add(Layer{Values: values})
	}
	f.add(Layer{Values: value.At[value.Map](release.Fields, "spec", "values")})
	return f, nil
}

func (f *Facts) addGitChart(artifact *filetree.Tree, chart helmv2.HelmChartTemplateSpec) error {
	if artifact == nil {
		return fmt.Errorf("its source %s cannot be read", chart.SourceRef.Name)
	}
	f.Chart = build.Dir(chart.Chart)
	f.Source = digest(artifact, f.Chart)
	own := path.Join(f.Chart, "values.yaml")
	for i, name := range chart.ValuesFiles {
		if isOwn := path.Clean(name) == own; i == 0 && artifact.IsFile(own) {
			if !isOwn {
				return fmt.Errorf("its valuesFiles replace %s", own)
			}
			continue
		}
		text, err := artifact.ReadFile(path.Clean(name))
		values, parseErr := ParseValues(text)
		if err != nil || parseErr != nil {
			return fmt.Errorf("its values in %s cannot be read", name)
		}
		f.add(Layer{Values: values})
	}
	return nil
}

// digest stands for the files that make up a chart, so that one which Flux's ignore rules hide is noticed.
func digest(tree *filetree.Tree, dir string) string {
	hash := sha256.New()
	for _, name := range tree.Under(dir) {
		if inChart := filetree.Rel(dir, name); tree.IsFile(name) && Owns(".", inChart) && !strings.HasPrefix(path.Base(name), ".") {
			data, _ := tree.ReadFile(name) // A file past the limits counts by its name.
			fmt.Fprintf(hash, "%q %x\n", inChart, sha256.Sum256(data))
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
