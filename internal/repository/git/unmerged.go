package git

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"

	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/object"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
)

// ErrForkUnknown means that the history at hand does not show where a branch began.
var ErrForkUnknown = errors.New("this clone lacks the commit at which it began")

// Mainline is a commit's history, against which branches are compared. It reads each commit only once.
type Mainline struct {
	repo *Repo
	// commits are the first parents, newest first.
	commits []Past
	merged  sets.Set[Hash]
	parents map[Hash][]Hash
	// landed has what each of commits changed, once that has been needed.
	landed map[Hash]versions
}

// versions maps paths to their contents. A deleted file's hash is zero.
type versions map[string]Hash

// Mainline returns the history that leads to the tree.
func (t *Tree) Mainline(ctx context.Context) *Mainline {
	m := &Mainline{repo: t.repo, parents: map[Hash][]Hash{}, landed: map[Hash]versions{}}
	m.commits = slices.Collect(t.History(ctx))
	m.merged = m.ancestors(t.Commit)
	return m
}

// Unmerged returns those of the paths that matter which a branch adds, edits or deletes. It leaves out a path that
// the mainline has since given the same contents, as a squash or a rebase of the branch does.
func (m *Mainline) Unmerged(tip Hash, matters func(name string) bool) ([]string, error) {
	if m.merged.Has(tip) {
		return nil, nil
	}
	commit, err := m.repo.Commit(tip)
	if err != nil {
		return nil, err
	}
	inBranch := m.ancestors(tip)
	fork := slices.IndexFunc(m.commits, func(past Past) bool { return inBranch.Has(past.Hash) })
	if fork < 0 {
		if m.isWhole(m.merged) && m.isWhole(inBranch) && len(m.commits) < mostCommits {
			return nil, nil // Git does not merge unrelated histories.
		}
		return nil, ErrForkUnknown
	}
	edits := versions{}
	if err := m.repo.diff(edits, ".", m.commits[fork].tree, commit.object.TreeHash); err != nil {
		return nil, err
	}
	maps.DeleteFunc(edits, func(name string, _ Hash) bool { return !matters(name) })
	for i := fork - 1; i >= 0 && len(edits) > 0; i-- {
		landed := m.changedBy(i)
		maps.DeleteFunc(edits, func(name string, version Hash) bool {
			other, isChanged := landed[name]
			return isChanged && other == version
		})
	}
	return slices.Sorted(maps.Keys(edits)), nil
}

// changedBy returns what one of the mainline's commits changed.
func (m *Mainline) changedBy(i int) versions {
	past := m.commits[i]
	if m.landed[past.Hash] == nil {
		m.landed[past.Hash] = versions{}
		// A folder that cannot be read only leaves an edit counted as unmerged.
		_ = m.repo.diff(m.landed[past.Hash], ".", m.commits[i+1].tree, past.tree)
	}
	return m.landed[past.Hash]
}

// ancestors returns tip and its history. A commit that the clone lacks is among them, and gets no entry in parents.
func (m *Mainline) ancestors(tip Hash) sets.Set[Hash] {
	found := sets.Set[Hash]{}
	for queue := []Hash{tip}; len(queue) > 0; queue = queue[1:] {
		hash := queue[0]
		if found.Has(hash) {
			continue
		}
		found.Insert(hash)
		if _, isRead := m.parents[hash]; !isRead {
			if commit, err := m.repo.Commit(hash); err == nil {
				m.parents[hash] = commit.object.ParentHashes
			}
		}
		queue = append(queue, m.parents[hash]...)
	}
	return found
}

// isWhole reports whether the clone has every one of these commits.
func (m *Mainline) isWhole(commits sets.Set[Hash]) bool {
	for hash := range commits {
		if _, isRead := m.parents[hash]; !isRead {
			return false
		}
	}
	return true
}

// diff records the files that differ between two versions of a folder, either of which may be zero.
func (r *Repo) diff(into versions, dir string, before, after Hash) error {
	if before == after {
		return nil
	}
	if len(dir) > maxPathLength || len(into) > filetree.MaxFiles {
		return filetree.ErrTooManyFiles
	}
	// Each pair has an entry's version before and after.
	files, folders := map[string][2]Hash{}, map[string][2]Hash{}
	for side, hash := range []Hash{before, after} {
		var tree object.Tree
		if !hash.IsZero() {
			if err := r.withObject(hash, filetree.MaxFileSize, tree.Decode); err != nil {
				return err
			}
		}
		for _, entry := range tree.Entries {
			pairs := files
			if entry.Mode == filemode.Dir {
				pairs = folders
			}
			pair := pairs[entry.Name]
			pair[side] = entry.Hash
			pairs[entry.Name] = pair
		}
	}
	for name, pair := range files {
		if pair[0] != pair[1] {
			into[path.Join(dir, name)] = pair[1]
		}
	}
	for name, pair := range folders {
		if err := r.diff(into, path.Join(dir, name), pair[0], pair[1]); err != nil {
			return err
		}
	}
	return nil
}
