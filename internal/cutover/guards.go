package cutover

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// SpentGuards returns the guards of both kinds that may be deleted now: every cluster that they list is done, and
// no unmerged branch changes a path that they guard. kept tells of the guards that only a branch still needs.
func SpentGuards(
	ctx context.Context, repository workspace.Repository, isDone func(clusterDir string) bool,
) (spent []string, kept finding.List, err error) {
	base := repository.Base()
	guards := findDoneGuards(base.Tree, isDone)
	if len(guards.files) == 0 || base.Git == nil {
		return sets.List(guards.files), nil, nil
	}
	branches, isComplete, err := otherBranches(ctx, repository)
	if err != nil {
		return nil, nil, err
	}
	if !isComplete {
		kept.Add(finding.GuardKept.At(finding.Position{},
			"The guards stay, since this clone may lack a branch that still edits an old path.").
			WithFix("run finalize --remove-guard on a whole clone, or pass it the project's Git URL"))
		return nil, kept, nil
	}
	unneeded := maps.Clone(guards.files)
	mainline := base.Git.Mainline(ctx)
	for _, b := range branches {
		if ctx.Err() != nil {
			break
		}
		changed, err := mainline.Unmerged(b.tip, func(name string) bool { return len(guards.of(name)) > 0 })
		if err != nil {
			clear(unneeded)
			kept.Add(finding.GuardKept.At(finding.Position{},
				"The guards stay, since this clone cannot show whether the branch %s edits an old path.", b.name).
				WithFix("fetch that branch with all its history, or delete it; then run finalize --remove-guard"))
		}
		needed := map[string][]string{}
		for _, name := range changed {
			for _, guard := range guards.of(name) {
				needed[guard] = append(needed[guard], name)
			}
		}
		for _, guard := range slices.Sorted(maps.Keys(needed)) {
			delete(unneeded, guard)
			kept.Add(finding.GuardKept.At(finding.Position{File: guard},
				"This guard stays, since the unmerged branch %s changes %s.", b.name, words.List(needed[guard])).
				WithFix("rebase that branch and make its change at the new path, or delete it; " +
					"then run finalize --remove-guard"))
		}
	}
	return sets.List(unneeded), kept, ctx.Err()
}

// doneGuards are the guards whose clusters are all done.
type doneGuards struct {
	tree *filetree.Tree
	// files has the paths of the guards of both kinds.
	files   sets.Set[string]
	folders []fluxapi.Guard
}

func findDoneGuards(tree *filetree.Tree, isDone func(clusterDir string) bool) doneGuards {
	// There may be thousands of guards for each cluster.
	answers := map[string]bool{}
	isPending := func(dir string) bool {
		if _, isAsked := answers[dir]; !isAsked {
			answers[dir] = isDone(dir)
		}
		return !answers[dir]
	}
	guards := doneGuards{tree: tree, files: sets.Set[string]{}}
	for _, guard := range fluxapi.FileGuards(tree) {
		if !slices.ContainsFunc(guard.Clusters, isPending) {
			guards.files.Insert(guard.File)
		}
	}
	for _, guard := range fluxapi.Guards(tree) {
		if !slices.ContainsFunc(guard.Clusters, isPending) {
			guards.files.Insert(guard.File)
			guards.folders = append(guards.folders, guard)
		}
	}
	return guards
}

// of returns the guards that a change to a path needs. A folder's guard shows which manifests are stranded.
func (g doneGuards) of(name string) []string {
	if g.files.Has(name) {
		return []string{name}
	}
	mayBeManifest := kube.IsYAML(name) || path.Ext(name) == ".json"
	if !mayBeManifest || g.tree.IsFile(name) {
		return nil
	}
	var needed []string
	for _, guard := range g.folders {
		if guard.Covers(name) {
			needed = append(needed, guard.File)
		}
	}
	return needed
}

type branchTip struct {
	name string
	tip  git.Hash
}

// branchLister is a repository that may be connected to its server, as a *deliver.Target is.
type branchLister interface {
	ServerBranches(ctx context.Context) (git.Branches, error)
}

// otherBranches lists the server's and the local branches, apart from agent2flux's own.
// Where the server cannot be asked, its branches are those of the last fetch, and these may be incomplete.
func otherBranches(ctx context.Context, repository workspace.Repository) (all []branchTip, isComplete bool, err error) {
	repo := repository.Base().Git.Repo()
	var remote git.Branches
	if lister, ok := repository.(branchLister); ok {
		remote, err = lister.ServerBranches(ctx)
	}
	isComplete = remote != nil || repo.FetchesAllBranches()
	if remote == nil && err == nil {
		remote, err = repo.RemoteBranches()
	}
	local, localErr := repo.Branches()
	if err := cmp.Or(err, localErr); err != nil {
		return nil, false, err
	}
	add := func(name, prefix string, tip git.Hash) {
		commit, err := repo.Commit(tip)
		isOurs := strings.HasPrefix(name, "agent2flux/") || err == nil && commit.IsOurs()
		if !isOurs {
			all = append(all, branchTip{prefix + name, tip})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(remote)) {
		add(name, repo.Config.RemoteName()+"/", remote[name])
	}
	for _, name := range slices.Sorted(maps.Keys(local)) {
		if local[name] != remote[name] {
			add(name, "", local[name])
		}
	}
	return all, isComplete, nil
}
