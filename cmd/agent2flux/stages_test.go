package main

import (
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/kube/kubetest"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

type files = map[string]string

// stage is a repository at one moment of its migration, and the commands that read it then.
type stage struct {
	name, recording string
	// dir is an app's folder, whose web.yaml is deployed.
	dir      string
	files    files
	commands []string
}

const application = `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: shop, namespace: argocd}
spec:
  source: {repoURL: "https://gitlab.com/iac/kubernetes.git", path: k8s/shop}
  destination: {server: "https://kubernetes.default.svc", namespace: default}
  syncPolicy: {automated: {prune: true}}
`

func agentStage() stage {
	return stage{name: "agent", recording: "before-merge", dir: "k8s/shop", commands: []string{"migrate --dry-run", "status"}}
}

func argoStage() stage {
	return stage{
		name: "argocd", recording: "before-merge", dir: "k8s/shop", commands: []string{"migrate --dry-run --from argocd --project iac/kubernetes"},
		files: files{".gitlab/agents/prod/config.yaml": "", "argocd/shop.yaml": application},
	}
}

func fluxStage() stage {
	return stage{name: "flux", recording: "adopted", dir: "apps/prod/shop", commands: []string{
		"check", "status", "capture --dry-run", "finalize --dry-run",
		"refactor overlays --dry-run", "refactor versions --dry-run", "refactor helm --dry-run",
	}}
}

// open lays files over the stage, by their paths from its app's folder. It returns what runs a command there.
func (s stage) open(t *testing.T, changed files) func(command string) (output string, exitCode int) {
	t.Helper()
	recording := kubetest.Load(t, filepath.Join(testdata, "recordings", s.recording+".yaml"))
	recording.QuotesUnknown = true
	maps.Copy(recording.Files, s.files)
	for name, text := range changed {
		recording.Files[path.Join(s.dir, name)] = text
	}
	repo, kubeconfig := recording.Play(t, t.TempDir())
	return func(command string) (string, int) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "agent2flux", append(strings.Fields(command), repo)...)
		cmd.Env = append(gitlabtest.GitEnv(), "HOME="+t.TempDir(), "KUBECONFIG="+kubeconfig)
		output, err := cmd.CombinedOutput()
		if cmd.ProcessState == nil {
			t.Fatal(err)
		}
		return string(output), cmd.ProcessState.ExitCode()
	}
}

func fluxKustomization(name, more string) string {
	return "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: " + name + ", namespace: flux-system}\n" +
		"spec:\n  interval: 1h\n  prune: true\n  sourceRef: {kind: GitRepository, name: flux-system}\n" + more
}
