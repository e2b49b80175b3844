package git

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
)

// Branches maps branch names to their tips.
type Branches map[string]Hash

// ValidBranch reports whether Git takes name for a branch.
func ValidBranch(name string) bool {
	return name != "HEAD" && plumbing.NewBranchReferenceName(name).Validate() == nil
}

// InTheWayOf returns a branch that cannot exist beside name, as "a" cannot beside "a/b".
func (b Branches) InTheWayOf(name string) (first string, found bool) {
	for other := range b {
		if (strings.HasPrefix(name, other+"/") || strings.HasPrefix(other, name+"/")) && (!found || other < first) {
			first, found = other, true
		}
	}
	return first, found
}

// Branches lists the local branches.
func (r *Repo) Branches() (Branches, error) { return r.branchesBelow(localBranches) }

// RemoteBranches lists origin's branches, as of the last fetch.
func (r *Repo) RemoteBranches() (Branches, error) { return r.branchesBelow(r.remoteBranches()) }

// FetchesAllBranches is false for a clone made with --single-branch or --depth, and for GitLab CI's.
func (r *Repo) FetchesAllBranches() bool {
	specs := r.Config.all("remote." + r.Config.RemoteName() + ".fetch")
	takesAll := func(spec string) bool { return strings.Contains(spec, "*") }
	return (len(specs) == 0 || slices.ContainsFunc(specs, takesAll)) && !exists(filepath.Join(r.commonDir, "shallow"))
}

func (r *Repo) branchesBelow(prefix string) (Branches, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	refs, err := r.storage.IterReferences()
	if err != nil {
		// go-git takes a lock file for a ref.
		return nil, fmt.Errorf("cannot list the checkout's branches: %w; "+
			"if no Git command is running, remove any empty or .lock file below %s, or %s",
			err, filepath.Join(r.commonDir, "refs"), wayRound)
	}
	branches := Branches{}
	return branches, refs.ForEach(func(ref *plumbing.Reference) error {
		if name, ok := strings.CutPrefix(ref.Name().String(), prefix); ok && ref.Type() == plumbing.HashReference {
			branches[name] = ref.Hash()
		}
		return nil
	})
}

// CheckedOut reports whether any worktree has branch checked out, or is rebasing it.
func (r *Repo) CheckedOut(branch string) bool {
	gitDirs := []string{r.commonDir}
	linked, _ := os.ReadDir(filepath.Join(r.commonDir, "worktrees")) // Most repositories have none.
	for _, worktree := range linked {
		gitDirs = append(gitDirs, filepath.Join(r.commonDir, "worktrees", worktree.Name()))
	}
	for _, gitDir := range gitDirs {
		for _, file := range []string{"HEAD", "rebase-merge/head-name", "rebase-apply/head-name"} {
			if strings.TrimPrefix(readText(filepath.Join(gitDir, file)), "ref: ") == localBranches+branch {
				return true
			}
		}
	}
	return false
}

// SetBranch stores the draft and points branch at it, provided that branch is
// still at lease, which is zero for a new branch.
//
// It takes Git's lock file. go-git does not, and so can race with Git itself.
func (r *Repo) SetBranch(branch string, lease Hash, d *Draft) error {
	if err := r.store(d); err != nil {
		return fmt.Errorf("cannot store the commit: %w; make sure that %s is writable and has room", err, r.commonDir)
	}
	file := filepath.Join(r.commonDir, filepath.FromSlash(localBranches+branch))
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	lock, err := os.OpenFile(file+".lock", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fmt.Errorf("cannot lock the branch %s: %w; if no Git command is running, remove that file", branch, err)
	}
	_, err = fmt.Fprintln(lock, d.Tip())
	if err = errors.Join(err, lock.Close(), r.checkLease(branch, lease)); err == nil {
		err = os.Rename(lock.Name(), file)
	}
	if err != nil {
		return errors.Join(err, os.Remove(lock.Name()))
	}
	return nil
}

func (r *Repo) checkLease(branch string, lease Hash) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	var tip Hash
	if ref, err := r.storage.Reference(plumbing.NewBranchReferenceName(branch)); err == nil {
		tip = ref.Hash()
	}
	if tip != lease {
		return fmt.Errorf("the local branch %s changed during this run; run the command again", branch)
	}
	return nil
}

func (r *Repo) store(d *Draft) error {
	pack, err := d.pack()
	if err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return packfile.UpdateObjectStorage(r.storage, pack)
}
