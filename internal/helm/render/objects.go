package render

import (
	"encoding/base64"
	"path"
	"slices"
	"strings"

	releasev1 "helm.sh/helm/v4/pkg/release/v1"
	releaseutil "helm.sh/helm/v4/pkg/release/v1/util"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (c Chart) withObjects(out Output, texts map[string]string, request Request) (Output, error) {
	size := 0
	for name, text := range texts {
		size += len(text)
		if size > filetree.MaxFileSize {
			return out, c.limit("it renders more than %d MiB", filetree.MaxFileSize>>20)
		}
		if strings.HasSuffix(path.Base(name), "NOTES.txt") {
			delete(texts, name)
		} else if err := withinYAMLLimits(c.locate(name, 1), []byte(text)); err != nil {
			return out, err
		}
	}
	allHooks, manifests, err := releaseutil.SortManifests(texts, nil, releaseutil.InstallOrder)
	if err != nil {
		return out, c.failure(err, "a template gives no valid YAML")
	}
	for _, part := range manifests {
		parsed, isPortable, err := c.parse(part.Name, part.Content)
		if err != nil {
			return out, err
		}
		out.Objects = append(out.Objects, parsed...)
		if !isPortable {
			out.Misread = append(out.Misread, parsed...)
		}
	}
	out.Hooks, err = c.hooksFor(allHooks, request.Revision)
	out.Objects = placed(out.Objects, request.Namespace)
	out.Hooks = placed(out.Hooks, request.Namespace)
	return out, err
}

func (c Chart) hooksFor(all []*releasev1.Hook, revision int) ([]manifest.Object, error) {
	events := []releasev1.HookEvent{releasev1.HookPreUpgrade, releasev1.HookPostUpgrade}
	if revision == 1 {
		events = []releasev1.HookEvent{releasev1.HookPreInstall, releasev1.HookPostInstall}
	}
	var hooks []manifest.Object
	for _, hook := range all {
		if slices.ContainsFunc(hook.Events,
			func(event releasev1.HookEvent) bool { return slices.Contains(events, event) }) {
			parsed, _, err := c.parse(hook.Path, hook.Manifest)
			if err != nil {
				return nil, err
			}
			hooks = append(hooks, parsed...)
		}
	}
	return hooks, nil
}

func (c Chart) parse(template, text string) (_ []manifest.Object, isPortable bool, _ error) {
	at := c.locate(template, 1)
	file, err := manifest.Parse(at.File, []byte(text+"\n"))
	if err != nil {
		return nil, false, &Error{Position: at, Reason: "a template gives no Kubernetes object"}
	}
	objects := make([]manifest.Object, len(file.Objects))
	for i, object := range file.Objects {
		objects[i] = manifest.Object{Position: at, Fields: object.Fields}
	}
	return objects, file.Portable(), nil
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
	if !kube.IsSecret(object) {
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
