package git

import (
	"bytes"
	"context"
	"errors"

	"github.com/aymanbagabas/go-udiff"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
)

// ErrConflict means that a commit does not apply cleanly.
var ErrConflict = errors.New("the commit does not apply")

// Pick returns what a commit changes in another tree, as git cherry-pick would.
// It takes only the contents of plain files, so a link or a new mode is a conflict.
func (r *Repo) Pick(ctx context.Context, commit *Commit, onto *filetree.Tree) (*change.Set, error) {
	before, err := r.Tree(ctx, commit.Parent())
	if err != nil {
		return nil, err
	}
	after, err := r.Tree(ctx, commit.Hash)
	if err != nil {
		return nil, err
	}
	picked := &change.Set{}
	for name := range sets.KeySet(before.leaves).Union(sets.KeySet(after.leaves)) {
		if before.leaves[name] == after.leaves[name] {
			continue
		}
		if err := pickFile(picked, name, before.Files, after.Files, onto); err != nil {
			return nil, err
		}
	}
	return picked, nil
}

// version is a file in one tree. Its mode is that of a new file where there is none.
type version struct {
	exists bool
	entry  filetree.Entry
	data   []byte
}

func versionIn(tree *filetree.Tree, name string) (version, error) {
	entry, exists := tree.Entry(name)
	if !exists {
		return version{entry: filetree.Entry{Mode: 0o644}}, nil
	}
	data, err := tree.ReadFile(name)
	return version{true, entry, data}, err
}

func (v version) equals(other version) bool {
	return v.exists == other.exists && bytes.Equal(v.data, other.data)
}

func pickFile(picked *change.Set, name string, before, after, onto *filetree.Tree) error {
	old, oldErr := versionIn(before, name)
	theirs, theirErr := versionIn(after, name)
	ours, ourErr := versionIn(onto, name)
	switch err := errors.Join(oldErr, theirErr, ourErr); {
	case err != nil:
		return err
	case theirs.exists && (theirs.entry.Mode != ours.entry.Mode || !ours.entry.Mode.IsRegular()):
		return ErrConflict
	case ours.equals(theirs):
	case ours.equals(old) && !theirs.exists:
		picked.Delete(name)
	case ours.equals(old):
		picked.Write(name, theirs.data)
	case !old.exists || !theirs.exists || !ours.exists:
		return ErrConflict
	default:
		merged, err := mergeLines(string(old.data), string(ours.data), string(theirs.data))
		picked.Write(name, []byte(merged))
		return err
	}
	return nil
}

// mergeLines refuses edits that touch, as Git does. The library would take two insertions at one place.
func mergeLines(old, ours, theirs string) (string, error) {
	ourEdits, theirEdits := udiff.Lines(old, ours), udiff.Lines(old, theirs)
	for _, a := range ourEdits {
		for _, b := range theirEdits {
			if a != b && a.Start <= b.End && b.Start <= a.End {
				return "", ErrConflict
			}
		}
	}
	edits, _ := udiff.Merge(ourEdits, theirEdits) // What is left cannot conflict.
	return udiff.Apply(old, edits)
}
