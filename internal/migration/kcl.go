package migration

import (
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

const ciFile = ".gitlab-ci.yml"

// writeKCLJobs adds GitLab CI jobs that fail when committed KCL output is stale. It returns their file, if there are any.
func (in input) writeKCLJobs(w *write.Writer) string {
	type job struct {
		Name   string
		Script []string
	}
	var jobs []job
	for _, a := range in.found.Applications {
		if a.KCL == nil || a.Stays {
			continue
		}
		output := "./" + a.KCL.Output
		jobs = append(jobs, job{"kcl-" + a.Environment + "-" + a.ID().Name, []string{
			runbook.Command{"cd", "./" + a.KCL.Dir}.String(),
			runbook.Command{"mv", output, "/tmp/committed.yaml"}.String(),
			runbook.Command(a.KCL.Command).String(),
			runbook.Command{"cmp", output, "/tmp/committed.yaml"}.String(),
		}})
	}
	if len(jobs) == 0 {
		return ""
	}
	name := naming.Free(".gitlab/ci/kcl-render", func(stem string) bool { return !in.base.IsFile(stem + ".yml") }) + ".yml"
	// Every pipeline has the stage .pre, but GitLab starts none that has jobs only there.
	stage := ".pre"
	if !in.base.IsFile(ciFile) {
		stage = "test"
		w.Write(ciFile, "ci-include", name)
	}
	w.Write(name, "kcl-jobs", struct {
		Stage string
		Jobs  []job
	}{stage, jobs})
	return name
}
