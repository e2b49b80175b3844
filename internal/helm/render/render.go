package render

import (
	"cmp"
	"context"
	"encoding/base64"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
	"helm.sh/helm/v4/pkg/chart/common"
	commonutil "helm.sh/helm/v4/pkg/chart/common/util"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	"helm.sh/helm/v4/pkg/engine"
	releasev1 "helm.sh/helm/v4/pkg/release/v1"
	releaseutil "helm.sh/helm/v4/pkg/release/v1/util"
	"k8s.io/apimachinery/pkg/runtime"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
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
	var stopped error
	functions := request.Dice.functions()
	maps.Copy(functions, bounded(functions, func() error {
		stopped = c.limit("a template asks for more than %d items", mostItems)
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
	out.Objects, out.Hooks, err = c.objectsIn(texts, request)
	return out, err
}

func (r Request) capabilities() *common.Capabilities {
	capabilities := common.DefaultCapabilities.Copy()
	if version, err := common.ParseKubeVersion(cmp.Or(r.Kubernetes, assumedKubernetes)); err == nil {
		capabilities.KubeVersion = *version
	}
	if r.APIs != nil {
		capabilities.APIVersions = r.APIs
	}
	return capabilities
}

func (c Chart) objectsIn(texts map[string]string, request Request) (objects, hooks []manifest.Object, err error) {
	size := 0
	for name, text := range texts {
		if size += len(text); size > filetree.MaxFileSize {
			return nil, nil, c.limit("it renders more than %d MiB", filetree.MaxFileSize>>20)
		}
		if strings.HasSuffix(path.Base(name), "NOTES.txt") {
			delete(texts, name)
		}
	}
	allHooks, manifests, err := releaseutil.SortManifests(texts, nil, releaseutil.InstallOrder)
	if err != nil {
		return nil, nil, c.failure(err, "a template gives no valid YAML")
	}
	for _, part := range manifests {
		parsed, err := c.parse(part.Name, part.Content)
		if err != nil {
			return nil, nil, err
		}
		objects = append(objects, parsed...)
	}
	hooks, err = c.hooksFor(allHooks, request.Revision)
	return placed(objects, request.Namespace), placed(hooks, request.Namespace), err
}

func (c Chart) hooksFor(all []*releasev1.Hook, revision int) ([]manifest.Object, error) {
	events := []releasev1.HookEvent{releasev1.HookPreUpgrade, releasev1.HookPostUpgrade}
	if revision == 1 {
		events = []releasev1.HookEvent{releasev1.HookPreInstall, releasev1.HookPostInstall}
	}
	var hooks []manifest.Object
	for _, hook := range all {
		if slices.ContainsFunc(hook.Events, func(event releasev1.HookEvent) bool { return slices.Contains(events, event) }) {
			parsed, err := c.parse(hook.Path, hook.Manifest)
			if err != nil {
				return nil, err
			}
			hooks = append(hooks, parsed...)
		}
	}
	return hooks, nil
}

func (c Chart) parse(template, text string) ([]manifest.Object, error) {
	at := c.locate(template, 1)
	file, err := manifest.Parse(at.File, []byte(text+"\n"))
	if err != nil {
		return nil, &Error{Position: at, Reason: "a template gives no Kubernetes object"}
	}
	objects := make([]manifest.Object, len(file.Objects))
	for i, object := range file.Objects {
		objects[i] = manifest.Object{Position: at, Fields: object.Fields}
	}
	return objects, nil
}

func placed(objects []manifest.Object, namespace string) []manifest.Object {
	scopes := manifest.NewScopes(objects)
	for i, object := range objects {
		objects[i] = withEncodedData(scopes.Place(object, namespace))
	}
	return objects
}

// withEncodedData gives a Secret as the server stores it, which is what lookup finds.
func withEncodedData(object manifest.Object) manifest.Object {
	if !object.Is("", "Secret") {
		return object
	}
	for key := range value.At[value.Map](object.Fields, "stringData") {
		object = object.With(base64.StdEncoding.EncodeToString([]byte(object.Text("stringData", key))), "data", key)
	}
	return object.Without("stringData")
}

// Among returns a Lookup for a cluster that holds just these objects.
func Among(objects []manifest.Object) Lookup {
	return func(apiVersion, kind, namespace, name string) (value.Map, error) {
		var items value.List
		for _, object := range objects {
			id := object.ID()
			inNamespace := id.Namespace == "" || namespace == "" || id.Namespace == namespace
			if object.APIVersion() != apiVersion || id.Kind != kind || !inNamespace {
				continue
			}
			if id.Name == name {
				return object.Fields, nil
			}
			items = append(items, object.Fields)
		}
		if name != "" || items == nil {
			return nil, nil
		}
		return value.Map{"items": items}, nil
	}
}
