package teardown

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// editApps changes the Kustomization of each app, in the file where it is written.
func (t *Teardown) editApps(
	apps []*build.Kustomization, edit func(*build.Kustomization, manifest.Object) manifest.Object,
) {
	byFile := map[string][]*build.Kustomization{}
	for _, ks := range apps {
		if name := ks.Position().File; t.tree.IsFile(name) && t.IsChosen(ks) {
			byFile[name] = append(byFile[name], ks)
		}
	}
	for name, inFile := range byFile {
		t.Changes.Write(name, t.EditObjects(t.tree, name, func(object manifest.Object) manifest.Object {
			at := slices.IndexFunc(inFile, func(ks *build.Kustomization) bool { return ks.Name() == object.ID().Name })
			if at < 0 || !fluxapi.IsKustomization(object) {
				return object
			}
			return edit(inFile[at], object)
		}))
	}
}

func (t *Teardown) startPruning() {
	t.editApps(t.Environment.MigratedApps(), func(_ *build.Kustomization, object manifest.Object) manifest.Object {
		if object.Annotation(fluxapi.PruneAtFinalize) == "" || !t.Ending.MayPrune {
			return object
		}
		if version := t.Environment.Root.Version; version != nil && version.HasOrphan() {
			object = object.With("Orphan", "spec", "deletionPolicy")
		}
		return object.Without("metadata", "annotations", fluxapi.PruneAtFinalize).With(true, "spec", "prune")
	})
}

// stopMerging takes ssa: Merge off the apps that are handed over,
// and keeps it for the objects that kubectl goes on writing.
func (t *Teardown) stopMerging() {
	jobs := cutover.FindJobs(t.tree)
	t.editApps(t.Environment.MigratedApps(), func(ks *build.Kustomization, object manifest.Object) manifest.Object {
		if !ks.Merges() || !t.HandOver.Has(ks) {
			return object
		}
		for _, built := range ks.Objects {
			if why := t.whyMerges(ks, built, jobs); why != "" {
				t.merging[built.ID()] = why
				object.Fields = write.Append(object.Fields, []value.Map{mergePatch(ks, built, why)}, "spec", "patches")
			}
		}
		return object.Without("spec", "commonMetadata", "annotations", kube.FluxSSA)
	})
}

func mergePatch(ks *build.Kustomization, object manifest.Object, why string) value.Map {
	pointer := fields.Pointer([]string{"metadata", "annotations", kube.FluxSSA})
	return value.Map{
		"target": write.Target(object.ID(), ks.HasNamesake(object.ID())),
		"patch": fmt.Sprintf("# Flux keeps what kubectl sets here, since %s.\n- op: add\n  path: %s\n  value: Merge\n",
			why, pointer),
	}
}

// whyMerges returns "" for an object from which Flux may erase what kubectl sets later.
func (t *Teardown) whyMerges(ks *build.Kustomization, object manifest.Object, jobs cutover.Jobs) string {
	hasOwnKeys := slices.ContainsFunc(t.HandOver.Apps[ks.Name()], func(handed fields.Transfer) bool {
		return handed.Live.ID() == object.ID() &&
			slices.ContainsFunc(handed.Keep, func(kept fields.Field) bool { return kept.Steps[0] == "data" })
	})
	switch {
	case kube.Asks(object, kube.FluxSSA, "Merge") != nil:
		return ""
	case kube.IsSecret(object) && hasOwnKeys:
		return "it has keys outside Git"
	case jobs.Write(object.ID()):
		return "a job writes it with kubectl"
	default:
		return ""
	}
}

// removeOrphan knows the policy that a migration wrote by its comment, once the marks are gone.
func (t *Teardown) removeOrphan() {
	if !t.RemoveOrphan {
		return
	}
	if !t.Ending.MayLoseOrphan {
		unfinalized := cmp.Or(words.List(t.Environment.Revertible()), t.Environment.Name)
		t.Findings.Add(finding.GuardKept.At(finding.Position{File: t.Environment.Dir},
			"deletionPolicy: Orphan stays, since the migration may still be reverted for %s.", unfinalized).
			WithFix("run this again once that is finalized"))
		return
	}
	t.editApps(t.Environment.Build().Apps, func(ks *build.Kustomization, object manifest.Object) manifest.Object {
		text, _ := t.tree.ReadFile(ks.Position().File) // It has just been read.
		if ks.AdoptedFrom() == "" && !bytes.Contains(text, []byte(fluxapi.OrphanComment)) {
			return object
		}
		return object.Without("spec", "deletionPolicy")
	})
}

func isFromArgoChart(object manifest.Object) bool {
	return kube.IsHelmRelease(object) && object.Annotation(fluxapi.AdoptedFrom) == kube.ArgoManager
}

// enableHooks undoes what only the adopting install needed.
func (t *Teardown) enableHooks() {
	for _, ks := range t.Environment.MigratedApps() {
		for _, object := range ks.Objects {
			if name := ks.Locate(object).File; t.HandOver.Has(ks) && isFromArgoChart(object) &&
				value.At[bool](object.Fields, "spec", "install", "disableHooks") {
				t.Changes.Write(name, t.EditObjects(t.tree, name, func(object manifest.Object) manifest.Object {
					if isFromArgoChart(object) {
						return object.Without("spec", "install", "disableHooks")
					}
					return object
				}))
			}
		}
	}
}
