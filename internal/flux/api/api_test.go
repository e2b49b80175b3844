package api

import (
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/kube/kubetest"
)

func TestVersions(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{"2.4": "v2.4.0", "v2.5.1": "v2.5.1", "2.6.x": "v2.6.0", "v0.41.0": "v2.0.0", "3.0": "", "latest": ""} {
		version, err := ParseVersion(text)
		if (err != nil) != (want == "") || err == nil && version.Release() != want {
			t.Errorf("%s is %s: %v", text, version.Release(), err)
		}
	}
	for versions, hasOrphan := range map[string]bool{"2.x": true, "~2.4": false, "<2.5.0": false, "2.5.1": true} {
		if version := NewestIn(versions); version == nil || version.HasOrphan() != hasOrphan {
			t.Errorf("the newest in %s is %v", versions, version)
		}
	}
}

func TestAVerdictCountsOnlyForTheCurrentGeneration(t *testing.T) {
	t.Parallel()
	for condition, want := range map[string]struct{ isReady, isReconciling bool }{
		`observedGeneration: 2, status: "True"`:                                                     {true, false},
		`observedGeneration: 1, status: "True"`:                                                     {false, true},
		`observedGeneration: 2, status: "False", reason: BuildFailed`:                               {false, false},
		`observedGeneration: 2, status: Unknown`:                                                    {false, true},
		`observedGeneration: 2, status: "False", reason: DependencyNotReady`:                        {false, true},
		`observedGeneration: 2, status: "False", reason: DependencyNotReady, message: db not found`: {false, false},
	} {
		live := kubetest.Object(t, "{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: a, generation: 2}, "+
			"status: {conditions: [{type: Ready, "+condition+"}]}}")
		if isReady, why := Readiness(live); isReady != want.isReady || IsReconciling(live) != want.isReconciling {
			t.Errorf("with %s it is ready: %t (%s), reconciling: %t", condition, isReady, why, IsReconciling(live))
		}
	}
}

func TestAGuardCoversItsFolderAndItsGlobs(t *testing.T) {
	t.Parallel()
	guards := Guards(filetree.FromStrings(map[string]string{
		"k8s/MIGRATED.yaml": MovedTo + ": [clusters/prod]\n" + OldGlobs + ": ['/extra/*.yaml']\n",
		"README.md":         "A guard has the key " + MovedTo + ".",
	}))
	if len(guards) != 1 || !guards[0].MayAdopt {
		t.Fatalf("the guards are %+v", guards)
	}
	for name, want := range map[string]bool{"k8s/web/a.yaml": true, "extra/a.yaml": true, "k8s-2/a.yaml": false} {
		if guards[0].Covers(name) != want {
			t.Errorf("it covers %s: %t", name, !want)
		}
	}
}
