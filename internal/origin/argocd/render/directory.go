package render

import (
	"bytes"
	"cmp"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gobwas/glob"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/globs"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// selected lists the files that a directory source reads. In its patterns, "*" also matches "/".
func (s *Source) selected() ([]string, error) {
	if err := cmp.Or(globs.Check(s.Directory.Include), globs.Check(s.Directory.Exclude)); err != nil {
		return nil, err
	}
	include, err := glob.Compile(cmp.Or(s.Directory.Include, "*"))
	if err != nil {
		return nil, err
	}
	exclude, err := glob.Compile(s.Directory.Exclude)
	if err != nil {
		return nil, err
	}
	return lists.Reject(s.Tree.Under(s.Dir), func(name string) bool {
		relative := filetree.Rel(s.Dir, name)
		return !slices.Contains([]string{".yaml", ".yml", ".json", ".jsonnet"}, path.Ext(name)) ||
			strings.Contains(relative, "/") && !s.Directory.Recurse || !include.Match(relative) ||
			exclude.Match(relative)
	}), nil
}

func (s *Source) readDirectory() {
	names, err := s.selected()
	if err != nil {
		s.Refuse("directory", "has an include or exclude that is not valid: %v.", err)
	}
	for _, name := range names {
		s.readFile(name)
	}
	if s.Remote != nil {
		s.Remote.Globs = []string{path.Join(s.Dir, s.depth()+"*.{yaml,yml}")}
	}
}

// depth is the start of a glob that reaches as deep as the directory does.
func (s *Source) depth() string {
	if s.Directory.Recurse {
		return "**/"
	}
	return ""
}

// readFile skips what Argo CD skips: a file that opts out, or that neither is nor looks like a manifest.
func (s *Source) readFile(name string) {
	at, a := finding.Position{File: s.Label() + name, Line: 1}, s.app
	s.Selected[name] = true
	data, err := s.Tree.ReadFile(name)
	if path.Ext(name) == ".jsonnet" || !s.Tree.IsFile(name) {
		a.Findings.Add(finding.ArgoUnsupported.At(at,
			"%s renders this file, and Flux reads neither jsonnet nor symbolic links.", a.Name()))
		return
	}
	var file *manifest.File
	if err == nil {
		file, err = manifest.Parse(name, data)
	}
	syntax, isSyntax := errors.AsType[*manifest.ParseError](err)
	looksRight := bytes.Contains(data, []byte("apiVersion")) && bytes.Contains(data, []byte("kind")) &&
		bytes.Contains(data, []byte("metadata"))
	switch {
	case bytes.Contains(data, []byte("+argocd:skip-file-rendering")):
		s.Selected[name] = false
	case errors.Is(err, yamledit.ErrLimit) || err != nil && !isSyntax:
		a.Findings.Add(finding.PastLimits.At(at, "This file cannot be read: %v.", err))
	case errors.Is(err, yamledit.ErrUTF16) && bytes.Contains(yamledit.AsUTF8(data), []byte("apiVersion")):
		a.Findings.Add(finding.ArgoUnsupported.At(at, "%s reads this file, which is in UTF-16.", a.Name()).
			WithFix("save it as UTF-8"))
	case isSyntax && looksRight:
		at.Line = syntax.Line
		s.refuseFile(name, at, syntax.Reason)
	case err == nil:
		s.Objects = append(s.Objects, s.labelled(file.Objects)...)
		s.Files = append(s.Files, layout.File{Content: file, Objects: file.Objects, Root: s.Dir})
		s.reads(name)
	default:
		s.Selected[name] = false
	}
}

func (s *Source) labelled(objects []manifest.Object) []manifest.Object {
	for i := range objects {
		objects[i].File = s.Label() + objects[i].File
	}
	return objects
}

// refuseFile blocks on a file that does not decode.
// A hook may have generateName for a name, which is valid for Argo CD.
func (s *Source) refuseFile(name string, at finding.Position, reason string) {
	s.Objects = append(s.Objects, s.labelled(kube.Readable(s.Tree, name).Objects)...)
	data, _ := s.Tree.ReadFile(name) // It has been read.
	if named, err := manifest.Parse(name, generateName.ReplaceAll(data, []byte("${1}name$2"))); err == nil {
		for _, object := range s.labelled(named.Objects) {
			if hookAnnotation(object) != "" {
				s.app.refuseHook(object.Position, object.ID().String())
				return
			}
		}
	}
	s.app.Findings.Add(finding.NotAManifest.At(at,
		"This is not a Kubernetes manifest: %s. Argo CD cannot render %s either.", reason, s.app.Name()))
}

var generateName = regexp.MustCompile(`([\s{,"'])generateName(["']?\s*:)`)
