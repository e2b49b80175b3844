package render

import (
	"cmp"
	"maps"
	"path"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// BuildWhatIsHere returns the objects of a kustomization, apart from those that only another server has.
// It returns none if that does not build.
func BuildWhatIsHere(tree *filetree.Tree, dir string) []manifest.Object {
	objects, _, _ := buildInPart(tree, dir)
	return objects
}

// buildInPart builds a kustomization without the bases on other servers, and without its helmCharts.
func buildInPart(tree *filetree.Tree, dir string) (objects []manifest.Object, part partialBuild, err error) {
	w, seen := write.NewWriter(), sets.Set[string]{}
	part.tree = tree
	for queue := []string{dir}; len(queue) > 0; queue = queue[1:] {
		listing, ok := build.KustomizationIn(tree, queue[0])
		if !ok || seen.Has(listing) {
			continue
		}
		seen.Insert(listing)
		w.Changes.Write(listing, w.EditKustomization(tree, listing, func(k value.Map) value.Map {
			k = part.cutDown(listing, maps.Clone(k))
			for _, key := range includingKeys() {
				for _, reference := range value.At[value.List](k, key) {
					queue = append(queue, path.Join(queue[0], value.At[string](reference)))
				}
			}
			return k
		}))
	}
	if tree, err = w.Apply(tree); err != nil {
		return nil, part, err
	}
	objects, part.Inputs, err = build.Folder(tree, dir)
	return objects, part, err
}

// partialBuild is what buildInPart read, and the kustomizations that it took something from.
type partialBuild struct {
	build.Inputs
	tree                    *filetree.Tree
	withRemotes, withCharts []string
}

func includingKeys() []string { return []string{"resources", "bases", "components"} }

// cutDown also drops whatever would fail for want of the objects that are left out.
func (p *partialBuild) cutDown(listing string, k value.Map) value.Map {
	drop := func(key string, unwanted func(item value.Value) bool) bool {
		items := value.At[value.List](k, key)
		if kept := lists.Reject(items, unwanted); len(kept) < len(items) {
			k[key] = kept
			return true
		}
		return false
	}
	for _, key := range includingKeys() {
		if drop(key, func(reference value.Value) bool { return build.IsRemote(value.At[string](reference)) }) {
			p.withRemotes = append(p.withRemotes, listing)
		}
	}
	all := func(value.Value) bool { return true }
	if drop("helmCharts", all) || drop("helmChartInflationGenerator", all) {
		p.withCharts = append(p.withCharts, listing)
	}
	drop("replicas", all)
	for _, key := range []string{"configMapGenerator", "secretGenerator"} {
		drop(key, func(generator value.Value) bool {
			return cmp.Or(value.At[string](generator, "behavior"), "create") != "create"
		})
	}
	for _, key := range []string{"patches", "patchesStrategicMerge"} {
		drop(key, func(patch value.Value) bool {
			text := cmp.Or(value.At[string](patch, "patch"), value.At[string](patch, "path"), value.At[string](patch))
			file, _ := p.tree.ReadFile(path.Join(path.Dir(listing), text)) // Then it is inline.
			return value.Get(patch, "target") == nil && !strings.Contains(text+string(file), "kind: Application")
		})
	}
	return k
}
