package refactor

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/flux/marker"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// mostDifferences is how many fields of one object a patch may set before a copy reads better.
const mostDifferences = 6

var comment = regexp.MustCompile(`(?m)(?:^|\s)#.*`)

// obstacle says why a copy cannot be its reference plus patches. It completes a sentence about the file.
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
		return "has markers, which do not work inside a patch (refactor versions moves them out)"
	case !slices.EqualFunc(comment.FindAll(reference.Data, -1), comment.FindAll(other.Data, -1), sameText):
		return "has comments that would be lost"
	}
	for i, object := range other.Objects {
		differences := len(value.Compare(reference.Objects[i].Fields, object.Fields))
		if differences > 0 && object.Is("", "Secret") {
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
	shortcuts                 bool
	images, replicas, patches []value.Map
}

func (o *overlay) add(base, wanted manifest.Object) error {
	rest := slices.DeleteFunc(value.Compare(base.Fields, wanted.Fields), func(d value.Difference) bool {
		return o.shortcuts && (o.addImage(base, d) || o.addReplicas(base, d))
	})
	if len(rest) == 0 {
		return nil
	}
	id := base.ID()
	namesakes := 0
	for _, other := range o.objects {
		if other.ID().Kind == id.Kind && other.ID().Name == id.Name {
			namesakes++
		}
	}
	patch, err := write.Patch(write.Target(id, namesakes > 1), write.Operations(base.Fields, wanted.Fields, rest))
	o.patches = append(o.patches, patch)
	return err
}

func (o *overlay) addImage(base manifest.Object, d value.Difference) bool {
	from, to := kube.ParseImage(value.At[string](d.A)), kube.ParseImage(value.At[string](d.B))
	isImage := slices.ContainsFunc(kube.Containers(base), func(container []string) bool {
		return slices.Equal(kube.Below(container, "image"), d.Path)
	})
	if !isImage || o.overridesImage(from.Name) {
		return false
	}
	entry := to.Override(from.Name)
	if !slices.ContainsFunc(o.images, func(other value.Map) bool { return value.Equal(other, entry) }) {
		o.images = append(o.images, entry)
	}
	return true
}

func (o *overlay) addReplicas(base manifest.Object, d value.Difference) bool {
	count, isCount := d.B.(int64)
	if d.Field != "spec.replicas" || !isCount || !base.Is("apps", "Deployment") && !base.Is("apps", "StatefulSet") {
		return false
	}
	o.replicas = append(o.replicas, value.Map{"name": base.ID().Name, "count": count})
	return true
}

func (o *overlay) addTo(k value.Map) value.Map {
	return write.Append(write.Append(write.Append(k, o.images, "images"), o.replicas, "replicas"), o.patches, "patches")
}
