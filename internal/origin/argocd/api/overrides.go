package api

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"helm.sh/helm/v4/pkg/chart/v2/loader"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// Overridden returns the source with a .argocd-source file laid over it.
func (s Source) Overridden(overrides value.Map) (Source, error) {
	merged, err := overridden(s.written, overrides)
	if err != nil {
		return s, err
	}
	return decodeSource(merged)
}

// overridden merges as Argo CD does.
// It decodes the result into the source that it already has, so a null removes no field.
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
				val = loader.MergeMaps(old, mergePatched(old, given))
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
	if old == nil {
		old = value.Map{}
	}
	// What was decoded encodes, and any two maps merge.
	text, _ := jsonpatch.MergePatch([]byte(value.JSON(old)), []byte(value.JSON(patch)))
	merged, _ := yamledit.DecodeJSON(text)
	return value.At[value.Map](merged)
}

// usualSpelling spells a field as the API does.
// Argo CD takes any case in those files, and its image updater writes forcestring.
// Of two spellings the later in byte order counts, so one with an extra capital may lose to the Application's own.
func usualSpelling(key string) (string, error) {
	const fields = `helm kustomize directory plugin name value path version namespace kubeVersion apiVersions
		parameters forceString fileParameters releaseName valueFiles ignoreMissingValueFiles values valuesObject
		passCredentials skipCrds skipTests skipSchemaValidation
		images namePrefix nameSuffix commonLabels commonAnnotations forceCommonLabels forceCommonAnnotations
		commonAnnotationsEnvsubst labelWithoutSelector labelIncludeTemplates replicas count components
		ignoreMissingComponents patches patch options target group kind labelSelector annotationSelector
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
