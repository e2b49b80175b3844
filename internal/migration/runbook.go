package migration

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// runbookData is for the template runbooks/migrate.
type runbookData struct {
	Origin   runbook.Runbook
	Clusters []clusterSteps
	First    *origin.Prerequisite
	// Branch is the one that is migrated. SwitchesBranch is set when it may not be the one that is checked out.
	Branch, TargetBranch       string
	SwitchesBranch             bool
	InstallsFlux, IsFluxPinned bool
	OldestFlux                 int
	RollBacks                  map[string][]runbook.Command
}

func (r *Result) writeRunbook(reached map[string]runbook.Cluster) (runbook.Runbook, error) {
	a := r.attempt
	ofOrigin, err := a.found.Stopper.Runbook()
	if err != nil {
		return runbook.Runbook{}, err
	}
	given := r.Invocation.Given
	data := runbookData{
		Origin: ofOrigin, First: a.first, Branch: a.found.BaseBranch, TargetBranch: given.Value("target-branch"),
		SwitchesBranch: a.found.BaseBranch != "" && given.Value("base") != "", RollBacks: a.rollBacks(r.Changes),
		InstallsFlux: len(a.freshClusters()) > 0, IsFluxPinned: a.FluxVersion != nil, OldestFlux: fluxapi.OrphanSince,
	}
	invocation := r.Invocation.InAnyCheckout()
	if data.SwitchesBranch {
		invocation = invocation.WithBase(given.Value("base"))
	}
	for i, c := range slices.Concat(lists.Reject(a.clusters, isProduction), lists.Filter(a.clusters, isProduction)) {
		steps := a.stepsFor(c, invocation.On(reached[c.name]))
		// One merge is for all environments, so each but the first is held back until its turn.
		steps.IsHeld = i > 0 && !steps.Moves && !steps.InstallsLater
		data.Clusters = append(data.Clusters, steps)
		if slices.ContainsFunc(c.sources, func(s layout.Source) bool { return len(s.Settings.Ignore) > 0 }) {
			data.OldestFlux = fluxapi.IgnoreSince
		}
	}
	written, err := runbook.Write("migrate", data)
	written.Intro = ofOrigin.Intro
	return written, err
}

var (
	production = regexp.MustCompile(`(?:^|-)(?:prod|production|prd|live)(?:$|[-\d])`)
	// rehearsal marks a name such as non-prod or prod-canary.
	rehearsal = regexp.MustCompile(
		`(?:^|-)(?:non|pre|dev|development|test|testing|stage|staging|stg|qa|uat|canary|sandbox)(?:$|[-\d])`)
)

func isProduction(c *cluster) bool {
	return production.MatchString(c.name) && !rehearsal.MatchString(c.name)
}

// clusterSteps is one environment's part of the runbook. Its commands are sent to its cluster, where that is known.
type clusterSteps struct {
	Name                                                               string
	InstallsFirst, InstallsLater, IsBridged, IsOperated, IsHeld, Moves bool
	// FormerBranch is the one that a root which moves follows today.
	FormerBranch string
	// SystemInAgentsWay is the folder that flux bootstrap will write, if the agent reads it.
	SystemInAgentsWay string
	// Projects are those for which Flux has no credentials yet.
	Projects []*layout.Remote

	Preview, Bootstrap, StopPruning, Suspend, Finalize runbook.Command
	Resume, AbandonReleases                            []runbook.Command

	root       manifest.ID
	source     manifest.ID
	invocation runbook.Invocation
	// version is for status, which prints the command that installs Flux.
	version runbook.Flags
}

func (a *attempt) stepsFor(c *cluster, invocation runbook.Invocation) clusterSteps {
	root, on := c.root.Kustomization.ID(), invocation.Cluster
	project := a.project
	project.Path = cmp.Or(project.Path, a.found.Project)
	steps := clusterSteps{
		Name: c.name, IsBridged: c.kind == bridged, IsOperated: c.root.Instance != nil, Moves: c.move != nil,
		Projects:        c.unreachable,
		Preview:         invocation.Status(c.name),
		Bootstrap:       on.Aimed(a.Bootstrap(project, a.found.BaseBranch, c.dir)),
		StopPruning:     on.Aimed(runbook.PatchSpec(root, value.Map{"prune": false})),
		Suspend:         on.Aimed(runbook.Suspend(root)),
		Resume:          lists.Map([]runbook.Command{runbook.Fetch(c.sourceID()), runbook.Resume(root)}, on.Aimed),
		AbandonReleases: lists.Map(runbook.AbandonReleases(c.helmReleases), on.Aimed),
		root:            root, source: c.sourceID(), invocation: invocation.InAnyCheckout().Merged(),
	}
	steps.Finalize = steps.invocation.Finalize(c.name)
	if c.move != nil {
		steps.FormerBranch = c.move.from
	}
	if c.kind != fresh {
		return steps
	}
	// An origin that read Flux's own files would stop, or apply them.
	system := path.Join(c.dir, fluxapi.System)
	sync := path.Join(system, fluxrepo.SyncFile)
	isRead := slices.ContainsFunc(a.clusters, func(other *cluster) bool { return other.reads(sync) })
	steps.InstallsLater = isRead || a.found.Pinned(sync) || a.base.IsDir(c.dir)
	steps.InstallsFirst = !steps.InstallsLater
	if c.reads(sync) {
		steps.SystemInAgentsWay = system
	}
	steps.version = invocation.Migration.Only("flux-version")
	return steps
}

// Status is for after the merge.
func (s clusterSteps) Status(more ...string) runbook.Command {
	return s.invocation.Status(s.Name, append(more, s.version...)...)
}

// CreateSecret gives Flux access to another project. The token of flux bootstrap covers only this one.
func (s clusterSteps) CreateSecret(project *layout.Remote) runbook.Command {
	command := runbook.Command{
		"kubectl", "create", "secret", "generic", project.Secret, "--namespace=" + s.root.Namespace,
		"--from-literal=username=DEPLOY_USER", "--from-literal=password=DEPLOY_TOKEN",
	}
	if file := s.invocation.Repository.Value("ca-file"); file != "" {
		command = append(command, "--from-file=ca.crt="+file)
	}
	return s.invocation.Cluster.Aimed(command)
}

// MoveTo points the root at another branch.
// Until it has read that, a root that works would point itself back, and prune again.
func (s clusterSteps) MoveTo(branch string) []runbook.Command {
	on := s.invocation.Cluster
	commands := []runbook.Command{s.Suspend}
	commands = append(commands, lists.Map(runbook.AwaitIdle(s.root, naming.Label("move-to-"+branch)), on.Aimed)...)
	if s.IsBridged {
		commands = append(commands, s.StopPruning)
	}
	ref := value.Map{"name": nil, "branch": branch, "tag": nil, "semver": nil, "commit": nil}
	commands = append(commands, on.Aimed(runbook.PatchSpec(s.source, value.Map{"ref": ref})))
	return append(commands, s.Resume...)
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
	command = append(command, o.Invocation.Repository.Only("ca-file")...)
	if o.FluxVersion != nil {
		command = append(command, "--version="+o.FluxVersion.Release())
	}
	return append(command, runbook.Flag("author-email", o.AuthorEmail)...)
}
