package kube

import (
	"path"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// IgnoredPaths returns the fields of object that the rules of a Kustomization's spec.ignore leave to others.
func IgnoredPaths(rules value.List, object manifest.Object) []string {
	var paths []string
	for _, rule := range rules {
		if !Selects(value.At[value.Map](rule, "target"), object) {
			continue
		}
		for _, pointer := range value.At[value.List](rule, "paths") {
			paths = append(paths, value.At[string](pointer))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Selects reports whether the target of a patch or a rule picks an object as it is.
func Selects(target value.Map, object manifest.Object) bool {
	id := object.ID()
	for key, text := range map[string]string{
		"group": id.Group, "version": path.Base(object.APIVersion()), "kind": id.Kind, "namespace": id.Namespace,
		"name": id.Name,
	} {
		pattern := value.At[string](target, key)
		if matched, _ := regexp.MatchString("^(?:"+pattern+")$", text); pattern != "" && !matched {
			return false
		}
	}
	for key, field := range map[string]string{"labelSelector": "labels", "annotationSelector": "annotations"} {
		if !Matches(value.At[string](target, key), object, field) {
			return false
		}
	}
	return true
}

// Matches reports whether a selector, such as "tier in (web)", picks object by its "labels" or "annotations".
func Matches(selector string, object manifest.Object, field string) bool {
	set := labels.Set{}
	for key, text := range value.At[value.Map](object.Fields, "metadata", field) {
		set[key] = value.At[string](text)
	}
	parsed, err := labels.Parse(selector)
	return err == nil && parsed.Matches(set)
}
