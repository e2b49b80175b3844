package migration

import (
	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/fluxgen"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// output is the migrated repository.
type output struct {
	changes *change.Set
	tree    *filetree.Tree
	first   *Prerequisite
	// kclJobs is the file with the CI jobs for KCL, if there are any.
	kclJobs string
}

// generate writes the layout, and the changes that stop the origin deploying.
// Argo CD's Applications stay in Git: deleting one with its finalizer would delete its workloads.
func (in input) generate(plan layout.Plan, clusters []cluster, pinned func(string) bool) (output, finding.List, error) {
	changes, findings, err := fluxgen.Generate(in.base, plan, fluxgen.Options{
		Manager: in.found.Manager, NoPruneProtection: in.NoPruneProtection,
	})
	if err != nil {
		return output{}, nil, err
	}
	w := write.NewWriter()
	w.Changes = changes
	planned, err := w.Apply(in.base)
	if err != nil {
		return output{}, nil, err
	}
	var needed []string
	for i, c := range clusters {
		needed = append(needed, neededFiles(plan, plan.Environments[i], c)...)
	}
	in.unhide(w, needed, planned)
	in.bringAlong(w, planned)
	in.followBase(w, clusters)
	in.writeGuards(w, plan, planned, clusters)
	in.updateMentions(w, plan, pinned)
	out := output{changes: changes, first: in.removeGitOps(w), kclJobs: in.writeKCLJobs(w)}
	in.writeFileGuards(w, plan, clusters, pinned)
	if out.tree, err = w.Apply(in.base); err != nil {
		return output{}, nil, err
	}
	for i, c := range clusters {
		hidden, err := c.hiddenFiles(neededFiles(plan, plan.Environments[i], c), out.tree)
		if err != nil {
			return output{}, nil, err
		}
		findings.Add(hidden...)
	}
	return out, append(findings, w.Findings...), nil
}

// followBase points a root that follows another branch at the one that is being migrated.
func (in input) followBase(w *write.Writer, clusters []cluster) {
	for _, c := range clusters {
		if c.repointed && c.root.SystemDir != "" {
			name := c.root.Position().File
			w.Changes.Write(name, w.EditObjects(in.base, name, func(object manifest.Object) manifest.Object {
				if !fluxapi.IsGitRepository(object) {
					return object
				}
				return object.With(value.Map{"branch": in.found.BaseBranch}, "spec", "ref")
			}))
		}
	}
}
