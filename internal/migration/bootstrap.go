package migration

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Installation is a Flux that is yet to be bootstrapped.
type Installation struct {
	Project     workspace.Project
	Branch, Dir string
	// Objects are those that it will apply.
	Objects []manifest.Object
	// SkipsCI is set while a pipeline would deploy a newer value than the migration has.
	SkipsCI bool
}

// Pushes reports whether that Flux will commit to the project.
func (i Installation) Pushes() bool {
	return slices.ContainsFunc(i.Objects, func(object manifest.Object) bool {
		return object.Is(fluxapi.ImageGroup, "ImageUpdateAutomation")
	})
}

// Bootstrap returns the command that installs a Flux. What is not known is in capitals.
func (o Options) Bootstrap(i Installation) runbook.Command {
	server := o.server()
	command := slices.Concat(runbook.Command{"flux", "bootstrap"}, i.provider(),
		runbook.Command{"--branch=" + cmp.Or(i.Branch, "BRANCH"), "--path=" + i.Dir})
	switch {
	case i.Pushes() && !i.Project.IsOnGitHub() && i.Project.IsElsewhere():
	case i.Pushes():
		command = append(command, "--read-write-key")
	case !i.Project.IsElsewhere():
		command = append(command, "--deploy-token-auth")
	}
	if slices.ContainsFunc(i.Objects,
		func(object manifest.Object) bool { return object.ID().Group == fluxapi.ImageGroup }) {
		command = append(command, "--components-extra=image-reflector-controller,image-automation-controller")
	}
	if server.IsPersonal {
		command = append(command, "--personal")
	}
	command = append(command, runbook.Flag("ca-file", server.CAFile)...)
	if o.FluxVersion != nil && o.FluxVersion.HasPatch() {
		command = append(command, "--version="+o.FluxVersion.Release())
	}
	command = append(command, runbook.Flag("author-name", server.AuthorName)...)
	command = append(command, runbook.Flag("author-email", server.AuthorEmail)...)
	var appendix []string
	if i.SkipsCI {
		appendix = append(appendix, "[skip ci]")
	}
	if server.SignsOff {
		appendix = append(appendix, fmt.Sprintf("Signed-off-by: %s <%s>", server.AuthorName, server.AuthorEmail))
	}
	return append(command, runbook.Flag("commit-message-appendix", strings.Join(appendix, "\n\n"))...)
}

// provider returns flux's subcommand for the project's server, with the flags that name the project.
func (i Installation) provider() runbook.Command {
	owner, name := path.Split(i.Project.Path)
	if owner == "" {
		owner, name = "GROUP", "PROJECT"
	}
	project := runbook.Command{"--owner=" + strings.TrimSuffix(owner, "/"), "--repository=" + name}
	switch host := i.Project.Host(); {
	case host == "github.com":
		return append(runbook.Command{"github"}, project...)
	case i.Project.IsOnGitHub():
		return append(runbook.Command{"github", "--hostname=" + host}, project...)
	case i.Project.IsOnAzure():
		address := "ssh.dev.azure.com/v3/" + strings.Replace(strings.TrimPrefix(i.Project.Path, "v3/"),
			"/_git/", "/", 1)
		return runbook.Command{"git", "--url=ssh://git@" + address, "--private-key-file=KEY_FILE"}
	case i.Project.IsElsewhere():
		return runbook.Command{"git", "--url=ssh://git@" + host + "/" + i.Project.Path, "--private-key-file=KEY_FILE"}
	default:
		hostname := cmp.Or(strings.TrimPrefix(i.Project.GitLabURL, "https://"), "GITLAB_HOST")
		return append(runbook.Command{"gitlab", "--hostname=" + hostname}, project...)
	}
}

// CAFile is the file that Flux needs to trust the project's server, if any.
func (o Options) CAFile() string { return o.server().CAFile }

func (o Options) server() workspace.Bootstrap {
	if o.Server == nil {
		return workspace.Bootstrap{}
	}
	return o.Server()
}

// installSteps is what a runbook says of installing one Flux.
type installSteps struct {
	Bootstrap runbook.Command
	// FluxVersion is the one that the user named. Any from OldestFlux will do otherwise.
	FluxVersion        string
	OldestFlux         int
	IsOnGitLab, Pushes bool
	// These are set where nothing tells whether the command needs another flag.
	MayNeedCA, MayBePersonal bool
}

func (a *attempt) installSteps(c *cluster, on runbook.Cluster) installSteps {
	project := a.project
	project.Path = a.projectPath()
	installation := Installation{project, a.found.BaseBranch, c.dir, c.applied, len(a.found.Settings) > 0}
	steps := installSteps{
		Bootstrap: on.Aimed(a.Bootstrap(installation)), OldestFlux: fluxapi.OrphanSince,
		IsOnGitLab: !project.IsElsewhere(), Pushes: installation.Pushes(),
	}
	steps.MayNeedCA = steps.IsOnGitLab && project.Host() != "gitlab.com" && a.CAFile() == ""
	steps.MayBePersonal = project.ID == 0 && strings.Count(project.Path, "/") < 2
	if a.FluxVersion != nil {
		steps.FluxVersion = a.FluxVersion.String()
	}
	if slices.ContainsFunc(c.sources, func(s layout.Source) bool { return len(s.Settings.Ignore) > 0 }) {
		steps.OldestFlux = fluxapi.IgnoreSince
	}
	return steps
}

// checkBootstrap tells what would stop the command, if a cluster needs it.
func (a *attempt) checkBootstrap() finding.List {
	if len(a.freshClusters()) == 0 || len(a.server().Obstacles) == 0 {
		return nil
	}
	return finding.List{finding.BootstrapRefused.At(finding.Position{}, "flux bootstrap would fail: %s.",
		words.List(a.server().Obstacles))}
}
