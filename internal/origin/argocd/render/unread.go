package render

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// assumptions says what Flux relies on in a repository that was not read.
func (s *Source) assumptions() string {
	var assumed []string
	if ref := s.Remote.Ref; s.TargetBranch() == "" {
		assumed = append(assumed, "its default branch is "+ref.Branch)
	} else if ref.Tag != "" {
		assumed = append(assumed, s.TargetBranch()+" is a tag")
	} else if ref.Commit == "" {
		assumed = append(assumed, s.TargetBranch()+" is a branch")
	}
	if s.Tool == "" {
		assumed = append(assumed, s.Dir+" holds a kustomization, or else manifests and no chart and no subfolder")
	}
	if len(assumed) == 0 {
		return ""
	}
	return "It is assumed that " + strings.Join(assumed, ", and that ") + "."
}

func (s *Source) reportUnread(what string) {
	s.Unread = what
	found := finding.ArgoSourceUnread.At(s.Locate(), "%s reads %s, which is never fetched.", s.app.Name(), what)
	if s.Tree == nil {
		if assumed := s.assumptions(); assumed != "" {
			found = found.WithSentence("%s", assumed)
		}
	}
	s.app.Findings.Add(found)
}

// leaveUnread has Flux build a folder whose objects are not all known.
func (s *Source) leaveUnread(what string) {
	s.reportUnread(what)
	overrides, _ := s.layer(nil)
	if s.Tree == nil && s.Tool == argoapi.DirectoryTool {
		s.selectUnreadFiles()
	}
	known := slices.Concat(s.app.Listed(), lists.Map(s.Objects, manifest.Object.ID))
	// destination.namespace only fills gaps, and kustomize takes an object without a namespace to be in "default".
	if namespace := s.app.Namespace(); namespace != "default" && overrides["namespace"] == nil {
		overrides = withPatch(overrides, value.Map{"namespace": "default"},
			value.List{value.Map{"op": "add", "path": "/metadata/namespace", "value": namespace}})
		if slices.ContainsFunc(known, func(id manifest.ID) bool {
			return id.Namespace == "default"
		}) {
			s.Refuse("path",
				"has objects in the namespace default, which a patch cannot tell from those that need %s.", namespace)
		}
	}
	if slices.ContainsFunc(known, argoapi.IsDeployer) {
		overrides = withoutDeployers(overrides)
	}
	s.Files = []layout.File{
		{Content: &manifest.File{Path: s.Dir}, Root: s.Dir, Built: true, Unread: true, Overrides: overrides},
	}
}

var plainNames = regexp.MustCompile(`^[\w./-]*$`)

// selectUnreadFiles leaves Flux, which scans subfolders too, the files that the directory selects.
func (s *Source) selectUnreadFiles() {
	pattern := s.depth() + "*.y*ml"
	include := cmp.Or(s.Directory.Include, pattern)
	if s.Directory.Exclude != "" || include != pattern && !plainNames.MatchString(include) {
		s.Refuse("directory",
			"selects files on another server by a pattern, which cannot be translated without seeing them.")
	}
	s.Remote.Ignore = "/*\n!/" + path.Join(s.Dir, include) + "\n"
}
