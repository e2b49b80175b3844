package argocd

import (
	"bytes"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	argorender "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/render"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// refuseSecrets stops a value that was only ever given to the cluster, as with argocd app set, from reaching Git
// unless it is known to be harmless.
func (r *reader) refuseSecrets(a *application, s *argorender.Source) {
	refuse := func(field, what string, suspects ...secret.Suspect) {
		var names []string
		for _, suspect := range suspects {
			if !r.isInGit(suspect) {
				names = lists.AppendNew(names, suspect.Name)
			}
		}
		if len(names) > 0 {
			a.Findings.Add(finding.ArgoSecretValue.At(s.Locate(field),
				"In %s of %s, %s may be secret, and Git does not have that yet.", what, a.Name(), words.List(names)))
		}
	}
	for _, release := range s.Releases {
		for _, layer := range release.Layers {
			if layer.File == "" {
				refuse("helm", "the Helm values", secret.SuspectsAt(nil, layer.Values)...)
			}
		}
	}
	refuse("kustomize", "the annotations",
		secret.SuspectsAt([]string{"annotations"}, s.Kustomize.CommonAnnotations)...)
	for _, patch := range s.Kustomize.Patches {
		refuse("kustomize", "a patch", suspectsOf(patch)...)
	}
}

// suspectsOf reads a JSON patch or a strategic merge patch.
func suspectsOf(entry value.Value) []secret.Suspect {
	text := value.At[string](entry, "patch")
	patch, _, err := yamledit.Decode([]byte(text))
	if err != nil || secret.PatchesSecret(entry) {
		return []secret.Suspect{{Name: "the text", Text: text}}
	}
	operations, isJSONPatch := patch.(value.List)
	if !isJSONPatch {
		return secret.SuspectsAt(nil, patch)
	}
	var suspects []secret.Suspect
	for _, operation := range operations {
		steps := fields.StepsOf(strings.ReplaceAll(value.At[string](operation, "path"), "/-", "/0"))
		suspects = append(suspects, secret.SuspectsAt(steps, value.Get(operation, "value"))...)
	}
	return suspects
}

// isInGit reports whether one file has each line of a text, however it indents them.
// A short text needs its name there too.
func (r *reader) isInGit(suspect secret.Suspect) bool {
	const shortestAlone = 12
	lines := strings.Split(suspect.Text, "\n")
	if len(suspect.Text) < shortestAlone {
		lines = append(lines, suspect.Name)
	}
	return slices.ContainsFunc(r.tree.Paths(), func(name string) bool {
		if !kube.IsYAML(name) {
			return false
		}
		data, _ := r.tree.ReadFile(name) // A file that cannot be read holds nothing.
		return !slices.ContainsFunc(lines, func(line string) bool {
			return !bytes.Contains(data, []byte(strings.TrimSpace(line)))
		})
	})
}
