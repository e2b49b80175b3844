package render

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/Masterminds/semver/v3"
	"helm.sh/helm/v4/pkg/chart/common"
	commonutil "helm.sh/helm/v4/pkg/chart/common/util"
	chartv2 "helm.sh/helm/v4/pkg/chart/v2"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	"helm.sh/helm/v4/pkg/engine"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// assumedKubernetes is what a chart is told where no cluster is asked.
const assumedKubernetes = "v1.34.0"

// Request is one install or upgrade.
type Request struct {
	Name, Namespace string
	Values          value.Map
	// Revision is 1 for an install.
	Revision int
	// VersionSuffix goes after a + in the chart's version.
	VersionSuffix string
	Dice          Dice
	// AsHelm3 keeps the nulls among a chart's default values, which Helm 4 drops.
	AsHelm3 bool
	// Lookup answers the template function of that name. It may be nil, as in helm template.
	Lookup Lookup
	// Kubernetes and APIs, if set, are the cluster's version and what it serves.
	Kubernetes string
	APIs       []string
}

// Lookup returns a live object or, for an empty name, a list. It returns nil for none.
type Lookup func(apiVersion, kind, namespace, name string) (value.Map, error)

// Output has each object in its final namespace, at the position of its template.
type Output struct {
	// Hooks are those that this install or upgrade runs.
	Objects, Hooks []manifest.Object
	// Misread are the objects whose text kustomize reads differently from Helm, or not at all.
	// Flux passes every chart through it.
	Misread []manifest.Object
	// LooksUp is set if a template asked for a live object, and LooksElsewhere if it got none.
	LooksUp, LooksElsewhere bool
}

// Render returns an *Error, the context's error or Lookup's.
func (c Chart) Render(ctx context.Context, request Request) (Output, error) {
	return c.withinLimits(ctx, func() (Output, error) { return c.render(request) })
}

func (c Chart) render(request Request) (out Output, err error) {
	chart, err := c.load()
	if err != nil {
		return out, err
	}
	if version, err := semver.NewVersion(chart.Metadata.Version); err == nil && request.VersionSuffix != "" {
		suffixed, _ := version.SetMetadata(request.VersionSuffix) // Our suffixes are well formed.
		chart.Metadata.Version = suffixed.String()
	}
	given := runtime.DeepCopyJSON(request.Values)
	options := common.ReleaseOptions{
		Name: request.Name, Namespace: request.Namespace, Revision: request.Revision,
		IsInstall: request.Revision == 1, IsUpgrade: request.Revision > 1,
	}
	var values common.Values
	if err = chartutil.ProcessDependencies(chart, given); err == nil {
		// A schema may refer to a URL or a file, which Helm would fetch.
		values, err = commonutil.ToRenderValuesWithSchemaValidation(chart, given, options, request.capabilities(), true)
	}
	if err != nil {
		return out, c.failure(err, "its values do not fit it")
	}
	if request.AsHelm3 {
		restoreNulls(chart, values["Values"].(common.Values), given)
	}
	var stopped error
	functions := request.Dice.functions()
	maps.Copy(functions, bounded(functions, func(tooMuch string) error {
		stopped = c.limit("a template asks for more than %s", tooMuch)
		return stopped
	}))
	functions["lookup"] = func(apiVersion, kind, namespace, name string) (found value.Map, _ error) {
		if request.Lookup != nil && stopped == nil {
			found, stopped = request.Lookup(apiVersion, kind, namespace, name)
		}
		out.LooksUp, out.LooksElsewhere = true, out.LooksElsewhere || found == nil
		if found == nil {
			return value.Map{}, stopped
		}
		return runtime.DeepCopyJSON(found), stopped
	}
	texts, err := engine.Engine{CustomTemplateFuncs: functions}.Render(chart, values)
	if err != nil {
		return out, cmp.Or(stopped, error(c.failure(err, "a template fails")))
	}
	return c.withObjects(out, texts, request)
}

func restoreNulls(chart *chartv2.Chart, merged, given value.Map) {
	var restore func(defaults, merged, given value.Map)
	restore = func(defaults, merged, given value.Map) {
		for key, val := range defaults {
			_, isGiven := given[key]
			if _, isMerged := merged[key]; val == nil && !isGiven && !isMerged {
				merged[key] = nil
			} else if inner := value.At[value.Map](merged, key); inner != nil {
				restore(value.At[value.Map](val), inner, value.At[value.Map](given, key))
			}
		}
	}
	restore(chart.Values, merged, given)
	for _, sub := range chart.Dependencies() {
		if inner := value.At[value.Map](merged, sub.Name()); inner != nil {
			restoreNulls(sub, inner, value.At[value.Map](given, sub.Name()))
		}
	}
}

func (r Request) capabilities() *common.Capabilities {
	capabilities := common.DefaultCapabilities.Copy()
	if version, err := common.ParseKubeVersion(cmp.Or(r.Kubernetes, assumedKubernetes)); err == nil {
		capabilities.KubeVersion = *version
	}
	capabilities.APIVersions = r.APIs
	if r.APIs == nil {
		capabilities.APIVersions = BuiltInAPIs()
	}
	return capabilities
}

// BuiltInAPIs lists Kubernetes' own, with and without their kinds, as a cluster does.
func BuiltInAPIs() []string {
	apis := slices.Clone(common.DefaultVersionSet)
	for kind := range scheme.Scheme.AllKnownTypes() {
		apis = append(apis, kind.GroupVersion().String()+"/"+kind.Kind)
	}
	slices.Sort(apis)
	return apis
}
