package migration

import (
	"maps"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// mergeCommit stands for the commit that is not made yet.
const mergeCommit = "MERGE_COMMIT"

const afterReverting = "Every object goes on running. " +
	"If a manifest that was edited since conflicts, make that edit at its old path, and delete the new file."

// revertSteps take the merge back. With several environments, each can go back alone, so that none undoes another's finalize.
func (in input) revertSteps(done finished) []runbook.Step {
	revert := runbook.Step{
		Text:     runbook.Say("Until finalize, revert the merge, with GitLab's Revert button or by hand. " + afterReverting),
		Commands: []runbook.Command{{"git", "revert", "--mainline", "1", mergeCommit}},
	}
	if len(done.clusters) == 1 {
		return []runbook.Step{revert}
	}
	revert.Text = runbook.Say("While no environment is finalized, you can revert the merge for all, " +
		"with GitLab's Revert button or by hand. " + afterReverting)
	steps, users := []runbook.Step{revert}, in.usersOfChanges(done)
	for _, c := range done.clusters {
		steps = append(steps, runbook.Step{
			Text: runbook.Say("Or roll back %s alone, also once others are finalized. Run this in the repository's top folder, and push. "+
				"If git apply has an error for a file, that was edited since, and nothing has changed. "+
				"Then run %s, start again, and make that edit at the old path before you push.",
				c.Name, "git checkout "+mergeCommit+" -- FILE"),
			Commands: users.rollBack(c.Name),
		})
	}
	return steps
}

// changeUsers has the environments that each changed path is for. One such as CODEOWNERS is for none.
type changeUsers struct {
	byPath map[string][]string
	// builtBy has those whose Flux reads a path after the migration.
	builtBy map[string][]string
}

func (in input) usersOfChanges(done finished) changeUsers {
	users := changeUsers{byPath: map[string][]string{}, builtBy: map[string][]string{}}
	for i, c := range done.clusters {
		for _, ks := range done.built[i] {
			for _, name := range ks.Files() {
				users.builtBy[name] = append(users.builtBy[name], c.Name)
			}
		}
	}
	for _, changed := range done.diff {
		var names []string
		for i, c := range done.clusters {
			isConfig := slices.ContainsFunc(in.found.Agents, func(a origin.Agent) bool {
				return a.Environment == c.Name && a.ConfigPath == changed.Path
			})
			isInApp := slices.ContainsFunc(done.plan.Environments[i].Apps, func(app layout.App) bool {
				return app.Remote == nil && filetree.Within(changed.Path, app.Dir)
			})
			isBuilt := slices.Contains(users.builtBy[changed.Path], c.Name)
			isOld := !in.found.InPlace && c.reads(changed.Path)
			if isConfig || isInApp || isBuilt || isOld || filetree.Within(changed.Path, c.Dir) {
				names = append(names, c.Name)
			}
		}
		users.byPath[changed.Path] = append(users.byPath[changed.Path], names...)
		if changed.From != "" {
			users.byPath[changed.From] = append(users.byPath[changed.From], names...)
		}
	}
	return users
}

// rollBack undoes the merge in one environment's paths, and then puts back those that another's Flux builds too.
// Undoing those first is what carries their later edits to the old paths.
func (u changeUsers) rollBack(environment string) []runbook.Command {
	const patch = ".git/rollback.patch"
	isOwn := func(name string) bool { return slices.Contains(u.byPath[name], environment) }
	isShared := func(name string) bool {
		return isOwn(name) && slices.ContainsFunc(u.builtBy[name], func(other string) bool { return other != environment })
	}
	undo := runbook.Command{"git", "diff-tree", "-p", "-M", "--binary", "--output=" + patch, mergeCommit, mergeCommit + "~", "--"}
	commands := []runbook.Command{append(undo, u.pathspecs(isOwn)...), {"git", "apply", "--index", "--3way", patch}}
	if shared := u.pathspecs(isShared); len(shared) > 0 {
		commands = append(commands, append(runbook.Command{"git", "checkout", "HEAD", "--"}, shared...))
	}
	return append(commands, runbook.Command{"git", "commit", "--message=Roll back the move of " + environment + " to Flux"})
}

// pathspecs names the chosen paths by the highest folders in which no other path changes.
func (u changeUsers) pathspecs(isChosen func(name string) bool) []string {
	isMixed := map[string]bool{".": true}
	for name := range u.byPath {
		for dir := path.Dir(name); !isChosen(name) && !isMixed[dir]; dir = path.Dir(dir) {
			isMixed[dir] = true
		}
	}
	specs := map[string]bool{}
	for name := range u.byPath {
		if !isChosen(name) {
			continue
		}
		for !isMixed[path.Dir(name)] {
			name = path.Dir(name)
		}
		if strings.HasPrefix(name, ":") || strings.ContainsAny(name, `*?[\`) {
			name = ":(literal)" + name
		}
		specs[name] = true
	}
	return slices.Sorted(maps.Keys(specs))
}

// stepsAfterRevert clear away what a revert leaves of Flux in the old deployer's way.
func (in input) stepsAfterRevert(c cluster) []runbook.Step {
	var steps []runbook.Step
	if len(c.releases) > 0 {
		steps = append(steps, runbook.Step{Text: runbook.Say(helm.AfterRevert, c.Name), Commands: runbook.AbandonReleases(c.helmReleases)})
	}
	system := path.Join(c.Dir, fluxapi.System)
	if !c.root.Exists() && in.found.Kind == origin.GitLabAgent && c.reads(path.Join(system, fluxrepo.SyncFile)) {
		steps = append(steps, runbook.Step{
			Text: runbook.Say("The agent of %s reads what flux bootstrap has committed, and cannot apply it. "+
				"Once the revert has reached the cluster, stop Flux's root and take those files out. Then push.", c.Name),
			Commands: []runbook.Command{
				c.fluxCommand("suspend"), {"git", "rm", "-r", "--", system}, {"git", "commit", "--message=Take Flux out of the agent's way"},
			},
		})
	}
	return steps
}
