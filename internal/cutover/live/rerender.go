package live

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/helm/render"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// forecast is what Flux's first install or upgrade of a release renders.
type forecast struct {
	render.Output
	// byChance holds what differs between two renders.
	byChance map[manifest.ID][]value.Difference
	// hidden is set where values may come from a Secret.
	hidden bool
}

// forecast renders the chart in Git, or else the one in the release.
// It returns nil, after a finding, where there is none to render.
func (a *adoption) forecast(ctx context.Context, index helm.Index) (*forecast, error) {
	release, err := index.Read(a.helmRelease)
	if err != nil {
		return a.unknown("%v", err), nil
	}
	fromSecrets, missing, err := a.fillInSecrets(ctx, &release)
	if err != nil {
		return nil, err
	} else if missing != "" {
		return a.unknown("its values in %s are missing or not valid", missing), nil
	}
	request := render.Request{
		Name: release.Name, Namespace: release.Namespace, Values: release.AsHelmReads(), Revision: 1,
		VersionSuffix: release.VersionSuffix(), Dice: render.NewDice(), Lookup: a.lookup(ctx),
	}
	chart := render.InGit(release.Chart.Tree, release.Chart.Name)
	if a.stored != nil {
		request.Revision = a.stored.Revision + 1
	}
	switch wanted := release.Chart; {
	case wanted.Tree != nil:
	case a.stored == nil:
		a.Findings.Add(a.finding(finding.NotChecked,
			"The chart of %s is not at hand, and there is no release that holds it, "+
				"so its objects are not compared.", a.key).
			WithFix("compare helm template with the cluster, as with kubectl diff"))
		return nil, nil
	case wanted.Name != a.stored.ChartName ||
		strings.TrimPrefix(wanted.Version, "v") != strings.TrimPrefix(a.stored.Version, "v"):
		return a.unknown("it runs %s %s, and Flux would go to %s %s", a.stored.ChartName, a.stored.Version, wanted.Name,
			cmp.Or(wanted.Version, "*")), nil
	default:
		chart = a.stored.Chart
	}
	if chart.Mentions(".Capabilities") || strings.Contains(fmt.Sprint(request.Values), ".Capabilities") {
		if request.Kubernetes, request.APIs, err = a.client.Capabilities(ctx); err != nil {
			return nil, err
		}
	}
	f, err := renderTwice(ctx, chart, request)
	if helm.MustStop(err) {
		return nil, fmt.Errorf("the chart of %s: %w", a.key, err)
	}
	if release.Chart.Tree == nil {
		a.compareValues(request.Values)
	}
	if release.Chart.Tree == nil && a.stored.HasSubcharts {
		f, err = a.withSubcharts(f, err), nil
	}
	if err != nil {
		return a.unknown("%v", err), nil
	}
	// A chart may put a password into a Secret, and into other objects too.
	f.hidden = fromSecrets || f.LooksUp ||
		slices.ContainsFunc(f.Objects, kube.IsSecret)
	return f, nil
}

func renderTwice(ctx context.Context, chart render.Chart, request render.Request) (*forecast, error) {
	first, err := chart.Render(ctx, request)
	if err != nil {
		return nil, err
	}
	request.Dice = request.Dice.Other()
	second, err := chart.Render(ctx, request)
	f := &forecast{Output: first, byChance: map[manifest.ID][]value.Difference{}}
	for _, change := range proof.Diff(slices.Concat(second.Objects, second.Hooks),
		slices.Concat(first.Objects, first.Hooks)) {
		f.byChance[change.ID()] = value.Compare(change.Before.Fields, change.After.Fields)
	}
	return f, err
}

// withSubcharts takes from the release's manifest what cannot be rendered, since Helm stores no subcharts.
func (a *adoption) withSubcharts(own *forecast, failure error) *forecast {
	what := "The objects of its subcharts"
	if failure != nil {
		own, what = &forecast{Output: a.stored.Output}, "Its objects"
	} else {
		own.Objects = append(own.Objects, lists.Filter(a.stored.Objects, render.IsFromSubchart)...)
		own.Hooks = append(own.Hooks, lists.Filter(a.stored.Hooks, render.IsFromSubchart)...)
	}
	a.note(finding.ChartNotRendered,
		"Helm does not store the subcharts of %s. %s are taken to stay as they are, "+
			"though one may hold a random value.",
		a.key, what)
	a.partial = true
	return own
}

// compareValues is for a chart that comes from the release.
// Helm stores no trace of a subchart that other values may turn on.
func (a *adoption) compareValues(values value.Map) {
	differing := value.Differences(a.stored.Values, values)
	if len(differing) > 0 && len(a.stored.Values)+len(values) > 0 {
		a.partial = true
		a.note(finding.WouldChange,
			"The values of %s differ from those that it runs with, in %s. What that does to a subchart is not known.",
			a.key, words.List(differing))
	}
}

// unknown reports that a release cannot be rendered, and falls back on what it has now,
// for its hooks and its readiness.
func (a *adoption) unknown(format string, args ...any) *forecast {
	a.note(finding.ChartNotRendered, "What adoption does to the objects of %s is not known: %s.", a.key,
		a.secrets.Mask(fmt.Sprintf(format, args...)))
	a.partial = true
	if a.stored == nil {
		return nil
	}
	return &forecast{Output: a.stored.Output, hidden: true}
}

// fillInSecrets reads the layers of values that only the cluster has, and names the first that it cannot.
func (a *adoption) fillInSecrets(
	ctx context.Context, release *helm.Release,
) (fromSecrets bool, missing string, err error) {
	for i, layer := range release.Layers {
		if layer.Secret == nil {
			continue
		}
		id := manifest.ID{
			GroupKind: manifest.GroupKind{Kind: "Secret"}, Namespace: a.helmRelease.ID().Namespace,
			Name: layer.Secret.Name,
		}
		holder, err := a.client.Get(ctx, "v1", id)
		if err != nil {
			return false, "", err
		}
		if !holder.Exists() && layer.Secret.Optional {
			continue
		}
		text, _ := base64.StdEncoding.DecodeString(holder.Text("data", layer.Secret.Key)) // The server encoded it.
		values, parseErr := helm.ParseValues(text)
		if parseErr != nil || value.Get(holder.Fields, "data", layer.Secret.Key) == nil {
			return false, id.String(), nil //nolint:nilerr // The parser's words may quote a value.
		}
		a.secrets.AddLive(values)
		release.Layers[i].Values, fromSecrets = values, true
	}
	return fromSecrets, "", nil
}

func (a *adoption) lookup(ctx context.Context) render.Lookup {
	return func(apiVersion, kind, namespace, name string) (value.Map, error) {
		groupKind := manifest.GroupKind{Group: schema.FromAPIVersionAndKind(apiVersion, kind).Group, Kind: kind}
		if name != "" {
			live, err := a.client.Get(ctx, apiVersion,
				manifest.ID{GroupKind: groupKind, Namespace: namespace, Name: name})
			return live.Fields, err
		}
		objects, err := a.client.List(ctx, groupKind, namespace, "")
		items := value.List{}
		for _, object := range objects {
			items = append(items, object.Fields)
		}
		return value.Map{"items": items}, err
	}
}
