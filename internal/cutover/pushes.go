package cutover

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// followPushes finds out whether the agent passes pushes on to each of Flux's sources, and offers its restart
// where that is all it takes. A cluster without an agent, or one that will not tell, gives nothing.
func (in *Inspection) followPushes(ctx context.Context, s *outcome.Status) {
	if in.Planned || !in.Live.Root.Exists {
		return
	}
	agents, err := in.Client.List(ctx, manifest.GroupKind{Group: "apps", Kind: "Deployment"}, "", kube.AgentSelector)
	if err != nil || len(agents) == 0 {
		return
	}
	lacksReceiver := false
	for _, source := range in.gitSources() {
		id := source.ID()
		receiver, err := in.Client.Get(ctx, "",
			fluxapi.ID(fluxapi.NotificationGroup, "Receiver", id.Namespace, "gitlab-"+id.Name))
		if err != nil {
			continue
		}
		why := whyNotPassedOn(in.Repository.Project(), source)
		if why == "" && !receiver.Exists() {
			why, lacksReceiver = "the agent has made no Receiver for it", true
		}
		s.Pushes = append(s.Pushes, outcome.Push{Source: id.String(), Reaches: why == "", Why: why})
	}
	if lacksReceiver {
		s.Steps = append(s.Steps, runbook.Say("Restart the agent, which looks for Flux only when it starts. "+
			"It takes version 16.3 or later.").Run(lists.Map(agents, func(agent manifest.Object) runbook.Command {
			return in.Client.Aimed(runbook.Restart(agent.ID()))
		})...))
	}
}

// gitSources returns those that the cluster's Kustomizations read, each once.
func (in *Inspection) gitSources() []manifest.Object {
	var sources []manifest.Object
	for _, ks := range in.Kustomizations().In("") {
		isKnown := slices.ContainsFunc(sources, func(source manifest.Object) bool { return source.ID() == ks.Source() })
		if fluxapi.IsGitRepository(ks.Repository) && !isKnown {
			sources = append(sources, ks.Repository)
		}
	}
	return sources
}

// whyNotPassedOn returns "" if a Receiver is all that a source needs. The agent compares URLs as text.
func whyNotPassedOn(project workspace.Project, source manifest.Object) string {
	address, err := url.Parse(source.Text("spec", "url"))
	if err != nil || project.GitLabURL == "" {
		return ""
	}
	name, isSameHost := project.PathIn(address.String())
	switch {
	case !isSameHost:
		return "the agent knows GitLab as " + project.Host() + ", and its URL has the host " + address.Hostname()
	case name != strings.TrimSuffix(strings.Trim(address.Path, "/"), ".git"):
		return "GitLab is under a URL path, which the agent takes for a part of the project's"
	case name != project.Path && project.Is(name):
		return "its URL does not spell the project's path as " + project.Path
	case !project.MayBe(name) && source.Text("spec", "secretRef", "name") != "":
		return "the agent hears only of its own project and of public ones, and this is " + name
	default:
		return ""
	}
}

// connectStep is offered at the end of a cutover, unless the cluster has a Provider for GitLab.
func (in *Inspection) connectStep() []runbook.Step {
	isConnected := slices.ContainsFunc(in.Build().Objects(), func(object manifest.Object) bool {
		return object.Is(fluxapi.NotificationGroup, "Provider") && object.Text("spec", "type") == "gitlab"
	})
	if project := in.Repository.Project(); isConnected || project.IsElsewhere() || project.GitLabURL == "" {
		return nil
	}
	return []runbook.Step{
		runbook.Say("Optional: have Flux show in GitLab whether each commit is deployed.").
			Run(in.commands.Connect(in.Name)),
	}
}
