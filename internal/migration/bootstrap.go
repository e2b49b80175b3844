package migration

import (
	"cmp"
	"path"
	"slices"
	"strings"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// bootstrapsFirst reports whether Flux can be installed before the merge. An origin that read its files would stop, or apply them.
func (in input) bootstrapsFirst(c cluster) bool {
	sync := path.Join(c.Dir, fluxapi.System, "gotk-sync.yaml")
	isRead := in.found.Pinned(sync) || slices.ContainsFunc(in.found.Deployments, func(d origin.Deployment) bool { return d.Reads(sync) })
	return !c.root.Exists() && !isRead && !in.base.IsDir(c.Dir)
}

func (in input) bootstrapNeeds(clusters []cluster) runbook.Step {
	version := "Your flux CLI installs its own version, which must be 2.5 or later."
	if slices.ContainsFunc(clusters, func(c cluster) bool {
		return slices.ContainsFunc(c.Sources, func(s layout.Source) bool { return len(s.Settings.Ignore) > 0 })
	}) {
		version = "Your flux CLI installs its own version, which must be 2.9 or later."
	}
	if in.FluxVersion != nil {
		version = "It installs the version that this layout was made for."
	}
	return runbook.Step{Text: runbook.Say(
		"flux bootstrap pushes straight to %s, over HTTPS. Its token, in GITLAB_TOKEN, needs the Maintainer role "+
			"and the right to push to that branch if it is protected. Its commits are unsigned, and their author must pass the push rules. "+
			version, cmp.Or(in.found.BaseBranch, "the branch"))}
}

func (in input) bootstrapStep(c cluster, why string) runbook.Step {
	project := in.project
	project.Path = cmp.Or(project.Path, in.found.Project)
	return runbook.Step{
		Text: runbook.Say("Install Flux, with the %s cluster as kubectl's context. "+why+" Add --personal for a project in a user's namespace.",
			c.Name),
		Commands: []runbook.Command{in.Bootstrap(project, in.found.BaseBranch, c.Dir)},
	}
}

// Bootstrap returns the command that installs Flux with its root at dir. What is not known is in capitals.
func (o Options) Bootstrap(project workspace.Project, branch, dir string) runbook.Command {
	owner, name := path.Split(project.Path)
	if owner == "" {
		owner, name = "GROUP", "PROJECT"
	}
	command := runbook.Command{
		"flux", "bootstrap", "gitlab",
		"--hostname=" + cmp.Or(strings.TrimPrefix(project.GitLabURL, "https://"), "GITLAB_HOST"),
		"--owner=" + strings.TrimSuffix(owner, "/"),
		"--repository=" + name,
		"--branch=" + cmp.Or(branch, "BRANCH"),
		"--path=" + dir,
		"--deploy-token-auth",
	}
	if o.CAFile != "" {
		command = append(command, "--ca-file="+o.CAFile)
	}
	if o.FluxVersion != nil {
		command = append(command, "--version="+o.FluxVersion.Release())
	}
	if o.AuthorEmail != "" {
		command = append(command, "--author-email="+o.AuthorEmail)
	}
	return command
}
