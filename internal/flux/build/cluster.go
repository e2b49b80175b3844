package build

import (
	"iter"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Cluster is what one root builds. The zero value stands for a cluster that has no Flux yet.
type Cluster struct {
	Root *Kustomization
	// Apps are all the Kustomizations that the root leads to, each after its parent.
	Apps List

	byPlace map[place]*Kustomization
}

// place is a Kustomization in one of the clusters that a root reaches.
type place struct {
	target string
	id     manifest.ID
}

// NewCluster indexes built Kustomizations.
func NewCluster(root *Kustomization, apps ...*Kustomization) Cluster {
	c := Cluster{Root: root, Apps: apps, byPlace: map[place]*Kustomization{}}
	for _, ks := range c.All() {
		c.byPlace[place{ks.runsIn(), ks.ID()}] = ks
	}
	return c
}

// Exists is false for the zero value.
func (c Cluster) Exists() bool { return c.Root != nil }

// All returns the root and the apps.
func (c Cluster) All() List {
	if !c.Exists() {
		return nil
	}
	return slices.Concat(List{c.Root}, c.Apps)
}

// Objects returns all that the root and the apps apply.
func (c Cluster) Objects() []manifest.Object { return c.All().Objects() }

// Find returns the Kustomization that runs in a target under an ID, or nil.
func (c Cluster) Find(target string, id manifest.ID) *Kustomization {
	return c.byPlace[place{target, id}]
}

// Counterpart returns what a Kustomization of another revision is in this one, or nil.
func (c Cluster) Counterpart(other *Kustomization) *Kustomization {
	if other.IsRoot() {
		return c.Root
	}
	return c.Find(other.runsIn(), other.ID())
}

// Dependencies returns the Kustomizations that one waits for. Those that do not exist are left out.
func (c Cluster) Dependencies(ks *Kustomization) List {
	found := lists.Map(ks.DependsOn(), func(id manifest.ID) *Kustomization { return c.Find(ks.runsIn(), id) })
	return lists.Filter(found, func(other *Kustomization) bool { return other != nil })
}

// AppliedBefore returns the Kustomizations that one waits for, the one that creates it, and so on.
func (c Cluster) AppliedBefore(ks *Kustomization) sets.Set[*Kustomization] {
	earlier := sets.New[*Kustomization]()
	for queue := (List{ks}); len(queue) > 0; queue = queue[1:] {
		for _, next := range append(c.Dependencies(queue[0]), queue[0].Parent) {
			if next != nil && !earlier.Has(next) {
				earlier.Insert(next)
				queue = append(queue, next)
			}
		}
	}
	return earlier
}

// List is some Kustomizations.
type List []*Kustomization

// Names returns their names.
func (l List) Names() []string { return lists.Map(l, (*Kustomization).Name) }

// Files returns all that their builds read, by its paths in the repository.
func (l List) Files() []string { return lists.FlatMap(l, (*Kustomization).Files) }

// Objects returns all that they apply.
func (l List) Objects() []manifest.Object {
	return lists.FlatMap(l, func(ks *Kustomization) []manifest.Object { return ks.Objects })
}

// Applied yields each object with the Kustomization that applies it.
func (l List) Applied() iter.Seq2[*Kustomization, manifest.Object] {
	return func(yield func(*Kustomization, manifest.Object) bool) {
		for _, ks := range l {
			for _, object := range ks.Objects {
				if !yield(ks, object) {
					return
				}
			}
		}
	}
}

// Owners returns the Kustomizations that apply each object.
func (l List) Owners(scopes manifest.Scopes) map[manifest.ID]List {
	owners := map[manifest.ID]List{}
	for ks, object := range l.Applied() {
		id := scopes.Place(object, "").ID()
		owners[id] = append(owners[id], ks)
	}
	return owners
}

// Targets names the clusters that they apply to, in the order of their first ones.
func (l List) Targets() []string {
	var targets []string
	for _, ks := range l {
		targets = lists.AppendNew(targets, ks.Target())
	}
	return targets
}

// In returns those that apply to one target.
func (l List) In(target string) List {
	return lists.Filter(l, func(ks *Kustomization) bool { return ks.Target() == target })
}

// Target names the other cluster that a kubeConfig sends the objects to. It is empty for the root's own cluster.
func (ks *Kustomization) Target() string {
	if ks.Spec.KubeConfig == nil {
		return ks.runsIn()
	}
	config := func(ref, field string) string { return ks.Definition.Text("spec", "kubeConfig", ref, field) }
	return path.Join(ks.runsIn(), ks.ID().Namespace,
		config("secretRef", "name"), config("secretRef", "key"), config("configMapRef", "name"))
}

// runsIn is the target that the Kustomization itself is applied to.
func (ks *Kustomization) runsIn() string {
	if ks.IsRoot() {
		return ""
	}
	return ks.Parent.Target()
}
