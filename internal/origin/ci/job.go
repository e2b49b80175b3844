package ci

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
)

// job is one that writes to a cluster.
type job struct {
	*pipeline.Run
	// deployer names its cluster: by the agent or, where it has none, by its GitLab environment.
	deployer, agent string
	// environment is Flux's, once that is known.
	environment string
	actions     []*action
	// obstacle is why it cannot be converted. isSetAside is set when nobody expects it to be.
	obstacle   *obstacle
	isSetAside bool
	conversion *conversion
	// lacksValues is set when a finding asks for a variable of the job.
	lacksValues bool
}

// obstacle is why a job stays as it is, and what to do about that.
type obstacle struct {
	pipeline.Problem
	fix string
}

func obstacleAt(at finding.Position, fix, format string, args ...any) *obstacle {
	return &obstacle{pipeline.Problem{Position: at, Says: fmt.Sprintf(format, args...)}, fix}
}

const plainFix = "have it run kubectl apply or helm upgrade on files in Git, with at most sed or envsubst before them"

// unreadable returns nil for no problem.
func unreadable(problem *pipeline.Problem) *obstacle {
	if problem == nil {
		return nil
	}
	return &obstacle{*problem, plainFix}
}

// action is one command of a job that writes to a cluster.
type action struct {
	*pipeline.Command
	step *pipeline.Step
	// namespace is the one that it uses for an object that names none.
	namespace string
	files     []*file
	release   *release
	hints     hints
}

// readJob returns nil for a job that writes to no cluster.
func (r *reader) readJob(run *pipeline.Run) *job {
	j := &job{Run: run}
	for _, step := range run.Steps {
		for _, command := range step.Commands {
			switch {
			case command.Deploy == nil || command.File == pipeline.DeployScript:
			case command.Deploy.IsThrowaway:
				r.pinned = slices.Concat(r.pinned, command.Paths())
			default:
				j.actions = append(j.actions, &action{Command: command, step: step})
			}
		}
	}
	if len(j.actions) == 0 {
		return nil
	}
	context := j.actions[0].Deploy.Context
	project, agent := j.nameCluster(context)
	for _, a := range j.actions {
		a.namespace = cmp.Or(a.Deploy.Namespace, r.defaultNamespace(j, project, agent))
		r.readAction(j, a)
		if j.Holes.Show(a.Deploy.Context) != j.Holes.Show(context) {
			j.obstacle = obstacleAt(a.Position, "give each cluster a job of its own", "deploys to several clusters")
		}
	}
	j.obstacle = cmp.Or(j.whyNotHere(r.found.BaseBranch), unreadable(j.Unread), j.obstacle,
		j.mustNotVary(j.actions[0].Position, "its cluster", context+j.Environment))
	j.isSetAside = j.isReviewApp() || !j.Starts()
	return j
}

// nameCluster returns the parts of a context that is an agent's.
func (j *job) nameCluster(context string) (project, agent string) {
	shown := j.Holes.Show(context)
	project, agent, _ = strings.Cut(shown, ":")
	if strings.ContainsAny(agent, ":$") {
		agent = ""
	}
	if strings.Contains(shown, "$") {
		shown = ""
	}
	j.agent, j.deployer = agent, cmp.Or(agent, j.Holes.Show(j.Environment), shown, "default")
	return project, agent
}

// defaultNamespace is that of an agent's context. Where the repository does not tell, it is a variable to be given.
func (r *reader) defaultNamespace(j *job, project, agent string) string {
	config := gitlabagent.ConfigPath(agent)
	if agent == "" || !r.tree.IsFile(config) && !r.Project().MayBe(project) {
		return j.Variable("KUBE_NAMESPACE")
	}
	data, _ := r.tree.ReadFile(config) // An agent needs no config.
	return cmp.Or(gitlabagent.JobNamespace(data, cmp.Or(r.Project().Path, project)), "default")
}

// isReviewApp reports whether the environment is named after a branch, a merge request or the like.
func (j *job) isReviewApp() bool { return j.isNamedByPipeline(j.Environment) }

func (j *job) isNamedByPipeline(text string) bool {
	return slices.ContainsFunc(j.Holes.In(text), func(hole *pipeline.Hole) bool {
		return hole.Change == pipeline.WithPipelines && strings.HasPrefix(strings.Trim(hole.Name, "${"), "CI_")
	})
}

func (j *job) setAside(why string) {
	j.obstacle, j.isSetAside = obstacleAt(j.Position, "", "%s", why), true
}

// whyNotHere tells of a job that is not about the lasting environments of the branch which is migrated.
func (j *job) whyNotHere(branch string) *obstacle {
	switch others := j.OtherBranches(); {
	case j.isReviewApp():
		return obstacleAt(j.Position, "", "deploys review apps, one environment for each %s",
			j.Holes.Show(j.Environment))
	case !j.Starts():
		return obstacleAt(j.Position, "", "does not start its environment")
	case j.Trigger() == pipeline.Never && len(others) > 0:
		command := runbook.Command{"agent2flux", "migrate", "--from=ci", "--base=" + others[0]}
		return obstacleAt(j.Position, "migrate that branch with: "+command.String(),
			"runs on %s, and not on %s", words.List(others), branch)
	case j.Trigger() == pipeline.Never:
		return obstacleAt(j.Position, "migrate the branch that it runs on, with --base", "does not run on %s", branch)
	default:
		return nil
	}
}

// mustNotVary refuses a text that tells which cluster, object or file is meant, if each pipeline may have another.
func (j *job) mustNotVary(at finding.Position, what, text string) *obstacle {
	varying, found := lists.Find(j.Holes.In(text), func(h *pipeline.Hole) bool {
		return h.Change == pipeline.WithPipelines
	})
	if !found {
		return nil
	}
	return obstacleAt(at, "write a job for each of its values, in which it is fixed",
		"takes %s from %s, which is not the same in each run", what, varying.Name)
}

// deploys is false for a job that only fills Secrets, or deletes and patches.
func (j *job) deploys() bool { return slices.ContainsFunc(j.actions, (*action).deploys) }

func (a *action) deploys() bool {
	if a.Deploy.Verb == pipeline.Apply {
		return slices.ContainsFunc(a.files, func(f *file) bool { return !f.isJobsOwn })
	}
	return a.Deploy.Verb != pipeline.Alter
}

// whyUnmoved says why a job has nothing that Flux could own, although nothing is wrong with it.
func (j *job) whyUnmoved() *obstacle {
	a, isOpaque := lists.Find(j.actions, func(a *action) bool { return a.Deploy.Verb == pipeline.Opaque })
	if !isOpaque {
		a, _ = lists.Find(j.actions, (*action).deploys)
	}
	switch f, _ := lists.Find(a.files, func(f *file) bool { return !f.isJobsOwn }); {
	case f != nil && f.Unknown != nil:
		return unreadable(f.Unknown)
	case f != nil && f.Source == "":
		return obstacleAt(a.Position, "commit those manifests as files, and apply them from there",
			"applies manifests that it writes or downloads itself")
	case len(a.Deploy.Targets) > 0:
		target := a.Deploy.Targets[0]
		return obstacleAt(a.Position,
			"commit its manifest, add a kubectl apply --filename of it before this command, and run again",
			"changes %s, which nothing applies from this repository",
			j.Holes.Show(strings.TrimSuffix(target.Resource+"/"+target.Name, "/")))
	default:
		return cmp.Or(unreadable(a.Deploy.Unknown), obstacleAt(a.Position, "", "deploys nothing that Flux will own"))
	}
}
