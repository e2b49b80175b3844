package kube

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/kubernetes/scheme"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/parallel"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// IsYAML reports whether Flux takes a file for a manifest when it scans a folder.
func IsYAML(name string) bool { return path.Ext(name) == ".yaml" || path.Ext(name) == ".yml" }

// ReadFile decodes one file of a tree. It does so only once for all the revisions that have the file alike.
func ReadFile(tree *filetree.Tree, name string) (*manifest.File, error) {
	data, err := tree.View(name)
	if err != nil {
		return nil, err
	}
	type source struct {
		name string
		sum  [sha256.Size]byte
	}
	shared, err := filetree.Shared(tree, source{name, sha256.Sum256(data)}, func() (*manifest.File, error) {
		return manifest.Parse(name, data)
	})
	if err != nil {
		return nil, err
	}
	file := *shared
	file.Objects = slices.Clone(file.Objects)
	return &file, nil
}

// Search returns the objects of one kind from every YAML file of a tree.
// A broken document hides none of those beside it.
func Search(tree *filetree.Tree, kind string) []manifest.Object {
	type searched string
	objects, _ := filetree.Once(tree, searched(kind), func() ([]manifest.Object, error) {
		objects, _ := SearchAll(tree, kind)
		return objects, nil
	})
	return slices.Clone(objects)
}

// SearchAll is Search, and also returns why each document that looks like one of that kind cannot be read.
func SearchAll(tree *filetree.Tree, kind string) (objects []manifest.Object, unreadable []*manifest.ParseError) {
	type result struct {
		objects    []manifest.Object
		unreadable []*manifest.ParseError
	}
	looksLikeOne := regexp.MustCompile(`\bkind["']?\s*:\s*["']?` + kind + `\b`)
	for _, found := range parallel.Map(tree.Paths(), func(name string) (r result) {
		if !IsYAML(name) || !tree.IsFile(name) {
			return r
		}
		data := tree.Peek(name)
		if !bytes.Contains(yamledit.AsUTF8(data), []byte(kind)) {
			return r
		}
		file, err := ReadFile(tree, name)
		if err == nil {
			return result{objects: file.Objects}
		}
		if syntax, ok := errors.AsType[*manifest.ParseError](err); ok && errors.Is(err, yamledit.ErrUTF16) {
			return result{unreadable: []*manifest.ParseError{syntax}}
		}
		objects, broken := manifest.ParseEach(name, data)
		for _, doc := range broken {
			if looksLikeOne.Match(doc.Text) {
				r.unreadable = append(r.unreadable, doc.Err)
			}
		}
		if !IsChartTemplate(tree, name) {
			r.objects = objects
		}
		return r
	}) {
		objects = append(objects, slices.DeleteFunc(found.objects, func(object manifest.Object) bool {
			return object.ID().Kind != kind
		})...)
		unreadable = append(unreadable, found.unreadable...)
	}
	return objects, unreadable
}

// Manifests returns the files below a folder that hold Kubernetes objects, apart from those in dot folders
// or charts, and those to skip.
func Manifests(tree *filetree.Tree, dir string, skip func(name string) bool) []*manifest.File {
	var files []*manifest.File
	for _, name := range tree.Under(dir) {
		isHidden := strings.Contains(path.Dir("/"+name), "/.")
		if !IsYAML(name) && path.Ext(name) != ".json" || isHidden || skip(name) || ChartOf(tree, name) != "" {
			continue
		}
		file := Readable(tree, name)
		if len(file.Objects) > 0 && file.Objects[0].ID().Group != "kustomize.config.k8s.io" {
			files = append(files, file)
		}
	}
	return files
}

// Readable returns a file with the objects of those of its documents that decode.
func Readable(tree *filetree.Tree, name string) *manifest.File {
	data := tree.Peek(name)
	if !bytes.Contains(data, []byte("kind")) || !bytes.Contains(data, []byte("apiVersion")) {
		return &manifest.File{Path: name}
	}
	if whole, err := ReadFile(tree, name); err == nil {
		return whole
	}
	objects, _ := manifest.ParseEach(name, data)
	return &manifest.File{Path: name, Objects: objects}
}

// ScopeFinder returns a function that gives the scopes in one cluster. The CRDs among its objects come first.
// Next come the CRDs from the rest of the tree, unless they disagree, and last the table of add-ons.
func ScopeFinder(tree *filetree.Tree) func(objects []manifest.Object) manifest.Scopes {
	elsewhere := sync.OnceValue(func() []manifest.Object {
		crds, scopes := Search(tree, "CustomResourceDefinition"), map[string]sets.Set[string]{}
		for _, crd := range crds {
			name := crd.ID().Name
			if scopes[name] == nil {
				scopes[name] = sets.Set[string]{}
			}
			scopes[name].Insert(crd.Text("spec", "scope"))
		}
		return slices.DeleteFunc(crds, func(crd manifest.Object) bool { return len(scopes[crd.ID().Name]) > 1 })
	})
	return func(objects []manifest.Object) manifest.Scopes {
		isCustom := func(object manifest.Object) bool { return !scheme.Scheme.IsGroupRegistered(object.ID().Group) }
		if slices.ContainsFunc(objects, isCustom) {
			objects = slices.Concat(elsewhere(), objects)
		}
		return manifest.NewScopes(objects)
	}
}

// AsApplied returns what comes of applying objects in order: default namespaces filled in, and the last of two copies.
func AsApplied(objects []manifest.Object, scopes manifest.Scopes, defaultNamespace string) []manifest.Object {
	var applied []manifest.Object
	index := make(map[manifest.ID]int, len(objects))
	for _, object := range objects {
		object = scopes.Place(object, defaultNamespace)
		if at, seen := index[object.ID()]; seen {
			applied[at] = object
			continue
		}
		index[object.ID()] = len(applied)
		applied = append(applied, object)
	}
	return applied
}
