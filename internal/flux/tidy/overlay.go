package tidy

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/openapi"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"

	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/marker"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// mostDifferences is how many fields of one object a patch may set before a copy reads better.
const mostDifferences = 6

var comment = regexp.MustCompile(`(?m)(?:^|\s)#.*`)

// obstacle says why two copies cannot be one base plus patches. It completes a sentence about the file.
func obstacle(reference, other *manifest.File) string {
	sameID := func(a, b manifest.Object) bool { return a.ID() == b.ID() && a.APIVersion() == b.APIVersion() }
	sameText := func(a, b []byte) bool { return bytes.Equal(bytes.TrimSpace(a), bytes.TrimSpace(b)) }
	switch {
	case bytes.Equal(reference.Data, other.Data):
		return ""
	case !isEditable(reference) || !isEditable(other):
		return "is encrypted, or has YAML that two parsers read differently"
	case !slices.EqualFunc(reference.Objects, other.Objects, sameID):
		return "holds other objects in each environment"
	case bytes.Contains(reference.Data, []byte(marker.Word)) || bytes.Contains(other.Data, []byte(marker.Word)):
		return "has markers, whose values may come to differ (refactor versions moves them out)"
	case !slices.EqualFunc(comment.FindAll(reference.Data, -1), comment.FindAll(other.Data, -1), sameText):
		return "has comments that would be lost"
	}
	for i, object := range other.Objects {
		differences := len(value.Compare(reference.Objects[i].Fields, object.Fields))
		if differences > 0 && kube.IsSecret(object) {
			return "has secret values that differ"
		}
		if differences > mostDifferences {
			return fmt.Sprintf("differs in %d fields of %s", differences, object.ID())
		}
	}
	return ""
}

// overlay collects what turns the base into one environment's objects.
type overlay struct {
	*folder
	images, replicas, patches []value.Map
}

// share writes the part that all copies of a file have to the base, and the rest of each to a patch in its overlay.
func (w *work) share(out *write.Writer, base string, copies []*manifest.File, overlays []*overlay, shortcuts bool) {
	var common []manifest.Object
	own := make([][]manifest.Object, len(copies))
	for j, reference := range copies[0].Objects {
		twins := make([]value.Value, len(copies))
		for i, file := range copies {
			twins[i] = file.Objects[j].Fields
		}
		if shortcuts {
			takeImages(reference, twins, overlays)
			takeReplicas(reference, twins, overlays)
		}
		schema := openapi.SchemaForResourceType(kyaml.TypeMeta{
			APIVersion: reference.APIVersion(), Kind: reference.ID().Kind,
		})
		shared, parts := split(twins, schema)
		reference.Fields = value.At[value.Map](shared)
		common = append(common, reference)
		for i, part := range parts {
			if patch := copies[i].Objects[j]; part != nil {
				patch.Fields = withIdentity(value.At[value.Map](part), patch)
				own[i] = append(own[i], patch)
			}
		}
	}
	text := copies[0].Data
	if slices.ContainsFunc(copies, func(file *manifest.File) bool { return !bytes.Equal(file.Data, text) }) {
		var findings finding.List
		var err error
		text, findings, err = copies[0].Rewrite(common)
		out.Fail(err)
		out.Findings.Add(findings...)
	}
	out.Changes.Derive(copies[0].Path, base, text)
	for i, file := range copies {
		out.Changes.Delete(file.Path)
		if len(own[i]) > 0 {
			w.writePatch(out, overlays[i], file, own[i])
		}
	}
}

func withIdentity(fields value.Map, object manifest.Object) value.Map {
	for _, d := range value.Compare(nil, identityOf(object)) {
		fields = value.With(fields, d.B, d.Path...)
	}
	return fields
}

// writePatch cuts a copy down to its own part, so that keys keep their order and their comments.
func (w *work) writePatch(out *write.Writer, o *overlay, file *manifest.File, patches []manifest.Object) {
	extension := path.Ext(file.Path)
	name := naming.Free(strings.TrimSuffix(file.Path, extension)+"-patch", func(stem string) bool {
		return !w.tree.IsFile(stem + extension)
	})
	text, _, err := file.Extract(patches)
	out.Fail(err)
	out.Changes.Write(name+extension, text)
	o.patches = append(o.patches, value.Map{"path": write.Relative(o.dir, []string{name + extension})[0]})
}

// takeImages moves tags that differ to images:, and leaves the bare name in each twin.
func takeImages(reference manifest.Object, twins []value.Value, overlays []*overlay) {
	for _, container := range kube.Containers(reference) {
		at := kube.Below(container, "image")
		name, differs, fits := kube.ParseImage(reference.Text(at...)).Name, false, true
		for i, twin := range twins {
			text := value.At[string](twin, at...)
			differs = differs || text != reference.Text(at...)
			fits = fits && kube.ParseImage(text).Name == name && !build.Unresolved(text) &&
				!overlays[i].overridesImage(name)
		}
		for i := 0; differs && fits && i < len(twins); i++ {
			o, entry := overlays[i], kube.ParseImage(value.At[string](twins[i], at...)).Override(name)
			if len(entry) > 1 &&
				!slices.ContainsFunc(o.images, func(other value.Map) bool { return value.Equal(other, entry) }) {
				o.images = append(o.images, entry)
			}
			twins[i] = value.With(value.At[value.Map](twins[i]), name, at...)
		}
	}
}

func takeReplicas(reference manifest.Object, twins []value.Value, overlays []*overlay) {
	at := []string{"spec", "replicas"}
	first := value.Get(twins[0], at...)
	differs := slices.ContainsFunc(twins, func(twin value.Value) bool {
		return !value.Equal(value.Get(twin, at...), first)
	})
	if !differs || !reference.Is("apps", "Deployment") && !reference.Is("apps", "StatefulSet") {
		return
	}
	for i, twin := range twins {
		if count, isCount := value.Get(twin, at...).(int64); isCount {
			overlays[i].replicas = append(overlays[i].replicas, value.Map{"name": reference.ID().Name, "count": count})
			twins[i] = value.Without(value.At[value.Map](twin), at...)
		}
	}
}

// addTo puts its patches first, since those that are there were written for the whole copies.
func (o *overlay) addTo(k value.Map) value.Map {
	if listed := value.At[value.List](k, "patches"); len(o.patches) > 0 {
		k = value.With(k,
			append(value.At[value.List](write.Append(nil, o.patches, "patches"), "patches"), listed...), "patches")
	}
	return write.Append(write.Append(k, o.images, "images"), o.replicas, "replicas")
}
