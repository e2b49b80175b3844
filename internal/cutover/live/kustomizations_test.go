package live

import (
	"fmt"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube/kubetest"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func TestOnlyAnErrorOfThisCommitIsFinal(t *testing.T) {
	t.Parallel()
	object := func(name, commit, ready string) manifest.Object {
		return kubetest.Object(t, fmt.Sprintf(`{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: %s, generation: 1},
  status: {lastAttemptedRevision: "main@sha1:%s", conditions: [{type: Ready, status: %q, observedGeneration: 1}]}}`, name, commit, ready))
	}
	for name, test := range map[string]struct {
		root, app manifest.Object
		isFinal   bool
	}{
		"both have this commit":        {object("root", "new", "True"), object("app", "new", "False"), true},
		"the app has an older one":     {object("root", "new", "True"), object("app", "old", "False"), false},
		"the root has yet to apply it": {object("root", "old", "True"), object("app", "new", "False"), false},
		"the root is applying it":      {object("root", "new", "Unknown"), object("app", "new", "False"), false},
	} {
		root := &build.Kustomization{Definition: test.root, Local: true}
		app := &build.Kustomization{Definition: test.app, Local: true, Parent: root}
		in := inspection{
			Request: Request{Commit: "new"}, Cluster: &Cluster{}, secrets: secret.NewCluster(),
			liveKustomizations: map[manifest.ID]manifest.Object{root.ID(): test.root, app.ID(): test.app},
		}
		if got := in.checkKustomization(t.Context(), app).Stalled; got != test.isFinal {
			t.Errorf("%s: the error is final: %t", name, got)
		}
	}
}
