package git

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/object"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
)

// BranchFile is a file at the tip of a branch.
type BranchFile struct {
	// Ref is the branch's full name, which Resolve takes.
	Branch, Ref string
	Data        []byte
}

// FilesCalled returns the files of one name on all of origin's branches, or on the local ones where there is no origin.
// It reads a folder only once, however many branches share it.
// A file or folder that the clone lacks gives a file without data.
func (r *Repo) FilesCalled(ctx context.Context, base string) ([]BranchFile, error) {
	prefix := r.remoteBranches()
	branches, err := r.RemoteBranches()
	if len(branches) == 0 {
		prefix = localBranches
		branches, err = r.Branches()
	}
	search := fileSearch{r, base, map[Hash][][]byte{}}
	var found []BranchFile
	for _, branch := range slices.Sorted(maps.Keys(branches)) {
		commit, err := r.Commit(branches[branch])
		if err != nil {
			continue
		}
		for _, data := range search.in(ctx, commit.object.TreeHash, 0) {
			found = append(found, BranchFile{branch, prefix + branch, data})
		}
	}
	return found, cmp.Or(err, ctx.Err())
}

type fileSearch struct {
	repo  *Repo
	base  string
	found map[Hash][][]byte
}

func (s fileSearch) in(ctx context.Context, folder Hash, depth int) [][]byte {
	// Both bound what a crafted tree can cost.
	const deepest, mostFiles = 64, 1000
	found, isKnown := s.found[folder]
	var tree object.Tree
	if isKnown || depth > deepest || ctx.Err() != nil {
		return found
	}
	if s.repo.withObject(folder, filetree.MaxFileSize, tree.Decode) != nil {
		return [][]byte{nil}
	}
	for _, entry := range tree.Entries {
		if entry.Mode == filemode.Dir && len(found) < mostFiles {
			found = append(found, s.in(ctx, entry.Hash, depth+1)...)
		} else if entry.Name == s.base {
			data, _ := s.repo.readBlob(entry.Hash) // Without contents it still shows that the file is there.
			found = append(found, data)
		}
	}
	s.found[folder] = found
	return found
}

// Repo returns the repository that the tree is in.
func (t *Tree) Repo() *Repo { return t.repo }
