package migration

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Result is a migration, ready to deliver unless its proposal has failed.
type Result struct {
	*outcome.Proposal
	Discovery origin.Discovery
	// Tree is the migrated repository. It is nil when blockers came first, or there is nothing to do.
	Tree *filetree.Tree
	// Clusters can be built only once the proof has held.
	Clusters []fluxrepo.Cluster
	// Invocation has the flags that plan the same migration again.
	Invocation runbook.Invocation

	attempt *attempt
	// given are the options before any spare folders.
	given Options
	// tips are where its branch stands today.
	tips []*git.Commit
}

func (a *attempt) newResult() *Result {
	proposal := outcome.NewProposal(a.survey.repository.Base(), a.found.Title, a.found.Branch, a.Allow)
	proposal.NothingToDo, proposal.Route.Read = a.found.NothingToDo, a.found.Paths
	invocation := a.Invocation
	// To the other commands, a bare --env NAME only chooses an environment.
	invocation.Migration = lists.Map(invocation.Migration, func(flag string) string {
		name, isEnv := strings.CutPrefix(flag, "--env=")
		if isEnv && !strings.Contains(name, "=") && len(a.clusters) > 0 {
			return "--env=" + a.found.Deployments[0].Name + "=" + name
		}
		return flag
	})
	return &Result{Proposal: proposal, Discovery: a.found, Invocation: invocation, attempt: a, given: a.Options}
}

// complete describes what the attempt has come to.
func (r *Result) complete() error {
	a := r.attempt
	r.Add(a.findings...)
	r.Tree, r.Environments, r.Applications = a.migrated, a.summarise(), a.fates()
	for _, c := range a.clusters {
		planned := fluxrepo.Cluster{Name: c.name, Dir: c.dir, Root: c.root, Planned: true}
		planned.Build = func() build.Cluster { return c.after }
		planned.Outline = planned.Build
		r.Clusters = append(r.Clusters, planned)
	}
	if a.found.OnlyJobsDeploy {
		r.Next = []runbook.Step{
			runbook.Say("See what moving those jobs to Flux would change.").
				Run(a.Invocation.Again(runbook.Flags{"--from=ci", "--dry-run"}, "from", "dry-run", "out", "no-push")),
		}
	}
	if len(r.Changes) == 0 {
		return nil
	}
	r.Add(a.checkBootstrap()...)
	r.Route.Trailers = r.trailers()
	if first := a.first; first != nil {
		r.First = outcome.NewProposal(first.On, first.Title, r.Route.Branch+"-config", nil)
		r.First.Changes, r.First.Runbook.Intro = first.Changes, []runbook.Prose{first.Intro}
	}
	return r.SetClusters(nil, nil)
}

// SetClusters records what some clusters have said. The runbook's commands for their environments then name them.
func (r *Result) SetClusters(said []*outcome.Status, reached map[string]runbook.Cluster) (err error) {
	r.Readiness = &outcome.Readiness{Origin: r.Discovery.Subject, Clusters: said}
	for _, c := range r.Clusters {
		if _, isAsked := reached[c.Name]; !isAsked {
			r.Readiness.Unasked = append(r.Readiness.Unasked, c.Name)
		}
	}
	r.Runbook, err = r.writeRunbook(reached)
	return err
}

// Applied returns the origin's objects in an environment, at their places in its files.
func (r *Result) Applied(environment string) []manifest.Object {
	if c, found := lists.Find(r.attempt.clusters, func(c *cluster) bool { return c.name == environment }); found {
		return c.applied
	}
	return nil
}

// AtUsersFiles moves findings from the files of Tree to those that they come from.
func (r *Result) AtUsersFiles(findings finding.List) finding.List {
	return r.attempt.atUsersFiles(findings)
}

func (a *attempt) summarise() []outcome.Environment {
	var environments []outcome.Environment
	for i, env := range a.plan.Environments {
		summary := outcome.Environment{Name: env.Name, Path: env.Dir, Agents: a.clusters[i].agents()}
		for _, app := range env.Apps {
			row := outcome.App{Name: app.Name, Path: app.Dir, Objects: len(app.Objects), Prune: app.Settings.Prune}
			row.Suspended = app.Settings.Suspend || slices.ContainsFunc(app.Objects, kube.IsSuspendedRelease)
			if app.ConfigMap != nil {
				row.Objects++
			}
			if app.Remote != nil {
				row.Path = origin.Label(app.Remote) + row.Path
			}
			for _, dependency := range app.DependsOn {
				row.DependsOn = append(row.DependsOn, dependency.Name)
			}
			summary.AddApp(row)
		}
		environments = append(environments, summary)
	}
	return environments
}
