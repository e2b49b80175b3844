package review

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// notChecked is a warning about what a review cannot see.
func notChecked(at finding.Position, format string, args ...any) finding.Finding {
	return finding.NotChecked.At(at, format, args...).WithFix("look into it before you merge").AsWarning()
}

// lossOf is a blocker if deleting an object loses data, and a warning if it may.
func lossOf(at finding.Position, object manifest.Object, how string) finding.List {
	loss := map[manifest.GroupKind]string{
		{Kind: "PersistentVolumeClaim"}: "its data", {Kind: "PersistentVolume"}: "its data",
		{Kind: "Namespace"}: "all that is in it",
		{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}: "every object of its kind",
	}[object.ID().GroupKind]
	if object.Text("spec", "persistentVolumeClaimRetentionPolicy", "whenDeleted") == "Delete" {
		loss = "its volumes"
	}
	spec := value.At[value.Map](object.Fields, "spec")
	switch {
	case loss != "":
		return finding.List{finding.WouldPrune.At(at, "%s, and with it %s.", how, loss)}
	case kube.Chart(object) != "":
		return finding.List{
			finding.WouldPrune.At(at, "%s, which uninstalls the release with any volumes of its own.", how).AsWarning(),
		}
	case spec["storage"] != nil || spec["persistence"] != nil || spec["volumeClaimTemplate"] != nil:
		return finding.List{finding.WouldPrune.At(at, "%s, whose operator may delete its volumes.", how).AsWarning()}
	}
	return nil
}

// reportReplacement is for a deletion that is no pruning, so that protection from pruning does not stop it.
func (v *comparison) reportReplacement(at finding.Position, object manifest.Object, how string) {
	for _, loss := range lossOf(at, object, how) {
		v.findings.Add(loss.WithFix("to keep it, undo that change; or accept it with --allow %s", loss.Code))
	}
}

// isReplaced reports whether Flux deletes an object to change it. Without force, it fails instead.
func (v *comparison) isReplaced(owner *build.Kustomization, now manifest.Object, differences []value.Difference) bool {
	at := slices.IndexFunc(differences, func(d value.Difference) bool { return kube.IsRefused(now, d) })
	if at < 0 || kube.Asks(now, kube.FluxSSA, "IfNotPresent") != nil {
		return false
	}
	d := differences[at]
	if owner.Spec.Force || kube.Asks(now, kube.FluxForce, "enabled") != nil {
		how := fmt.Sprintf("To change %s by force, %s would delete %s", d.Field, owner.Name(), now.ID())
		v.reportReplacement(owner.Locate(now, d.Path...), now, how)
		return true
	}
	v.findings.Add(refusal(owner, now, d))
	return false
}

// refusal is a warning where the server may have chosen that very value, or the object may be gone.
func refusal(owner *build.Kustomization, now manifest.Object, d value.Difference) finding.Finding {
	found := finding.ApplyRejected.At(owner.Locate(now, d.Path...),
		"%s of %s cannot change like this, so all of %s fails unless the cluster has that value already.",
		d.Field, now.ID(), owner.Name()).
		WithFix("undo that, or give the object a new name; or accept it with --allow %s", finding.ApplyRejected)
	mayBeDefault := (d.A == nil || d.B == nil) && !now.Is("batch", "Job")
	return found.AsWarningIf(mayBeDefault || kube.DeletesItself(now))
}

// reportLossOfRoot blocks if a deleted object is the root itself, as when it gets another name.
func (v *comparison) reportLossOfRoot(at place, owner *build.Kustomization, object manifest.Object) {
	if root := v.before.Root; at == (place{ID: root.ID()}) && takesObjectsAlong(root) {
		v.findings.Add(finding.WouldPrune.At(owner.Locate(object),
			"The root %s is no longer among the objects that it applies, so Flux would delete it, "+
				"and all that it applied.", root.Name()))
	}
}

func (v *comparison) warnOfLateProtection(old applied) {
	if ks := old.owners[0]; ks.Protects(old.Object) && kube.Asks(old.Object, kube.FluxSSA, "IfNotPresent") != nil {
		v.findings.Add(notChecked(ks.Locate(old.Object),
			"Flux never updates %s, so it is deleted unless it had its protection when it was created.", old.ID()))
	}
}

// warnOfHiddenEffects tells of a changed object from which the cluster makes others.
func (v *comparison) warnOfHiddenEffects(owner *build.Kustomization, object manifest.Object) {
	if object.Is("fluxcd.controlplane.io", "ResourceSet") {
		v.findings.Add(notChecked(owner.Locate(object), "What %s creates and deletes is not worked out.", object.ID()))
	}
	fills := func(ks *build.Kustomization) bool {
		return ks.Spec.PostBuild != nil &&
			slices.ContainsFunc(ks.Spec.PostBuild.SubstituteFrom, func(from kustomizev1.SubstituteReference) bool {
				return object.ID() == fluxapi.ID("", from.Kind, ks.ID().Namespace, from.Name)
			})
	}
	if kube.IsSecret(object) && slices.ContainsFunc(v.after.All(), fills) {
		v.findings.Add(notChecked(owner.Locate(object),
			"%s holds variables, and what their new values change is not worked out.", object.ID()))
	}
}

// warnOfUnbuilt tells of an earlier Kustomization that is not built on both sides, if the change reaches it.
func (v *comparison) warnOfUnbuilt(old *build.Kustomization) {
	switch now := v.after.Counterpart(old); {
	case now == nil && old.Err != nil && v.deletesItsObjects(old):
		v.findings.Add(finding.WouldPrune.At(old.Position(),
			"%s goes, and deletes its objects, which are not known here.", old.Name()).AsWarning())
	case now != nil && now.IsBroken():
		// The check of this revision blocks on that.
	case now != nil && cmp.Or(old.Err, now.Err) != nil && !sameInputs(old, now):
		v.findings.Add(notChecked(now.Position(),
			"%s or its files have changed, and what that does is not known: %v.", now.Name(),
			cmp.Or(now.Err, old.Err)))
	}
}

// reportLostVariables tells of a Kustomization that takes variables from a ConfigMap which is in Git on only one side.
func (v *comparison) reportLostVariables(old *build.Kustomization) {
	now := v.after.Counterpart(old)
	if now == nil || len(old.VariablesLostIn(now))+len(now.VariablesLostIn(old)) == 0 {
		return
	}
	v.NotCovered = append(v.NotCovered, now.Name()+" has its variables in Git on only one side.")
	for _, id := range old.VariablesLostIn(now) {
		at := place{ID: id}
		if slices.ContainsFunc(v.before.objects[at].owners,
			func(ks *build.Kustomization) bool { return v.isDeleted(at, ks) }) {
			v.findings.Add(finding.VariableUndefined.At(now.Position("spec", "postBuild", "substituteFrom"),
				"%s takes variables from %s, which this change deletes.", now.Name(), id).
				WithFix("keep that ConfigMap, or name another in substituteFrom"))
		}
	}
}

func sameInputs(old, now *build.Kustomization) bool {
	contents := func(ks *build.Kustomization) map[string]string {
		texts := map[string]string{}
		if ks.Artifact != nil {
			inputs, _ := build.Reach(ks.Artifact, ks.Spec)
			for _, name := range slices.Concat(inputs.All(), ks.Artifact.Under(ks.Dir())) {
				data, _ := ks.Artifact.ReadFile(name) // One that cannot be read has its own finding.
				texts[name] = string(data)
			}
		}
		return texts
	}
	return value.Equal(old.Definition.Fields, now.Definition.Fields) && maps.Equal(contents(old), contents(now))
}
