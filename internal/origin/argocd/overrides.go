package argocd

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// overrides returns spec.source.kustomize as the fields of a kustomization.
func (s *source) overrides() value.Map {
	given, fields := value.At[value.Map](s.spec, "kustomize"), value.Map{}
	carried := "images patches namespace"
	if s.remote == nil { // A Kustomization that reads another source has no layer for more.
		carried += " namePrefix nameSuffix commonLabels commonAnnotations replicas"
	}
	s.app.refuseOtherKeys(given, s.field("kustomize"), carried)
	if strings.Contains(asJSON(value.List{given["images"], given["commonLabels"]}), "$") {
		s.refuse("kustomize", "has a $ in its images or commonLabels. Argo CD fills in variables there.")
	}
	for _, key := range []string{"namePrefix", "nameSuffix", "namespace", "commonAnnotations", "patches"} {
		if !isZero(given[key]) {
			fields[key] = given[key]
		}
	}
	if labels := given["commonLabels"]; !isZero(labels) {
		// These reach selectors, which Flux's own commonMetadata does not.
		fields["labels"] = value.List{value.Map{"pairs": labels, "includeSelectors": true}}
	}
	for _, image := range value.At[value.List](given, "images") {
		fields = write.Append(fields, []value.Map{imageOverride(value.At[string](image))}, "images")
	}
	for _, replicas := range value.At[value.List](given, "replicas") {
		count, _ := strconv.ParseInt(fmt.Sprint(value.Get(replicas, "count")), 10, 64) // Argo CD refuses what is no number.
		fields = write.Append(fields, []value.Map{{"name": value.At[string](replicas, "name"), "count": count}}, "replicas")
	}
	return fields
}

// imageOverride reads [OLD=]NEW[:TAG][@DIGEST].
func imageOverride(text string) value.Map {
	old, reference, renamed := strings.Cut(text, "=")
	if !renamed {
		reference = old
	}
	to := kube.ParseImage(reference)
	if !renamed {
		old = to.Name
	}
	return to.Override(old)
}

// withOverrides returns the tree as Argo CD builds it, which writes the overrides into the source's own kustomization first.
func (s *source) withOverrides() (*filetree.Tree, error) {
	listing, ok := build.KustomizationIn(s.tree, s.dir)
	if !ok {
		return nil, fmt.Errorf("%s has no kustomization.yaml", s.dir)
	}
	overrides := s.overrides()
	if len(overrides) == 0 && !s.asksForManagedBy() {
		return s.tree, nil
	}
	w := write.NewWriter()
	w.Changes.Write(listing, w.EditKustomization(s.tree, listing, func(k value.Map) value.Map {
		if s.asksForManagedBy() {
			k = value.Without(k, "buildMetadata") // It would not build here. readKustomization reports it.
		}
		for key, val := range overrides {
			k = value.With(k, override(k[key], val), key)
		}
		return k
	}))
	return w.Apply(s.tree)
}

func (s *source) asksForManagedBy() bool { return build.AsksForManagedBy(s.ownKustomization()) }

func (s *source) ownKustomization() types.Kustomization {
	listing, _ := build.KustomizationIn(s.tree, s.dir)
	own, _ := build.ReadKustomization(s.tree, listing) // The build reports one that cannot be read.
	return own
}

// override does what kustomize edit does: lists and maps grow, and an item replaces one of its name.
func override(old, val value.Value) value.Value {
	switch val := val.(type) {
	case value.Map:
		return helm.Merge(value.At[value.Map](old), val)
	case value.List:
		return append(slices.DeleteFunc(slices.Clone(value.At[value.List](old)), func(item value.Value) bool {
			name := value.At[string](item, "name")
			return name != "" && slices.ContainsFunc(val, func(other value.Value) bool { return value.At[string](other, "name") == name })
		}), val...)
	default:
		return val
	}
}

// layer returns the overrides as a kustomization above the source's own must have them, and whether that builds the same objects.
func (s *source) layer(objects []manifest.Object) (overrides value.Map, isSame bool) {
	overrides = s.overrides()
	if len(overrides) == 0 || s.remote != nil {
		return overrides, true // A Kustomization's spec edits the source's own, as Argo CD does.
	}
	own := s.ownKustomization()
	for _, item := range value.At[value.List](overrides, "images") {
		image := value.At[value.Map](item)
		if at := slices.IndexFunc(own.Images, func(old types.Image) bool { return old.Name == image["name"] && old.NewName != "" }); at >= 0 {
			image["newName"], image["name"] = cmp.Or(image["newName"], image["name"]), own.Images[at].NewName
		}
	}
	if objects == nil {
		return overrides, true
	}
	w, dir := write.NewWriter(), naming.Free("layer", func(name string) bool { return !s.tree.IsDir(name) && !s.tree.IsFile(name) })
	w.Write(path.Join(dir, write.KustomizationFile), "kustomization", write.Kustomization{Resources: []string{"../" + s.dir}, Rest: overrides})
	tree, err := w.Apply(s.tree)
	if err != nil {
		return overrides, false
	}
	layered, _, _ := build.Folder(tree, dir) // A failure shows in the comparison.
	return overrides, s.dir == "." || areSame(objects, layered)
}

func areSame(some, others []manifest.Object) bool {
	return slices.EqualFunc(some, others, func(a, b manifest.Object) bool { return value.Equal(a.Fields, b.Fields) })
}
