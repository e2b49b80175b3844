package git

import (
	"context"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/object"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
)

// mostCommits bounds a walk through history, which a command does only to add a warning.
const mostCommits = 5000

// Added follows first parents from the tree's commit, and returns the one that added a file, and its parent.
// ok is false where the history at hand does not reach that far.
func (t *Tree) Added(ctx context.Context, name string) (added, parent Hash, ok bool) {
	r, from, at := t.repo, t.Commit, t.Commit
	for range mostCommits {
		commit, err := r.Commit(at)
		if err != nil || ctx.Err() != nil {
			break
		}
		if !r.has(commit.object.TreeHash, name) {
			return added, at, at != from
		}
		if len(commit.object.ParentHashes) == 0 {
			break
		}
		added, at = at, commit.object.ParentHashes[0]
	}
	return Hash{}, Hash{}, false
}

func (r *Repo) has(folder Hash, name string) bool {
	for step := range strings.SplitSeq(name, "/") {
		var tree object.Tree
		if r.withObject(folder, filetree.MaxFileSize, tree.Decode) != nil {
			return false
		}
		at := slices.IndexFunc(tree.Entries, func(entry object.TreeEntry) bool { return entry.Name == step })
		if at < 0 {
			return false
		}
		folder = tree.Entries[at].Hash
	}
	return true
}
