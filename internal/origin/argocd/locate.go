package argocd

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/origin"
	argorender "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/render"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func hostOf(gitURL string) string {
	address, _ := git.ParseAddress(gitURL) // What is no URL has no host.
	return address.Host()
}

// identifyProject works out which of the Git URLs is this repository, where nothing else tells, and on which branch.
func (r *reader) identifyProject(objects []manifest.Object) {
	type use struct {
		project string
		branch  string
		host    string
		at      finding.Position
	}
	var uses []use
	var named, fitting []string
	for _, object := range objects {
		for _, spec := range sourceSpecs(object) {
			project, _ := r.Project().PathIn(spec.RepoURL)
			if spec.Chart != "" || project == "" || r.HasSource(project) {
				continue
			}
			uses = append(uses, use{project, spec.TargetBranch(), hostOf(spec.RepoURL), object.Position})
			named = append(named, project)
			if dir := fixedPart(spec.Path); dir != "." && r.tree.IsDir(dir) {
				fitting = append(fitting, project)
			}
		}
	}
	if len(fitting) > 0 {
		named = fitting
	}
	slices.Sort(named)
	if r.Project().Path == "" && len(named) > 0 {
		r.found.AssumeProject(uses[0].at, slices.CompactFunc(named, strings.EqualFold))
	}
	r.ownHosts = sets.Set[string]{}
	votes, best := map[string]int{}, use{}
	for _, u := range uses {
		if !r.isThisProject(u.project) {
			continue
		}
		r.ownHosts.Insert(u.host)
		votes[u.branch]++
		if u.branch != "" && (best.branch == "" || votes[u.branch] > votes[best.branch]) {
			best = u
		}
	}
	if r.Base().Commit == "" && r.found.BaseBranch == "" && best.branch != "" {
		r.assumeBranch(best.at, best.branch)
	}
}

func (r *reader) assumeBranch(at finding.Position, branch string) {
	r.found.BaseBranch = branch
	r.found.Findings.Add(finding.BranchAssumed.At(at, "These files are taken to be those of the branch %s.", branch))
}

// isThisProject goes by the path alone, since the SSH host may differ from the web one.
func (r *reader) isThisProject(project string) bool {
	return r.Project().Is(project) || project != "" && strings.EqualFold(project, r.found.Project)
}

// locate finds the revision and folder of a source, and reports whether it can be rendered.
func (r *reader) locate(ctx context.Context, a *application, s *argorender.Source) (ok bool) {
	if s.IsRepositoryChart() {
		return true
	}
	s.Revision, ok = r.readRevision(ctx, a, s)
	if !ok || s.Path == "" && s.Ref != "" {
		return ok
	}
	dir := path.Clean(s.Path)
	if !fs.ValidPath(dir) || s.Tree != nil && !s.Tree.IsDir(dir) {
		a.Findings.Add(finding.PathMissing.At(s.Locate("path"),
			"%s reads the folder %s, which is not in the repository.", a.Name(), dir).
			WithFix("correct the path, or set it aside with --exclude %s", a.Name()))
		return false
	}
	s.Dir = dir
	return true
}

func (r *reader) readRevision(ctx context.Context, a *application, s *argorender.Source) (origin.Revision, bool) {
	url := s.RepoURL
	key := url + "\x00" + s.TargetBranch()
	if _, isKnown := r.revisions[key]; !isKnown {
		found, ok := r.findRevision(ctx, a, s, url)
		if !ok {
			return origin.Revision{}, false
		}
		r.revisions[key] = found
	}
	found := r.revisions[key]
	if found.Remote != nil {
		found.Remote = new(*found.Remote) // Each source selects its own files.
	}
	return found, true
}

