package gitlabagent

import (
	"strings"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// JobNamespace returns the default_namespace that a config gives the jobs of a project, or "".
// The project's own entry in ci_access counts, and else that of the innermost group.
func JobNamespace(config []byte, project string) string {
	decoded, _, _ := yamledit.Decode(config) // A config that cannot be read gives none.
	namespace, longest := "", 0
	for _, list := range []string{"groups", "projects"} {
		for _, entry := range value.At[value.List](decoded, "ci_access", list) {
			id := strings.ToLower(value.At[string](entry, "id"))
			if strings.HasPrefix(strings.ToLower(project)+"/", id+"/") && len(id) >= longest {
				namespace, longest = value.At[string](entry, "default_namespace"), len(id)
			}
		}
	}
	return namespace
}
