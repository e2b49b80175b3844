package git

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

// Trailers returns the values of the lines of a commit's message that start with a key.
func (c *Commit) Trailers(key string) []string {
	var values []string
	for line := range strings.Lines(c.object.Message) {
		if value, hasKey := strings.CutPrefix(strings.TrimSpace(line), key+": "); hasKey {
			values = append(values, value)
		}
	}
	return values
}

// When returns the time at which the commit was made.
func (c *Commit) When() time.Time { return c.object.Committer.When }

// furthest is how far from a branch's tip its own commits are looked for.
const furthest = 100

// Near returns tip and the commits shortly before it, the nearest first.
func (r *Repo) Near(tip Hash) []*Commit {
	var near []*Commit
	for hash := range r.ancestors(tip) {
		commit, err := r.Commit(hash)
		if err != nil || len(near) == furthest {
			break
		}
		near = append(near, commit)
	}
	return near
}

// Line yields tip and its parents, for as long as each has just one.
func (r *Repo) Line(tip Hash) iter.Seq[*Commit] {
	return func(yield func(*Commit) bool) {
		for range furthest {
			commit, err := r.Commit(tip)
			if err != nil || commit.Parent().IsZero() || !yield(commit) {
				return
			}
			tip = commit.Parent()
		}
	}
}

// Awaited returns the commit nearest to tip that has a trailer, unless the tree has what that commit brings.
// It goes by files, since a squash or a revert leaves the history no guide.
func (t *Tree) Awaited(tip Hash, key string) (*Commit, bool) {
	commit, found := lists.Find(t.repo.Near(tip), func(c *Commit) bool { return len(c.Trailers(key)) > 0 })
	return commit, found && !t.hasFilesOf(commit)
}

// Above returns the commits that stand on top of one of ours with a trailer, the oldest first.
// There are none if that commit was changed or is in the tree's history, or if a merge lies between.
func (t *Tree) Above(tip Hash, key string) []*Commit {
	var above []*Commit
	for commit := range t.repo.Line(tip) {
		if len(commit.Trailers(key)) == 0 {
			above = slices.Insert(above, 0, commit)
			continue
		}
		if len(above) > 0 && commit.IsOurs() && !t.repo.Contains(t.Commit, commit.Hash) {
			return above
		}
		break
	}
	return nil
}

// hasFilesOf reports whether the tree has a good part of the files that a commit adds.
func (t *Tree) hasFilesOf(commit *Commit) bool {
	parent, err := t.repo.Commit(cmp.Or(commit.object.ParentHashes...))
	before := versions{}
	if err != nil || t.repo.diff(before, ".", commit.object.TreeHash, parent.object.TreeHash) != nil {
		return true // What cannot be read is not waited for.
	}
	added := lists.Filter(slices.Collect(maps.Keys(before)), func(name string) bool { return before[name].IsZero() })
	// Its guards go with finalize, so the other files must decide.
	return 3*len(lists.Filter(added, t.Files.IsFile)) > len(added)
}
