package argocd

import (
	"encoding/json"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const (
	resourcesFinalizer = "resources-finalizer.argocd.argoproj.io"
	skipReconcile      = "argocd.argoproj.io/skip-reconcile"
	// stoppedPolicy keeps what Stop took out, so that a later run does not take the Application for one that is synced by hand.
	stoppedPolicy = "agent2flux/automated"
)

// automated returns an Application's syncPolicy.automated from before any Stop, or nil.
func automated(object manifest.Object) value.Map {
	policy, isSet := value.Get(object.Fields, "spec", "syncPolicy", "automated").(value.Map)
	if !isSet {
		kept, _ := yamledit.DecodeJSON([]byte(object.Annotation(stoppedPolicy))) // What does not decode is not ours.
		policy, _ = kept.(value.Map)
	}
	return policy
}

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
		for _, s := range a.sources {
			if s.kcl == nil || !s.isLocal() || a.aside != "" {
				continue
			}
			output, committed := "./"+s.kcl.Output, "/tmp/committed.yaml"
			script := []runbook.Command{{"cd", "./" + s.kcl.Dir}, {"mv", output, committed}, s.kcl.Command, {"cmp", output, committed}}
			name := naming.Free("kcl-"+r.environment(a.Object)+"-"+a.name(), func(name string) bool {
				return !slices.ContainsFunc(jobs, func(job ciJob) bool { return job.Name == name })
			})
			jobs = append(jobs, ciJob{name, lists.Map(script, runbook.Command.String)})
		}
	}
	return naming.Free(".gitlab/ci/kcl-render", func(stem string) bool { return !r.tree.IsFile(stem + ".yml") }) + ".yml", jobs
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
	data := runbookData{IsFromCluster: r.isFromCluster, List: ListCommand()}
	if file, jobs := r.kclJobs(); len(jobs) > 0 && r.tree.IsFile(ciFile) {
		data.JobsToInclude = file
	}
	for _, a := range r.apps {
		stays := a.aside != ""
		remove := runbook.Kubectl("delete", a.ID(), "--cascade=orphan")
		switch {
		case stays && !a.isAboveMigrated:
			continue
		case kube.IsArgoSet(a.Object):
			data.Stop = append(data.Stop, remove)
			data.DeletedSets = append(data.DeletedSets, a.name())
			continue
		case stays:
			data.StoppedParents = append(data.StoppedParents, a.name())
		default:
			data.Delete = append(data.Delete, a.skip(), remove)
			data.NeedsAccess = data.NeedsAccess || slices.ContainsFunc(a.sources, (*source).needsAccess)
		}
		data.Stop = append(data.Stop, a.stop())
		data.Resume = append(data.Resume, a.resume())
	}
	slices.Reverse(data.Resume)
	return runbook.Write("argocd", data)
}

// needsAccess reports whether it reads a server for which Argo CD may have credentials.
func (s *source) needsAccess() bool {
	return s.remote != nil && s.remote.External ||
		slices.ContainsFunc(s.releases, func(r helm.Release) bool { return r.Chart.Repository != nil })
}

// stop ends the automatic sync, and removes the finalizer that deletes the workloads along with the Application.
func (a *application) stop() runbook.Command { return a.patch(nil, asJSON(automated(a.Object)), nil) }

func (a *application) resume() runbook.Command {
	return a.patch(automated(a.Object), nil, value.Get(a.Fields, "metadata", "finalizers"))
}

func (a *application) patch(policy, kept, finalizers value.Value) runbook.Command {
	metadata := value.Map{"finalizers": finalizers}
	if automated(a.Object) != nil {
		metadata["annotations"] = value.Map{stoppedPolicy: kept}
	}
	spec := value.Map{"syncPolicy": value.Map{"automated": policy}}
	return runbook.MergePatch(a.ID(), value.Map{"metadata": metadata, "spec": spec})
}

// skip comes before a delete. After stop, Argo CD puts back the finalizers that run uninstall hooks, even for a
// delete that does not cascade. It runs none for an Application that it is told to skip.
func (a *application) skip() runbook.Command {
	metadata := value.Map{"annotations": value.Map{skipReconcile: "true"}, "finalizers": nil}
	return runbook.MergePatch(a.ID(), value.Map{"metadata": metadata})
}

func asJSON(val value.Value) string {
	text, _ := json.Marshal(val) // What was decoded encodes.
	return string(text)
}
