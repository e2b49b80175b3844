package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab"
)

// Server is where a branch is pushed.
type Server struct {
	Remote git.Remote
	// API is nil without a token, and then no merge request is opened.
	API     *gitlab.Client
	Project gitlab.Project
}

// Connect makes sure that a branch can be pushed, and takes GitLab's word on the project.
func (w *Workspace) Connect(ctx context.Context) (*Server, error) {
	switch {
	case w.opts.token() != "":
		return w.connectWithToken(ctx)
	case !w.origin.IsSSH():
		return nil, errors.New(
			"GITLAB_TOKEN is not set; set it to a token with the scope api, or use --no-push, --out or --dry-run")
	case w.project.Path != w.origin.Path():
		return nil,
			errors.New("without GITLAB_TOKEN the branch can only go to origin; set the token, or drop --project")
	}
	s := &Server{Remote: w.remote(w.origin)}
	w.Progress("GITLAB_TOKEN is not set, so the branch goes over SSH and no merge request is opened")
	var err error
	w.project.DefaultBranchIsGuessed = false
	w.project.DefaultBranch, err = s.Remote.DefaultBranch(ctx)
	return s, err
}

func (w *Workspace) connectWithToken(ctx context.Context) (*Server, error) {
	if w.project.GitLabURL == "" || w.project.Path == "" && w.project.ID == 0 {
		return nil, errors.New(
			"the checkout has no origin on GitLab; name the project with --project and --gitlab-url, or use --no-push")
	}
	if err := w.confirmGitLab(ctx); err != nil {
		return nil, err
	}
	root, name := w.project.GitLabURL, cmp.Or(w.project.Path, strconv.Itoa(w.project.ID))
	w.Progress("checking the project %s at %s", name, root)
	api, err := gitlab.SignIn(ctx, root, "api", w.opts.Getenv, w.http)
	if err != nil {
		return nil, err
	}
	project, err := api.Project(ctx, name)
	switch {
	case err != nil:
		return nil, err
	case project.Archived:
		return nil, fmt.Errorf("the project %s is archived; unarchive it in its general settings, or use --no-push",
			project.Path)
	case project.MergeRequestsOff:
		return nil, fmt.Errorf(
			"the project %s has merge requests turned off; turn them on in its general settings, or use --no-push",
			project.Path)
	case w.project.Path != "" && w.project.Path != project.Path:
		w.project.FormerPath = w.project.Path
		w.Progress("the project is now %s", project.Path)
	}
	w.project.Path = project.Path
	w.project.ID = project.ID
	w.project.DefaultBranch = project.DefaultBranch
	w.project.DefaultBranchIsGuessed = false
	if err := api.CheckWriteScope(ctx); err != nil {
		return nil, err
	}
	remote, err := w.gitLabRemote(project.Path)
	return &Server{Remote: remote, API: api, Project: project}, err
}

// cloneSource chooses how to read the URL that was given as REPO.
func (w *Workspace) cloneSource(ctx context.Context) (git.Remote, error) {
	asGiven := w.remote(w.origin)
	if w.opts.token() == "" {
		return asGiven, nil
	}
	if err := w.confirmGitLab(ctx); err != nil {
		if w.opts.Access == Push {
			return git.Remote{}, err
		}
		return asGiven, nil // Any Git server will do for reading.
	}
	withToken, err := w.gitLabRemote(pathBelow(w.project.GitLabURL, w.origin))
	if w.origin.IsHTTP() && w.origin.WebOrigin() != withToken.Address.WebOrigin() {
		return asGiven, err
	}
	return withToken, err
}

func (w *Workspace) remote(address git.Address) git.Remote {
	return git.Remote{Address: address, HTTP: w.http, Getenv: w.opts.Getenv}
}

// gitLabRemote is the one place that gives Git the token. It builds the address
// itself, since the one in GitLab's answer could name any host.
func (w *Workspace) gitLabRemote(projectPath string) (git.Remote, error) {
	address, err := git.ParseAddress(w.project.GitLabURL + "/" + projectPath + ".git")
	remote := w.remote(address)
	remote.Token = w.opts.token()
	return remote, err
}
