package argocd

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// readOverrideFiles lays the folder's .argocd-source files over the source.
func (s *source) readOverrideFiles(tree *filetree.Tree) bool {
	file := func(suffix string) string { return path.Join(s.dir, ".argocd-source"+suffix+".yaml") }
	// Outside Argo CD's own namespace, an Application goes by both of its names.
	id, home := s.app.ID(), s.app.Text("status", "controllerNamespace")
	own := file("-" + id.Namespace + "_" + id.Name)
	if home == id.Namespace || home == "" && !tree.IsFile(own) {
		own = file("-" + id.Name)
	}
	for _, name := range []string{file(""), own} {
		text, _ := tree.ReadFile(name) // Most folders have neither.
		overrides, err := helm.ParseValues(text)
		if err == nil {
			s.spec, err = overridden(s.spec, overrides)
		}
		if err != nil {
			s.refuse("path", "has a %s that is not valid: %v.", path.Base(name), err)
			return false
		}
	}
	return true
}

// overridden merges as Argo CD does. It decodes the result into the source that it already has, so a null removes no field.
func overridden(spec, overrides value.Map) (value.Map, error) {
	for _, key := range slices.Sorted(maps.Keys(overrides)) {
		field, err := usualSpelling(key)
		if err != nil {
			return spec, err
		}
		val := overrides[key]
		switch given := val.(type) {
		case nil:
			continue
		case value.List:
			val, err = withUsualSpelling(given)
		case value.Map:
			switch old := value.At[value.Map](spec, field); field {
			case "valuesObject":
				val = mergePatched(old, given)
			case "commonLabels", "commonAnnotations", "options", "map":
				val = helm.Merge(old, mergePatched(old, given))
			default:
				val, err = overridden(old, given)
			}
		}
		if err != nil {
			return spec, err
		}
		spec = value.With(spec, val, field)
	}
	return spec, nil
}

func withUsualSpelling(items value.List) (value.List, error) {
	items = slices.Clone(items)
	for i, item := range items {
		if given, isMap := item.(value.Map); isMap {
			var err error
			if items[i], err = overridden(value.Map{}, given); err != nil {
				return nil, err
			}
		}
	}
	return items, nil
}

// mergePatched is a JSON merge patch, in which a null removes its key.
func mergePatched(old, patch value.Map) value.Map {
	merged := helm.Merge(old, patch)
	for key, val := range patch {
		if inner, isMap := val.(value.Map); isMap {
			merged[key] = mergePatched(value.At[value.Map](old, key), inner)
		} else if val == nil {
			delete(merged, key)
		}
	}
	return merged
}

// usualSpelling spells a field as the API does. Argo CD takes any case in those files, and its image updater writes forcestring.
// Of two spellings the later in byte order counts, so one with an extra capital may lose to the Application's own.
func usualSpelling(key string) (string, error) {
	const fields = `helm kustomize directory plugin name value path version namespace kubeVersion apiVersions
		parameters forceString fileParameters releaseName valueFiles ignoreMissingValueFiles values valuesObject passCredentials
		skipCrds skipTests skipSchemaValidation
		images namePrefix nameSuffix commonLabels commonAnnotations forceCommonLabels forceCommonAnnotations commonAnnotationsEnvsubst
		labelWithoutSelector labelIncludeTemplates replicas count components ignoreMissingComponents
		patches patch options target group kind labelSelector annotationSelector
		recurse include exclude jsonnet extVars tlas libs code env string map array`
	for field := range strings.FieldsSeq(fields) {
		switch {
		case !strings.EqualFold(field, key):
		case key < field:
			return "", fmt.Errorf("write %s as %s", key, field)
		default:
			return field, nil
		}
	}
	return key, nil
}
