package helm

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"strings"

	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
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
	return Key{cmp.Or(release.Text("spec", "storageNamespace"), id.Namespace),
		cmp.Or(release.Text("spec", "releaseName"), name)}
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
		f.Values[last] = loader.MergeMaps(merged, layer.Values)
	default:
		f.Values = append(f.Values, layer.Values)
	}
}

// Facts returns what Helm is given. The optional override Secret does not count.
func (r Release) Facts() Facts {
	f := Facts{
		Namespace: r.Namespace, Chart: r.Chart.Name, Version: r.Chart.Version, Ignore: r.Ignore, Suspend: r.Suspend,
	}
	switch {
	case r.Chart.Repository != nil:
		f.Source = r.Chart.Repository.URL
	case r.Chart.Tree != nil:
		f.Source = digest(r.Chart.Tree, r.Chart.Name)
	default:
		f.Source = fmt.Sprint(r.Chart.Remote.URL, r.Chart.Remote.Ref)
	}
	for _, layer := range r.Layers {
		isOverride := layer.Secret != nil && layer.Secret.Optional && layer.Secret.Name == r.Name+overrideSuffix
		if !isOverride {
			f.add(layer)
		}
	}
	return f
}

// digest stands for the files that make up a chart, so that one which Flux's ignore rules hide is noticed.
func digest(tree *filetree.Tree, dir string) string {
	hash := sha256.New()
	for _, name := range tree.Under(dir) {
		inChart := filetree.Rel(dir, name)
		if tree.IsFile(name) && kube.ChartOwns(".", inChart) && !strings.HasPrefix(path.Base(name), ".") {
			data, _ := tree.ReadFile(name) // A file past the limits counts by its name.
			fmt.Fprintf(hash, "%q %x\n", inChart, sha256.Sum256(data))
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