func (r *reader) findRevision(
	ctx context.Context, a *application, s *argorender.Source, url string,
) (origin.Revision, bool) {
	project, isOnGitLab := r.Project().PathIn(url)
	isOtherForge := slices.Contains([]string{"github.com", "bitbucket.org", "codeberg.org"}, hostOf(url))
	isExternal := !isOnGitLab && (!r.ownHosts.Has(hostOf(url)) || isOtherForge)
	switch {
	case project == "":
		s.Refuse("repoURL", "has a repoURL that is not a Git URL.")
		return origin.Revision{}, false
	case r.isThisProject(project):
		if !isOnGitLab && r.Project().GitLabURL != "" && strings.HasPrefix(url, "http") {
			r.found.NotCovered = append(r.found.NotCovered,
				"What Argo CD reads on "+hostOf(url)+" is taken to be this repository, since it has the same path.")
		}
		project, isExternal = "", false
	case isExternal && !r.HasSource(project):
		return externalRevision(s)
	}
	ref, ok := r.resolve(ctx, a, s, project)
	isBase := ref.Tag == "" && ref.Commit == "" &&
		cmp.Or(ref.Branch, r.Project().DefaultBranch, r.found.BaseBranch) == r.found.BaseBranch
	if !ok || project == "" && isBase {
		return origin.Revision{Tree: r.tree}, ok
	}
	externalURL := ""
	if isExternal {
		externalURL = urlForFlux(url)
	}
	found := r.ReadRemote(ctx, s.Locate(), externalURL, project, ref, &a.Findings)
	return found, found.Tree != nil
}

var commitHash = regexp.MustCompile(`^[0-9a-f]{7,40}$`)

// resolve tells a branch from a tag or a commit, which targetRevision does not.
func (r *reader) resolve(ctx context.Context, a *application, s *argorender.Source, project string) (layout.Ref, bool) {
	revision, at := s.TargetBranch(), s.Locate("targetRevision")
	if revision == "" {
		return layout.Ref{}, true
	}
	if project == "" && r.Base().Commit == "" && cmp.Or(r.found.BaseBranch, revision) == revision {
		if r.found.BaseBranch == "" {
			r.assumeBranch(at, revision)
		}
		return layout.Ref{Branch: revision}, true
	}
	found, err := r.Read(ctx, project, revision)
	switch {
	case err != nil:
		a.Findings.Add(finding.SourceUnreadable.At(at,
			"The targetRevision of %s is no branch, tag or commit that can be read: %v.", a.Name(), err).
			WithFix("if it is a range, name the tag that is deployed; " +
				"otherwise set GITLAB_TOKEN, or give a local checkout with --source PROJECT=DIR"))
		return layout.Ref{}, false
	case found.Branch != "" || found.Commit == "" && !tagLike.MatchString(revision):
		return layout.Ref{Branch: cmp.Or(found.Branch, revision)}, true
	case commitHash.MatchString(revision) && strings.HasPrefix(found.Commit, revision):
		return layout.Ref{Commit: found.Commit}, true
	default:
		return layout.Ref{Tag: strings.TrimPrefix(revision, "refs/tags/")}, true
	}
}

var (
	tagLike      = regexp.MustCompile(`^refs/tags/|(?:^|[-_/])v?\d+\.\d+\.\d+|^v\d+\.\d+$`)
	versionRange = regexp.MustCompile(`[*<>=^~ ]|\.[xX]$`)
)

// urlForFlux has no credentials. It is HTTPS for an SSH address,
// with which Flux would need a key even for a public repository.
func urlForFlux(gitURL string) string {
	address, _ := git.ParseAddress(gitURL) // It has been parsed.
	if address.IsHTTP() {
		return address.String()
	}
	return address.WebOrigin() + "/" + address.Path() + ".git"
}

// externalRevision points Flux at a repository that is never fetched, so the kind of its ref goes by how that looks.
func externalRevision(s *argorender.Source) (origin.Revision, bool) {
	var ref layout.Ref
	switch written := s.TargetBranch(); {
	case versionRange.MatchString(written) ||
		commitHash.MatchString(written) && len(written) < len(plumbing.ZeroHash.String()):
		s.Refuse("targetRevision",
			"reads another server at a range or a short hash. Flux needs the tag, or the whole hash.")
		return origin.Revision{}, false
	case commitHash.MatchString(written):
		ref.Commit = written
	case tagLike.MatchString(written):
		ref.Tag = strings.TrimPrefix(written, "refs/tags/")
	default:
		ref.Branch = cmp.Or(written, "main")
	}
	url := urlForFlux(s.RepoURL)
	return origin.Revision{
		Remote: &layout.Remote{Name: strings.TrimSuffix(path.Base(url), ".git"), URL: url, Ref: ref, External: true},
	}, true
}
