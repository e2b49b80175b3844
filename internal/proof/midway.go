package proof

import (
	"errors"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// safeMidway checks the moments of a merge or its revert at which a Kustomization and its source are a commit apart.
func (p *Proof) safeMidway(t Transition) {
	c := p.begin(SafeMidway, t.Name)
	try := func(ks, counterpart *build.Kustomization, tree *filetree.Tree, when string) {
		if !ks.Local || ks.Err != nil || counterpart != nil && ks.BuildsLike(counterpart) {
			return
		}
		crossed := ks.On(tree)
		if errors.Is(crossed.Err, build.ErrOffline) {
			p.Skip("What %s in %s builds %s is unknown: %v.", ks.Name(), t.Name, when, crossed.Err)
		}
		harm := Harm(ks, crossed, t.Scopes)
		if harm == "" || counterpart != nil && Harm(counterpart, crossed, t.Scopes) == "" {
			return
		}
		fix := "give it a path that the other commit does not have"
		if ks.IsRoot() {
			fix = "restore the kustomization.yaml that the migration wrote in " + ks.Dir() + ", and merge that first"
		}
		p.fail(c.at(ks.Position("spec", "path"),
			"%s, %s reads %s of the other commit once, and would %s.", when, ks.Name(), ks.Dir(), harm).
			WithFix("%s", fix))
	}
	for _, ks := range t.After.All() {
		// A root that is bootstrapped after the merge has its own files in both commits.
		if old := t.Before.Counterpart(ks); old != nil || !ks.IsRoot() {
			try(ks, old, t.OldTree, "on a revert")
		}
		if !ks.IsRoot() && t.Before.Counterpart(ks) == nil && t.Followed != nil {
			try(ks, nil, t.Followed, "when Flux is pointed back")
		}
	}
	for _, old := range t.Before.All() {
		try(old, t.After.Counterpart(old), t.NewTree, "on the merge")
	}
}

// Harm says what Flux does to the objects of one build when it applies another, as in "delete A and create B".
// It is empty for no harm.
func Harm(running, next *build.Kustomization, scopes manifest.Scopes) string {
	if next.Err != nil {
		return ""
	}
	t := Transition{Scopes: scopes}
	var before, after []manifest.Object
	namespaces := map[manifest.ID][]string{}
	for _, object := range slices.Concat(running.Objects, running.Held) {
		object = t.comparable(object)
		bare := object.Without("metadata", "namespace").ID()
		before = append(before, object)
		namespaces[bare] = append(namespaces[bare], object.ID().Namespace)
	}
	named := sets.Set[manifest.ID]{}
	for _, object := range slices.Concat(next.Objects, next.Held) {
		named.Insert(object.ID())
	}
	for _, object := range slices.Concat(next.Objects, next.Held) {
		// Flux refuses an object that lacks its namespace, which harms nothing by itself.
		for _, namespace := range namespaces[object.ID()] {
			if placed := scopes.Place(object, namespace); !named.Has(placed.ID()) {
				object = placed
				break
			}
		}
		after = append(after, t.comparable(object))
	}
	names := map[string][]string{}
	for _, change := range Diff(before, after) {
		verb := "change"
		switch {
		case change.Only("metadata.annotations." + kube.FluxPrune):
			continue
		case !change.Before.Exists():
			verb = "create"
		case change.After.Exists():
		case next.WillPrune() && !running.Protects(change.Before):
			verb = "delete"
		default:
			continue
		}
		names[verb] = append(names[verb], change.ID().String())
	}
	var parts []string
	for _, verb := range []string{"delete", "create", "change"} {
		if len(names[verb]) > 0 {
			parts = append(parts, verb+" "+words.List(names[verb]))
		}
	}
	return strings.Join(parts, ", and ")
}
