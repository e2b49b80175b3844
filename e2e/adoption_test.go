package e2e

import (
	"encoding/base64"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
)

const (
	committedPassword = "committed-s3cret"
	patchedToken      = "patched-s3cret"
	restartedAt       = `.spec.template.metadata.annotations.kubectl\.kubernetes\.io/restartedAt`
)

func withSecret() files {
	return files{"manifests/prod/www/secret.yaml": `apiVersion: v1
kind: Secret
metadata:
  name: login
  namespace: www
stringData:
  password: ` + committedPassword + "\n"}
}

// editByHand makes two edits that the agent keeps, and that Flux erases unless it is told not to.
func editByHand(l *lab.Lab) (liveFields []string) {
	l.Run("kubectl", "rollout", "restart", "deployment/www", "--namespace=www")
	l.Run("kubectl", "patch", "secret/login", "--namespace=www", `--patch={"data":{"token":"`+encoded(patchedToken)+`"}}`)
	l.AwaitRollouts()
	return []string{
		"Deployment www/www spec.template.metadata.annotations.kubectl.kubernetes.io/restartedAt by kubectl-rollout",
		"Secret www/login data.token by kubectl-patch",
	}
}

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func TestAdoptionKeepsObjectsAndHandEdits(t *testing.T) {
	t.Parallel()
	l := exampleLab(t, withSecret())
	agent := l.Agent(prodAgent)
	agent.Sync()
	handEdits := editByHand(l)
	agent.Sync()
	before := l.Snapshot()
	requireEqual(t, "the pods", before.Count("Pod"), 5)

	migration, _ := cutOver(l)
	l.RequireUndisturbed(before, "after adoption")
	requireEqual(t, "the patched key", l.Field("www", "secret/login", ".data.token"), encoded(patchedToken))
	status := l.Report(0, migration.Command("status", "--env=prod")...)
	requireEqual(t, "planned", status.Planned, false)
	requireEqual(t, "the objects", status.States(), map[string]int{"adopted": exampleObjects + 1})
	requireEqual(t, "the notes", status.Codes("info"), []string{"live-field"})
	requireEqual(t, "the live fields", status.LiveFields(), handEdits)

	// The control: without ssa: Merge, Flux erases both edits.
	l.Edit("clusters/prod/www.yaml", "kustomize.toolkit.fluxcd.io/ssa: Merge", "example.com/unrelated: x")
	settleTwice(l)
	requireEqual(t, "the patched key without the net", l.Field("www", "secret/login", ".data.token"), "")
	requireContains(t, strings.Join(l.Disturbed(before), "\n"), "Pod www/www-")
}
