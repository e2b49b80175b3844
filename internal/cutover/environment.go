// Package cutover knows how far an environment has come on its way to Flux, what comes next, and what may come down.
package cutover

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/lint"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Environment is a cluster as Git has it, or as a migration would leave it.
type Environment struct {
	fluxrepo.Cluster
	Repository workspace.Repository
	// Migration is set while the cluster is Planned.
	Migration *migration.Result
	// Strays are the manifests in its old folders that nothing deploys.
	Strays []Stray
	// All are the repository's environments, this one among them.
	All Environments

	// editsOrigin sends the live values of a planned environment to the files that are deployed today.
	editsOrigin bool
}

// Environments are those of one repository.
type Environments []*Environment

// Load returns the clusters of a migration, which may be nil, and the others that are in Git.
func Load(ctx context.Context, repository workspace.Repository, planned *migration.Result) (Environments, error) {
	flux, err := fluxrepo.Load(repository.Base().Tree, fluxrepo.Sources(ctx, repository))
	if err != nil {
		return nil, err
	}
	var all Environments
	if planned != nil {
		for _, c := range planned.Clusters {
			all = append(all, &Environment{Cluster: c, Migration: planned})
		}
	}
	for _, c := range flux.Clusters {
		if !slices.ContainsFunc(all, func(e *Environment) bool { return e.Planned && e.Root.Dir == c.Root.Dir }) {
			all = append(all, &Environment{Cluster: c, Strays: FindStrays(repository, flux, c)})
		}
	}
	for _, e := range all {
		e.Repository, e.All = repository, all
	}
	return all, nil
}

// Plan is Load with whatever is left to migrate, for a command that goes on to ask a cluster.
// The migration may be blocked.
func Plan(
	ctx context.Context, repository workspace.Repository, discover origin.Discover, options migration.Options,
) (Environments, *migration.Result, error) {
	// What these blockers foresee offline, the cluster tells exactly.
	options.Allow = append(slices.Clip(options.Allow), finding.ApplyRejected, finding.ChartUnstable,
		finding.IgnoredFieldReset)
	options.Server = nil // This migration's runbook is never shown.
	planned, err := migration.Run(ctx, repository, discover, options)
	if err == nil {
		err = planned.Extend(ctx, nil)
	}
	if err != nil {
		return nil, nil, err
	}
	all, err := Load(ctx, repository, planned)
	return all, planned, err
}

// Choose returns the environment with this name or folder, or the only one if name is empty.
func (all Environments) Choose(name string) (*Environment, error) {
	cluster, err := fluxrepo.Choose(lists.Map(all, func(e *Environment) fluxrepo.Cluster { return e.Cluster }), name)
	if err != nil {
		return nil, err
	}
	return all.At(cluster.Dir), nil
}

// At returns the environment of a folder, or nil.
func (all Environments) At(dir string) *Environment {
	found, _ := lists.Find(all, func(e *Environment) bool { return e.Dir == dir })
	return found
}

// Connection is an environment, and its cluster.
type Connection struct {
	*Environment
	Client *kubeclient.Client
	// Findings tell of a cluster that may be another environment's, which the user has allowed.
	Findings finding.List
}

// Reach finds an environment, merged or not, and connects to its cluster.
// Where blockers are in the way, it returns the proposal that tells of them instead.
func Reach(
	ctx context.Context, repository workspace.Repository, discover origin.Discover, options migration.Options,
	name string, cluster runbook.Cluster,
) (*Connection, *outcome.Proposal, error) {
	all, planned, err := Plan(ctx, repository, discover, options)
	if err != nil {
		return nil, nil, err
	}
	e, err := all.Choose(name)
	if planned.Failed() && (err != nil || e.Planned) {
		return nil, planned.Proposal, nil //nolint:nilerr // The blockers explain why the environment is unknown.
	} else if err != nil {
		return nil, nil, err
	}
	if blocked := e.Unbuilt(); blocked != nil {
		return nil, blocked, nil
	}
	connection, err := e.Connect(ctx, cluster)
	if err != nil || len(connection.Findings.Blockers(options.Allow)) == 0 {
		return connection, nil, err
	}
	blocked := outcome.NewProposal(repository.Base(), "", "", options.Allow)
	blocked.Add(connection.Findings...)
	return nil, blocked, nil
}

