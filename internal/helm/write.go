package helm

import (
	"bytes"
	"fmt"
	"path"
	"slices"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube/addon"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// Options are the user's choices for every HelmRelease.
type Options struct {
	DriftCorrection bool
	// ValuesLayers adds an optional Secret that overrides all other values.
	ValuesLayers bool
}

// Home says where a release's Flux objects go.
type Home struct {
	Name, Namespace string
	// Source is the name of the chart's source, in the same namespace.
	Source string
	// Manager is what deployed the release so far.
	Manager string
	// ServiceAccount is the account that helm-controller acts as, if any.
	ServiceAccount string
	// Protected keeps the HelmRelease from being pruned, where it joins an app that a revert would not remove whole.
	Protected bool
}

// overrideSuffix ends the name of the Secret that ValuesLayers adds.
const overrideSuffix = "-values-override"

// releaseData is for the template helm-release.
type releaseData struct {
	Release
	Home                       Home
	ChartRef, CRDs, ValuesName string
	SourceFiles                []string
	InlineValues               value.Map
	ValuesFrom                 []helmv2.ValuesReference
	Values                     value.Value
}

// Write returns the HelmRelease's documents, and the ConfigMap that kustomize must generate from its values files,
// if any.
func (r Release) Write(w *write.Writer, home Home, options Options) ([]byte, *layout.ConfigMap) {
	data := releaseData{Release: r, Home: home, ChartRef: r.Chart.Name, ValuesName: home.Name + "-values"}
	data.DriftCorrection = r.DriftCorrection || options.DriftCorrection
	if r.Chart.Repository == nil {
		data.ChartRef = write.FluxPath(r.Chart.Name)
	}
	if _, known := addon.Named(r.Chart.Name); r.SkipCRDs {
		data.CRDs = "Skip"
	} else if known || r.NoHistory { // Whatever only renders a chart applies its CRDs each time.
		data.CRDs = "CreateReplace"
	}
	layers := joinInline(r.Layers)
	if options.ValuesLayers {
		layers = append(layers,
			Layer{Secret: &SecretKey{Name: r.Name + overrideSuffix, Key: "values.yaml", Optional: true}})
	}
	files := &layout.ConfigMap{Name: home.Name + "-values-files", Namespace: home.Namespace, Files: map[string]string{}}
	for i, layer := range layers {
		reference := helmv2.ValuesReference{Kind: "ConfigMap", ValuesKey: fmt.Sprintf("values-%d.yaml", i+1)}
		switch {
		case layer.InRemote:
			data.SourceFiles = append(data.SourceFiles, layer.File)
			continue
		case layer.Secret != nil:
			reference = helmv2.ValuesReference{
				Kind: "Secret", Name: layer.Secret.Name, ValuesKey: layer.Secret.Key, Optional: layer.Secret.Optional,
			}
		case layer.File != "":
			reference.Name, files.Files[reference.ValuesKey] = files.Name, layer.File
		case i == len(layers)-1:
			// spec.values beats every valuesFrom, so only the last layer can go there.
			data.Values = yamledit.Literal(layer.text(w))
			continue
		default:
			reference.Name = data.ValuesName
			data.InlineValues = value.With(data.InlineValues, layer.text(w), reference.ValuesKey)
		}
		data.ValuesFrom = append(data.ValuesFrom, reference)
	}
	// valuesFiles takes the place of the chart's own values.
	if own := path.Join(r.Chart.Name, "values.yaml"); len(data.SourceFiles) > 0 && r.Chart.Tree.IsFile(own) {
		data.SourceFiles = slices.Insert(data.SourceFiles, 0, own)
	}
	if len(files.Files) == 0 {
		files = nil
	}
	return annotated(w.Render("helm-release", data), r.Chart.Comments), files
}

// joinInline merges inline layers that follow each other, and drops empty ones.
func joinInline(layers []Layer) []Layer {
	isInline := func(l Layer) bool { return l.File == "" && l.Secret == nil }
	var joined []Layer
	for _, layer := range layers {
		switch last := len(joined) - 1; {
		case isInline(layer) && len(layer.Values) == 0:
		case isInline(layer) && last >= 0 && isInline(joined[last]):
			joined[last].Values = loader.MergeMaps(joined[last].Values, layer.Values)
			joined[last].Comments = slices.Concat(joined[last].Comments, yamledit.Comments([]byte(layer.Text+"\n")),
				layer.Comments)
		default:
			joined = append(joined, layer)
		}
	}
	return joined
}

// text keeps the comments of the values as written, where it can.
func (l Layer) text(w *write.Writer) string {
	written := []byte(l.Text + "\n")
	text, err := yamledit.Conform(written, l.Values)
	if err != nil {
		text, err = yamledit.Encode(l.Values)
	}
	w.Fail(err)
	return string(yamledit.Annotate(text, append(yamledit.Comments(written), l.Comments...)))
}

// Write returns the HelmRepository's documents, each with a separator after it.
func (r Repository) Write(w *write.Writer, home Home, comments []yamledit.Comment) []byte {
	data := struct {
		Repository
		Home     Home
		CA       value.Map
		CASecret string
	}{Repository: r, Home: home, CASecret: home.Source + "-ca"}
	if r.CA != "" {
		data.CA = value.Map{"ca.crt": r.CA}
	}
	return annotated(w.Render("helm-repository", data), comments)
}

// annotated adds comments to whichever of the documents have their paths.
func annotated(documents []byte, comments []yamledit.Comment) []byte {
	const separator = "\n---\n"
	parts := bytes.Split(documents, []byte(separator))
	for i, part := range parts {
		parts[i] = bytes.TrimSuffix(yamledit.Annotate(append(slices.Clip(part), '\n'), comments), []byte("\n"))
	}
	return bytes.Join(parts, []byte(separator))
}
