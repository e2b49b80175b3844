package migration

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// A Flux that was bootstrapped on another branch has its files only there. To move it here, the migration takes them along.

// branchRoot is a root that follows the branch on which it lies.
type branchRoot struct {
	fluxrepo.Root
	on workspace.Snapshot
	// migratedAs is the name of its environment, if it has been migrated there.
	migratedAs string
}

// withRootsOfOtherBranches adds to the base the Flux of each cluster that has none in it, and one on another branch.
func (in input) withRootsOfOtherBranches(ctx context.Context, clusters []cluster) (input, finding.List, error) {
	rootless := slices.DeleteFunc(slices.Clone(clusters), func(c cluster) bool { return c.root.Exists() })
	base := in.repository.Base()
	if len(rootless) == 0 || base.Git == nil {
		return in, nil, nil
	}
	var findings finding.List
	if !base.Git.Repo().FetchesAllBranches() {
		findings.Add(finding.BranchAssumed.At(finding.Position{},
			"This clone may lack branches, so Flux is taken not to be bootstrapped on another.").
			WithFix("nothing if that is right; otherwise run on a whole clone, or pass the project's Git URL"))
	}
	roots, err := in.rootsOfOtherBranches(ctx, &findings)
	if err != nil {
		return in, nil, err
	}
	files, taken := &change.Set{}, map[string]string{}
	for _, root := range roots {
		at := slices.IndexFunc(rootless, func(c cluster) bool { return root.belongsTo(c, in.Layout.ClusterDir(c.Name)) })
		switch name := root.Position().File; {
		case in.Exclude.Match(name):
			in.found.Excluded = append(in.found.Excluded, name)
		case at < 0 && root.migratedAs != "":
		case at < 0 || taken[rootless[at].Name] != "":
			findings.Add(finding.FluxRootUnused.At(finding.Position{},
				"On the branch %s, Flux is bootstrapped at %s, which is taken to be another cluster.", root.on.Branch, root.Dir).
				WithFix("%s", joinFix(root.Root, rootless[0])))
		default:
			taken[rootless[at].Name] = root.on.Branch
			for _, name := range root.on.Tree.Under(root.SystemDir) {
				data, err := root.on.Tree.ReadFile(name)
				if err != nil {
					return in, nil, err
				}
				files.Write(name, data)
				in.brought = append(in.brought, name)
			}
		}
	}
	if len(in.brought) == 0 {
		return in, findings, nil
	}
	if in.base, err = (&write.Writer{Changes: files}).Apply(in.base); err != nil {
		return in, nil, err
	}
	in.flux, err = fluxrepo.Load(in.base, nil)
	return in, findings, err
}

func (r branchRoot) belongsTo(c cluster, usualDir string) bool {
	isInPlace := r.Leads(r.on.Tree, c.Dir) || r.Leads(r.on.Tree, usualDir) || c.hasFilesIn(r.Dir) || c.reads(r.Position().File)
	return isInPlace && cmp.Or(r.migratedAs, c.Name) == c.Name
}

// rootsOfOtherBranches leaves out the branches that an agent follows, whose roots are that agent's.
func (in input) rootsOfOtherBranches(ctx context.Context, findings *finding.List) ([]branchRoot, error) {
	files, err := in.repository.Base().Git.Repo().FilesCalled(ctx, fluxrepo.SyncFile)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{in.found.BaseBranch: true}
	for _, a := range in.found.Agents {
		for _, branch := range a.Branches {
			seen[branch] = true
		}
	}
	var roots []branchRoot
	for _, file := range files {
		// Most branches have only copies of roots that follow another.
		if seen[file.Branch] || file.Data != nil && !bytes.Contains(file.Data, []byte(file.Branch)) {
			continue
		}
		seen[file.Branch] = true
		on, err := in.repository.At(ctx, file.Ref)
		var flux *fluxrepo.Repository
		if err == nil {
			flux, err = fluxrepo.Load(on.Tree, nil)
		}
		if err != nil {
			findings.Add(finding.BranchAssumed.At(finding.Position{},
				"Flux is taken not to follow the branch %s, whose roots cannot be read: %v.", file.Branch, err).
				WithFix("nothing if that is right; otherwise make it readable, and run again"))
			continue
		}
		for _, c := range flux.Clusters {
			follows, _ := fluxapi.Follows(c.Root.Source)
			isHere := slices.ContainsFunc(in.flux.Roots, func(root fluxrepo.Root) bool { return root.Dir == c.Root.Dir })
			if c.Root.SystemDir == "" || follows != file.Branch || isHere {
				continue
			}
			root := branchRoot{Root: c.Root, on: on}
			if c.Migrated {
				root.migratedAs = c.Name
			}
			roots = append(roots, root)
		}
	}
	return roots, nil
}

// bringAlong writes the files of the other branches' roots, which later steps may edit.
func (in input) bringAlong(w *write.Writer, planned *filetree.Tree) {
	for _, name := range in.brought {
		data, err := planned.ReadFile(name)
		w.Fail(err)
		w.Changes.Write(name, data)
	}
}
