package migrate

import (
	"cmp"
	"path"
	"slices"
	"strings"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

func (in input) runbook(clusters []cluster, out output) ([]report.Prose, []report.Section) {
	steps := agentSteps(clusters)
	if in.found.Kind == origin.ArgoCD {
		steps = in.argoSteps(out.kclJobs)
	}
	var before, start, check, finish, suspend []report.Step
	for _, c := range clusters {
		status := report.Command{"agent2flux", "status", "--env=" + c.Name}
		before = append(before, report.Step{
			Text: report.Say("With the %s cluster as kubectl's context, see what Flux would change there. Run this on the target branch.",
				c.Name),
			Commands: []report.Command{slices.Concat(status[:2], in.flags(), status[2:])},
		})
		if c.Flux.Bridge != nil {
			before = append(before, report.Step{
				Text: report.Say("Stop Flux's root in %s from pruning, since it may remember objects that have left Git. "+
					"A root that works undoes this by itself, which is safe.", c.Name),
				Commands: []report.Command{fluxapi.PatchCommand(c.root.Kustomization.ID(), value.Map{"prune": false})},
			})
		}
		if len(c.releases) > 0 {
			suspend = append(suspend, report.Step{
				Text: report.Say(helm.AfterRevert, c.Name), Commands: helm.LetGo[report.Command](c.helmReleases),
			})
		}
		start = slices.Concat(start, in.startSteps(c), c.secretSteps())
		check = append(check, report.Step{
			Text: report.Say("Check that Flux has adopted everything in %s.", c.Name), Commands: []report.Command{status},
		})
		finish = append(finish, report.Step{
			Text:     report.Say("When you no longer want a way back, open the merge request that makes Flux the only owner in %s.", c.Name),
			Commands: []report.Command{{"agent2flux", "finalize", "--env=" + c.Name}},
		})
	}
	check = slices.Insert(check, 0, report.Step{
		Text: report.Say("Bring your checkout of the target branch up to date."), Commands: []report.Command{{"git", "pull"}},
	})
	if out.first != nil {
		before = append(before,
			report.Step{Text: report.Say("First merge the change to %s that takes the gitops section out of %s. To roll back, revert that one last.",
				out.first.On.Branch, out.first.Report.Changes[0].Path)})
	}
	return steps.intro, []report.Section{
		{Heading: "Before the merge", Steps: slices.Concat(steps.beforeMerge, before)},
		{Heading: "After the merge", Steps: slices.Concat(start, check, steps.afterMerge, finish)},
		{Heading: "To roll back", Steps: slices.Concat([]report.Step{{
			Text:     report.Say("Until finalize, revert the merge, with GitLab's Revert button or by hand. Every object goes on running."),
			Commands: []report.Command{{"git", "revert", "--mainline", "1", "MERGE_COMMIT"}},
		}}, suspend, steps.rollBack)},
	}
}

// startSteps get Flux to read the merged branch.
func (in input) startSteps(c cluster) []report.Step {
	switch branch := in.found.BaseBranch; {
	case !c.root.Exists():
		return []report.Step{{
			Text: report.Say("Install Flux, with the %s cluster as kubectl's context and a token in GITLAB_TOKEN. "+
				"Add --personal for a project in a user's namespace.", c.Name),
			Commands: []report.Command{in.bootstrapCommand(c)},
		}}
	case c.repointed && c.root.Instance != nil:
		return []report.Step{{Text: report.Say("In %s, set spec.sync.ref of the FluxInstance to %s.", c.Name, "refs/heads/"+branch)}}
	case c.repointed:
		return []report.Step{{
			Text: report.Say("Point Flux in %s at %s.", c.Name, branch),
			Commands: []report.Command{
				fluxapi.PatchCommand(c.source, value.Map{"ref": value.Map{"name": nil, "branch": branch, "tag": nil, "semver": nil, "commit": nil}}),
			},
		}}
	default:
		return []report.Step{{Text: report.Say("Flux already runs in %s, and picks the merge up by itself. Do not bootstrap it again.", c.Name)}}
	}
}

func (in input) bootstrapCommand(c cluster) report.Command {
	project := in.project
	owner, name := path.Split(cmp.Or(project.Path, in.found.Project))
	if owner == "" {
		owner, name = "GROUP", "PROJECT"
	}
	return report.Command{"flux", "bootstrap", "gitlab",
		"--hostname=" + cmp.Or(strings.TrimPrefix(project.GitLabURL, "https://"), "GITLAB_HOST"),
		"--owner=" + strings.TrimSuffix(owner, "/"),
		"--repository=" + name,
		"--branch=" + cmp.Or(in.found.BaseBranch, "BRANCH"),
		"--path=" + c.Dir,
		"--deploy-token-auth",
	}
}
