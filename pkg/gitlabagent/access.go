package gitlabagent

import (
	"errors"
	"slices"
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
			if id := value.At[string](entry, "id"); covers(entry, project) && len(id) >= longest {
				namespace, longest = value.At[string](entry, "default_namespace"), len(id)
			}
		}
	}
	return namespace
}

// covers reports whether an entry names a project, or a group above it.
func covers(entry value.Value, project string) bool {
	return strings.HasPrefix(strings.ToLower(project)+"/", strings.ToLower(value.At[string](entry, "id"))+"/")
}

// Grants reports whether a config names any project or group in a section, which is ci_access or user_access.
func Grants(config []byte, section string) bool {
	decoded, _, _ := yamledit.Decode(config) // A config that cannot be read grants nothing.
	return len(entriesOf(value.Get(decoded, section))) > 0 || value.Get(decoded, section, "instance") != nil
}

func entriesOf(section value.Value) value.List {
	return slices.Concat(value.At[value.List](section, "projects"), value.At[value.List](section, "groups"))
}

// AllowUsers returns a config whose user_access has a project in it. isAsAgent says that the project's users then
// act with the agent's own rights.
func AllowUsers(config []byte, project string) (edited []byte, isAsAgent bool, err error) {
	decoded, _, err := yamledit.Decode(config)
	access, hasSection := value.At[value.Map](decoded)["user_access"]
	switch {
	case err != nil:
		return nil, false, err
	case slices.ContainsFunc(entriesOf(access), func(entry value.Value) bool { return covers(entry, project) }):
		return config, false, nil
	case !hasSection:
		section := "user_access:\n  access_as:\n    agent: {}\n  projects:\n    - id: " + yamledit.Quote(project) + "\n"
		return yamledit.Append(config, []byte(section)), true, nil
	case len(value.At[value.Map](access, "access_as")) == 0:
		return nil, false, errors.New("its user_access has no access_as")
	}
	projects := append(slices.Clone(value.At[value.List](access, "projects")), value.Map{"id": project})
	edited, err = yamledit.Edit(config, value.With(value.At[value.Map](decoded), projects, "user_access", "projects"))
	_, isAsUser := value.At[value.Map](access, "access_as")["user"]
	return edited, !isAsUser, err
}
