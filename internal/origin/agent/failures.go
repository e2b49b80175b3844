package agent

import (
	"cmp"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/hazard"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// stopsTheAgent reports whether a finding about an entry's files made the agent fail the revision.
func stopsTheAgent(f finding.Finding) bool {
	return f.Code == finding.NotAManifest || f.Code == finding.KustomizationInGlob || f.Code == finding.GlobsOverlap
}

// failsTheSync reports whether the agent applies nothing of what an entry reads.
func failsTheSync(s gitlabagent.Selection, scopes manifest.Scopes) bool {
	applied := s.Objects(scopes)
	return slices.ContainsFunc(s.Findings, stopsTheAgent) || len(syncFailures(s, applied, scopes)) > 0 ||
		hasUnserved(applied, finding.KindNotServed)
}

// hasUnserved reports whether an object's kind or version gets a finding of this code.
func hasUnserved(objects []manifest.Object, code finding.Code) bool {
	return slices.ContainsFunc(objects, func(object manifest.Object) bool {
		return hazard.Unserved(object, fluxapi.Version{}).Has(code)
	})
}

// mayBeUnapplied reports whether anything in the commit can have kept the agent from applying an entry.
func (a *agent) mayBeUnapplied(s selection, scopes manifest.Scopes) bool {
	whole := s.Selection
	if len(s.Skipped) > 0 {
		var err error
		// The agent also read the files that the migration leaves out.
		if whole, err = s.Entry.Read(s.tree, nil); err != nil {
			return true
		}
	}
	return a.isRejected || s.Entry.DryRun || len(whole.Undecodable) > 0 || failsTheSync(whole, scopes) ||
		whole.Findings.Has(finding.AgentLimits) || hasUnserved(whole.Objects(scopes), finding.APIRemoved)
}

// syncFailures finds the objects that decode, and still made the agent fail the revision.
func syncFailures(s gitlabagent.Selection, applied []manifest.Object, scopes manifest.Scopes) finding.List {
	var findings finding.List
	for _, file := range s.Files {
		for _, object := range file.Objects {
			if namespaced, _ := scopes.Namespaced(object.ID().GroupKind); !namespaced && object.ID().Namespace != "" {
				findings.Add(finding.NamespaceOnClusterKind.At(object.Locate("metadata", "namespace"),
					"A %s is cluster-scoped, but %s has a namespace.%s",
					object.ID().Kind, object.ID().Name, words.NeverSynced))
			}
		}
	}
	return append(findings, dependsOnFailures(applied)...)
}

func dependsOnFailures(applied []manifest.Object) finding.List {
	var findings finding.List
	fail := func(object manifest.Object, problem string) {
		findings.Add(finding.DependsOnInvalid.At(object.Locate("metadata", "annotations", kube.DependsOnAnnotation),
			"The depends-on of %s %s.%s", object.ID(), problem, words.NeverSynced))
	}
	byID := make(map[manifest.ID]manifest.Object, len(applied))
	waitsFor := map[manifest.ID][]manifest.ID{}
	for _, object := range applied {
		byID[object.ID()] = object
	}
	var dependants []manifest.ID
	for _, object := range applied {
		ids, err := kube.DependsOn(object)
		if err != nil {
			fail(object, "is malformed: "+err.Error())
		}
		for _, id := range ids {
			if _, ok := byID[id]; !ok {
				fail(object, "names "+id.String()+", which this entry does not have")
			}
			dependants = append(dependants, object.ID())
			waitsFor[object.ID()] = ids
		}
	}
	for _, cycle := range kube.Cycles(dependants, func(id manifest.ID) []manifest.ID { return waitsFor[id] }) {
		fail(byID[cycle[0]], "leads back to itself")
	}
	return findings
}

// configFailures finds what stopped the agent in a config that is valid by itself.
func (r *reader) configFailures(a *agent) finding.List {
	var findings finding.List
	own := cmp.Or(r.Project().Path, r.found.Project)
	implicit := slices.IndexFunc(a.Entries, func(e gitlabagent.Entry) bool { return e.Project == "" })
	explicit := slices.IndexFunc(a.Entries, func(e gitlabagent.Entry) bool {
		return e.Project != "" && e.Project == own
	})
	if implicit >= 0 && explicit >= 0 {
		findings.Add(finding.DuplicateProject.At(a.Entries[max(implicit, explicit)].Position,
			"An entry without an id stands for this project, so this is also the entry on line %d. "+
				"The agent rejects such a list, so Flux might deploy things for the first time.",
			a.Entries[min(implicit, explicit)].Line))
	}
	if len(a.Charts) > 0 && len(a.Entries) > 0 {
		findings.Add(finding.ChartsRemoved.At(a.Charts[0].Position,
			"From version 16.3 the agent rejects a whole config that has charts, "+
				"so %s stopped syncing its manifests then too.", a.Name))
	}
	return findings
}
