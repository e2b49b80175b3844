package lab

import (
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

// RunJob runs one job of the default branch's newest commit with gitlab-ci-local, in a clone of its own.
// variables are each NAME=VALUE.
func (l *Lab) RunJob(job string, variables ...string) Result {
	l.t.Helper()
	return l.PrepareJob(job, variables...)()
}

// PrepareJob returns a function that does what RunJob does, and that may be called from another goroutine.
func (l *Lab) PrepareJob(job string, variables ...string) func() Result {
	l.t.Helper()
	command := []string{"env", "--chdir=" + l.Project.Clone(), "gitlab-ci-local", "--no-color", job}
	for _, variable := range append(variables, "CI_PROJECT_URL="+l.GitLab.URL+"/"+ProjectPath, "CI_JOB_TOKEN="+gitlabtest.JobToken,
		"FLUX_PUSH_TOKEN="+gitlabtest.Token, "FLUX_TIMEOUT_SECONDS=150") {
		command = append(command, "--variable="+variable)
	}
	return func() Result { return l.Try(command...) }
}
