package e2e

import "testing"

const failingJob = `apiVersion: batch/v1
kind: Job
metadata:
  name: smoke-test
  namespace: vault-secrets-operator
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: test
          image: registry.example.com/test
          command: ["false"]
`

func TestEmptyClusterComesUpDespiteAFailedJob(t *testing.T) {
	t.Parallel()
	const dependency = "vault-secrets-operator"
	l := exampleLab(t, files{"manifests/prod/" + dependency + "/job.yaml": failingJob})
	requireEqual(t, "the objects before", l.Report(1, "agent2flux", "status", "--env=prod").States(), map[string]int{"missing": exampleObjects + 1})

	migration, _ := cutOver(l)
	l.Run("kubectl", "wait", "job/smoke-test", "--namespace="+dependency, "--for=condition=Failed", "--timeout=2m")
	l.Edit("apps/prod/www/vhost-cm.yaml", "remove-me", "after-the-failure")
	requireEqual(t, "what www waits for", l.Settle()["www"].Spec.DependsOn[0].Name, dependency)
	requireEqual(t, "the edited field", l.Field("www", "configmap/vhost", ".data.obsolete"), "after-the-failure")
	requireEqual(t, "the objects after", l.Report(0, migration.Command("status", "--env=prod")...).States(), map[string]int{"adopted": exampleObjects + 1})

	// The control: with wait: true, the same Job holds up three apps.
	l.Edit("clusters/prod/"+dependency+".yaml", "  commonMetadata:", "  wait: true\n  commonMetadata:")
	// An app that reconciles before its dependency has failed stays ready, so the failure comes first.
	l.Run("kubectl", "annotate", "gitrepository/flux-system", "--namespace=flux-system", "--overwrite", "reconcile.fluxcd.io/requestedAt=control")
	l.Run("kubectl", "wait", "kustomization/"+dependency, "--namespace=flux-system", "--for=condition=Healthy=false", "--timeout=2m")
	l.Settle(dependency, "awx", "wp", "www")
	stalled := l.Expect(1, migration.Command("status", "--env=prod")...)
	requireContains(t, stalled.Stdout, "not-ready", "Job/vault-secrets-operator/smoke-test",
		"Waiting, since dependency 'flux-system/"+dependency+"' is not ready: awx, wp,")
}
