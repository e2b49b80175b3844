package migrate

import (
	"cmp"
	"context"
	"path"
	"slices"
	"sync"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/naming"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Elsewhere reads the GitRepositories that a migration wrote. Only the URL's path is used, on the user's own GitLab.
func Elsewhere(ctx context.Context, repository workspace.Repository) build.SourceResolver {
	var oneAtATime sync.Mutex
	return func(source manifest.Object) (*filetree.Tree, error) {
		if source.Annotation(write.AdoptedFrom) == "" {
			return nil, nil
		}
		project, _ := repository.Project().PathIn(source.Text("spec", "url"))
		ref := layout.Ref{Branch: source.Text("spec", "ref", "branch"), Tag: source.Text("spec", "ref", "tag"), Commit: source.Text("spec", "ref", "commit")}
		oneAtATime.Lock()
		defer oneAtATime.Unlock()
		remote, err := repository.Read(ctx, project, Revision(ref))
		return remote.Tree, err
	}
}

// Revision spells a ref as Repository.Read takes it.
func Revision(ref layout.Ref) string {
	if ref.Tag != "" {
		return "refs/tags/" + ref.Tag
	}
	return cmp.Or(ref.Commit, ref.Branch)
}

// Reach reads a revision other than the one that is being migrated, and works out how Flux gets at it.
// An empty project is this one. It returns nil if a finding blocks that.
func (r Request) Reach(ctx context.Context, at finding.Position, project string, ref layout.Ref, findings *finding.List) *layout.Remote {
	read, err := r.Read(ctx, project, Revision(ref))
	if err == nil && (r.Project().GitLabURL == "" || read.Project == "") {
		findings.Add(finding.ProjectUnknown.At(at, "Flux needs a URL for this source, and nothing says what it is.").
			WithFix("name your GitLab with --gitlab-url, and this repository with --project"))
		return nil
	}
	if err != nil {
		findings.Add(finding.SourceUnreadable.At(at, "%s cannot be read: %v.", cmp.Or(project, Revision(ref)), err))
		return nil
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
	remote := &layout.Remote{Name: path.Base(read.Project), URL: r.Project().GitLabURL + "/" + read.Project + ".git", Ref: ref, Tree: read.Tree}
	if project != "" && !r.Project().Is(project) {
		remote.Secret = naming.Label(read.Project + "-auth")
	}
	return remote
}

// Label is what findings put before the path of a file in a remote.
func Label(remote *layout.Remote) string {
	return remote.Name + "@" + cmp.Or(remote.Ref.Tag, remote.Ref.Branch, remote.Ref.Commit[:min(len(remote.Ref.Commit), 12)]) + ":"
}

// shareAccess lets the other revisions of this project use the address and the credentials that Flux has for it.
func (c *Cluster) shareAccess() {
	url, secret := "", c.Flux.Source
	for _, object := range build.Objects(c.Before) {
		if object.ID() == c.Before[0].Source() {
			url, secret = object.Text("spec", "url"), object.Text("spec", "secretRef", "name")
		}
	}
	for _, remote := range c.remotes() {
		if remote.Secret == "" {
			remote.URL, remote.Secret = cmp.Or(url, remote.URL), secret
		} else if !slices.ContainsFunc(c.unreachable, func(other *layout.Remote) bool { return other.Secret == remote.Secret }) {
			c.unreachable = append(c.unreachable, remote)
		}
	}
}

// secretSteps give Flux access to other projects. The token of flux bootstrap covers only this one.
func (c Cluster) secretSteps() []report.Step {
	var steps []report.Step
	for _, remote := range c.unreachable {
		steps = append(steps, report.Step{
			Text: report.Say("Create a deploy token with the scope read_repository for %s, and give it to Flux in %s.", remote.URL, c.Name),
			Commands: []report.Command{{"kubectl", "create", "secret", "generic", remote.Secret, "--namespace=" + c.Flux.Namespace,
				"--from-literal=username=DEPLOY_USER", "--from-literal=password=DEPLOY_TOKEN"}},
		})
	}
	return steps
}

func (c Cluster) remotes() []*layout.Remote {
	var remotes []*layout.Remote
	for _, source := range c.Sources {
		remotes = append(remotes, source.Remote)
	}
	for _, release := range c.Releases {
		remotes = append(remotes, release.Chart.Remote)
	}
	return slices.DeleteFunc(remotes, func(remote *layout.Remote) bool { return remote == nil })
}
