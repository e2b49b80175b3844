package build

import (
	"cmp"
	"path"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/yaml"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
)

// mostCopies bounds replacements that feed each other. They can double a text faster than withinBudget sees it.
const mostCopies = 1000

// replacedField is a field of the objects that a selector names. An empty part of the selector stands for any.
type replacedField struct {
	selector [5]string
	path     string
}

func fieldOf(id resid.ResId, path string) replacedField {
	return replacedField{[...]string{id.Group, id.Version, id.Kind, id.Namespace, id.Name},
		cmp.Or(path, types.DefaultReplacementFieldPath)}
}

// joinedValues counts what replacements added to each field.
type joinedValues map[replacedField]int

// feedEachOther reports whether a replacement reads a field into which too many values were joined.
// It has no objects to look at, so it counts only the writes that are sure to reach that field.
func feedEachOther(replacements []types.Replacement) bool {
	joined := joinedValues{}
	for _, replacement := range replacements {
		for _, target := range replacement.Targets {
			if !goesByIDAlone(target) {
				continue
			}
			for _, at := range target.FieldPaths {
				copies, field := joined.in(replacement.Source), fieldOf(target.Select.ResId, at)
				switch {
				case copies >= mostCopies:
					return true
				case hasDelimiter(target.Options):
					joined[field] += copies + 1
				default:
					joined[field] = copies
				}
			}
		}
	}
	return false
}

func goesByIDAlone(target *types.TargetSelector) bool {
	return target != nil && target.Select != nil && len(target.Reject) == 0 &&
		target.Select.LabelSelector == "" && target.Select.AnnotationSelector == ""
}

// in looks under the source's selector and each wider one. kustomize reads a source anew for each write.
func (j joinedValues) in(source *types.SourceSelector) (most int) {
	if source == nil || hasDelimiter(source.Options) {
		return 0
	}
	fields := []replacedField{fieldOf(source.ResId, source.FieldPath)}
	for part := range fields[0].selector {
		for _, wider := range fields {
			wider.selector[part] = ""
			fields = append(fields, wider)
		}
	}
	for _, field := range fields {
		most = max(most, j[field])
	}
	return most
}

func hasDelimiter(options *types.FieldOptions) bool { return options != nil && options.Delimiter != "" }

// replacements lists those of a kustomization in order.
// Files that cannot be read, or are too many, are left to the build.
func (w *inputWalker) replacements(name string, k types.Kustomization) []types.Replacement {
	var all []types.Replacement
	for _, field := range k.Replacements {
		one, several := field.Replacement, []types.Replacement(nil)
		if field.Path != "" {
			if w.replacementBytes > mostRepeated {
				break
			}
			data, err := w.tree.ReadFile(path.Join(path.Dir(name), field.Path))
			w.replacementBytes += len(data)
			if err != nil || yamledit.CheckLimits(data, false) != nil {
				continue
			}
			if yaml.Unmarshal(data, &several) != nil && yaml.Unmarshal(data, &one) != nil {
				continue
			}
		}
		all = append(append(all, one), several...)
	}
	return all
}
