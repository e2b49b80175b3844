package git

import (
	"cmp"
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

// Awaited returns the commit nearest to tip that has a trailer, unless the tree has what that commit brings.
// It goes by files, since a squash or a revert leaves the history no guide.
func (t *Tree) Awaited(tip Hash, key string) (*Commit, bool) {
	const furthest = 100
	distance := 0
	for hash := range t.repo.ancestors(tip) {
		commit, err := t.repo.Commit(hash)
		distance++
		if err != nil || distance > furthest {
			break
		}
		if len(commit.Trailers(key)) > 0 {
			return commit, !t.hasFilesOf(commit)
		}
	}
	return nil, false
}

// hasFilesOf reports whether the tree has a good part of the files that a commit adds.
func (t *Tree) hasFilesOf(commit *Commit) bool {
	parent, err := t.repo.Commit(cmp.Or(commit.object.ParentHashes...))
	edits := versions{}
	if err != nil || t.repo.diff(edits, ".", parent.object.TreeHash, commit.object.TreeHash) != nil {
		return true // What cannot be read is not waited for.
	}
	before := Past{repo: t.repo, tree: parent.object.TreeHash}
	added := lists.Filter(slices.Collect(maps.Keys(edits)), func(name string) bool {
		return before.Version(name).IsZero()
	})
	// Its guards go with finalize, so the other files must decide.
	return 3*len(lists.Filter(added, t.Files.IsFile)) > len(added)
}
