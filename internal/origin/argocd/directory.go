package argocd

import (
	"bytes"
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/gobwas/glob"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// selected lists the files that a directory source reads from a tree. In its patterns, "*" also matches "/".
func (a *application) selected(tree *filetree.Tree) ([]string, error) {
	include, err := glob.Compile(cmp.Or(a.text("directory", "include"), "*"))
	if err != nil {
		return nil, err
	}
	exclude, err := glob.Compile(a.text("directory", "exclude"))
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(tree.Under(a.dir)), func(name string) bool {
		relative := filetree.Rel(a.dir, name)
		return !slices.Contains([]string{".yaml", ".yml", ".json", ".jsonnet"}, path.Ext(name)) ||
			strings.Contains(relative, "/") && !a.recurses() || !include.Match(relative) || exclude.Match(relative)
	}), nil
}

func (a *application) recurses() bool { return value.At[bool](a.source, "directory", "recurse") }

func (r *reader) readDirectory(a *application) {
	names, err := a.selected(a.tree)
	if err != nil {
		a.refuse([]string{"source", "directory"}, "has an include or exclude that is not valid: %v.", err)
	}
	for _, name := range names {
		r.found.Excluded = append(r.found.Excluded, name)
		if r.Exclude.Match(name) {
			a.selection[name] = skipped
		} else {
			a.readFile(name)
		}
	}
	if a.remote != nil {
		a.remote.Globs = []string{path.Join(a.dir, map[bool]string{false: "", true: "**"}[a.recurses()], "*.{yaml,yml}")}
	}
}

// readFile skips what Argo CD skips: a file that opts out, or that neither is nor looks like a manifest.
func (a *application) readFile(name string) {
	at := finding.Position{File: a.label() + name, Line: 1}
	a.selection[name] = deployed
	data, err := a.tree.ReadFile(name)
	if path.Ext(name) == ".jsonnet" || !a.tree.IsFile(name) {
		a.findings.Add(finding.ArgoUnsupported.At(at, "%s renders this file, and Flux reads neither jsonnet nor symbolic links.", a.ID().Name))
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
		a.selection[name] = skipped
	case errors.Is(err, yamledit.ErrLimit) || err != nil && !isSyntax:
		a.findings.Add(finding.PastLimits.At(at, "This file cannot be read: %v.", err))
	case isSyntax && looksRight:
		at.Line = syntax.Line
		a.findings.Add(finding.NotAManifest.At(at,
			"This is not a Kubernetes manifest: %s. Argo CD cannot render %s either.", syntax.Reason, a.ID().Name))
	case err == nil:
		for i := range file.Objects {
			file.Objects[i].File = at.File
		}
		a.files = append(a.files, layout.File{Content: file, Objects: file.Objects, Root: a.dir})
		a.reads(name)
	default:
		a.selection[name] = skipped
	}
}

func (a *application) reads(names ...string) {
	if a.remote == nil {
		a.inputs = append(a.inputs, names...)
	}
}

// label is what findings put before the paths of its files.
func (a *application) label() string {
	if a.remote == nil {
		return ""
	}
	return origin.Label(a.remote)
}
