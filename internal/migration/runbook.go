package migration

import (
	"path"
	"regexp"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// runbookData is for the template runbooks/migrate.
type runbookData struct {
	Origin   runbook.Runbook
	Clusters []clusterSteps
	First    *origin.Prerequisite
	// Branch is the one that is migrated. SwitchesBranch is set when it may not be the one that is checked out.
	Branch, TargetBranch string
	SwitchesBranch       bool
	RollBacks            map[string][]runbook.Command
	// Stale are the files in which a path that moves could not be updated.
	Stale []string
	// ResetValues takes the jobs' commits out of the way of a revert.
	ResetValues []runbook.Command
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
		ResetValues: resetValues(r.Changes),
	}
	for _, found := range r.Findings {
		if found.Code == finding.PathMoves && found.Severity == finding.Warning {
			data.Stale = lists.AppendNew(data.Stale, found.File)
		}
	}
	invocation := r.Invocation.InAnyCheckout()
	if data.SwitchesBranch {
		invocation = invocation.WithBase(given.Value("base"))
	}
	for i, c := range a.inTurn() {
		data.Clusters = append(data.Clusters, a.stepsFor(c, invocation.On(reached[c.name]), i > 0))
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

// inTurn returns the clusters with production last.
func (a *attempt) inTurn() []*cluster {
	return slices.Concat(lists.Reject(a.clusters, isProduction), lists.Filter(a.clusters, isProduction))
}

func isProduction(c *cluster) bool {
	return production.MatchString(c.name) && !rehearsal.MatchString(c.name)
}

// clusterSteps is one environment's part of the runbook. Its commands are sent to its cluster, where that is known.
type clusterSteps struct {
	Name, Branch string
	// IsLater is set for all but the first environment.
	IsLater                                                            bool
	InstallsFirst, InstallsLater, IsBridged, IsOperated, IsHeld, Moves bool
	// Prunes is set when finalize has an app do so.
	Prunes bool
	// FormerBranch is the one that a root which moves follows today.
	FormerBranch string
	// SystemInAgentsWay is the folder that flux bootstrap will write, if the agent reads it.
	SystemInAgentsWay string
	// Projects are those for which Flux has no credentials yet.
	Projects []*layout.Remote

	installSteps

	Preview, StopPruning, Suspend, Finalize runbook.Command
	// RestartAgent is set where Flux is new, and a GitLab agent runs.
	RestartAgent            runbook.Command
	Resume, AbandonReleases []runbook.Command

	root       manifest.ID
	source     manifest.ID
	invocation runbook.Invocation
	caFile     string
	// version is for status, which prints the command that installs Flux.
	version runbook.Flags
}

func (a *attempt) stepsFor(c *cluster, invocation runbook.Invocation, isLater bool) clusterSteps {
	root, on := c.root.Kustomization.ID(), invocation.Cluster
	steps := clusterSteps{
		Name: c.name, Branch: a.found.BaseBranch, IsLater: isLater,
		// A Flux that runs already would take the merge at once.
		IsHeld:    isLater && c.kind != fresh && c.move == nil,
		IsBridged: c.kind == bridged, IsOperated: c.root.Instance != nil, Moves: c.move != nil,
		Prunes:          slices.ContainsFunc(c.sources, func(s layout.Source) bool { return s.Settings.Prune }),
		Projects:        c.unreachable,
		Preview:         invocation.Status(c.name),
		StopPruning:     on.Aimed(runbook.PatchSpec(root, value.Map{"prune": false})),
		Suspend:         on.Aimed(runbook.Suspend(root)),
		Resume:          lists.Map([]runbook.Command{runbook.Fetch(c.sourceID()), runbook.Resume(root)}, on.Aimed),
		AbandonReleases: lists.Map(runbook.AbandonReleases(c.helmReleases), on.Aimed),
		root:            root, source: c.sourceID(), invocation: invocation.InAnyCheckout().Merged(),
	}
	if len(c.unreachable) > 0 {
		steps.caFile = a.CAFile()
	}
	steps.Finalize = steps.invocation.Finalize(c.name)
	if c.move != nil {
		steps.FormerBranch = c.move.from
	}
	if c.kind != fresh {
		return steps
	}
	steps.installSteps = a.installSteps(c, on)
	if len(a.found.Agents) > 0 || a.found.ReadsJobs {
		steps.RestartAgent = on.Aimed(runbook.Command{
			"kubectl", "rollout", "restart", "deployment", "--namespace=AGENT_NAMESPACE",
			"--selector=" + kube.AgentSelector,
		})
	}
	// An origin that read Flux's own files would stop, or apply them.
	system := path.Join(c.dir, fluxapi.System)
	sync := path.Join(system, fluxrepo.SyncFile)
	isRead := slices.ContainsFunc(a.clusters, func(other *cluster) bool { return other.reads(sync) })
	steps.InstallsLater = isLater || isRead || a.found.Pinned(sync) || a.base.IsDir(c.dir)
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
	secret := fluxapi.ID("", "Secret", s.root.Namespace, project.Secret)
	return s.invocation.Cluster.Aimed(runbook.CreateGitSecret(secret, s.caFile))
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

// Preparation is what must be done in an environment's cluster before the merge.
type Preparation int

// The preparations. With ByRunbook, there is more than one command, or another environment comes first.
const (
	ByRunbook Preparation = iota
	InstallFirst
	NoPreparation
)

// PreparationOf says what the runbook has before the merge, apart from looking and from deploy tokens.
func (r *Result) PreparationOf(environment string) Preparation {
	a := r.attempt
	ofOrigin, err := a.found.Stopper.Runbook()
	given := r.Invocation.Given
	isPlain := err == nil && a.first == nil && len(a.found.Settings) == 0 &&
		len(given.Only("base", "target-branch")) == 0 &&
		!slices.ContainsFunc(ofOrigin.BeforeMerge, func(step runbook.Step) bool { return len(step.Commands) > 0 })
	var first clusterSteps
	for i, c := range a.inTurn() {
		steps := a.stepsFor(c, r.Invocation, i > 0)
		isPlain = isPlain && !steps.IsHeld && !steps.IsBridged && !steps.Moves
		if i == 0 {
			first = steps
		}
	}
	switch {
	case !isPlain || first.Name != environment:
		return ByRunbook
	case first.InstallsFirst:
		return InstallFirst
	default:
		return NoPreparation
	}
}
