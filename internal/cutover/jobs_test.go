package cutover_test

import (
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func TestJobsThatWriteAnObject(t *testing.T) {
	t.Parallel()
	web := manifest.ID{GroupKind: manifest.GroupKind{Group: "apps", Kind: "Deployment"}, Namespace: "shop", Name: "web"}
	for script, want := range map[string]bool{
		"kubectl set image deployment/web web=$IMAGE":        true,
		"kubectl -n shop rollout restart deploy web":         true,
		"kubectl annotate \\\r\n  deployments.apps/web a=b":  true,
		"kubectl get deployment web":                         false,
		"# kubectl set image deployment/web web=$IMAGE":      false,
		"kubectl set image deployment/web-worker web-1=next": false,
		"kubectl label service/web a=b":                      false,
	} {
		tree := filetree.FromStrings(map[string]string{"deploy.sh": script + "\n"})
		if got := cutover.FindJobs(tree).Write(web); got != want {
			t.Errorf("%q: got %t, want %t", script, got, want)
		}
	}
}
