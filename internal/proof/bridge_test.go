package proof_test

import (
	"strings"
	"testing"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
)

// finalize writes the signpost itself, so no input of a user's can spoil it.
func TestASignpostMustLeadToTheNewFolder(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ signpost, want string }{
		"it lists all":       {"resources: [../new/a.yaml, ../new/b.yaml]", ""},
		"it misses a file":   {"resources: [../new/a.yaml]", "signpost-leads: in prod, the two differ in Namespace b."},
		"it lists a missing": {"resources: [../new/c.yaml]", "signpost-leads: in prod, the old folder does not build"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tree := filetree.FromStrings(map[string]string{
				"old/kustomization.yaml": test.signpost,
				"new/a.yaml":             "{apiVersion: v1, kind: Namespace, metadata: {name: a}}",
				"new/b.yaml":             "{apiVersion: v1, kind: Namespace, metadata: {name: b}}",
			})
			rootAt := func(dir string) build.Cluster {
				return build.NewCluster((&build.Kustomization{Spec: kustomizev1.KustomizationSpec{Path: dir}}).On(tree))
			}
			var p proof.Proof
			p.SignpostLeads(proof.Transition{Name: "prod", Before: rootAt("old"), After: rootAt("new")})
			var got string
			if failures := p.Verdict("").Failures; len(failures) > 0 {
				got = failures[0].Message
			}
			if !strings.HasPrefix(got, test.want) || test.want == "" && got != "" {
				t.Errorf("the failure is %q, want %q", got, test.want)
			}
		})
	}
}
