// Package manifest reads Kubernetes objects from files as the GitLab agent did,
// and writes changed objects back without disturbing the lines around them.
package manifest

import (
	"cmp"
	"slices"
	"strings"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// GroupKind is a type of object, whatever its version.
type GroupKind struct {
	Group, Kind string
}

// ID identifies an object within a cluster.
type ID struct {
	GroupKind
	Namespace, Name string
}

// String gives the form that findings use, such as "Deployment shop/web".
func (id ID) String() string {
	if id.Namespace == "" {
		return id.Kind + " " + id.Name
	}
	return id.Kind + " " + id.Namespace + "/" + id.Name
}

// Compare orders IDs by kind, namespace and name.
func (id ID) Compare(other ID) int {
	return cmp.Or(cmp.Compare(id.Kind, other.Kind), cmp.Compare(id.Group, other.Group),
		cmp.Compare(id.Namespace, other.Namespace), cmp.Compare(id.Name, other.Name))
}

// Object is a Kubernetes object and the place where it is written. Copies share
// their Fields, so use With and Without to change one.
type Object struct {
	Fields map[string]any
	finding.Position

	doc *document
	// index is its place among the objects of doc, and path leads to it there.
	index int
	path  []string
}

// ID returns the object's identity as written, without a default namespace.
func (o Object) ID() ID {
	group, _, found := strings.Cut(o.APIVersion(), "/")
	if !found {
		group = ""
	}
	return ID{GroupKind{group, o.Text("kind")}, o.Text("metadata", "namespace"), o.Text("metadata", "name")}
}

// Exists is false for the zero value, which stands for an object that is not there.
func (o Object) Exists() bool { return o.Fields != nil }

// APIVersion returns the object's apiVersion.
func (o Object) APIVersion() string { return o.Text("apiVersion") }

// Is reports whether the object has this group and kind.
func (o Object) Is(group, kind string) bool { return o.ID().GroupKind == GroupKind{group, kind} }

// Text returns the string at path, or "". A number in the path indexes a list.
func (o Object) Text(path ...string) string { return value.At[string](o.Fields, path...) }

// Annotation returns an annotation's value, or "".
func (o Object) Annotation(key string) string { return o.Text("metadata", "annotations", key) }

// With returns a copy that has value at path. Values have the types of decoded
// JSON, with whole numbers as int64.
func (o Object) With(val any, path ...string) Object {
	o.Fields = value.With(o.Fields, val, path...)
	return o
}

// Without returns a copy that lacks the field at path, and any map which that leaves empty.
func (o Object) Without(path ...string) Object {
	o.Fields = value.Without(o.Fields, path...)
	return o
}

// Locate returns where the field at path is written, or else the nearest field above it.
// For an object whose Position was set to another file, such as the cause of a generated one,
// that is all that is known.
func (o Object) Locate(path ...string) finding.Position {
	if o.doc == nil || !strings.HasSuffix(o.File, o.doc.file) {
		return o.Position
	}
	return finding.Position{
		File: o.File, Line: o.doc.Line - 1 + yamledit.Line(o.doc.root(), slices.Concat(o.path, path)...),
	}
}
