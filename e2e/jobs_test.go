package e2e

import (
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func job(name, image, more string) string {
	return "{apiVersion: batch/v1, kind: Job, metadata: {name: " + name + ", namespace: default}, spec: {" + more +
		"template: {spec: {restartPolicy: Never, containers: [{name: main, image: '" + image + "'}]}}}}\n"
}

func TestStatusLeadsPastAChangedJobAndOneThatHasDeletedItself(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{prodConfig: ownManifests, "k8s/shop/web.yaml": deployment("web", "web:1")}))
	l.Agent("prod").Sync()
	l.Apply("agentk", job("schema", "schema:1", "suspend: true, "))
	l.Push("Add Jobs", files{
		"k8s/shop/schema.yaml": job("schema", "schema:2", "suspend: true, "),
		"k8s/shop/once.yaml":   job("once", "once:1", "ttlSecondsAfterFinished: 0, "),
	})

	status := l.Report(1, "agent2flux", "status")
	requireEqual(t, "the warnings", status.Codes("warning"), []string{"dry-run-failed"})
	_, fix, _ := strings.Cut(status.Findings[0].Fix, ": ")
	l.Run(strings.Fields(fix)...)

	follow(l, []string{"agent2flux", "migrate", "--context=" + lab.AdminContext})
	l.Run("kubectl", "delete", "job/once", "--ignore-not-found")
	adopted := l.Report(0, "agent2flux", "status")
	requireEqual(t, "the next step", adopted.Phase+": "+adopted.LastCommand()[1], "adopted: finalize")
}

func TestARejectionHasTheFixForItsCause(t *testing.T) {
	t.Parallel()
	claim := func(class string) string {
		return "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: uploads, namespace: default}, spec: " +
			"{storageClassName: " + class + ", accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}\n"
	}
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: ownManifests, "k8s/shop/claim.yaml": claim("fast"),
		"k8s/shop/reader.yaml": "{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: reader, namespace: default}}\n",
	}))
	l.Apply("agentk", claim("slow"))
	l.Apply("kubectl", `{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: policy},
  webhooks: [{name: policy.example.com, admissionReviewVersions: [v1], sideEffects: None,
    clientConfig: {service: {namespace: default, name: absent}},
    rules: [{apiGroups: [rbac.authorization.k8s.io], apiVersions: [v1], operations: [CREATE], resources: [roles]}]}]}`)

	// The server takes a moment to heed a new webhook.
	var said string
	for range 20 {
		if said = l.Expect(1, "agent2flux", "status").Stdout; strings.Contains(said, "policy.example.com") {
			break
		}
	}
	requireContains(t, said, "put the cluster's value back into Git", "get that webhook to answer")
	requireEqual(t, "whether the server's diff is shown", strings.Contains(said, "StorageClassName"), false)
}
