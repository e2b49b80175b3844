package argocd

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"

	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

var (
	tagLike      = regexp.MustCompile(`^refs/tags/|(?:^|[-_/])v?\d+\.\d+\.\d+|^v\d+\.\d+$`)
	versionRange = regexp.MustCompile(`[*<>=^~ ]|\.[xX]$`)
)

// urlForFlux has no credentials. It is HTTPS for an SSH address, with which Flux would need a key even for a public repository.
func urlForFlux(gitURL string) string {
	address, _ := git.ParseAddress(gitURL) // It has been parsed.
	if address.IsHTTP() {
		return address.String()
	}
	return address.WebOrigin() + "/" + address.Path() + ".git"
}

// externalRevision points Flux at a repository that is never fetched, so the kind of its ref goes by how that looks.
func (s *source) externalRevision(url string) (revision, bool) {
	var ref layout.Ref
	switch written := branchIn(s.spec); {
	case versionRange.MatchString(written) || commitHash.MatchString(written) && len(written) < len(plumbing.ZeroHash.String()):
		s.refuse("targetRevision", "reads another server at a range or a short hash. Flux needs the tag, or the whole hash.")
		return revision{}, false
	case commitHash.MatchString(written):
		ref.Commit = written
	case tagLike.MatchString(written):
		ref.Tag = strings.TrimPrefix(written, "refs/tags/")
	default:
		ref.Branch = cmp.Or(written, "main")
	}
	url = urlForFlux(url)
	return revision{remote: &layout.Remote{Name: strings.TrimSuffix(path.Base(url), ".git"), URL: url, Ref: ref, External: true}}, true
}

// assumptions says what Flux relies on in a repository that was not read.
func (s *source) assumptions() string {
	var assumed []string
	if ref := s.remote.Ref; branchIn(s.spec) == "" {
		assumed = append(assumed, "its default branch is "+ref.Branch)
	} else if ref.Commit == "" {
		assumed = append(assumed, branchIn(s.spec)+" is a "+map[bool]string{true: "tag", false: "branch"}[ref.Tag != ""])
	}
	if s.tool == "" {
		assumed = append(assumed, s.dir+" holds a kustomization, or else manifests and no chart and no subfolder")
	}
	if len(assumed) == 0 {
		return ""
	}
	return "It is assumed that " + strings.Join(assumed, ", and that ") + "."
}

func (s *source) reportUnread(what string) {
	s.unread = what
	found := finding.ArgoSourceUnread.At(s.locate(), "%s reads %s, which is never fetched.", s.app.name(), what)
	if s.tree == nil {
		if assumed := s.assumptions(); assumed != "" {
			found = found.WithSentence("%s", assumed)
		}
	}
	s.app.findings.Add(found)
}

// leaveUnread has Flux build a folder whose objects are not all known.
func (s *source) leaveUnread(what string) {
	s.reportUnread(what)
	overrides, _ := s.layer(nil)
	if s.tree == nil && s.tool == directoryTool {
		s.selectUnreadFiles()
	}
	// destination.namespace only fills gaps, and kustomize takes an object without a namespace to be in "default".
	if namespace := s.app.namespace(); namespace != "default" && overrides["namespace"] == nil {
		overrides = withPatch(overrides, value.Map{"namespace": "default"},
			value.List{value.Map{"op": "add", "path": "/metadata/namespace", "value": namespace}})
		if slices.ContainsFunc(slices.Concat(Live{s.app.Object}.Resources(), idsOf(s.objects)), func(id manifest.ID) bool {
			return id.Namespace == "default"
		}) {
			s.refuse("path", "has objects in the namespace default, which a patch cannot tell from those that need %s.", namespace)
		}
	}
	if slices.ContainsFunc(slices.Concat(Live{s.app.Object}.Resources(), idsOf(s.objects)), isDeployerID) {
		overrides = withoutDeployers(overrides)
	}
	s.files = []layout.File{{Content: &manifest.File{Path: s.dir}, Root: s.dir, Built: true, Unread: true, Overrides: overrides}}
}

func idsOf(objects []manifest.Object) []manifest.ID {
	var ids []manifest.ID
	for _, object := range objects {
		ids = append(ids, object.ID())
	}
	return ids
}

var plainNames = regexp.MustCompile(`^[\w./-]*$`)

// selectUnreadFiles leaves Flux, which scans subfolders too, the files that the directory selects.
func (s *source) selectUnreadFiles() {
	pattern := map[bool]string{false: "", true: "**/"}[s.recurses()] + "*.y*ml"
	include := cmp.Or(s.text("directory", "include"), pattern)
	if s.text("directory", "exclude") != "" || include != pattern && !plainNames.MatchString(include) {
		s.refuse("directory", "selects files on another server by a pattern, which cannot be translated without seeing them.")
	}
	s.remote.Ignore = "/*\n!/" + path.Join(s.dir, include) + "\n"
}
