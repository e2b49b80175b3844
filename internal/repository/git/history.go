package git

import (
	"context"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing/object"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
)

// mostCommits bounds a walk through history, which a command does only to add a warning.
const mostCommits = 5000

// Past is a commit, of which nothing is read until it is asked for.
type Past struct {
	Hash Hash
	When time.Time
	// IsFirst is set for a commit without parents. Any other last one is where the walk or the clone ends.
	IsFirst bool

	repo *Repo
	tree Hash
}

// History yields the tree's commit, and then its first parents.
func (t *Tree) History(ctx context.Context) iter.Seq[Past] {
	return func(yield func(Past) bool) {
		at := t.Commit
		for range mostCommits {
			commit, err := t.repo.Commit(at)
			if err != nil || ctx.Err() != nil {
				return
			}
			parents := commit.object.ParentHashes
			if !yield(Past{at, commit.object.Committer.When, len(parents) == 0, t.repo, commit.object.TreeHash}) ||
				len(parents) == 0 {
				return
			}
			at = parents[0]
		}
	}
}

// Version identifies what a path held. It is zero if there was nothing.
func (p Past) Version(name string) Hash {
	at := p.tree
	for step := range strings.SplitSeq(name, "/") {
		var tree object.Tree
		if p.repo.withObject(at, filetree.MaxFileSize, tree.Decode) != nil {
			return Hash{}
		}
		i := slices.IndexFunc(tree.Entries, func(entry object.TreeEntry) bool { return entry.Name == step })
		if i < 0 {
			return Hash{}
		}
		at = tree.Entries[i].Hash
	}
	return at
}

// Read returns a version of a file, or nil if the clone lacks it.
func (p Past) Read(version Hash) []byte {
	data, _ := p.repo.readBlob(version)
	return data
}

// Added returns the first parent that added a file, and its parent.
// ok is false where the history at hand does not reach that far.
func (t *Tree) Added(ctx context.Context, name string) (added, parent Hash, ok bool) {
	for past := range t.History(ctx) {
		if past.Version(name).IsZero() {
			return added, past.Hash, !added.IsZero()
		}
		added = past.Hash
	}
	return Hash{}, Hash{}, false
}

// LastIn returns the newest of the tree's commit and its first parents that another commit's history has.
func (t *Tree) LastIn(ctx context.Context, tip Hash) (Hash, bool) {
	history := sets.Set[Hash]{}
	for hash := range t.repo.ancestors(tip) {
		history.Insert(hash)
	}
	for past := range t.History(ctx) {
		if history.Has(past.Hash) {
			return past.Hash, true
		}
	}
	return Hash{}, false
}
