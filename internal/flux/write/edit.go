package write

import (
	"errors"
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// EditObjects returns a manifest file's bytes with each object passed through edit.
// An object without fields is dropped.
func (w *Writer) EditObjects(tree *filetree.Tree, name string, edit func(manifest.Object) manifest.Object) []byte {
	file, err := kube.ReadFile(tree, name)
	if err != nil {
		w.Fail(err)
		return nil
	}
	var objects []manifest.Object
	for _, object := range file.Objects {
		object = edit(object)
		if object.Exists() {
			objects = append(objects, object)
		}
	}
	data, findings, err := file.Rewrite(objects)
	w.Fail(err)
	w.Findings.Add(findings...)
	return data
}

// EditKustomization returns a kustomization file's bytes after edit.
func (w *Writer) EditKustomization(tree *filetree.Tree, name string, edit func(value.Map) value.Map) []byte {
	data, err := tree.ReadFile(name)
	w.Fail(err)
	val, _, err := yamledit.Decode(data)
	if err != nil {
		w.Fail(fmt.Errorf("%s: %w", name, err))
		return nil
	}
	want := edit(value.At[value.Map](val))
	if data, err = yamledit.Edit(data, want); errors.Is(err, yamledit.ErrNoSafeEdit) {
		w.Findings.Add(finding.DocumentRewritten.At(finding.Position{File: name, Line: 1},
			"This file could not be edited line by line, so it is written afresh, without its comments and key order."))
		data, err = yamledit.Encode(want)
	}
	w.Fail(err)
	return data
}

// Append returns m with items added to the list at path.
func Append[T string | value.Map | yamledit.Literal](m value.Map, items []T, path ...string) value.Map {
	list := slices.Clone(value.At[value.List](m, path...))
	for _, item := range items {
		list = append(list, item)
	}
	if len(items) == 0 {
		return m
	}
	return value.With(m, list, path...)
}
