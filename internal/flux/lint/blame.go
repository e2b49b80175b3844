package lint

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// item is one entry of a list in a kustomization, or in the spec of a Flux Kustomization.
type item struct {
	// listing is the kustomization, or empty for the Flux Kustomization. path leads to the item there.
	listing string
	path    []string
	value   value.Value
}

func (i item) list() string { return i.path[len(i.path)-2] }

// mostTried bounds the builds that go into finding one item.
const mostTried = 100

// blame finds the item that a build fails on, which kustomize does not name: the build goes further without it.
func blame(ks *build.Kustomization, listing string) (culprit item, found bool) {
	suspects := slices.Concat(itemsIn(ks, listing), itemsIn(ks, ""))
	if empty, isAny := lists.Find(suspects, func(i item) bool { return i.value == nil }); isAny {
		return empty, true
	}
	// Without a resource, whatever is wrong with its patch would go too.
	suspects = lists.Reject(suspects, func(i item) bool { return i.list() == "resources" || i.list() == "bases" })
	for _, suspect := range suspects[:min(len(suspects), mostTried)] {
		err := rebuild(ks, suspect.listing, suspect.removeFrom)
		if err == nil {
			return suspect, true
		}
		if !found && err.Error() != ks.Err.Error() {
			culprit, found = suspect, true
		}
	}
	return culprit, found
}

// itemsIn lists them backwards, since an item may need one before it.
func itemsIn(ks *build.Kustomization, listing string) []item {
	fields, prefix := value.At[value.Map](ks.Definition.Fields, "spec"), []string{"spec"}
	if listing != "" {
		fields, _ = decodeListing(ks, listing)
		prefix = nil
	}
	var items []item
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		for index, val := range value.At[value.List](fields, key) {
			items = append(items, item{listing, kube.Below(prefix, key, strconv.Itoa(index)), val})
		}
	}
	slices.Reverse(items)
	return items
}

func (i item) removeFrom(fields value.Map) value.Map {
	list := i.path[:len(i.path)-1]
	index, _ := strconv.Atoi(i.path[len(list)]) // itemsIn wrote it.
	return value.With(fields,
		slices.Delete(slices.Clone(value.At[value.List](fields, list...)), index, index+1), list...)
}

func (i item) position(ks *build.Kustomization) finding.Position {
	if i.listing == "" {
		return ks.Position(i.path...)
	}
	_, root := decodeListing(ks, i.listing)
	return ks.At(finding.Position{File: i.listing, Line: yamledit.Line(root, i.path...)})
}

// mistake explains the usual ones, for which kustomize's own reason is no help.
func (i item) mistake() (reason, fix string) {
	switch _, isText := i.value.(string); {
	case i.value == nil:
		return "this item of " + i.list() + " is empty", "fill it in, or remove its dash"
	case isText && i.list() == "patches":
		return "an item of patches must be a map", "write path: before the file's name"
	case strings.HasPrefix(value.At[string](i.value, "target", "name"), "*"):
		return "the name in this patch's target is no regular expression", "write .* for *"
	default:
		return "", ""
	}
}

func decodeListing(ks *build.Kustomization, listing string) (value.Map, *yaml.Node) {
	data, _ := ks.Artifact.ReadFile(listing) // The build has read it, and tells if it does not decode.
	k, root, _ := yamledit.Decode(data)
	return value.At[value.Map](k), root
}

// rebuild builds again after an edit of a kustomization, or of the Flux Kustomization if listing is empty.
func rebuild(ks *build.Kustomization, listing string, edit func(value.Map) value.Map) error {
	tree, spec := ks.Artifact, ks.Spec
	if listing == "" {
		// It decoded before the edit.
		spec, _ = fluxapi.Spec[kustomizev1.KustomizationSpec](manifest.Object{Fields: edit(ks.Definition.Fields)})
		spec.PostBuild = ks.Spec.PostBuild
	} else {
		k, _ := decodeListing(ks, listing)
		tree = tree.With(map[string][]byte{listing: []byte(value.JSON(edit(k)))})
	}
	_, _, err := build.Run(tree, spec)
	return err
}
