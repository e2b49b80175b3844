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
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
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
		entries := p.entries(at)
		i := slices.IndexFunc(entries, func(entry object.TreeEntry) bool { return entry.Name == step })
		if i < 0 {
			return Hash{}
		}
		at = entries[i].Hash
	}
	return at
}

// List names what a version of a folder holds.
func (p Past) List(version Hash) []string {
	return lists.Map(p.entries(version), func(entry object.TreeEntry) string { return entry.Name })
}

// entries is empty for what is no folder, or what the clone lacks.
func (p Past) entries(version Hash) []object.TreeEntry {
	var tree object.Tree
	if p.repo.withObject(version, filetree.MaxFileSize, tree.Decode) != nil {
		return nil
	}
	return tree.Entries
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
