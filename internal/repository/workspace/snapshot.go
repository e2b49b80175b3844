package workspace

import (
	"context"
	"errors"
	"fmt"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// ErrNoRevision means that the repository has no such branch, tag or commit.
var ErrNoRevision = git.ErrNoRevision

// Snapshot is a repository's files at one commit, or those of a plain folder.
// It can be read until its Workspace closes.
type Snapshot struct {
	Tree *filetree.Tree
	// Commit is empty for a plain folder. Branch is empty then too, and whenever no branch names the commit.
	Commit, Branch string

	// Git is nil for a plain folder.
	Git *git.Tree
}

// Base returns what the command reads: --base, HEAD or the plain folder.
func (w *Workspace) Base() Snapshot { return w.base }

// At returns another branch (local, else origin's), tag or commit. It uses no network.
func (w *Workspace) At(ctx context.Context, revision string) (Snapshot, error) {
	if w.repo == nil {
		return Snapshot{}, fmt.Errorf("%w: %q, since a plain folder has no history; pass the root of a Git checkout",
			ErrNoRevision, revision)
	}
	return snapshotOf(ctx, w.repo, revision)
}

func snapshotOf(ctx context.Context, repo *git.Repo, revision string) (Snapshot, error) {
	found, err := repo.Resolve(revision)
	if errors.Is(err, ErrNoRevision) {
		err = fmt.Errorf("%w; check the name, or get it with git fetch", err)
	}
	if err != nil {
		return Snapshot{}, err
	}
	tree, err := repo.Tree(ctx, found.Commit)
	if err != nil {
		return Snapshot{}, err
	}
	return Snapshot{Tree: tree.Files, Commit: found.Commit.String(), Branch: found.Branch, Git: tree}, nil
}

func (w *Workspace) readWorkTree() error {
	dir := w.repo.WorkTree()
	if dir == "" || w.opts.Base != "" {
		return errors.New("--worktree reads a checkout's files, so it takes no URL, bare repository or --base")
	}
	onDisk, err := w.readFolder(dir)
	if err == nil {
		w.base.Tree, w.base.Commit = w.repo.ToCommit(onDisk.Tree, w.base.Tree), ""
	}
	return err
}

// Uncommitted returns those of paths that the work tree has otherwise than the
// base. It finds none unless the base is HEAD.
func (w *Workspace) Uncommitted(paths []string) []string {
	if w.base.Git == nil || w.opts.WorkTree {
		return nil
	}
	return w.base.Git.Uncommitted(paths)
}

// Unread warns of each file of the base that was asked for, and that this clone lacks.
func (w *Workspace) Unread() finding.List {
	if w.base.Git == nil {
		return nil
	}
	var findings finding.List
	for _, name := range w.base.Git.Missed() {
		findings.Add(finding.FileUnread.At(finding.Position{File: name},
			"This clone is partial or damaged, and lacks this file. Whatever it holds or names was missed."))
	}
	return findings
}
