package manifest

import (
	"errors"
	"slices"
	"sync"

	"go.yaml.in/yaml/v3"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// File is a decoded manifest file.
type File struct {
	Path string
	Data []byte
	// Objects are in the order written, with lists flattened.
	Objects []Object

	docs []*document
}

type document struct {
	yamledit.Document
	file string
	// list is the enclosing object, if the document is a List.
	list    value.Map
	objects []Object
	// portable is set when kustomize gets the same objects from the text.
	portable bool
	// root parses again on demand: keeping every tree would triple the memory of a run.
	root func() *yaml.Node
}

// ParseError says where and why a file is not a manifest. It never quotes a value.
type ParseError struct {
	finding.Position
	Reason string
	cause  error
}

func (e *ParseError) Error() string { return e.String() + ": " + e.Reason }

func (e *ParseError) Unwrap() error { return e.cause }

// Parse decodes YAML or JSON as the agent did. Its error is a *ParseError.
func Parse(path string, data []byte) (*File, error) {
	file := &File{Path: path, Data: data}
	parts, err := yamledit.Split(data)
	if err != nil {
		return nil, file.errorAt(1, err)
	}
	var decoder yamledit.Decoder
	for _, part := range parts {
		doc, err := decode(&decoder, path, part)
		if err != nil {
			return nil, file.errorAt(part.Line, err)
		}
		file.docs = append(file.docs, doc)
		file.Objects = append(file.Objects, doc.objects...)
	}
	return file, nil
}

// Broken is a document that is no manifest.
type Broken struct {
	Text []byte
	Err  *ParseError
}

// ParseEach is Parse for a file that is only searched: a broken document hides none of the others.
func ParseEach(path string, data []byte) (objects []Object, broken []Broken) {
	file := &File{Path: path}
	parts, err := yamledit.Split(data)
	if err != nil {
		return nil, []Broken{{data, file.errorAt(1, err)}}
	}
	var decoder yamledit.Decoder
	for _, part := range parts {
		if doc, err := decode(&decoder, path, part); err != nil {
			broken = append(broken, Broken{part.Text, file.errorAt(part.Line, err)})
		} else {
			objects = append(objects, doc.objects...)
		}
	}
	return objects, broken
}

func (f *File) errorAt(line int, err error) *ParseError {
	reason := err.Error()
	if syntax, ok := errors.AsType[*yamledit.Error](err); ok {
		line, reason = line+syntax.Line-1, syntax.Reason
	}
	return &ParseError{finding.Position{File: f.Path, Line: line}, reason, err}
}

func decode(decoder *yamledit.Decoder, file string, part yamledit.Document) (*document, error) {
	val, root, err := decoder.DecodeDocument(part)
	if err != nil {
		return nil, err
	}
	doc := &document{Document: part, file: file, root: sync.OnceValue(func() *yaml.Node {
		_, root, _ := new(yamledit.Decoder).DecodeDocument(part) // It decoded above.
		return root
	})}
	items, isList := itemsOf(val)
	for i, item := range items {
		if field, reason := validate(item.value); reason != "" {
			return nil, &yamledit.Error{Line: yamledit.Line(root, slices.Concat(item.path, field)...), Reason: reason}
		}
		at := finding.Position{File: file, Line: part.Line - 1 + yamledit.Line(root, item.path...)}
		doc.objects = append(doc.objects, Object{item.value.(value.Map), at, doc, i, item.path})
	}
	doc.portable = yamledit.Unambiguous(part.Text, val, root)
	if isList {
		doc.list = val.(value.Map)
		doc.portable = doc.portable && kustomizeFlattens(part.Text, doc.objects)
	}
	return doc, nil
}
