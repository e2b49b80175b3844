// Package workspace opens the checkout, Git URL or folder that a command works on,
// and the other projects that it names.
package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/web"
)

// Workspace is an open repository or plain folder.
type Workspace struct {
	opts Options
	http *http.Client
	base Snapshot

	repo *git.Repo // nil for a plain folder
	// temporary is set when repo is a clone that goes with the workspace.
	temporary bool
	origin    git.Address
	project   Project
	// guessedRoots are the places where GitLab may be, until one of them is confirmed.
	guessedRoots []string

	// others are the other projects that have been read, by lower-case path.
	others map[string]*git.Repo

	closers []func() error
}

// Open opens repo: a checkout's root, a bare repository, a Git URL, a plain
// folder, or "" for the checkout around the current folder. It writes nothing but
// a URL's temporary clone.
func Open(ctx context.Context, repo string, opts Options) (*Workspace, error) {
	w := &Workspace{opts: opts.withDefaults(), others: map[string]*git.Repo{}}
	if err := w.open(ctx, repo); err != nil {
		return nil, w.Explain(ctx, errors.Join(err, w.Close()))
	}
	return w, nil
}

// OfFS returns a workspace for files that are in no checkout. It uses neither the environment nor the network.
func OfFS(files fs.FS, project string) (*Workspace, error) {
	opts := Options{Project: project, Getenv: func(string) string { return "" }}.withDefaults()
	tree, err := filetree.Of(files)
	w := &Workspace{opts: opts, project: opts.project(), base: Snapshot{Tree: tree}, others: map[string]*git.Repo{}}
	return w, cmp.Or(opts.validate(), err)
}

// Close releases the workspace's files and connections, and removes a temporary clone.
func (w *Workspace) Close() error {
	var err error
	for _, release := range slices.Backward(w.closers) {
		err = errors.Join(err, release())
	}
	w.closers = nil
	if w.http != nil {
		w.http.CloseIdleConnections()
	}
	return err
}

func (w *Workspace) open(ctx context.Context, repo string) error {
	err := w.opts.validate()
	if err != nil {
		return err
	}
	if w.http, err = web.NewClient(w.opts.CAFile, w.opts.Getenv); err != nil {
		return err
	}
	if repo == "" {
		here, err := os.Getwd()
		if err != nil {
			return err
		}
		repo = git.Around(here)
	}
	dir := strings.TrimPrefix(repo, "file://")
	if stat, statErr := os.Stat(dir); statErr == nil && stat.IsDir() {
		err = w.openDir(dir)
	} else {
		err = w.openURL(ctx, repo)
	}
	if err != nil || w.repo == nil {
		return err
	}
	return w.readBase(ctx)
}

func (w *Workspace) openDir(dir string) error {
	repo, err := git.Open(dir, w.opts.Getenv)
	if errors.Is(err, git.ErrNotRepository) {
		return w.openFolder(dir)
	}
	if err != nil {
		return err
	}
	w.repo = repo
	w.closers = append(w.closers, repo.Close)
	w.origin, _ = git.ParseAddress(repo.Config.Origin()) // No origin, or one on disk, names no project.
	w.identify()
	return nil
}

func (w *Workspace) openFolder(dir string) error {
	switch {
	case w.opts.Access > Read:
		return fmt.Errorf("%s is not the root of a Git checkout, so there is nothing to commit on; "+
			"pass a checkout's root or a Git URL, or use --dry-run or --out", dir)
	case w.opts.Base != "":
		return fmt.Errorf(
			"%s is not the root of a Git checkout, so it has no --base; pass a checkout's root, or drop --base", dir)
	}
	var err error
	w.project = w.opts.project()
	w.project.GitLabURL = cmp.Or(w.project.GitLabURL, gitlab.Host(w.opts.Getenv))
	w.base, err = w.readFolder(dir)
	return err
}

func (w *Workspace) openURL(ctx context.Context, url string) error {
	var err error
	if w.origin, err = git.ParseAddress(url); err != nil {
		if strings.Contains(url, "@") { // It may be a mistyped URL with a password.
			url = "REPO"
		}
		return fmt.Errorf("%s is not a folder, and %w", url, err)
	}
	if w.opts.Access == Commit {
		return errors.New("--no-push would leave the branch in a temporary clone; " +
			"clone the project yourself and run there, or use --out")
	}
	w.identify()
	source, err := w.cloneSource(ctx)
	if err != nil {
		return err
	}
	w.temporary = true
	w.repo, err = w.clone(ctx, source)
	return err
}

func (w *Workspace) readBase(ctx context.Context) error {
	var err error
	w.base, err = w.At(ctx, cmp.Or(w.opts.Base, "HEAD"))
	switch {
	case errors.Is(err, ErrNoRevision) && w.opts.Base == "" && w.opts.WorkTree: // The first commit is still to come.
	case errors.Is(err, ErrNoRevision) && w.opts.Base == "":
		return errors.New(
			"HEAD names no commit, and only committed files are read; commit them, or choose a branch with --base")
	case errors.Is(err, ErrNoRevision):
		return fmt.Errorf("--base: %w", err)
	case err != nil:
		return err
	}
	if w.opts.WorkTree {
		if err := w.readWorkTree(); err != nil {
			return err
		}
	}
	w.project.DefaultBranch = cmp.Or(w.project.DefaultBranch, w.repo.DefaultBranch())
	// GitLab CI checks a branch out detached.
	if w.base.Branch == "" && w.base.Commit == w.opts.Getenv("CI_COMMIT_SHA") {
		w.base.Branch = cmp.Or(w.opts.Getenv("CI_COMMIT_BRANCH"), w.opts.Getenv("CI_MERGE_REQUEST_SOURCE_BRANCH_NAME"))
	}
	if w.project.DefaultBranch == "" {
		w.guessDefaultBranch()
	}
	return nil
}

// guessDefaultBranch is for a checkout without origin/HEAD.
// In one that has no remote branches at all, the base stands in.
func (w *Workspace) guessDefaultBranch() {
	branches, _ := w.repo.RemoteBranches() // Delivery reports refs that cannot be listed.
	usual := []string{"main", "master"}
	for _, name := range usual {
		if _, exists := branches[name]; exists {
			w.project.DefaultBranch = cmp.Or(w.project.DefaultBranch, name)
		}
	}
	isOnUsual := slices.Contains(usual, w.base.Branch)
	if len(branches) > 0 {
		w.project.DefaultBranchIsGuessed = len(branches) > 1 || !isOnUsual || w.base.Branch != w.project.DefaultBranch
		return
	}
	local, _ := w.repo.Branches()
	w.project.DefaultBranchIsGuessed = w.base.Branch != "" && !isOnUsual &&
		slices.ContainsFunc(usual, func(name string) bool { return !local[name].IsZero() })
}

// Git returns the repository, or nil for a plain folder.
func (w *Workspace) Git() *git.Repo { return w.repo }

// IsTemporary reports whether the repository is a clone that goes when the workspace closes.
func (w *Workspace) IsTemporary() bool { return w.temporary }

// Identity returns who a commit is by, given its author or nobody.
func (w *Workspace) Identity(author git.Person) (git.Identity, error) {
	return w.repo.Config.Identity(author, w.opts.Getenv)
}
