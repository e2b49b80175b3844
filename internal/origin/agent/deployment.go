package agent

import (
	"context"
	"slices"
	"time"

	"gitlab.com/agent2flux/agent2flux/internal/command/migrate"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// selection is what an entry reads, here or in a remote.
type selection struct {
	gitlabagent.Selection
	remote *layout.Remote
}

func (a *agent) localSelections() []selection {
	return slices.DeleteFunc(slices.Clone(a.selections), func(s selection) bool { return s.remote != nil })
}

func (o *origin) readEntries(ctx context.Context, a *agent) error {
	for _, chart := range a.Charts {
		if a.Findings.Settle(o.Allow).Blocked() {
			break // What a broken config says of a chart would only mislead.
		}
		if release, ok := o.readChart(ctx, chart); ok {
			a.releases = append(a.releases, release)
		}
	}
	for _, entry := range a.Entries {
		var s selection
		var err error
		if o.isLocal(entry.Location) {
			s, err = o.readLocal(a, entry)
		} else if remote := o.reach(ctx, entry.Position, entry.Location); remote != nil {
			s, err = o.readRemote(entry, remote)
		} else {
			continue
		}
		if err != nil {
			return err
		}
		a.selections = append(a.selections, s)
		o.reading.Findings.Add(s.Findings...)
		o.reading.Excluded = append(o.reading.Excluded, s.Skipped...)
	}
	return ctx.Err()
}

func (o *origin) readLocal(a *agent, entry gitlabagent.Entry) (selection, error) {
	read, err := entry.Read(o.tree, o.skips)
	o.reading.Undecodable = append(o.reading.Undecodable, read.Undecodable...)
	for _, file := range read.Files {
		o.reading.Paths = append(o.reading.Paths, file.Path)
	}
	if at := slices.IndexFunc(read.Skipped, o.belongsToAChart); at >= 0 {
		o.reading.Findings.Add(finding.ChartInGlob.At(entry.Position, "This entry also selects %s, which belongs to a chart.%s", read.Skipped[at], words.NeverSynced))
	}
	for _, root := range o.Roots {
		if root.SystemDir != "" && entry.Match(root.Position().File) {
			o.reading.Findings.Add(finding.AgentStuck.At(root.Position(),
				"%s reads %s, which flux bootstrap wrote and it cannot apply. It has been stuck since the bootstrap.", a.Name, root.SystemDir))
		}
	}
	return selection{Selection: read}, err
}

func (o *origin) readRemote(entry gitlabagent.Entry, remote *layout.Remote) (selection, error) {
	read, err := entry.Read(remote.Tree, o.Excludes)
	for _, glob := range entry.Globs {
		remote.Globs = append(remote.Globs, glob.Pattern)
	}
	// A bare path would send the reader to the wrong repository.
	label := migrate.Label(remote)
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
	return selection{read, remote}, err
}

// skips leaves out what the user excluded, and what belongs to a chart or a Flux root.
func (o *origin) skips(name string) bool {
	return o.Excludes(name) || o.belongsToAChart(name) || slices.ContainsFunc(o.Roots, func(root fluxrepo.Root) bool { return root.Owns(o.tree, name) })
}

func (o *origin) describeDeployments() {
	o.reading.Scopes = o.scopes()
	for _, a := range o.migrating {
		deployment := migrate.Deployment{Name: a.Name, Agent: a.Name, Environment: a.environment, Reads: a.reads, Releases: a.releases}
		for _, s := range a.selections {
			applied := s.Objects(o.reading.Scopes)
			if len(applied) == 0 {
				o.reading.Findings.Add(finding.NothingSelected.At(s.Entry.Position, "This entry of %s selects no Kubernetes object.", a.Name))
				continue
			}
			o.reading.Findings.Add(syncFailures(s.Selection, applied, o.reading.Scopes)...)
			if at := slices.IndexFunc(applied, kube.IsArgoApplication); at >= 0 {
				o.reading.Findings.Add(finding.ArgoApplications.At(applied[at].Position, "%s applies Argo CD Applications, such as %s. They stay ordinary objects.", a.Name, applied[at].ID().Name))
			}
			deployment.Sources, deployment.Applied = append(deployment.Sources, source(s)), append(deployment.Applied, applied...)
		}
		if len(deployment.Sources)+len(deployment.Releases) > 0 {
			o.reading.Deployments = append(o.reading.Deployments, deployment)
		}
	}
}

func (o *origin) scopes() manifest.Scopes {
	var objects []manifest.Object
	for _, a := range o.migrating {
		for _, s := range a.selections {
			for _, file := range s.Files {
				objects = append(objects, file.Objects...)
			}
		}
	}
	return kube.Scopes(o.tree, objects)
}

func source(s selection) layout.Source {
	entry := s.Entry
	result := layout.Source{
		Position:         entry.Position,
		Remote:           s.remote,
		DefaultNamespace: entry.DefaultNamespace,
		Settings:         layout.Settings{Prune: entry.Prune, Suspend: entry.DryRun, Timeout: timeout(entry.ReconcileTimeout)},
	}
	for _, file := range s.Files {
		objects := slices.DeleteFunc(slices.Clone(file.Objects), kube.IsInventory)
		result.Files = append(result.Files, layout.File{Content: file.File, Objects: objects, Root: file.Glob.Prefix()})
	}
	return result
}

func timeout(reconcile *time.Duration) time.Duration {
	switch {
	case reconcile == nil:
		return layout.DefaultTimeout
	case *reconcile == 0:
		return time.Hour // Flux cannot wait without limit.
	default:
		return max(reconcile.Round(time.Second), time.Second)
	}
}
