package argocd

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// revision is a tree that a source reads. remote is set unless that is the branch which is being migrated.
// tree is nil for a repository on another server.
type revision struct {
	tree   *filetree.Tree
	remote *layout.Remote
}

func hostOf(gitURL string) string {
	address, _ := git.ParseAddress(gitURL) // What is no URL has no host.
	return address.Host()
}

// identifyProject works out which of the Git URLs is this repository, where nothing else tells, and on which branch.
func (r *reader) identifyProject(objects []manifest.Object) {
	type use struct {
		project string
		spec    value.Value
		at      finding.Position
	}
	var uses []use
	var named, fitting []string
	for _, object := range objects {
		for _, spec := range sourceSpecs(object) {
			project, _ := r.Project().PathIn(value.At[string](spec, "repoURL"))
			if value.At[string](spec, "chart") != "" || project == "" || r.HasSource(project) {
				continue
			}
			uses, named = append(uses, use{project, spec, object.Position}), append(named, project)
			if dir := fixedPart(value.At[string](spec, "path")); dir != "." && r.tree.IsDir(dir) {
				fitting = append(fitting, project)
			}
		}
	}
	if len(fitting) > 0 {
		named = fitting
	}
	if slices.Sort(named); r.Project().Path == "" && len(named) > 0 {
		r.found.AssumeProject(uses[0].at, slices.CompactFunc(named, strings.EqualFold))
	}
	r.ownHosts = map[string]bool{}
	votes, best := map[string]int{}, use{}
	for _, u := range uses {
		if !r.isThisProject(u.project) {
			continue
		}
		r.ownHosts[hostOf(value.At[string](u.spec, "repoURL"))] = true
		if votes[branchIn(u.spec)]++; branchIn(u.spec) != "" && (best.spec == nil || votes[branchIn(u.spec)] > votes[branchIn(best.spec)]) {
			best = u
		}
	}
	if r.Base().Commit == "" && r.found.BaseBranch == "" && best.spec != nil {
		r.assumeBranch(best.at, branchIn(best.spec))
	}
}

// branchIn returns a source's targetRevision, or "" for the default branch.
func branchIn(spec value.Value) string {
	written := value.Get(spec, "targetRevision")
	if written == nil || written == "HEAD" || strings.Contains(fmt.Sprint(written), "{{") {
		return ""
	}
	return strings.TrimPrefix(fmt.Sprint(written), "refs/heads/")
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
func (r *reader) locate(ctx context.Context, s *source) (ok bool) {
	if s.isRepositoryChart() {
		return true
	}
	if s.revision, ok = r.readRevision(ctx, s); !ok || s.text("path") == "" && s.text("ref") != "" {
		return ok
	}
	dir := path.Clean(s.text("path"))
	if !fs.ValidPath(dir) || s.tree != nil && !s.tree.IsDir(dir) {
		s.app.findings.Add(finding.PathMissing.At(s.locate("path"), "%s reads the folder %s, which is not in the repository.", s.app.name(), dir).
			WithFix("correct the path, or set it aside with --exclude %s", s.app.name()))
		return false
	}
	s.dir = dir
	return true
}

func (r *reader) readRevision(ctx context.Context, s *source) (revision, bool) {
	url := s.text("repoURL")
	key := url + "\x00" + branchIn(s.spec)
	if _, isKnown := r.revisions[key]; !isKnown {
		found, ok := r.findRevision(ctx, s, url)
		if !ok {
			return revision{}, false
		}
		r.revisions[key] = found
	}
	found := r.revisions[key]
	if found.remote != nil {
		found.remote = new(*found.remote) // Each source selects its own files.
	}
	return found, true
}

func (r *reader) findRevision(ctx context.Context, s *source, url string) (revision, bool) {
	project, isOnGitLab := r.Project().PathIn(url)
	isOtherForge := slices.Contains([]string{"github.com", "bitbucket.org", "codeberg.org"}, hostOf(url))
	isExternal := !isOnGitLab && (!r.ownHosts[hostOf(url)] || isOtherForge)
	switch {
	case project == "":
		s.refuse("repoURL", "has a repoURL that is not a Git URL.")
		return revision{}, false
	case r.isThisProject(project):
		if !isOnGitLab && r.Project().GitLabURL != "" && strings.HasPrefix(url, "http") {
			r.found.NotCovered = append(r.found.NotCovered,
				"What Argo CD reads on "+hostOf(url)+" is taken to be this repository, since it has the same path.")
		}
		project, isExternal = "", false
	case isExternal && !r.HasSource(project):
		return s.externalRevision(url)
	}
	ref, ok := r.resolve(ctx, s, project)
	isBase := ref.Tag == "" && ref.Commit == "" && cmp.Or(ref.Branch, r.Project().DefaultBranch, r.found.BaseBranch) == r.found.BaseBranch
	if !ok || project == "" && isBase {
		return revision{tree: r.tree}, ok
	}
	externalURL := ""
	if isExternal {
		externalURL = urlForFlux(url)
	}
	var chart helm.Chart
	ok = chart.MoveTo(r.ReadRemoteAt(ctx, s.locate(), externalURL, project, ref, &s.app.findings))
	return revision{chart.Tree, chart.Remote}, ok
}

var commitHash = regexp.MustCompile(`^[0-9a-f]{7,40}$`)

// resolve tells a branch from a tag or a commit, which targetRevision does not.
func (r *reader) resolve(ctx context.Context, s *source, project string) (layout.Ref, bool) {
	revision, at := branchIn(s.spec), s.locate("targetRevision")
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
		s.app.findings.Add(finding.SourceUnreadable.At(at,
			"The targetRevision of %s is no branch, tag or commit that can be read: %v.", s.app.name(), err).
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
