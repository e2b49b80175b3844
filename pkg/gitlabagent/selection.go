package gitlabagent

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"

	"sigs.k8s.io/kustomize/api/konfig"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/globs"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/parallel"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Selection is what one entry reads from one revision.
type Selection struct {
	Entry Entry
	// Files are in the order that the agent decoded them.
	Files []File
	// Undecodable lists the selected files that make the agent give up on the whole revision.
	Undecodable []string
	// Skipped lists the selected files that the caller chose to leave out.
	Skipped  []string
	Findings finding.List
}

// File is a decoded file and the glob that selected it.
type File struct {
	*manifest.File
	Glob Glob
}

// Read selects and decodes the entry's files. skip, which may be nil, leaves paths out unread.
func (e Entry) Read(fsys fs.FS, skip func(name string) bool) (Selection, error) {
	tree, err := filetree.Of(fsys)
	if err != nil {
		return Selection{}, err
	}
	s := Selection{Entry: e}
	names, globOf := s.selectFiles(tree, skip)
	type result struct {
		file *manifest.File
		err  error
	}
	results := parallel.Map(names, func(name string) result {
		file, err := decode(tree, name)
		return result{file, err}
	})
	for i, name := range names {
		if results[i].err == nil {
			s.Files = append(s.Files, File{results[i].file, globOf[name]})
			continue
		}
		problem, ok := undecodable(tree, name, results[i].err)
		if !ok {
			return Selection{}, results[i].err
		}
		s.Undecodable = append(s.Undecodable, name)
		s.Findings.Add(problem)
	}
	s.checkServerLimits(tree)
	return s, nil
}

func (s *Selection) selectFiles(tree *filetree.Tree, skip func(string) bool) ([]string, map[string]Glob) {
	var names []string
	globOf := map[string]Glob{}
	for _, glob := range s.Entry.Globs {
		matches := glob.matches(tree)
		if len(matches) == 0 && globs.Check(glob.Pattern) == nil { // The config's findings tell of a refused one.
			s.Findings.Add(glob.explain(tree, s.Entry))
		}
		var again []string
		for _, name := range matches {
			if _, seen := globOf[name]; seen {
				again = append(again, name)
				continue
			}
			globOf[name] = glob
			if skip != nil && skip(name) {
				s.Skipped = append(s.Skipped, name)
			} else {
				names = append(names, name)
			}
		}
		if len(again) > 0 {
			s.Findings.Add(finding.GlobsOverlap.At(glob.Position, "%s and %s both match %s.%s",
				globOf[again[0]].Pattern, glob.Pattern, words.List(again), words.NeverSynced))
		}
	}
	return names, globOf
}

var (
	errLink          = errors.New("symbolic link")
	errKustomization = errors.New("kustomization")
	template         = regexp.MustCompile(`\{\{-? *(?:[.$]|if |range |include |with |define )`)
)

func decode(tree *filetree.Tree, name string) (*manifest.File, error) {
	if !tree.IsFile(name) {
		return nil, errLink
	}
	file, err := kube.ReadFile(tree, name)
	_, isUndecodable := errors.AsType[*manifest.ParseError](err)
	if isUndecodable && slices.Contains(konfig.RecognizedKustomizationFileNames(), path.Base(name)) ||
		err == nil && slices.ContainsFunc(file.Objects, func(o manifest.Object) bool {
			return o.ID().Group == "kustomize.config.k8s.io"
		}) {
		return nil, errKustomization
	}
	return file, err
}

// undecodable turns a decoding error into a finding, unless reading itself failed.
func undecodable(tree *filetree.Tree, name string, err error) (finding.Finding, bool) {
	at := finding.Position{File: name, Line: 1}
	syntax, isSyntax := errors.AsType[*manifest.ParseError](err)
	switch {
	case errors.Is(err, errLink):
		return finding.NotAManifest.At(at, "This is a symbolic link. The agent read the link's text, not its target.%s",
			words.NeverSynced).
			WithFix("replace the link with a copy of its target if that should be deployed; " +
				"or leave it out with --exclude or --allow not-a-manifest"), true
	case errors.Is(err, errKustomization):
		return finding.KustomizationInGlob.At(at,
			"The agent never ran kustomize, and took this file for an object that no cluster serves.%s",
			words.NeverSynced), true
	case errors.Is(err, filetree.ErrTooLarge):
		return tooLarge(name), true
	case errors.Is(err, yamledit.ErrLimit):
		return finding.PastLimits.At(syntax.Position, "This file is refused because %s.", syntax.Reason), true
	case !isSyntax:
		return finding.Finding{}, false
	}
	what := fmt.Sprintf("This is not a Kubernetes manifest: %s.", syntax.Reason)
	data, _ := tree.View(name) // It was read a moment ago.
	if bytes.HasPrefix(data, []byte("version https://git-lfs")) {
		what = "This is a Git LFS pointer, which neither the agent nor Flux follows."
	} else if template.Match(data) {
		what = "This is a template, not a Kubernetes manifest."
	}
	return finding.NotAManifest.At(syntax.Position, "%s%s", what, words.NeverSynced), true
}

func tooLarge(name string) finding.Finding {
	return finding.PastLimits.At(finding.Position{File: name, Line: 1}, "This file is larger than %d MiB.",
		filetree.MaxFileSize>>20)
}

func (s *Selection) checkServerLimits(tree *filetree.Tree) {
	// The server counts each file below a glob's fixed part, selected or not.
	visited := 0
	for _, glob := range s.Entry.Globs {
		visited += len(lists.Reject(tree.Under(glob.Prefix()), inDotFolder))
	}
	total, largest := 0, 0
	for _, file := range s.Files {
		total, largest = total+len(file.Data), max(largest, len(file.Data))
	}
	for _, limit := range []struct {
		exceeded bool
		what     string
	}{
		{len(s.Entry.Globs) > 100, "100 globs"},
		{visited > 1000, "1,000 files under its globs' folders"},
		{largest > 5<<20, "5 MiB a file"},
		{total > 20<<20, "20 MiB in all"},
	} {
		if limit.exceeded {
			s.Findings.Add(finding.AgentLimits.At(s.Entry.Position,
				"This entry is past GitLab's default limit of %s. Unless the limit was raised, "+
					"the agent has not been syncing it.", limit.what))
		}
	}
}

// Objects returns what the agent applies: default namespaces filled in, the last
// of two copies, and no inventory template.
func (s Selection) Objects(scopes manifest.Scopes) []manifest.Object {
	objects := lists.FlatMap(s.Files, func(file File) []manifest.Object { return file.Objects })
	return kube.AsApplied(slices.DeleteFunc(objects, kube.IsInventory), scopes, s.Entry.DefaultNamespace)
}
