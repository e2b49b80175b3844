package origin

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/globs"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// Discover finds out what deploys a repository today.
type Discover func(ctx context.Context, request Request) (Discovery, error)

// Request is a repository, and the user's choices about it.
type Request struct {
	workspace.Repository
	// Roots are where Flux is bootstrapped already.
	Roots  []fluxrepo.Root
	Layout layout.Options
	// Agents limits the run to these. Environments maps an agent or an Argo CD cluster to the name of its environment.
	Agents       []string
	Environments map[string]string
	Exclude      Globs
	Allow        []finding.Code
	// ConfigFrom is a revision whose agent configs count.
	ConfigFrom string
	Variables  Variables
	// Announce is told what the reader is doing.
	Announce func(doing string)
}

// Only is the key of Request.Environments that stands for the one agent or cluster that there is.
const Only = ""

// Globs are the values of --exclude.
type Globs []string

// Match reports whether a glob names a file, or a folder above it.
func (g Globs) Match(name string) bool {
	return slices.ContainsFunc(g, func(glob string) bool {
		glob = strings.Trim(strings.TrimPrefix(glob, "./"), "/")
		return globs.Match(glob, name) || globs.Match(glob+"/**", name)
	})
}

// Revision is a tree that an origin reads. Remote is set unless that is the branch which is being migrated.
// Tree is nil for a repository that was not read.
type Revision struct {
	Tree   *filetree.Tree
	Remote *layout.Remote
}

// Label is what findings put before the paths of its files.
func (r Revision) Label() string {
	if r.Remote == nil {
		return ""
	}
	return Label(r.Remote)
}

// ReadRemote reads a revision other than the one that is being migrated, and works out how Flux gets at it.
// An empty project is this one. externalURL is set for the local copy of a repository on another server.
// The result has no tree if a finding blocks that.
func (r Request) ReadRemote(
	ctx context.Context, at finding.Position, externalURL, project string, ref layout.Ref, findings *finding.List,
) Revision {
	revision := workspace.Revision(ref.Branch, ref.Tag, ref.Commit)
	read, err := r.Read(ctx, project, revision)
	if err == nil && externalURL == "" && (r.Project().GitLabURL == "" || read.Project == "") {
		findings.Add(finding.ProjectUnknown.At(at, "Flux needs a URL for this source, and nothing says what it is.").
			WithFix("name your GitLab with --gitlab-url, and this repository with --project"))
		return Revision{}
	}
	if err != nil {
		findings.Add(finding.SourceUnreadable.At(at, "%s cannot be read: %v.", cmp.Or(project, revision), err))
		return Revision{}
	}
	switch {
	case ref.Commit != "":
		ref.Commit = cmp.Or(read.Commit, ref.Commit) // Flux needs the whole hash.
	case ref == layout.Ref{} && read.Branch == "":
		ref.Branch = "main"
		findings.Add(finding.BranchAssumed.At(at, "The default branch of %s is taken to be main.", read.Project).
			WithFix("if it is another, give --source a Git checkout"))
	case ref == layout.Ref{}:
		ref.Branch = read.Branch
	}
	remote := &layout.Remote{
		Name: path.Base(read.Project), URL: r.Project().GitLabURL + "/" + read.Project + ".git", Ref: ref,
		Tree: read.Tree,
	}
	if externalURL != "" {
		remote.URL, remote.External = externalURL, true
	} else if project != "" && !r.Project().Is(project) {
		remote.Secret = naming.Label(read.Project + "-auth")
	}
	return Revision{read.Tree, remote}
}

// Label is what findings put before the path of a file in a remote.
func Label(remote *layout.Remote) string {
	return finding.Elsewhere(remote.Name, cmp.Or(remote.Ref.Tag, remote.Ref.Branch), remote.Ref.Commit)
}
