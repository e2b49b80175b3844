package cli_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

func TestStatusOpensWithThePhaseAndEndsWithTheNextCommand(t *testing.T) {
	t.Parallel()
	for name, want := range map[string][2]string{
		"before-merge":        {"not merged", "agent2flux migrate"},
		"shared-before-merge": {"not merged", "agent2flux migrate"},
		"stalled":             {"adopting", "agent2flux status --env=prod --wait=10m"},
		"adopted":             {"adopted", "agent2flux finalize --env=prod"},
		"tidied":              {"adopted", "agent2flux finalize --env=prod"},
		"jammed":              {"adopting", "kubectl patch"},
		"reverted":            {"reverted", "agent2flux migrate"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text := strings.TrimSpace(playRecording(t, name).run("status", "--env=prod").stdout)
			lines := strings.Split(strings.ReplaceAll(text, "\\\n    ", ""), "\n")
			last := strings.TrimSpace(lines[len(lines)-1])
			if lines[0] != "Phase: "+want[0] || !strings.HasPrefix(last, want[1]) || !strings.Contains(last, "--kubeconfig=") {
				t.Errorf("want %q, aimed at the same cluster, around:\n%s", want, text)
			}
		})
	}
}

func TestTheNextCommandIsForTheSameRepository(t *testing.T) {
	t.Parallel()
	cluster := playRecording(t, "tidied")
	if next := cluster.report(0, "status").Next.Commands; !slices.Contains(next[0], cluster.repo) {
		t.Errorf("want a last command with %s, got %q", cluster.repo, next)
	}
}

func TestStatusExplainsAJamAndAStray(t *testing.T) {
	t.Parallel()
	status := playRecording(t, "jammed").report(1, "status")
	status.wantFinding(t, finding.DryRunFailed, "Deployment default/web", "livenessProbe.httpGet", "which agentk still owns")
	status.wantFinding(t, finding.ManifestStranded, "late")
	wantLines(t, "the leftovers", asLines(status.Leftovers))
}

func TestCaptureTakesWhatAPersonSet(t *testing.T) {
	t.Parallel()
	out := filepath.Join(t.TempDir(), "out")
	captured := playRecording(t, "shared-adopted").report(0, "capture", "--env=prod", "--out", out)
	wantLines(t, "the changed files", captured.changedFiles(), "apps/prod/shop/kustomization.yaml", "apps/prod/site/kustomization.yaml")
	captured.wantFinding(t, finding.NotCaptured, "Secret default/login", "data.token", "never written")
	patch, err := os.ReadFile(filepath.Join(out, "apps/prod/shop/kustomization.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	for text, isWanted := range map[string]bool{
		"livenessProbe": true, "fieldPath: metadata.name": true, "timeoutSeconds": false, "scheme": false, "apiVersion: v1\n": false, "token": false,
	} {
		if strings.Contains(string(patch), text) != isWanted {
			t.Errorf("whether it has %q is not %t:\n%s", text, isWanted, patch)
		}
	}
}

func TestCaptureLeavesASharedFileToTheMigration(t *testing.T) {
	t.Parallel()
	cluster := playRecording(t, "shared-before-merge")
	captured := cluster.report(0, "capture", "--env=prod", "--dry-run")
	wantLines(t, "the changed files", captured.changedFiles())
	captured.wantFinding(t, finding.NotCaptured, "spec.replicas", "a controller may manage it")
	captured.wantFinding(t, finding.NotCaptured, "livenessProbe", "only Flux can patch it")
}
