package argocd

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	argorender "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/render"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

const ciFile = ".gitlab-ci.yml"

// Stop implements origin.Stopper. The Applications stay in Git, since deleting one with its finalizer would delete
// its workloads. So it only adds the GitLab CI jobs that fail when committed KCL output is stale.
func (r *reader) Stop(w *write.Writer, _ origin.Migrated) *origin.Prerequisite {
	name, jobs := r.kclJobs()
	if len(jobs) == 0 {
		return nil
	}
	// Every pipeline has the stage .pre, but GitLab starts none that has jobs only there.
	stage := ".pre"
	if !r.tree.IsFile(ciFile) {
		stage = "test"
		w.Write(ciFile, "ci-include", name)
	}
	w.Write(name, "kcl-jobs", struct {
		Stage string
		Jobs  []ciJob
	}{stage, jobs})
	return nil
}

type ciJob struct {
	Name   string
	Script []string
}

func (r *reader) kclJobs() (file string, jobs []ciJob) {
	for _, a := range r.apps {
		for _, s := range a.Sources {
			if s.KCL == nil || !s.IsLocal() || a.fate != migrated {
				continue
			}
			output, committed := "./"+s.KCL.Output, "/tmp/committed.yaml"
			script := []runbook.Command{{"cd", "./" + s.KCL.Dir}, {"mv", output, committed}, s.KCL.Command,
				{"cmp", output, committed}}
			name := naming.Free("kcl-"+r.environment(a)+"-"+a.Name(), func(name string) bool {
				return !slices.ContainsFunc(jobs, func(job ciJob) bool { return job.Name == name })
			})
			jobs = append(jobs, ciJob{name, lists.Map(script, runbook.Command.String)})
		}
	}
	return naming.Free(".gitlab/ci/kcl-render", func(stem string) bool {
		return !r.tree.IsFile(stem + ".yml")
	}) + ".yml", jobs
}

// runbookData is for the template runbooks/argocd.
type runbookData struct {
	IsFromCluster, NeedsAccess  bool
	JobsToInclude               string
	List                        runbook.Command
	Stop, Delete, Resume        []runbook.Command
	DeletedSets, StoppedParents []string
}

// Runbook implements origin.Stopper. It has the order in which Argo CD can let go without deleting anything.
func (r *reader) Runbook() (runbook.Runbook, error) {
	data := runbookData{IsFromCluster: r.isFromCluster, List: argorender.ListCommand()}
	if file, jobs := r.kclJobs(); len(jobs) > 0 && r.tree.IsFile(ciFile) {
		data.JobsToInclude = file
	}
	for _, a := range r.apps {
		stays := a.fate != migrated
		remove := runbook.Kubectl("delete", a.ID(), "--cascade=orphan")
		switch {
		case stays && !a.isAboveMigrated:
			continue
		case a.IsSet():
			data.Stop = append(data.Stop, remove)
			data.DeletedSets = append(data.DeletedSets, a.Name())
			continue
		case stays:
			data.StoppedParents = append(data.StoppedParents, a.Name())
		default:
			data.Delete = append(data.Delete, a.skip(), remove)
			data.NeedsAccess = data.NeedsAccess || slices.ContainsFunc(a.Sources, needsAccess)
		}
		data.Stop = append(data.Stop, a.stop())
		data.Resume = append(data.Resume, a.resume())
	}
	slices.Reverse(data.Resume)
	return runbook.Write("argocd", data)
}

// needsAccess reports whether a source reads a server for which Argo CD may have credentials.
func needsAccess(s *argorender.Source) bool {
	return s.Remote != nil && s.Remote.External ||
		slices.ContainsFunc(s.Releases, func(r helm.Release) bool { return r.Chart.Repository != nil })
}

// stop ends the automatic sync, and removes the finalizer that deletes the workloads along with the Application.
func (a *application) stop() runbook.Command {
	return a.patch(nil, value.JSON(a.WrittenAutomation()), nil)
}

func (a *application) resume() runbook.Command {
	return a.patch(a.WrittenAutomation(), nil, a.Metadata.Finalizers)
}

func (a *application) patch(policy, kept, finalizers value.Value) runbook.Command {
	metadata := value.Map{"finalizers": finalizers}
	if a.WrittenAutomation() != nil {
		metadata["annotations"] = value.Map{argoapi.StoppedPolicy: kept}
	}
	spec := value.Map{"syncPolicy": value.Map{"automated": policy}}
	return runbook.MergePatch(a.ID(), value.Map{"metadata": metadata, "spec": spec})
}

// skip comes before a delete. After stop, Argo CD puts back the finalizers that run uninstall hooks, even for a
// delete that does not cascade. It runs none for an Application that it is told to skip.
func (a *application) skip() runbook.Command {
	metadata := value.Map{"annotations": value.Map{argoapi.SkipReconcile: "true"}, "finalizers": nil}
	return runbook.MergePatch(a.ID(), value.Map{"metadata": metadata})
}
