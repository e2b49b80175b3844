package workspace

import (
	"cmp"
	"context"
	"net/url"
	"strconv"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab"
)

// Project is the GitLab project behind a workspace. What is unknown is zero.
type Project struct {
	Path string
	ID   int
	// GitLabURL is the web root, with any URL path.
	GitLabURL     string
	DefaultBranch string
	// DefaultBranchIsGuessed is set when origin has several branches, or may have, and nothing says which it is.
	DefaultBranchIsGuessed bool
	// FormerPath is the path that the checkout knows, if GitLab says that the project has moved.
	FormerPath string
}

// Is reports whether a path or a numeric id names this project.
func (p Project) Is(name string) bool {
	return name != "" && (strings.EqualFold(name, p.Path) || strings.EqualFold(name, p.FormerPath) ||
		p.ID != 0 && name == strconv.Itoa(p.ID))
}

// MayBe is Is for a project that is known only in part.
// Without asking GitLab, a path says nothing about an id, nor an id about a path.
func (p Project) MayBe(name string) bool {
	if _, notNumeric := strconv.Atoi(name); notNumeric == nil {
		return p.ID == 0 || p.Is(name)
	}
	return name == "" || p.Path == "" || p.Is(name)
}

// Project returns what is known of the GitLab project. GitLab itself has
// confirmed it only if a merge request is to be opened.
func (w *Workspace) Project() Project { return w.project }

// project returns what the flags say.
func (o Options) project() Project {
	project := Project{GitLabURL: strings.TrimSuffix(strings.TrimRight(o.GitLabURL, "/"), "/api/v4")}
	if id, err := strconv.Atoi(o.Project); err == nil {
		project.ID = id
	} else {
		project.Path = strings.TrimSuffix(strings.Trim(o.Project, "/"), ".git")
	}
	return project
}

// identify works out the project without the network: from the flags, else GitLab CI's variables,
// else GITLAB_HOST and origin.
func (w *Workspace) identify() {
	p, ci, origin := w.opts.project(), ciProject(w.opts.Getenv), w.origin
	noOrigin := origin.Host() == ""
	// A runner may clone through another host name, and a job may clone other projects.
	isCIProject := ci.Path != "" && (noOrigin || strings.HasSuffix("/"+origin.Path(), "/"+ci.Path))
	if isCIProject || !noOrigin && origin.Host() == strings.ToLower(parseURL(ci.GitLabURL).Hostname()) {
		p.GitLabURL = cmp.Or(p.GitLabURL, ci.GitLabURL)
	}
	if isCIProject && p.GitLabURL == ci.GitLabURL && (w.opts.Project == "" || p.Path == ci.Path || p.ID == ci.ID) {
		p = ci
	}
	// An SSH host may differ from the web's. An HTTP origin says all by itself, except where GitLab's URL path ends.
	host := gitlab.Host(w.opts.Getenv)
	if !origin.IsHTTP() ||
		strings.HasPrefix(strings.ToLower(origin.String()), strings.ToLower(host)+"/") && parseURL(host).Path != "" {
		p.GitLabURL = cmp.Or(p.GitLabURL, host)
	}
	if p.GitLabURL == "" && !noOrigin {
		w.guessedRoots = possibleRoots(origin, p.Path)
		p.GitLabURL = w.guessedRoots[0]
	}
	if p.Path == "" && p.ID == 0 {
		p.Path = pathBelow(p.GitLabURL, origin)
	}
	w.project = p
}

func ciProject(getenv func(string) string) Project {
	id, _ := strconv.Atoi(getenv("CI_PROJECT_ID")) // 0 outside CI.
	return Project{
		Path: getenv("CI_PROJECT_PATH"), ID: id, GitLabURL: getenv("CI_SERVER_URL"),
		DefaultBranch: getenv("CI_DEFAULT_BRANCH"),
	}
}

// possibleRoots lists where origin's GitLab may be, the likeliest first. In
// https://host/a/b/c.git, "a" is a group or GitLab's URL path.
func possibleRoots(origin git.Address, knownPath string) []string {
	roots := []string{origin.WebOrigin()}
	if !origin.IsHTTP() {
		return roots
	}
	if urlPath, ok := strings.CutSuffix(origin.Path(), "/"+knownPath); ok {
		return []string{roots[0] + "/" + urlPath, roots[0]}
	}
	steps := strings.Split(origin.Path(), "/")
	for _, step := range steps[:max(0, len(steps)-2)] {
		roots = append(roots, roots[len(roots)-1]+"/"+step)
	}
	return roots
}

// pathBelow returns origin's project path, given GitLab's web root. SSH URLs never hold the URL path.
func pathBelow(root string, origin git.Address) string {
	if !origin.IsHTTP() {
		return origin.Path()
	}
	return strings.TrimPrefix(origin.Path(), strings.TrimPrefix(parseURL(root).Path+"/", "/"))
}

func parseURL(text string) *url.URL {
	if parsed, err := url.Parse(text); err == nil {
		return parsed
	}
	return &url.URL{}
}

// confirmGitLab must succeed before the token is sent to an address that was only guessed.
func (w *Workspace) confirmGitLab(ctx context.Context) error {
	if w.guessedRoots == nil {
		return nil
	}
	root, err := gitlab.Locate(ctx, w.guessedRoots, w.http)
	if err != nil {
		return err
	}
	w.guessedRoots, w.project.GitLabURL = nil, root
	if w.opts.Project == "" {
		w.project.Path = pathBelow(root, w.origin)
	}
	return nil
}
