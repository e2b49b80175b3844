package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab"
)

// Remote is a revision that is read where it is, and never changed.
type Remote struct {
	Snapshot
	// Project is its project's path.
	Project string
}

// Read returns a revision of a project, by path or id: from --source, this checkout,
// or a clone from the user's own GitLab. An empty project is this one, and an
// empty revision the default branch.
func (w *Workspace) Read(ctx context.Context, project, revision string) (Remote, error) {
	remote, err := w.read(ctx, project, revision)
	return remote, w.Explain(ctx, err)
}

func (w *Workspace) read(ctx context.Context, project, revision string) (Remote, error) {
	if project == "" || w.project.Is(project) {
		project = cmp.Or(w.project.Path, project)
		snapshot, err := Pushed(ctx, w, cmp.Or(revision, w.project.DefaultBranch, "HEAD"))
		// A shallow clone lacks most revisions, which GitLab still has.
		if !errors.Is(err, ErrNoRevision) || project == "" {
			return Remote{snapshot, project}, err
		}
	}
	dir := w.opts.source(project)
	project, err := w.pathOf(ctx, project)
	if err != nil {
		return Remote{}, err
	}
	key := strings.ToLower(project)
	if w.others[key] == nil {
		dir = cmp.Or(dir, w.opts.source(project))
		if dir == "" {
			w.others[key], err = w.cloneProject(ctx, project)
		} else if w.others[key], err = git.Open(dir, w.opts.Getenv); err == nil {
			w.closers = append(w.closers, w.others[key].Close)
		} else if errors.Is(err, git.ErrNotRepository) {
			snapshot, err := w.readFolder(dir)
			return Remote{snapshot, project}, err
		}
		if err != nil {
			return Remote{}, err
		}
	}
	snapshot, err := snapshotOf(ctx, w.others[key], cmp.Or(revision, w.others[key].DefaultBranch(), "HEAD"))
	return Remote{snapshot, project}, err
}

// HasSource reports whether --source names a project, which is therefore not this one.
func (w *Workspace) HasSource(project string) bool { return w.opts.source(project) != "" }

func (o Options) source(project string) string {
	for name, dir := range o.Sources {
		if strings.EqualFold(strings.Trim(name, "/"), project) {
			return dir
		}
	}
	return ""
}

func (w *Workspace) readFolder(dir string) (Snapshot, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return Snapshot{}, err
	}
	w.closers = append(w.closers, root.Close)
	tree, err := filetree.Of(root.FS())
	return Snapshot{Tree: tree}, err
}

// pathOf asks GitLab about a numeric id.
func (w *Workspace) pathOf(ctx context.Context, project string) (string, error) {
	if _, notNumeric := strconv.Atoi(project); notNumeric != nil {
		if !fs.ValidPath(project) || strings.ContainsAny(project, "?#%\\") {
			return "", fmt.Errorf("%q is not the path of a project", project)
		}
		return project, nil
	}
	if err := w.requireGitLab(ctx); err != nil {
		return "", err
	}
	api, err := gitlab.SignIn(ctx, w.project.GitLabURL, "read_api", w.opts.Getenv, w.http)
	if err != nil {
		return "", err
	}
	found, err := api.Project(ctx, project)
	return found.Path, err
}

func (w *Workspace) requireGitLab(ctx context.Context) error {
	if w.project.GitLabURL == "" {
		return errors.New("nothing says where your GitLab is; name it with --gitlab-url")
	}
	return w.confirmGitLab(ctx)
}

func (w *Workspace) cloneProject(ctx context.Context, project string) (*git.Repo, error) {
	if w.opts.token() == "" && w.origin.IsSSH() {
		address, err := git.ParseAddress(strings.Replace(w.origin.String(), "/"+w.origin.Path(), "/"+project, 1))
		if err != nil {
			return nil, err
		}
		return w.clone(ctx, w.remote(address))
	}
	if err := w.requireGitLab(ctx); err != nil {
		return nil, err
	}
	source, err := w.gitLabRemote(project)
	if err != nil {
		return nil, err
	}
	return w.clone(ctx, source)
}

// clone makes a bare clone that goes with the workspace.
func (w *Workspace) clone(ctx context.Context, source git.Remote) (*git.Repo, error) {
	dir, err := os.MkdirTemp(w.opts.Getenv("TMPDIR"), "agent2flux-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a folder to clone into: %w; set TMPDIR to one that you can write to", err)
	}
	w.closers = append(w.closers, func() error { return os.RemoveAll(dir) })
	w.Progress("cloning %s", source.Address)
	repo, err := source.Clone(ctx, dir)
	if err == nil {
		w.closers = append(w.closers, repo.Close)
	}
	return repo, err
}

// PathIn returns the path of the project that a Git URL names, and whether the URL is on this project's GitLab.
func (p Project) PathIn(gitURL string) (path string, sameGitLab bool) {
	address, err := git.ParseAddress(gitURL)
	if err != nil {
		return "", false
	}
	return pathBelow(p.GitLabURL, address), address.Host() == strings.ToLower(parseURL(p.GitLabURL).Hostname())
}
