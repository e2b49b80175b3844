package gitlab

import (
	"context"
	"fmt"

	api "github.com/xanzy/go-gitlab"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

// Environment is one that shows a namespace and a Flux object in GitLab's dashboard.
type Environment struct{ Name, Namespace, Resource string }

func (e Environment) is(found *api.Environment, agent int) bool {
	return found != nil && found.ClusterAgent != nil && found.ClusterAgent.ID == agent &&
		found.KubernetesNamespace == e.Namespace && found.FluxResourcePath == e.Resource
}

// AgentID looks up an agent that is registered in a project.
func (c *Client) AgentID(ctx context.Context, project Project, name string) (int, error) {
	isAgent := func(agent *api.Agent) bool { return agent.ID != 0 }
	agents, err := everyPage(isAgent, func(page api.RequestOptionFunc) ([]*api.Agent, *api.Response, error) {
		return c.api.ClusterAgents.ListAgents(project.ID, &api.ListAgentsOptions{PerPage: largestPage},
			api.WithContext(ctx), page)
	})
	if err != nil {
		return 0, c.explain("list the agents", err)
	}
	if agent, isFound := lists.Find(agents, func(agent *api.Agent) bool { return agent.Name == name }); isFound {
		return agent.ID, nil
	}
	return 0, fmt.Errorf("no agent %q is registered in %s, and an environment can use no other project's; "+
		"name one with --agent, or drop --dashboard", name, project.Path)
}

// EnsureEnvironments makes or updates those that are not as wanted, and names them. Their other settings stay.
func (c *Client) EnsureEnvironments(
	ctx context.Context, project Project, agent int, wanted []Environment,
) (changed []string, err error) {
	query := &api.ListEnvironmentsOptions{ListOptions: api.ListOptions{PerPage: largestPage}}
	existing, err := everyPage(isEnvironment,
		func(page api.RequestOptionFunc) ([]*api.Environment, *api.Response, error) {
			return c.api.Environments.ListEnvironments(project.ID, query, api.WithContext(ctx), page)
		})
	if err != nil {
		return nil, c.explainEnvironment("list the environments", err)
	}
	for _, want := range wanted {
		found, _ := lists.Find(existing, func(e *api.Environment) bool { return e.Name == want.Name })
		if want.is(found, agent) {
			continue
		}
		settings := api.EditEnvironmentOptions{
			ClusterAgentID: &agent, KubernetesNamespace: &want.Namespace, FluxResourcePath: &want.Resource,
		}
		if found == nil {
			settings.Name = &want.Name
			found, _, err = c.api.Environments.CreateEnvironment(project.ID,
				new(api.CreateEnvironmentOptions(settings)), api.WithContext(ctx))
		} else {
			found, _, err = c.api.Environments.EditEnvironment(project.ID, found.ID, &settings, api.WithContext(ctx))
		}
		if err := one(found, err, isEnvironment); err != nil {
			return changed, c.explainEnvironment("set up the environment "+want.Name, err)
		}
		if !want.is(found, agent) {
			return changed, fmt.Errorf("GitLab has the environment %s, and dropped its agent or its Flux resource, "+
				"as one before 17.5 does; choose them in the environment's settings, or upgrade GitLab", want.Name)
		}
		changed = append(changed, want.Name)
	}
	return changed, nil
}

func isEnvironment(e *api.Environment) bool { return e.ID != 0 && e.Name != "" }

func (c *Client) explainEnvironment(doing string, err error) error {
	return c.explainFor(access{
		scope: "api", role: "the Developer role, with environments turned on in the project and this one not protected",
		notFound: "it may just have been deleted, so run this again",
		invalid:  "check that the agent is still registered, and run this again; or make this environment by hand",
	}, doing, err)
}
