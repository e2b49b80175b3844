package migration

import (
	"cmp"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// withSharedAccess lets the other revisions of this project use the address and the credentials that Flux has for it.
func (c cluster) withSharedAccess() cluster {
	url, secret := "", c.Flux.Source
	for _, object := range build.Objects(c.before) {
		if object.ID() == c.before[0].Source() {
			url, secret = object.Text("spec", "url"), object.Text("spec", "secretRef", "name")
		}
	}
	share := func(remote *layout.Remote) *layout.Remote {
		switch {
		case remote == nil || remote.External:
		case remote.Secret == "":
			shared := *remote
			shared.URL, shared.Secret = cmp.Or(url, remote.URL), secret
			return &shared
		case !slices.ContainsFunc(c.unreachable, func(other *layout.Remote) bool { return other.Secret == remote.Secret }):
			c.unreachable = append(c.unreachable, remote)
		}
		return remote
	}
	for i, source := range c.Sources {
		c.Sources[i].Remote = share(source.Remote)
	}
	for i, release := range c.releases {
		c.releases[i].Chart.Remote = share(release.Chart.Remote)
	}
	return c
}

// secretSteps give Flux access to other projects. The token of flux bootstrap covers only this one.
func (in input) secretSteps(c cluster) []runbook.Step {
	var steps []runbook.Step
	for _, remote := range c.unreachable {
		command := runbook.Command{
			"kubectl", "create", "secret", "generic", remote.Secret, "--namespace=" + c.Flux.Namespace,
			"--from-literal=username=DEPLOY_USER", "--from-literal=password=DEPLOY_TOKEN",
		}
		if in.CAFile != "" {
			command = append(command, "--from-file=ca.crt="+in.CAFile)
		}
		steps = append(steps, runbook.Step{
			Text:     runbook.Say("Create a deploy token with the scope read_repository for %s, and give it to Flux in %s.", remote.URL, c.Name),
			Commands: []runbook.Command{command},
		})
	}
	return steps
}
