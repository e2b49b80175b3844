package migration

import (
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
)

// mergeCommit stands for the commit that is not made yet.
const mergeCommit = "MERGE_COMMIT"

// rollBacks returns the commands that take the merge back for each environment alone, so that none undoes another's
// finalize. A single environment needs none.
func (a *attempt) rollBacks(changes []change.Change) map[string][]runbook.Command {
	if len(a.clusters) == 1 {
		return nil
	}
	users, commands := a.usersOf(changes), map[string][]runbook.Command{}
	for _, c := range a.clusters {
		commands[c.name] = users.rollBack(c.name)
	}
	return commands
}

// changeUsers has the environments that each changed path is for. One such as CODEOWNERS is for none.
type changeUsers struct {
	byPath map[string][]string
	// builtBy has those whose Flux reads a path after the migration.
	builtBy map[string][]string
}

func (a *attempt) usersOf(changes []change.Change) changeUsers {
	users := changeUsers{byPath: map[string][]string{}, builtBy: map[string][]string{}}
	for _, c := range a.clusters {
		for _, name := range c.after.All().Files() {
			users.builtBy[name] = append(users.builtBy[name], c.name)
		}
	}
	homes := a.homes()
	for _, changed := range changes {
		names := slices.Concat(users.builtBy[changed.Path], homes["."])
		for at := changed.Path; at != "."; at = path.Dir(at) {
			names = append(names, homes[at]...)
		}
		for _, c := range a.clusters {
			if !a.found.InPlace && c.reads(changed.Path) {
				names = append(names, c.name)
			}
		}
		users.byPath[changed.Path] = append(users.byPath[changed.Path], names...)
		if changed.From != "" {
			users.byPath[changed.From] = append(users.byPath[changed.From], names...)
		}
	}
	return users
}

// homes maps each agent's config, app's folder and cluster's folder to the environments that it is for.
func (a *attempt) homes() map[string][]string {
	homes := map[string][]string{}
	for _, agent := range a.found.Agents {
		homes[agent.ConfigPath] = append(homes[agent.ConfigPath], agent.Environment)
	}
	for _, env := range a.plan.Environments {
		homes[env.Dir] = append(homes[env.Dir], env.Name)
		for _, app := range env.Apps {
			if app.Remote == nil {
				homes[app.Dir] = append(homes[app.Dir], env.Name)
			}
		}
	}
	return homes
}

// rollBack undoes the merge in one environment's paths, and then puts back those that another's Flux builds too.
// Undoing those first is what carries their later edits to the old paths.
func (u changeUsers) rollBack(environment string) []runbook.Command {
	const patch = ".git/rollback.patch"
	isOwn := func(name string) bool { return slices.Contains(u.byPath[name], environment) }
	isShared := func(name string) bool {
		return isOwn(name) &&
			slices.ContainsFunc(u.builtBy[name], func(other string) bool { return other != environment })
	}
	undo := runbook.Command{"git", "diff-tree", "-p", "-M", "--binary",
		"--output=" + patch, mergeCommit, mergeCommit + "~", "--"}
	commands := []runbook.Command{append(undo, u.pathspecs(isOwn)...), {"git", "apply", "--index", "--3way", patch}}
	if shared := u.pathspecs(isShared); len(shared) > 0 {
		commands = append(commands, append(runbook.Command{"git", "checkout", "HEAD", "--"}, shared...))
	}
	return append(commands,
		runbook.Command{"git", "commit", "--message=Roll back the move of " + environment + " to Flux"})
}

// pathspecs names the chosen paths by the highest folders in which no other path changes.
func (u changeUsers) pathspecs(isChosen func(name string) bool) []string {
	isMixed := sets.New(".")
	var chosen []string
	for name := range u.byPath {
		if isChosen(name) {
			chosen = append(chosen, name)
			continue
		}
		for dir := path.Dir(name); !isMixed.Has(dir); dir = path.Dir(dir) {
			isMixed.Insert(dir)
		}
	}
	specs := sets.Set[string]{}
	for _, name := range chosen {
		for !isMixed.Has(path.Dir(name)) {
			name = path.Dir(name)
		}
		if strings.HasPrefix(name, ":") || strings.ContainsAny(name, `*?[\`) {
			name = ":(literal)" + name
		}
		specs.Insert(name)
	}
	return sets.List(specs)
}

// resetValues returns the commands that put the files which jobs write back as the merge had them.
func resetValues(changes []change.Change) []runbook.Command {
	checkout := runbook.Command{"git", "checkout", mergeCommit, "--"}
	var files []string
	for _, c := range changes {
		if origin.HasMarks(c.New) && kube.IsYAML(c.Path) {
			files = append(files, c.Path)
		}
	}
	if len(files) == 0 {
		return nil
	}
	return []runbook.Command{
		append(checkout, files...),
		{"git", "commit", "--allow-empty", "--message=Prepare the revert of the move to Flux"},
	}
}
