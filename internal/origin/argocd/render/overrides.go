package render

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"sigs.k8s.io/kustomize/api/types"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// overrides returns spec.source.kustomize as the fields of a kustomization.
func (s *Source) overrides() value.Map {
	given := s.Kustomize
	fields := value.Map{
		"namespace": given.Namespace, "namePrefix": given.NamePrefix, "nameSuffix": given.NameSuffix,
		"commonAnnotations": given.CommonAnnotations, "patches": given.Patches,
	}
	maps.DeleteFunc(fields, func(_ string, val value.Value) bool { return argoapi.IsZero(val) })
	if !argoapi.IsZero(given.CommonLabels) {
		// These reach selectors, which Flux's own commonMetadata does not.
		fields["labels"] = value.List{value.Map{"pairs": given.CommonLabels, "includeSelectors": true}}
	}
	fields = write.Append(fields, lists.Map(given.Images, imageOverride), "images")
	for _, replicas := range given.Replicas {
		count, _ := strconv.ParseInt(fmt.Sprint(replicas.Count), 10, 64) // Argo CD refuses what is no number.
		fields = write.Append(fields, []value.Map{{"name": replicas.Name, "count": count}}, "replicas")
	}
	return fields
}

// checkOverrides blocks on those that Flux cannot repeat.
func (s *Source) checkOverrides() {
	given := s.Kustomize
	s.app.RefuseKeys(s.field("kustomize"), given.Unknown.Set()...)
	if s.Remote != nil { // A Kustomization that reads another source has no layer for these.
		s.app.RefuseKeys(s.field("kustomize"), argoapi.Unknown{
			"namePrefix": given.NamePrefix, "nameSuffix": given.NameSuffix, "replicas": len(given.Replicas) > 0,
			"commonLabels": given.CommonLabels, "commonAnnotations": given.CommonAnnotations,
		}.Set()...)
	}
	if strings.Contains(value.JSON(value.List{given.Images, given.CommonLabels}), "$") {
		s.Refuse("kustomize", "has a $ in its images or commonLabels. Argo CD fills in variables there.")
	}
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

// withOverrides returns the tree as Argo CD builds it, which writes the overrides into the source's own
// kustomization first.
func (s *Source) withOverrides() (*filetree.Tree, error) {
	listing, ok := build.KustomizationIn(s.Tree, s.Dir)
	if !ok {
		return nil, fmt.Errorf("%s has no kustomization.yaml", s.Dir)
	}
	overrides := s.overrides()
	if len(overrides) == 0 && !s.asksForManagedBy() {
		return s.Tree, nil
	}
	w := write.NewWriter()
	w.Changes.Write(listing, w.EditKustomization(s.Tree, listing, func(k value.Map) value.Map {
		if s.asksForManagedBy() {
			k = value.Without(k, "buildMetadata") // It would not build here. readKustomization reports it.
		}
		for key, val := range overrides {
			k = value.With(k, override(k[key], val), key)
		}
		return k
	}))
	return w.Apply(s.Tree)
}

func (s *Source) asksForManagedBy() bool { return build.AsksForManagedBy(s.ownKustomization()) }

func (s *Source) ownKustomization() types.Kustomization {
	listing, _ := build.KustomizationIn(s.Tree, s.Dir)
	own, _ := build.ReadKustomization(s.Tree, listing) // The build reports one that cannot be read.
	return own
}

// override does what kustomize edit does: lists and maps grow, and an item replaces one of its name.
func override(old, val value.Value) value.Value {
	switch val := val.(type) {
	case value.Map:
		return loader.MergeMaps(value.At[value.Map](old), val)
	case value.List:
		return append(lists.Reject(value.At[value.List](old), func(item value.Value) bool {
			name := value.At[string](item, "name")
			return name != "" && slices.ContainsFunc(val, func(other value.Value) bool {
				return value.At[string](other, "name") == name
			})
		}), val...)
	default:
		return val
	}
}

// layer returns the overrides as a kustomization above the source's own must have them,
// and whether that builds the same objects.
func (s *Source) layer(objects []manifest.Object) (overrides value.Map, isSame bool) {
	overrides = s.overrides()
	if len(overrides) == 0 || s.Remote != nil {
		return overrides, true // A Kustomization's spec edits the source's own, as Argo CD does.
	}
	own := s.ownKustomization()
	for _, item := range value.At[value.List](overrides, "images") {
		image := value.At[value.Map](item)
		if at := slices.IndexFunc(own.Images, func(old types.Image) bool {
			return old.Name == image["name"] && old.NewName != ""
		}); at >= 0 {
			image["newName"] = cmp.Or(image["newName"], image["name"])
			image["name"] = own.Images[at].NewName
		}
	}
	if objects == nil {
		return overrides, true
	}
	w := write.NewWriter()
	dir := naming.Free("layer", func(name string) bool { return !s.Tree.IsDir(name) && !s.Tree.IsFile(name) })
	w.Write(path.Join(dir, write.KustomizationFile), "kustomization",
		write.Kustomization{Resources: []string{"../" + s.Dir}, Rest: overrides})
	tree, err := w.Apply(s.Tree)
	if err != nil {
		return overrides, false
	}
	layered, _, _ := build.Folder(tree, dir) // A failure shows in the comparison.
	return overrides, s.Dir == "." || areSame(objects, layered)
}

func areSame(some, others []manifest.Object) bool {
	return slices.EqualFunc(some, others, func(a, b manifest.Object) bool { return value.Equal(a.Fields, b.Fields) })
}
