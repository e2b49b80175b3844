package review

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// place is an object in one of the clusters that a root reaches.
type place struct {
	target string
	manifest.ID
}

// applied is an object as each of its owners applies it. Object is the last copy.
type applied struct {
	manifest.Object
	owners build.List
	copies []manifest.Object
}

// copyBy returns the copy that a Kustomization applies, or else the last.
func (a applied) copyBy(owner *build.Kustomization) manifest.Object {
	if at := slices.Index(a.owners, owner); at >= 0 {
		return a.copies[at]
	}
	return a.Object
}

// state is what a root applies at one revision.
type state struct {
	build.Cluster
	objects map[place]applied
	order   []place
}

func index(cluster build.Cluster) state {
	s := state{Cluster: cluster, objects: map[place]applied{}}
	scopes := manifest.NewScopes(cluster.Objects())
	for ks, object := range cluster.All().Applied() {
		at := place{ks.Target(), scopes.Place(object, "").ID()}
		known, isKnown := s.objects[at]
		if !isKnown {
			s.order = append(s.order, at)
		}
		object = ks.WithCommonMetadata(object)
		s.objects[at] = applied{object, append(known.owners, ks), append(known.copies, object)}
	}
	return s
}

type comparison struct {
	Review
	before, after state
	findings      finding.List
	secrets       secret.Built
}

func compare(p pair) *comparison {
	p.before, p.after = build.Reached(p.before, p.after)
	both := slices.Concat(p.before.All(), p.after.All())
	v := &comparison{Review: Review{Environment: p.name}, before: index(p.before), after: index(p.after)}
	v.secrets = both.Secrets()
	for _, ks := range both {
		if ks.Err != nil {
			v.NotCovered = lists.AppendNew(v.NotCovered, ks.Name()+" was not built on both sides.")
		}
	}
	for _, ks := range p.before.All() {
		v.warnOfUnbuilt(ks)
		v.reportLostVariables(ks)
	}
	for _, at := range v.after.order {
		if now := v.after.objects[at]; !v.before.isUnknown(now.owners[0]) {
			v.compareObject(at, v.before.objects[at], now)
		}
	}
	for _, at := range v.before.order {
		if old := v.before.objects[at]; v.after.objects[at].owners == nil && !v.after.isUnknown(old.owners[0]) {
			v.reportRemoval(at, old)
		}
	}
	return v
}

// isUnknown reports whether the namesake of a Kustomization from the other revision, or one above it,
// was not built in this one, or has its variables in only one of them.
func (s state) isUnknown(other *build.Kustomization) bool {
	if ks := s.Counterpart(other); ks != nil {
		return ks.Err != nil || len(other.VariablesLostIn(ks))+len(ks.VariablesLostIn(other)) > 0
	}
	return !other.IsRoot() && s.isUnknown(other.Parent)
}

func (v *comparison) add(at place, action Action, owner *build.Kustomization) *Reviewed {
	v.Objects = append(v.Objects, Reviewed{
		Action: action, Kind: at.Kind, Namespace: at.Namespace, Name: at.Name, Cluster: at.target,
		Kustomization: owner.Name(),
	})
	return &v.Objects[len(v.Objects)-1]
}

func (v *comparison) compareObject(at place, old, now applied) {
	owner := now.owners[len(now.owners)-1]
	if old.owners == nil {
		v.add(at, Created, owner)
		return
	}
	for _, former := range old.owners {
		stays := slices.Contains(now.owners, v.after.Counterpart(former))
		if !stays && v.isDeleted(at, former) {
			v.add(at, Recreated, owner).Restarts = at.Group == "apps"
			v.findings.Add(finding.MovedUnprotected.At(owner.Locate(now.Object),
				"%s moves from %s to %s, and %[2]s may delete it before the other takes it over.",
				at.ID, former.Name(), owner.Name()))
			return
		}
	}
	for i, ks := range now.owners {
		v.reportChange(at, ks, old.copyBy(v.before.Counterpart(ks)), now.copies[i])
	}
}

func (v *comparison) reportChange(at place, owner *build.Kustomization, old, now manifest.Object) {
	differences := value.Compare(old.Fields, now.Fields)
	if len(differences) == 0 {
		return
	}
	row := v.add(at, Changed, owner)
	if v.isReplaced(owner, now, differences) {
		row.Action, row.Restarts = Recreated, at.Group == "apps"
	}
	v.warnOfHiddenEffects(owner, now)
	former := v.before.objects[at].owners[0]
	oldShown := former.WithoutSecrets(v.secrets, old)
	nowShown := owner.WithoutSecrets(v.secrets, now)
	for _, d := range differences {
		row.Restarts = row.Restarts || kube.Restarts(now, []string{d.Field})
		row.Fields = append(row.Fields, FieldChange{
			Field: fieldName(d, old, now), Before: secret.Show(old.Fields, oldShown, d.Path),
			After: secret.Show(now.Fields, nowShown, d.Path),
		})
	}
}

func (v *comparison) reportRemoval(at place, old applied) {
	former := slices.IndexFunc(old.owners, func(ks *build.Kustomization) bool { return v.isDeleted(at, ks) })
	if former < 0 {
		v.add(at, Abandoned, old.owners[0])
		v.warnOfLateProtection(old)
		return
	}
	ks := old.owners[former]
	v.add(at, Deleted, ks)
	v.findings.Add(lossOf(ks.Locate(old.Object), old.Object, ks.Name()+" would delete "+at.String())...)
	v.reportLossOfRoot(at, ks, old.Object)
	v.warnOfHiddenEffects(ks, old.Object)
}

// isDeleted reports whether a former owner deletes an object that it no longer applies: by pruning,
// or as it goes itself.
// What counts is the protection that the object has in the cluster, and so at the earlier revision.
func (v *comparison) isDeleted(at place, former *build.Kustomization) bool {
	if former.Protects(v.before.objects[at].Object) {
		return false
	}
	if now := v.after.Counterpart(former); now != nil {
		isHeld := slices.ContainsFunc(now.Held, func(object manifest.Object) bool { return object.ID() == at.ID })
		return now.Spec.Prune && !isHeld
	}
	return v.deletesItsObjects(former)
}

// deletesItsObjects reports whether a Kustomization that has left Git takes its objects along.
func (v *comparison) deletesItsObjects(former *build.Kustomization) bool {
	return !former.IsRoot() && v.isDeleted(place{former.Parent.Target(), former.ID()}, former.Parent) &&
		takesObjectsAlong(former)
}

func takesObjectsAlong(ks *build.Kustomization) bool {
	return !ks.Spec.Suspend && ks.DeletesOnRemoval(fluxapi.Version{})
}

// fieldName is the name of a changed field, unless that is a Secret's key which may hold a value.
func fieldName(d value.Difference, old, now manifest.Object) string {
	holder := now
	if d.B == nil {
		holder = old
	}
	if shown := secret.FieldPath(holder.Fields, d.Path); !slices.Equal(shown, d.Path) {
		return strings.Join(shown, ".")
	}
	return d.Field
}
