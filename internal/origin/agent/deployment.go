package agent

import (
	"context"
	"slices"
	"time"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// selection is what an entry reads, here or in a remote.
type selection struct {
	gitlabagent.Selection
	tree   *filetree.Tree
	remote *layout.Remote
}

func (r *reader) readEntries(ctx context.Context, a *agent) error {
	failures := r.configFailures(a)
	r.found.Findings.Add(failures...)
	a.isRejected = a.Findings.Blocked() || len(failures) > 0
	for _, chart := range a.Charts {
		if r.found.Blocks(a.Findings, r.Allow) {
			break // What a broken config says of a chart would only mislead.
		}
		if release, ok := r.readChart(ctx, chart); ok {
			a.releases = append(a.releases, release)
		}
	}
	for _, entry := range a.Entries {
		var s selection
		var err error
		if r.isLocal(entry.Location) {
			s, err = r.readLocal(a, entry)
		} else if remote := r.reach(ctx, entry.Position, entry.Location); remote.Tree != nil {
			s, err = r.readRemote(entry, remote)
		} else {
			continue
		}
		if err != nil {
			return err
		}
		a.selections = append(a.selections, s)
		r.found.Findings.Add(s.Findings...)
		r.found.Excluded = append(r.found.Excluded, s.Skipped...)
	}
	return ctx.Err()
}

// readEntry reads an entry's files, apart from those to skip and those that are left to Helm.
func (r *reader) readEntry(
	entry gitlabagent.Entry, tree *filetree.Tree, skip func(string) bool,
) (gitlabagent.Selection, error) {
	read, err := entry.Read(tree, func(name string) bool { return skip(name) || isLeftToHelm(entry, tree, name) })
	read.Findings.Add(r.aboutCharts(read, tree)...)
	return read, err
}

func (r *reader) readLocal(a *agent, entry gitlabagent.Entry) (selection, error) {
	read, err := r.readEntry(entry, r.tree, r.skips)
	r.found.Undecodable = append(r.found.Undecodable, read.Undecodable...)
	for _, file := range read.Files {
		r.found.Paths = append(r.found.Paths, file.Path)
	}
	if at := slices.IndexFunc(read.Skipped, r.belongsToAChart); at >= 0 {
		r.found.Findings.Add(finding.ChartInGlob.At(entry.Position,
			"This entry also selects %s, which belongs to a chart.%s", read.Skipped[at], words.NeverSynced))
	}
	for _, root := range r.Roots {
		if a.follows == "" && root.SystemDir != "" && entry.Match(root.Position().File) {
			r.found.Findings.Add(finding.AgentStuck.At(root.Position(),
				"%s reads %s, which flux bootstrap wrote and it cannot apply. It has been stuck since the bootstrap.",
				a.Name, root.SystemDir))
		}
	}
	return selection{Selection: read, tree: r.tree}, err
}

func (r *reader) readRemote(entry gitlabagent.Entry, revision origin.Revision) (selection, error) {
	tree, remote := revision.Tree, revision.Remote
	read, err := r.readEntry(entry, tree, r.Exclude.Match)
	for _, glob := range entry.Globs {
		remote.Globs = append(remote.Globs, glob.Pattern)
	}
	// A bare path would send the reader to the wrong repository.
	label := origin.Label(remote)
	for _, file := range read.Files {
		for i := range file.Objects {
			file.Objects[i].File = label + file.Path
		}
	}
	for i, found := range read.Findings {
		if found.File != entry.File {
			read.Findings[i].File = label + found.File
		}
	}
	return selection{read, tree, remote}, err
}

// skips leaves out what the user excluded, and what belongs to a chart or a Flux root.
func (r *reader) skips(name string) bool { return r.skipsIn(r.tree, r.Roots, name) }

func (r *reader) skipsIn(tree *filetree.Tree, roots []fluxrepo.Root, name string) bool {
	return r.Exclude.Match(name) || r.belongsToAChart(name) ||
		slices.ContainsFunc(roots, func(root fluxrepo.Root) bool {
			return root.Owns(tree, name)
		})
}

func (r *reader) describeDeployments(ctx context.Context) {
	r.found.Scopes = r.scopes()
	for _, a := range r.migrating {
		scopes := r.found.Scopes[a.environment]
		deployment := origin.Deployment{
			Name: a.Name, Agent: a.Name, Environment: a.environment, Reads: a.reads, Releases: a.releases,
			Policies: origin.Policies{},
			From:     r.objectsFrom(a), Follows: a.follows,
		}
		for _, s := range a.selections {
			applied, planned := s.Objects(scopes), source(s)
			planned.Unapplied = a.mayBeUnapplied(s, scopes)
			a.mayFailToSync = a.mayFailToSync || planned.Unapplied
			if len(applied) == 0 {
				r.found.Findings.Add(finding.NothingSelected.At(s.Entry.Position,
					"This entry of %s selects no Kubernetes object.", a.Name))
				continue
			}
			r.found.Findings.Add(syncFailures(s.Selection, applied, scopes)...)
			if at := slices.IndexFunc(applied, kube.IsArgoApplication); at >= 0 {
				r.found.Findings.Add(finding.ArgoApplications.At(applied[at].Position,
					"%s applies Argo CD Applications, such as %s. They stay ordinary objects.",
					a.Name, applied[at].ID().Name))
			}
			deployment.Policies.Add(applied,
				origin.Policy{Prune: s.Entry.Prune, Suspend: s.Entry.DryRun, Adopts: s.Entry.Adopts})
			deployment.Sources = append(deployment.Sources, planned)
			deployment.Applied = append(deployment.Applied, applied...)
		}
		if len(deployment.Sources)+len(deployment.Releases) > 0 {
			deployment.LastSync = r.lastSync(ctx, a)
			r.found.Deployments = append(r.found.Deployments, deployment)
		}
	}
}

func (r *reader) objectsFrom(a *agent) func(*filetree.Tree, []fluxrepo.Root) []manifest.Object {
	return func(tree *filetree.Tree, roots []fluxrepo.Root) []manifest.Object {
		var objects []manifest.Object
		for _, entry := range a.local {
			// A file that cannot be read shows as a difference.
			read, _ := r.readEntry(entry, tree, func(name string) bool { return r.skipsIn(tree, roots, name) })
			objects = append(objects, read.Objects(r.found.Scopes[a.environment])...)
		}
		return objects
	}
}

// scopes takes each environment's from its own CRDs first.
func (r *reader) scopes() map[string]manifest.Scopes {
	objects := map[string][]manifest.Object{}
	for _, a := range r.migrating {
		for _, s := range a.selections {
			for _, file := range s.Files {
				objects[a.environment] = append(objects[a.environment], file.Objects...)
			}
		}
	}
	return origin.ScopesOf(r.tree, objects)
}

func source(s selection) layout.Source {
	entry := s.Entry
	result := layout.Source{
		Position:         entry.Position,
		Remote:           s.remote,
		DefaultNamespace: entry.DefaultNamespace,
		Settings: layout.Settings{
			Prune: entry.Prune, Suspend: entry.DryRun, Timeout: timeout(entry.ReconcileTimeout),
		},
	}
	for _, file := range s.Files {
		objects := lists.Reject(file.Objects, kube.IsInventory)
		result.Files = append(result.Files, layout.File{Content: file.File, Objects: objects, Root: file.Glob.Prefix()})
	}
	return result
}

// timeout is capped, since Flux applies no newer commit while it waits, not even a fix.
// The agent's default of an hour is thus as if unset.
func timeout(reconcile *time.Duration) time.Duration {
	if reconcile == nil || *reconcile == 0 {
		return layout.DefaultTimeout
	}
	return min(max(reconcile.Round(time.Second), time.Second), layout.DefaultTimeout)
}
