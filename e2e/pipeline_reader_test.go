package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"sigs.k8s.io/yaml"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
)

// previewedJob is a part of what gitlab-ci-local prints for a job.
type previewedJob struct {
	Before    []string          `json:"before_script"`
	Script    []string          `json:"script"`
	After     []string          `json:"after_script"`
	Variables map[string]string `json:"variables"`
}

// preview has gitlab-ci-local hold a pipeline against GitLab's schema, and resolve it.
func preview(t *testing.T, repository files) (map[string]previewedJob, error) {
	t.Helper()
	dir := t.TempDir()
	gitlabtest.Git(t, dir, "init", "--quiet", "--initial-branch=main")
	gitlabtest.Commit(t, dir, "All", repository)
	gitlabtest.Git(t, dir, "remote", "add", "origin", "https://gitlab.invalid/team/shop.git")
	gitlabtest.Git(t, dir, "update-ref", "refs/remotes/origin/main", "HEAD")
	gitlabtest.Git(t, dir, "symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main")
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "gitlab-ci-local", "--preview", "--no-color")
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(gitlabtest.GitEnv(), "HOME="+t.TempDir()), &stderr
	text, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%w: %s%s", err, text, stderr.String())
	}
	var sections map[string]json.RawMessage
	must(t, yaml.Unmarshal(text, &sections))
	var globals map[string]string
	if sections["variables"] != nil {
		must(t, yaml.Unmarshal(sections["variables"], &globals))
	}
	jobs := map[string]previewedJob{}
	for name, section := range sections {
		var job previewedJob
		if yaml.Unmarshal(section, &job) == nil && job.Script != nil && !strings.HasPrefix(name, ".") {
			own := job.Variables
			job.Variables = map[string]string{}
			maps.Copy(job.Variables, globals)
			maps.Copy(job.Variables, own)
			jobs[name] = job
		}
	}
	return jobs, nil
}

func requireReadAlike(t *testing.T, repository files) {
	t.Helper()
	want, err := preview(t, repository)
	must(t, err)
	got := map[string]previewedJob{}
	for _, job := range pipeline.Read(filetree.FromStrings(repository), pipeline.Project{}).Jobs {
		got[job.Name] = previewedJob{job.Lines(pipeline.BeforeScript), job.Lines(pipeline.Script), job.Lines(pipeline.AfterScript), job.Variables()}
	}
	if len(want) == 0 {
		t.Fatal("the preview has no job")
	}
	requireEqual(t, "the jobs", got, want)
}

// archived returns the files of a txtar under some folders, laid over each other.
func archived(t *testing.T, name string, folders ...string) files {
	t.Helper()
	archive, err := txtar.ParseFile(name)
	must(t, err)
	found := files{}
	for _, folder := range folders {
		for _, file := range archive.Files {
			if path, isThere := strings.CutPrefix(file.Name, folder); isThere {
				found[path] = string(file.Data)
			}
		}
	}
	return found
}

func TestPipelinesAreResolvedAsByGitLabCILocal(t *testing.T) {
	t.Parallel()
	requireReadAlike(t, archived(t, "testdata/pipeline.txtar", ""))
}

// The scripts hold what migrate writes against their want folders.
func TestEditedPipelinesFitGitLabsSchema(t *testing.T) {
	t.Parallel()
	scripts, err := filepath.Glob(filepath.Join(lab.Root(), "testdata", "scripts", "ci-*.txtar"))
	if len(scripts) == 0 {
		t.Fatal("no script", err)
	}
	for _, name := range scripts {
		requireReadAlike(t, archived(t, name, "repo/"))
		requireReadAlike(t, archived(t, name, "repo/", "want/"))
	}
	if _, err := preview(t, files{pipeline.File: "job: {script: a, when: sometimes}"}); err == nil {
		t.Error("the schema check passes a pipeline that GitLab refuses")
	}
}

func TestTheCheckComponentFitsGitLabsSchema(t *testing.T) {
	t.Parallel()
	component, err := os.ReadFile(filepath.Join(lab.Root(), "templates", "check.yml"))
	must(t, err)
	_, err = preview(t, files{"check.yml": string(component), pipeline.File: "include: [{local: check.yml, inputs: {image: example.com/agent2flux}}]"})
	must(t, err)
}

func TestTheJobsForKCLFitGitLabsSchema(t *testing.T) {
	t.Parallel()
	source, out := t.TempDir(), filepath.Join(t.TempDir(), "out")
	must(t, os.CopyFS(source, gitlabtest.Files(readFolder(t, "cases/argocd"))))
	if text, err := exec.CommandContext(t.Context(), "agent2flux", "migrate", "--from=argocd", "--env=prod", "--out="+out, source).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	written := files{}
	for _, name := range []string{pipeline.File, ".gitlab/ci/kcl-render.yml"} {
		text, err := os.ReadFile(filepath.Join(out, name))
		must(t, err)
		written[name] = string(text)
	}
	requireReadAlike(t, written)
}
