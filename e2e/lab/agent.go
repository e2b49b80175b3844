package lab

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v2"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/cli-runtime/pkg/resource"
	"sigs.k8s.io/yaml"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

// Agent stands in for the legacy agent's GitOps. It shares no code with pkg/gitlabagent, so that it can catch its mistakes.
// The real one polls its config and its manifests separately; here a test chooses when each happens.
type Agent struct {
	lab     *Lab
	name    string
	entries []manifestProject
	// lastGood holds what each entry last decoded.
	lastGood map[int][]*unstructured.Unstructured
}

// manifestProject is an entry of gitops.manifest_projects.
type manifestProject struct {
	ID               string                               `json:"id"`
	Ref              struct{ Branch, Tag, Commit string } `json:"ref"`
	DefaultNamespace string                               `json:"default_namespace"`
	Paths            []struct{ Glob string }              `json:"paths"`
	Prune            *bool                                `json:"prune"`
	InventoryPolicy  string                               `json:"inventory_policy"`
	DryRunStrategy   string                               `json:"dry_run_strategy"`
}

func (p manifestProject) namespace() string { return cmp.Or(p.DefaultNamespace, "default") }

// Outcome counts the objects of one sync. The agent skips an object that it does not take for its own.
type Outcome struct{ Applied, Skipped, Pruned int }

// Agent returns an agent of Project that has read its config.
func (l *Lab) Agent(name string) *Agent {
	l.t.Helper()
	a := &Agent{lab: l, name: name}
	a.Reload()
	return a
}

// Reload reads the config from the default branch.
func (a *Agent) Reload() {
	a.lab.t.Helper()
	var config struct {
		GitOps struct {
			ManifestProjects []manifestProject `json:"manifest_projects"`
		}
	}
	text := a.lab.Project.Git("show", gitlabtest.DefaultBranch+":.gitlab/agents/"+a.name+"/config.yaml")
	a.lab.must(yaml.Unmarshal([]byte(text), &config))
	a.entries, a.lastGood = config.GitOps.ManifestProjects, map[int][]*unstructured.Unstructured{}
}

// Sync is TrySync for commits that the agent must accept.
func (a *Agent) Sync() Outcome {
	a.lab.t.Helper()
	outcome, err := a.TrySync()
	a.lab.must(err)
	return outcome
}

// TrySync applies and prunes from the newest commits, under the config that was last read, and waits for the objects to be ready.
func (a *Agent) TrySync() (Outcome, error) {
	a.lab.t.Helper()
	return a.sync(false)
}

// KeepRunning is one interval of an agent that has not seen a new config: where a commit fails, it applies its last good one.
func (a *Agent) KeepRunning() Outcome {
	a.lab.t.Helper()
	outcome, err := a.sync(true)
	a.lab.must(err)
	return outcome
}

func (a *Agent) sync(fallsBack bool) (Outcome, error) {
	a.lab.t.Helper()
	var outcome Outcome
	var failures []error
	for i, entry := range a.entries {
		project := a.lab.projects[cmp.Or(entry.ID, ProjectPath)]
		if project == nil {
			a.lab.t.Fatalf("the lab has no project %s", entry.ID)
		}
		objects, err := a.read(project, entry)
		if err == nil {
			a.lastGood[i] = objects
		}
		if err == nil || fallsBack {
			var copies []*unstructured.Unstructured
			for _, object := range a.lastGood[i] {
				copies = append(copies, object.DeepCopy())
			}
			err = a.apply(entry, fmt.Sprintf("1-%d", project.ID), copies, &outcome)
		}
		failures = append(failures, err)
	}
	return outcome, errors.Join(failures...)
}

func (a *Agent) read(project *gitlabtest.Project, entry manifestProject) ([]*unstructured.Unstructured, error) {
	a.lab.t.Helper()
	clone := project.Clone()
	gitlabtest.Git(a.lab.t, clone, "checkout", "--quiet", cmp.Or(entry.Ref.Branch, entry.Ref.Tag, entry.Ref.Commit, gitlabtest.DefaultBranch))
	names := strings.Split(strings.TrimSuffix(gitlabtest.Git(a.lab.t, clone, "ls-files", "-z"), "\x00"), "\x00")
	if len(entry.Paths) == 0 {
		entry.Paths = []struct{ Glob string }{{"**/*.{yaml,yml,json}"}}
	}
	builder := resource.NewLocalBuilder().Unstructured().Flatten().ContinueOnError()
	selected := 0
	for _, pattern := range entry.Paths {
		for _, name := range names {
			matches, err := doublestar.Match(strings.TrimPrefix(pattern.Glob, "/"), name)
			a.lab.must(err)
			if dir := path.Dir(name); !matches || dir != "." && strings.Contains("/"+dir, "/.") {
				continue
			}
			data, err := os.ReadFile(filepath.Join(clone, name))
			a.lab.must(err)
			builder.Stream(bytes.NewReader(data), name)
			selected++
		}
	}
	if selected == 0 {
		return nil, nil
	}
	infos, err := builder.Do().Infos()
	objects := make([]*unstructured.Unstructured, len(infos))
	for i, info := range infos {
		objects[i] = info.Object.(*unstructured.Unstructured)
	}
	return objects, err
}