// Unbuilt returns the blocked proposal for a root whose apps are not all known, or nil.
// Those would read as a cutover that is over.
func (e *Environment) Unbuilt() *outcome.Proposal {
	causes := e.whyAppsAreUnknown()
	if e.Planned || len(causes) == 0 {
		return nil
	}
	blocked := outcome.NewProposal(e.Repository.Base(), "", "", nil)
	for _, found := range causes {
		if found.Severity != finding.Blocker {
			found = finding.BuildFailed.Restate(found)
		}
		blocked.Add(found)
	}
	return blocked
}

func (e *Environment) whyAppsAreUnknown() finding.List {
	root := e.Build().Root
	if root.Err != nil {
		return lint.WhyUnbuilt(root, manifest.NewScopes(nil))
	}
	var causes finding.List
	for _, object := range root.Objects {
		isApp := object.Annotation(fluxapi.AdoptedFrom) != "" && object.Text("spec", "path") != ""
		if isApp && !fluxapi.IsKustomization(object) {
			causes.Add(finding.BuildFailed.At(root.Locate(object, "kind"),
				"The migration wrote %s as a Kustomization of Flux's, and it is none now.", object.ID().Name).
				WithFix("correct its kind or apiVersion"))
		}
	}
	return causes
}

// Connect reaches a cluster. The connection's findings block if that is another environment's.
func (e *Environment) Connect(ctx context.Context, cluster runbook.Cluster) (*Connection, error) {
	client, identity, err := e.All.Identify(ctx, cluster)
	if err != nil {
		return nil, err
	}
	return &Connection{e, client, identity.Check(client, e.Name)}, nil
}

// Identify reaches a cluster, and finds out whose it may be. The agents that are migrated another time count too.
func (all Environments) Identify(
	ctx context.Context, cluster runbook.Cluster,
) (*kubeclient.Client, live.Identity, error) {
	client, err := kubeclient.Connect(ctx, cluster)
	if err != nil {
		return nil, live.Identity{}, err
	}
	candidates := lists.Map(all, func(e *Environment) live.Candidate { return live.CandidateOf(e.Cluster) })
	if planned := all[0].Migration; planned != nil {
		for _, agent := range planned.Discovery.Agents {
			isKnown := slices.ContainsFunc(candidates, func(c live.Candidate) bool {
				return c.Name == agent.Environment
			})
			if agent.Stays && !isKnown {
				candidates = append(candidates, agentCandidate(agent, planned.Route.On.Tree))
			}
		}
	}
	identity, err := live.Identify(ctx, client, candidates)
	return client, identity, err
}

func agentCandidate(agent origin.Agent, tree *filetree.Tree) live.Candidate {
	return live.Candidate{Name: agent.Environment, Objects: func() []manifest.Object {
		return lists.FlatMap(agent.Entries, func(entry gitlabagent.Entry) []manifest.Object {
			read, _ := entry.Read(tree, nil) // What cannot be read tells nothing.
			return read.Objects(manifest.NewScopes(nil))
		})
	}}
}

// Commands returns the invocation that commands for this environment are made from.
func (c *Connection) Commands(run runbook.Invocation) runbook.Invocation {
	if c.Planned {
		return c.Migration.Invocation.On(c.Client.Cluster)
	}
	return run.Merged().On(c.Client.Cluster)
}

// AtUsersFiles moves findings from the files that a planned migration would write to those that they come from.
func (e *Environment) AtUsersFiles(findings finding.List) finding.List {
	if !e.Planned {
		return findings
	}
	return e.Migration.AtUsersFiles(findings)
}

// Tree returns the files of the revision that was read.
func (e *Environment) Tree() *filetree.Tree { return e.Repository.Base().Tree }
