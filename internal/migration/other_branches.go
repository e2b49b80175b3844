package migration

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// A Flux that was bootstrapped on another branch has its files only there.
// To move it here, the migration takes them along.

// branchRoot is a root that follows the branch on which it lies.
type branchRoot struct {
	fluxrepo.Root
	on workspace.Snapshot
	// migratedAs is the name of its environment, if it has been migrated there.
	migratedAs string
}

// otherRoots are those of a repository's other branches, and what had to be assumed of them.
type otherRoots struct {
	roots    []branchRoot
	findings finding.List
}

// bringRootsOfOtherBranches adds to the base the Flux of each cluster that has none in it, and one on another branch.
func (a *attempt) bringRootsOfOtherBranches(ctx context.Context) error {
	rootless := a.freshClusters()
	if len(rootless) == 0 || a.survey.repository.Base().Git == nil {
		return nil
	}
	others, err := a.survey.findOtherRoots(ctx, a.found)
	if err != nil {
		return err
	}
	a.findings.Add(others.findings...)
	w, taken := write.NewWriter(), sets.New[*cluster]()
	for _, root := range others.roots {
		c, belongs := lists.Find(rootless, func(c *cluster) bool {
			return root.belongsTo(c, a.Layout.ClusterDir(c.name))
		})
		switch name := root.Position().File; {
		case a.Exclude.Match(name):
			a.found.Excluded = append(slices.Clip(a.found.Excluded), name)
		case !belongs && (root.migratedAs != "" || a.deletedAround(root.Root)):
		case !belongs || taken.Has(c):
			a.findings.Add(finding.FluxRootUnused.At(finding.Position{},
				"On the branch %s, Flux is bootstrapped at %s, which is taken to be another cluster.",
				root.on.Branch, root.Dir).
				WithFix("%s", joinFix(root.Root, rootless[0])))
		default:
			taken.Insert(c)
			for _, name := range root.on.Tree.Under(root.SystemDir) {
				data, err := root.on.Tree.ReadFile(name)
				w.Fail(err)
				w.Changes.Write(name, data)
				a.brought = append(a.brought, name)
			}
		}
	}
	if len(a.brought) == 0 {
		return nil
	}
	if a.base, err = w.Apply(a.base); err != nil {
		return err
	}
	a.flux, err = fluxrepo.Load(a.base, nil)
	return err
}

func (r branchRoot) belongsTo(c *cluster, usualDir string) bool {
	isInPlace := r.Leads(r.on.Tree, c.dir) || r.Leads(r.on.Tree, usualDir) || c.hasFilesIn(r.Dir) ||
		c.reads(r.Position().File)
	return isInPlace && cmp.Or(r.migratedAs, c.name) == c.name
}

// findOtherRoots leaves out the branches that an agent follows, whose roots are that agent's.
func (s *Survey) findOtherRoots(ctx context.Context, found origin.Discovery) (*otherRoots, error) {
	if s.otherRoots != nil {
		return s.otherRoots, nil
	}
	repo := s.repository.Base().Git.Repo()
	files, err := repo.FilesCalled(ctx, fluxrepo.SyncFile)
	if err != nil {
		return nil, err
	}
	others := &otherRoots{}
	if !repo.FetchesAllBranches() {
		others.findings.Add(finding.BranchAssumed.At(finding.Position{},
			"This clone may lack branches, so Flux is taken not to be bootstrapped on another.").
			WithFix("nothing if that is right; otherwise run on a whole clone, or pass the project's Git URL"))
	}
	seen := sets.New(found.BaseBranch)
	for _, a := range found.Agents {
		for _, branch := range a.Branches {
			seen.Insert(branch)
		}
	}
	for _, file := range files {
		// Most branches have only copies of roots that follow another.
		if seen.Has(file.Branch) || file.Data != nil && !bytes.Contains(file.Data, []byte(file.Branch)) {
			continue
		}
		seen.Insert(file.Branch)
		on, err := s.repository.At(ctx, file.Ref)
		var flux *fluxrepo.Repository
		if err == nil {
			flux, err = fluxrepo.Load(on.Tree, nil)
		}
		if err != nil {
			others.findings.Add(finding.BranchAssumed.At(finding.Position{},
				"Flux is taken not to follow the branch %s, whose roots cannot be read: %v.", file.Branch, err).
				WithFix("nothing if that is right; otherwise make it readable, and run again"))
			continue
		}
		for _, c := range flux.Clusters {
			follows, _ := fluxapi.Follows(c.Root.Source)
			isHere := slices.ContainsFunc(s.flux.Roots, func(root fluxrepo.Root) bool { return root.Dir == c.Root.Dir })
			if c.Root.SystemDir == "" || follows != file.Branch || isHere {
				continue
			}
			root := branchRoot{Root: c.Root, on: on}
			if c.Migrated {
				root.migratedAs = c.Name
			}
			others.roots = append(others.roots, root)
		}
	}
	s.otherRoots = others
	return others, nil
}

// bringAlong writes the files of the other branches' roots, which later steps may edit.
func (a *attempt) bringAlong(w *write.Writer, planned *filetree.Tree) {
	for _, name := range a.brought {
		data, err := planned.ReadFile(name)
		w.Fail(err)
		w.Changes.Write(name, data)
	}
}
