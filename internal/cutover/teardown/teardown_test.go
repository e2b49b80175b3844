package teardown_test

import (
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/teardown"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
)

func TestEachSafetyNetComesDownOnlyWhenItMay(t *testing.T) {
	t.Parallel()
	const guard = "k8s/MIGRATED.yaml"
	type nets struct{ noPruning, merge, orphan, marks, guard bool }
	repo := Bootstrapped("clusters/prod", "main", "v2.9.4", Files{ProdConfig: Config("k8s/**")})
	migrated := FilesOf(t, Migrated(t, repo, migration.Options{}).Tree)
	handedOver := cutover.HandOver{Apps: map[string][]fields.Transfer{"web": nil}}
	for name, test := range map[string]struct {
		request teardown.Request
		left    nets
	}{
		"nothing may":         {teardown.Request{RemoveOrphan: true}, nets{true, true, true, true, true}},
		"without a hand-over": {teardown.Request{Ending: cutover.Ending{MayPrune: true}}, nets{false, true, true, true, true}},
		"with one":            {teardown.Request{Ending: cutover.Ending{MayPrune: true}, HandOver: handedOver}, nets{false, false, true, true, true}},
		"all may": {
			teardown.Request{
				Ending:   cutover.Ending{MayPrune: true, MayLoseOrphan: true, MayLoseMarks: true, IsHandedOver: true, Spent: []string{guard}},
				HandOver: handedOver, RemoveOrphan: true,
			},
			nets{},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			all, err := cutover.Load(t.Context(), Repository(migrated), nil)
			if err != nil {
				t.Fatal(err)
			}
			every := func(*build.Kustomization) bool { return true }
			test.request.Environment, test.request.IsChosen, test.request.IsAdopted = all[0], every, every
			edits, err := teardown.Write(test.request)
			if err != nil {
				t.Fatal(err)
			}
			verdict, err := edits.Prove(t.Context(), nil, nil)
			if err != nil || verdict.Result != proof.Holds {
				t.Fatalf("%v\n%s", err, Describe(verdict.Failures))
			}
			web := edits.After.Apps[0]
			left := nets{!web.Spec.Prune, web.Merges(), web.Spec.DeletionPolicy != "", web.AdoptedFrom() != "", web.Artifact.IsFile(guard)}
			if left != test.left {
				t.Errorf("left are %+v, want %+v", left, test.left)
			}
		})
	}
}
