package lint

import (
	"cmp"
	"fmt"
	"slices"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// review says what going from an earlier revision to the checked one does to each cluster, and blocks on what loses data.
func review(result Result, earlier *filetree.Tree) error {
	flux, err := fluxrepo.Load(earlier, nil)
	if err != nil {
		return fmt.Errorf("--against: %w", err)
	}
	r := result.Report
	r.Reviews = []report.Review{}
	flux = flux.WithVariables()
	for _, p := range result.pairs(flux) {
		v := compared(p)
		r.Reviews, r.Findings = append(r.Reviews, v.Review), append(r.Findings, v.findings...)
	}
	result.doubtUnreached(flux)
	return nil
}

func compared(p pair) *comparison {
	v := &comparison{Review: report.Review{Environment: p.name}, before: index(p.before), after: index(p.after)}
	v.secrets = secretsOf(slices.Concat(p.before, p.after))
	v.compare(p.before, p.after)
	return v
}

// place is an object in one of the clusters that a root reaches.
type place struct {
	target string
	manifest.ID
}

type owned struct {
	manifest.Object
	owners []*build.Kustomization
	// copies has each owner's, and Object is the last.
	copies []manifest.Object
}

// copyOf returns the copy of an owner's namesake, or else the last.
func (o owned) copyOf(owner *build.Kustomization) manifest.Object {
	if at := slices.IndexFunc(o.owners, func(ks *build.Kustomization) bool { return placeOf(ks) == placeOf(owner) }); at >= 0 {
		return o.copies[at]
	}
	return o.Object
}

// state is what a root applies at one revision.
type state struct {
	objects        map[place]owned
	order          []place
	kustomizations map[place]*build.Kustomization
}

func placeOf(ks *build.Kustomization) place {
	if ks.Parent == nil {
		return place{}
	}
	return place{ks.Parent.Target(), ks.ID()}
}

func index(kustomizations []*build.Kustomization) state {
	s := state{objects: map[place]owned{}, kustomizations: map[place]*build.Kustomization{}}
	scopes := manifest.NewScopes(build.Objects(kustomizations))
	for _, ks := range kustomizations {
		s.kustomizations[placeOf(ks)] = ks
		for _, object := range ks.Objects {
			at := place{ks.Target(), scopes.Place(object, "").ID()}
			if s.objects[at].owners == nil {
				s.order = append(s.order, at)
			}
			applied := ks.WithCommonMetadata(object)
			s.objects[at] = owned{applied, append(s.objects[at].owners, ks), append(s.objects[at].copies, applied)}
		}
	}
	return s
}

type comparison struct {
	report.Review
	before, after state
	findings      finding.List
	secrets       secret.Built
}

func (v *comparison) compare(before, after []*build.Kustomization) {
	for _, ks := range slices.Concat(before, after) {
		if text := ks.Name() + " was not built on both sides."; ks.Err != nil && !slices.Contains(v.NotCovered, text) {
			v.NotCovered = append(v.NotCovered, text)
		}
	}
	for _, ks := range before {
		v.doubtUnbuilt(ks)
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
}

// isUnknown reports whether the namesake of a Kustomization from the other revision, or one above it, was not built in this one.
func (s state) isUnknown(other *build.Kustomization) bool {
	if ks := s.kustomizations[placeOf(other)]; ks != nil {
		return ks.Err != nil
	}
	return other.Parent != nil && s.isUnknown(other.Parent)
}

func (v *comparison) add(at place, action report.Action, owner *build.Kustomization) *report.Reviewed {
	v.Objects = append(v.Objects, report.Reviewed{
		Action: action, Kind: at.Kind, Namespace: at.Namespace, Name: at.Name, Cluster: at.target, Kustomization: owner.Name(),
	})
	return &v.Objects[len(v.Objects)-1]
}

func (v *comparison) compareObject(at place, old, now owned) {
	owner := now.owners[len(now.owners)-1]
	if old.owners == nil {
		v.add(at, report.Created, owner)
		return
	}
	for _, former := range old.owners {
		stays := slices.ContainsFunc(now.owners, func(ks *build.Kustomization) bool { return placeOf(ks) == placeOf(former) })
		if !stays && v.isDeleted(at, former) {
			v.add(at, report.Recreated, owner).Restarts = at.Group == "apps"
			v.findings.Add(finding.MovedUnprotected.At(owner.Locate(now.Object),
				"%s moves from %s to %s, and %[2]s may delete it before the other takes it over.", at.ID, former.Name(), owner.Name()))
			return
		}
	}
	for i, ks := range now.owners {
		v.reportChange(at, ks, old.copyOf(ks), now.copies[i])
	}
}

func (v *comparison) reportChange(at place, owner *build.Kustomization, old, now manifest.Object) {
	differences := value.Compare(old.Fields, now.Fields)
	if len(differences) == 0 {
		return
	}
	row := v.add(at, report.Changed, owner)
	if v.isReplaced(owner, now, differences) {
		row.Action, row.Restarts = report.Recreated, at.Group == "apps"
	}
	v.doubtHiddenEffects(owner, now)
	v.warnOfReinstall(owner, old, now)
	former := v.before.objects[at].owners[0]
	oldShown, nowShown := withoutSecrets(v.secrets, former, old), withoutSecrets(v.secrets, owner, now)
	for _, d := range differences {
		row.Restarts = row.Restarts || kube.Restarts(now, []string{d.Field})
		row.Fields = append(row.Fields, report.FieldChange{
			Field: fieldName(d, old, now), Before: secret.Show(old.Fields, oldShown, d.Path), After: secret.Show(now.Fields, nowShown, d.Path),
		})
	}
}

func (v *comparison) reportRemoval(at place, old owned) {
	former := slices.IndexFunc(old.owners, func(ks *build.Kustomization) bool { return v.isDeleted(at, ks) })
	if former < 0 {
		v.add(at, report.Abandoned, old.owners[0])
		v.doubtProtection(old)
		return
	}
	ks := old.owners[former]
	v.add(at, report.Deleted, ks)
	v.findings.Add(lossOf(ks.Locate(old.Object), old.Object, ks.Name()+" would delete "+at.String())...)
	v.reportLossOfRoot(at, ks, old.Object)
	v.doubtHiddenEffects(ks, old.Object)
}

// isDeleted reports whether a former owner deletes an object that it no longer applies: by pruning, or as it goes itself.
// What counts is the protection that the object has in the cluster, and so at the earlier revision.
func (v *comparison) isDeleted(at place, former *build.Kustomization) bool {
	if isProtected(former, v.before.objects[at].Object) {
		return false
	}
	if now := v.after.kustomizations[placeOf(former)]; now != nil {
		isHeld := slices.ContainsFunc(now.Held, func(object manifest.Object) bool { return object.ID() == at.ID })
		return now.Spec.Prune && !isHeld
	}
	return v.deletesItsObjects(former)
}

// deletesItsObjects reports whether a Kustomization that has left Git takes its objects along.
func (v *comparison) deletesItsObjects(former *build.Kustomization) bool {
	return former.Parent != nil && v.isDeleted(placeOf(former), former.Parent) && takesObjectsAlong(former)
}

func takesObjectsAlong(ks *build.Kustomization) bool {
	policy := cmp.Or(ks.Spec.DeletionPolicy, kustomizev1.DeletionPolicyMirrorPrune)
	return !ks.Spec.Suspend && policy != kustomizev1.DeletionPolicyOrphan && (ks.Spec.Prune || policy != kustomizev1.DeletionPolicyMirrorPrune)
}
