package connect

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
)

// openDashboard adds the access, or makes the environments once that is merged.
func (w *work) openDashboard(ctx context.Context, clusters int) error {
	if branch := w.proposal.Route.On.Branch; branch != "" && branch != cmp.Or(w.project.DefaultBranch, branch) {
		return fmt.Errorf("an agent reads its config from %s, so run --dashboard there", w.project.DefaultBranch)
	}
	agent, err := w.chooseAgent(clusters)
	if err != nil {
		return err
	}
	if w.Server != nil && w.Server.API != nil {
		if w.agentID, err = w.Server.API.AgentID(ctx, w.Server.Project, agent); err != nil {
			return err
		}
	}
	name := gitlabagent.ConfigPath(agent)
	config, _ := w.tree.ReadFile(name) // An agent needs none.
	edited, isAsAgent, err := gitlabagent.AllowUsers(config, w.project.Path)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w; write its user_access by hand, and run this again", name, err)
	case bytes.Equal(edited, config):
		return w.makeEnvironments(ctx)
	case isAsAgent:
		w.proposal.Caution = "This lends the agent's rights, by default cluster-admin, " +
			"to every Developer of this project. They are those of the agent " + agent + ", in its cluster."
	default:
		w.proposal.Caution = "This lets every Developer of this project into the cluster of the agent " + agent +
			", with the rights that are bound to them there."
	}
	w.Config = name
	w.Changes.Write(name, edited)
	return nil
}

// chooseAgent guesses only where it cannot be wrong, since another agent would open another cluster.
func (w *work) chooseAgent(clusters int) (string, error) {
	agents, err := gitlabagent.ReadAgents(w.tree)
	names := lists.Map(agents, func(agent gitlabagent.Agent) string { return agent.Name })
	switch {
	case err != nil:
		return "", err
	case w.Agent != naming.Label(w.Agent) && w.Agent != "":
		return "", fmt.Errorf("%q is not the name of an agent; GitLab lists them under Operate, Kubernetes", w.Agent)
	case w.Agent != "":
		return w.Agent, nil
	case slices.Contains(names, w.Cluster.Name):
		return w.Cluster.Name, nil
	case len(names) == 1 && clusters == 1:
		return names[0], nil
	default:
		return "", fmt.Errorf("nothing says which agent runs in %s; name it with --agent. Those with a config: %s",
			w.Cluster.Name, cmp.Or(words.List(names), "none"))
	}
}

func (w *work) makeEnvironments(ctx context.Context) error {
	apps := w.apps()
	if len(apps) == 0 {
		apps = w.apps(w.Cluster.Build().Root)
	}
	wanted := lists.Map(apps, func(ks *build.Kustomization) gitlab.Environment {
		id, name := ks.ID(), ks.Name()
		if slices.ContainsFunc(apps,
			func(other *build.Kustomization) bool { return other != ks && other.Name() == name }) {
			name = id.Namespace + "/" + name
		}
		return gitlab.Environment{
			Name: w.Cluster.Name + "/" + name, Namespace: mainNamespace(ks),
			Resource: path.Join(fluxapi.KustomizeGroup, "v1/namespaces", id.Namespace, "kustomizations", id.Name),
		}
	})
	if w.agentID == 0 {
		w.proposal.NothingToDo = ""
		w.proposal.Next = []runbook.Step{runbook.Say("The access is merged. With a token in GITLAB_TOKEN, set up %s.",
			words.List(lists.Map(wanted, func(e gitlab.Environment) string { return e.Name }))).Run(w.Again())}
		return nil
	}
	changed, err := w.Server.API.EnsureEnvironments(ctx, w.Server.Project, w.agentID, wanted)
	if len(changed) > 0 {
		w.proposal.Done = fmt.Sprintf("Set up %s in GitLab: %s.",
			words.Count(len(changed), "environment"), words.List(changed))
	}
	return err
}

// mainNamespace is the one in which most of an app's objects run. An environment shows only one.
func mainNamespace(ks *build.Kustomization) string {
	most, counts := cmp.Or(ks.Spec.TargetNamespace, ks.ID().Namespace), map[string]int{}
	for _, object := range ks.Objects {
		namespace := cmp.Or(object.Text("spec", "targetNamespace"), object.ID().Namespace)
		counts[namespace]++
		if namespace != "" && counts[namespace] > counts[most] {
			most = namespace
		}
	}
	return most
}
