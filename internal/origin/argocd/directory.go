package argocd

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
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// selected lists the files that a directory source reads. In its patterns, "*" also matches "/".
func (s *source) selected() ([]string, error) {
	if err := cmp.Or(globs.Check(s.text("directory", "include")), globs.Check(s.text("directory", "exclude"))); err != nil {
		return nil, err
	}
	include, err := glob.Compile(cmp.Or(s.text("directory", "include"), "*"))
	if err != nil {
		return nil, err
	}
	exclude, err := glob.Compile(s.text("directory", "exclude"))
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(s.tree.Under(s.dir)), func(name string) bool {
		relative := filetree.Rel(s.dir, name)
		return !slices.Contains([]string{".yaml", ".yml", ".json", ".jsonnet"}, path.Ext(name)) ||
			strings.Contains(relative, "/") && !s.recurses() || !include.Match(relative) || exclude.Match(relative)
	}), nil
}

func (s *source) recurses() bool { return value.At[bool](s.spec, "directory", "recurse") }

func (s *source) readDirectory() {
	names, err := s.selected()
	if err != nil {
		s.refuse("directory", "has an include or exclude that is not valid: %v.", err)
	}
	for _, name := range names {
		s.readFile(name)
	}
	if s.remote != nil {
		s.remote.Globs = []string{path.Join(s.dir, map[bool]string{false: "", true: "**"}[s.recurses()], "*.{yaml,yml}")}
	}
}

// readFile skips what Argo CD skips: a file that opts out, or that neither is nor looks like a manifest.
func (s *source) readFile(name string) {
	at, a := finding.Position{File: s.label() + name, Line: 1}, s.app
	s.selection[name] = deployed
	data, err := s.tree.ReadFile(name)
	if path.Ext(name) == ".jsonnet" || !s.tree.IsFile(name) {
		a.findings.Add(finding.ArgoUnsupported.At(at, "%s renders this file, and Flux reads neither jsonnet nor symbolic links.", a.name()))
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
		s.selection[name] = skipped
	case errors.Is(err, yamledit.ErrLimit) || err != nil && !isSyntax:
		a.findings.Add(finding.PastLimits.At(at, "This file cannot be read: %v.", err))
	case errors.Is(err, yamledit.ErrUTF16) && bytes.Contains(yamledit.AsUTF8(data), []byte("apiVersion")):
		a.findings.Add(finding.ArgoUnsupported.At(at, "%s reads this file, which is in UTF-16.", a.name()).WithFix("save it as UTF-8"))
	case isSyntax && looksRight:
		at.Line = syntax.Line
		s.refuseFile(name, at, syntax.Reason)
	case err == nil:
		s.objects = append(s.objects, s.labelled(file.Objects)...)
		s.files = append(s.files, layout.File{Content: file, Objects: file.Objects, Root: s.dir})
		s.reads(name)
	default:
		s.selection[name] = skipped
	}
}

func (s *source) labelled(objects []manifest.Object) []manifest.Object {
	for i := range objects {
		objects[i].File = s.label() + objects[i].File
	}
	return objects
}

// refuseFile blocks on a file that does not decode. A hook may have generateName for a name, which is valid for Argo CD.
func (s *source) refuseFile(name string, at finding.Position, reason string) {
	s.objects = append(s.objects, s.labelled(kube.Readable(s.tree, name).Objects)...)
	data, _ := s.tree.ReadFile(name) // It has been read.
	if named, err := manifest.Parse(name, generateName.ReplaceAll(data, []byte("${1}name$2"))); err == nil {
		for _, object := range s.labelled(named.Objects) {
			if hookAnnotation(object) != "" {
				s.app.refuseHook(object.Position, object.ID().String())
				return
			}
		}
	}
	s.app.findings.Add(finding.NotAManifest.At(at,
		"This is not a Kubernetes manifest: %s. Argo CD cannot render %s either.", reason, s.app.name()))
}

var generateName = regexp.MustCompile(`([\s{,"'])generateName(["']?\s*:)`)
