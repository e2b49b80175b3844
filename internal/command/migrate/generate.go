package migrate

import (
	"maps"
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/words"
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
func (in input) generate(plan layout.Plan, clusters []cluster) (output, finding.List, error) {
	changes, findings, err := fluxgen.Generate(in.base, plan, fluxgen.Options{Manager: in.found.Manager})
	if err != nil {
		return output{}, nil, err
	}
	w := write.NewWriter()
	w.Changes = changes
	planned, err := w.Apply(in.base)
	if err != nil {
		return output{}, nil, err
	}
	in.followBase(w, clusters)
	in.writeGuards(w, planned, clusters)
	out := output{changes: changes, first: in.removeGitOps(w), kclJobs: in.writeKCLJobs(w)}
	if out.tree, err = w.Apply(in.base); err != nil {
		return output{}, nil, err
	}
	ignored, err := ignoredFiles(plan, clusters, out.tree)
	return out, slices.Concat(findings, w.Findings, ignored), err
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

// ignoredFiles blocks on files that Flux would never see.
func ignoredFiles(plan layout.Plan, clusters []cluster, tree *filetree.Tree) (finding.List, error) {
	artifact, err := build.Artifact(tree, "")
	if err != nil {
		return nil, err
	}
	var needed []string
	addFolder := func(folder layout.Folder) {
		needed = append(append(needed, path.Join(folder.Dir, write.KustomizationFile)), folder.Resources...)
		if folder.ConfigMap != nil {
			needed = append(needed, slices.Sorted(maps.Values(folder.ConfigMap.Files))...)
		}
	}
	for _, base := range plan.Bases {
		addFolder(base)
	}
	for _, env := range plan.Environments {
		for _, app := range env.Apps {
			needed = append(needed, app.File)
			if app.Remote == nil {
				addFolder(app.Folder)
			}
		}
	}
	for _, c := range clusters {
		for _, release := range c.releases {
			needed = append(needed, release.Chart.LocalFiles()...)
		}
	}
	hidden := slices.DeleteFunc(needed, func(name string) bool { return artifact.IsFile(name) || tree.IsDir(name) })
	if len(hidden) == 0 {
		return nil, nil
	}
	var findings finding.List
	if rule, ok := build.IgnoredBy(tree, hidden[0]); ok {
		findings.Add(finding.SourceIgnored.At(rule, "Flux would not see %s. This rule hides the first of them.", words.List(hidden)).
			WithFix("remove or narrow the rule, or choose other folders with --layout, --apps-dir and --infrastructure-dir"))
	} else {
		findings.Add(finding.SourceIgnored.At(finding.Position{File: hidden[0]},
			"Flux leaves out files with such names by default, so it would not see %s.", words.List(hidden)).
			WithFix("rename the file, or commit a .sourceignore with any rule, which turns the defaults off"))
	}
	return findings, nil
}
