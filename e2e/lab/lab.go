// Package lab gives a test a real Kubernetes control plane, Flux, the legacy agent's applier and a GitLab, all on loopback.
// docs/reference/testing.md says what is real and what is stood in for. A method that fails ends the test.
package lab

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"testing"
	"time"

	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

// ProjectPath is the path of a lab's first project.
const ProjectPath = "iac/kubernetes"

const (
	pollInterval = 200 * time.Millisecond
	// patience bounds every wait. It allows for a small machine that is busy.
	patience = 3 * time.Minute
)

// Lab is one cluster, one GitLab and a user's checkout.
type Lab struct {
	GitLab  *gitlabtest.Server
	Project *gitlabtest.Project
	// Checkout is the clone of Project in which commands run.
	Checkout string
	// Kubeconfig has the contexts Context, the current one, and GuestContext.
	Kubeconfig, Context string

	t        *testing.T
	dir      string
	projects map[string]*gitlabtest.Project
	typed    kubernetes.Interface
	dynamic  dynamic.Interface
	// builtIn is what the cluster held before the test touched it.
	builtIn   Snapshot
	loops     sync.WaitGroup
	flux      controllers
	fenceURL  string
	privateCA bool
}

// New starts an empty cluster without Flux, and a GitLab whose project holds files. All of it stops when the test ends.
func New(t *testing.T, files fs.FS) *Lab {
	t.Helper()
	if os.Getenv(scratchVariable) == "" {
		t.Fatal("TestMain must call lab.Prepare")
	}
	l := &Lab{t: t, dir: t.TempDir(), GitLab: gitlabtest.New(t, gitlabtest.Options{TLS: true}), projects: map[string]*gitlabtest.Project{}}
	l.startFence()
	l.Project = l.AddProject(ProjectPath, files)
	l.Checkout = l.Project.Clone()
	gitlabtest.Git(t, l.Checkout, "config", "credential.helper", `!f() { echo username=oauth2; echo "password=$GITLAB_TOKEN"; }; f`)
	l.startCluster(AdminContext)
	return l
}

func (l *Lab) startCluster(context string) {
	l.t.Helper()
	l.Context = context
	l.startControlPlane()
	l.builtIn = l.Snapshot()
	l.repeat(l.playKubelet)
}

// AddCluster starts a second cluster, with the same GitLab and checkout. Each kubeconfig gets the other's context too.
func (l *Lab) AddCluster(context string) *Lab {
	l.t.Helper()
	other := &Lab{
		t: l.t, dir: l.t.TempDir(), GitLab: l.GitLab, Project: l.Project, Checkout: l.Checkout, projects: l.projects, fenceURL: l.fenceURL,
	}
	other.startCluster(context)
	l.learnOf(other)
	other.learnOf(l)
	return other
}

// AddProject creates another project, which agents and Flux can read.
func (l *Lab) AddProject(path string, files fs.FS) *gitlabtest.Project {
	l.projects[path] = l.GitLab.AddProject(path, files)
	return l.projects[path]
}

// Eventually waits until check returns nil, and fails the test with its last error if that takes too long.
func (l *Lab) Eventually(check func() error) {
	l.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(pollInterval) {
		err := check()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			l.t.Fatalf("after %s: %v", patience, err)
		}
	}
}

// repeat runs step in the background until the test ends.
func (l *Lab) repeat(step func(context.Context) error) {
	ctx := l.t.Context()
	l.t.Cleanup(l.loops.Wait)
	l.loops.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(pollInterval) {
			if err := step(ctx); err != nil && ctx.Err() == nil {
				l.t.Error(fmt.Errorf("a loop of the lab stopped: %w", err))
				return
			}
		}
	})
}

func (l *Lab) must(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}
