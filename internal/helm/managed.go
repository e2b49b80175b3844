package helm

import (
	"cmp"
	"context"
	"path"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	"helm.sh/helm/v4/pkg/strvals"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm/render"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Managed is a HelmRelease with a chart in Git, as far as Git tells what Flux makes of it.
type Managed struct {
	Chart          render.Chart
	Folder         string
	FollowsCommits bool
	Values         value.Map
	// Unread names each valuesFrom that Git does not show, such as a Secret's.
	Unread        []string
	PostRenderers []helmv2.PostRenderer

	name, namespace string
}

// Managed reports false unless the source of a HelmRelease's chart is at hand.
func (c Index) Managed(object manifest.Object) (Managed, bool) {
	artifact := c.Artifact(SourceOf(object))
	spec, err := fluxapi.Spec[helmv2.HelmReleaseSpec](object)
	if artifact == nil || err != nil || spec.Chart == nil {
		return Managed{}, false
	}
	chart := spec.Chart.Spec
	m := Managed{
		Folder: build.Dir(chart.Chart), FollowsCommits: chart.ReconcileStrategy == sourcev1.ReconcileStrategyRevision,
		PostRenderers: spec.PostRenderers,
		name:          KeyOf(object).Name, namespace: cmp.Or(spec.TargetNamespace, object.ID().Namespace),
	}
	m.Chart = render.Packed(artifact, m.Folder, packedValues(artifact, chart.ValuesFiles))
	var given, targeted []Layer
	for _, from := range spec.ValuesFrom {
		holder := c.Objects[fluxapi.ID("", from.Kind, object.ID().Namespace, from.Name)]
		text, exists := value.Get(holder.Fields, "data", from.GetValuesKey()).(string)
		switch values, err := ParseValues([]byte(text)); {
		case from.Kind == "Secret" || !exists || err != nil && from.TargetPath == "":
			m.Unread = append(m.Unread, "the "+from.Kind+" "+from.Name)
		case from.TargetPath != "":
			targeted = append(targeted, Layer{Values: setAt(from.TargetPath, text), FromSet: true})
		default:
			given = append(given, Layer{Values: values})
		}
	}
	given = append(given, Layer{Values: value.At[value.Map](object.Fields, "spec", "values")})
	m.Values = Release{Layers: append(given, targeted...)}.AsHelmReads()
	return m, true
}

// setAt reads a value as Helm's --set does.
func setAt(target, text string) value.Map {
	values, _ := strvals.Parse(target + "=" + strings.ReplaceAll(text, ",", `\,`)) // Flux fails on a bad one.
	return values
}

// packedValues merges the valuesFiles that exist. It returns nil if none is listed.
func packedValues(artifact *filetree.Tree, names []string) value.Map {
	if len(names) == 0 {
		return nil
	}
	return Release{Layers: lists.Map(names, func(name string) Layer {
		values, _ := ParseValues(artifact.Peek(path.Clean(name))) // A missing file has its own finding.
		return Layer{Values: values}
	})}.AsHelmReads()
}

// IsKnownWhole reports whether Flux renders the chart from just what is here, so that a failure is Flux's too.
func (m Managed) IsKnownWhole() bool {
	asksCluster := m.Chart.Mentions("lookup ") || m.Chart.Mentions(".Capabilities") && m.Chart.Mentions("fail ")
	return len(m.Unread)+len(m.Chart.Downloads(nil)) == 0 && !asksCluster
}

// Render returns what an upgrade applies. Renders with the same dice differ in nothing that is left to chance.
func (m Managed) Render(ctx context.Context, dice render.Dice) (render.Output, error) {
	out, err := m.Chart.Render(ctx,
		render.Request{Name: m.name, Namespace: m.namespace, Values: m.Values, Revision: 2, Dice: dice})
	for _, step := range m.PostRenderers {
		if err == nil && step.Kustomize != nil && len(out.Objects) > 0 {
			out.Objects, err = postRender(out.Objects, *step.Kustomize)
		}
	}
	return out, err
}

func postRender(objects []manifest.Object, step helmv2.Kustomize) ([]manifest.Object, error) {
	texts := lists.Map(objects, func(object manifest.Object) string { return value.JSON(object.Fields) })
	tree := filetree.FromStrings(map[string]string{"all.yaml": "---\n" + strings.Join(texts, "\n---\n")})
	built, _, err := build.Run(tree, kustomizev1.KustomizationSpec{Patches: step.Patches, Images: step.Images})
	if err != nil {
		return nil, &render.Error{Reason: "its postRenderers fail"} // kustomize's words may quote a value.
	}
	return built, nil
}
