package build

import (
	"cmp"
	"path"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
)

// mostCopies bounds replacements that feed each other. They can double a text faster than withinBudget sees it.
const mostCopies = 100

// replacedField is a field of the objects that a selector names. An empty kind or name stands for any.
type replacedField struct{ kind, name, path string }

// joinedValues counts what replacements added to each field.
type joinedValues map[replacedField]int

// feedEachOther reports whether a replacement reads a field into which too many values were joined.
func feedEachOther(replacements []types.Replacement) bool {
	joined := joinedValues{}
	for _, replacement := range replacements {
		for _, target := range replacement.Targets {
			if target == nil || target.Select == nil {
				continue
			}
			for _, at := range target.FieldPaths {
				added := joined.in(replacement.Source) // kustomize reads the source anew for each write.
				if added >= mostCopies {
					return true
				}
				if hasDelimiter(target.Options) {
					added++ // The field keeps the rest of what it had.
				}
				joined[replacedField{target.Select.Kind, target.Select.Name, at}] += added
			}
		}
	}
	return false
}

func (j joinedValues) in(source *types.SourceSelector) (most int) {
	if source == nil || hasDelimiter(source.Options) {
		return 0
	}
	for _, kind := range []string{source.Kind, ""} {
		for _, name := range []string{source.Name, ""} {
			most = max(most, j[replacedField{kind, name, cmp.Or(source.FieldPath, types.DefaultReplacementFieldPath)}])
		}
	}
	return most
}

func hasDelimiter(options *types.FieldOptions) bool { return options != nil && options.Delimiter != "" }

// replacements lists those of a kustomization in order. Files that cannot be read, or are too many, are left to the build.
func (w *inputWalker) replacements(name string, k types.Kustomization) []types.Replacement {
	var all []types.Replacement
	for _, field := range k.Replacements {
		one, several := field.Replacement, []types.Replacement(nil)
		if field.Path != "" {
			if w.replacementBytes > mostRepeated {
				break
			}
			data, err := w.tree.ReadFile(path.Join(path.Dir(name), field.Path))
			if w.replacementBytes += len(data); err != nil || yamledit.CheckLimits(data, false) != nil {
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
