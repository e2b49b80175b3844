package proof_test

import (
	"slices"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

func TestANewOriginExcusesNothingElse(t *testing.T) {
	t.Parallel()
	built := func(file, label string) build.Cluster {
		return build.NewCluster((&build.Kustomization{}).On(filetree.FromStrings(map[string]string{
			"kustomization.yaml": "resources: [" + file + "]", file: "{apiVersion: v1, kind: Namespace, metadata: {name: a, labels: {team: " + label + "}}}",
		})))
	}
	for label, differs := range map[string]bool{"web": false, "shop": true} {
		var p proof.Proof
		p.Compare(t.Context(), proof.Transition{Name: "prod", Before: built("old.yaml", "web"), After: built("new.yaml", label)})
		failures := p.Verdict("").Failures
		if slices.ContainsFunc(failures, func(f finding.Finding) bool { return f.Check == proof.SameObjects }) != differs {
			t.Errorf("with the label %s, the failures are %v", label, failures)
		}
	}
}
