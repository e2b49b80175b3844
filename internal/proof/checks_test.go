package proof_test

import (
	"cmp"
	"slices"
	"testing"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd"
	"gitlab.com/agent2flux/agent2flux/internal/origin/ci"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// failure runs a proof that must fail, and returns its failures.
type failure func(t *testing.T) finding.List

// spoilt migrates a repository, and proves the result after an edit.
func spoilt(repo Files, read origin.Discover, options migration.Options, edit Corruption) failure {
	return func(t *testing.T) finding.List {
		result, err := migration.Run(t.Context(), Repository(repo), read, options)
		if err != nil || result.Failed() {
			t.Fatalf("the migration fails: %v\n%s", err, Describe(result.Findings))
		}
		survey, err := migration.NewSurvey(t.Context(), Repository(edit.Of(t, FilesOf(t, result.Tree))), read)
		if err != nil {
			t.Fatal(err)
		}
		verdict, _, err := survey.ProveAgainst(t.Context(), Repository(repo).Base(), options)
		if err != nil {
			t.Fatal(err)
		}
		return verdict.Failures
	}
}

// direct runs checks on their own.
func direct(check func(p *proof.Proof)) failure {
	return func(*testing.T) finding.List {
		var p proof.Proof
		check(&p)
		return p.Verdict("").Failures
	}
}

// rootOver builds a root that reads one folder.
func rootOver(dir string, files Files) build.Cluster {
	root := &build.Kustomization{Spec: kustomizev1.KustomizationSpec{Path: dir}}
	return build.NewCluster(root.On(filetree.FromStrings(files)))
}

func TestEveryCheckCanFail(t *testing.T) {
	t.Parallel()
	var plain migration.Options
	web := Files{ProdConfig: Config("k8s/**"), "k8s/web/a.yaml": ConfigMap("shop/a"), "k8s/web/ns.yaml": Namespace("shop")}
	edited := func(file, old, with string) failure {
		return spoilt(web, agent.Discover, plain, Corruption{File: file, Old: old, With: with})
	}
	shared, sharedFile := Testdata(t, "cases/shared-folder"), Corruption{File: "common/web.yaml"}
	devInPlace := migration.Options{Agents: []string{"dev"}, Layout: layout.Options{InPlace: true}}
	lockedDown := RootWith("Kustomization", "/spec/serviceAccountName", "kustomize-controller",
		append(Controllers(Lockdown), ProdConfig, Config("k8s/**"))...)
	external := Files{"argocd/web.yaml": Application("web", "", "repoURL: 'https://git.example.org/web.git', path: deploy, targetRevision: main")}

	a, b := rootOver(".", Files{"a.yaml": ConfigMap("shop/a", "data: {k: a}")}), rootOver(".", Files{"a.yaml": ConfigMap("shop/a", "data: {k: b}")})
	id := a.Objects()[0].ID()
	migrated := FilesOf(t, Migrated(t, web, plain).Tree)
	withApp := func(old, with string) proof.Transition {
		flux, err := fluxrepo.Load(filetree.FromStrings(Corruption{File: WebApp, Old: old, With: with}.Of(t, migrated)), nil)
		if err != nil {
			t.Fatal(err)
		}
		return proof.Transition{After: flux.Clusters[0].Build()}
	}
	pruning, notMerging := withApp("prune: false", "prune: true"), withApp("ssa: Merge", "note: none")
	applications := func(application origin.Application) failure {
		return direct(func(p *proof.Proof) {
			found := origin.Discovery{Applications: []origin.Application{application}}
			if err := p.Origin(found, filetree.FromStrings(nil), filetree.FromStrings(web)); err != nil {
				t.Error(err)
			}
		})
	}

	failures := map[finding.Check]failure{
		proof.Builds:       edited("apps/prod/web/kustomization.yaml", "a.yaml", "gone.yaml"),
		proof.SameObjects:  edited("apps/prod/web/a.yaml", "", "data: {k: v}\n"),
		proof.SameSettings: edited(WebApp, "", "  suspend: true\n"),
		proof.OneOwner:     edited("clusters/prod/a.yaml", "", ConfigMap("shop/a")),
		proof.Ordered:      edited(WebApp, "", "  dependsOn: [{name: gone}]\n"),
		proof.ValidFlux:    edited(WebApp, "", "  intervall: 1m\n"),
		proof.Revertible:   edited(WebApp, "deletionPolicy: Orphan", "deletionPolicy: Delete"),
		proof.AgentPrunesNothing: spoilt(Files{ProdConfig: Config("k8s/**"), "k8s/web/ns.yaml": Namespace("web")}, agent.Discover, plain,
			Corruption{File: "k8s/MIGRATED.yaml"}),
		proof.OthersUnaffected:   spoilt(shared, agent.Discover, migration.Options{Agents: []string{"dev"}}, sharedFile),
		proof.ClustersUnaffected: spoilt(FilesOf(t, Migrated(t, shared, devInPlace).Tree), agent.Discover, plain, sharedFile),
		proof.FluxMayAct:         spoilt(lockedDown, agent.Discover, plain, Corruption{File: WebApp, Old: "serviceAccountName:", With: "#"}),
		proof.BridgeHolds: spoilt(Bootstrapped("k8s", "main", "v2.9.4", Files{ProdConfig: Config("k8s/web/**")}), agent.Discover, plain,
			Corruption{File: "k8s/kustomization.yaml", Old: "  - held\n"}),
		proof.SameReleases: spoilt(Testdata(t, "cases/agent-charts"), agent.Discover, plain,
			Corruption{File: "charts/shop/templates/cm.yaml", Old: "look", With: "feel"}),
		proof.SameSources: spoilt(external, argocd.Listing{}.Discover, plain, Corruption{File: WebApp, With: "  suspend: true\n"}),
		proof.JobsReach: spoilt(Files{".gitlab-ci.yml": "ship:\n  script: kubectl apply -f web && kubectl -n shop rollout restart deploy/web\n",
			"web/a.yaml": Deployment("shop/web", "{name: web, image: web}")}, ci.Discover, plain,
			Corruption{File: "apps/default/web/kustomization.yaml", Old: "set by CI", With: "unmarked"}),
		proof.SafeMidway: misreadOnRevert,
		proof.Accounted: direct(func(p *proof.Proof) {
			found, err := agent.Discover(t.Context(), origin.Request{Repository: Repository(web)})
			found.Deployments = nil // The reader has overlooked everything.
			if err := cmp.Or(err, p.Origin(found, filetree.FromStrings(web), filetree.FromStrings(web))); err != nil {
				t.Error(err)
			}
		}),

		proof.ConfigKept: direct(func(p *proof.Proof) {
			config := func(text string) *filetree.Tree { return filetree.FromStrings(Files{"config.yaml": text}) }
			p.ConfigKept("config.yaml", config("ci_access: {} # ours\n"), config("ci_access: {}\nuser_access: {}\n"))
		}),
		proof.DeletesNothing: direct(func(p *proof.Proof) { p.DeletesNothing(pruning, false) }),
		proof.RootFollows:    direct(func(p *proof.Proof) { p.RootFollows(proof.Transition{After: a}, "release") }),
		proof.GoesOnMerging: direct(func(p *proof.Proof) {
			p.GoesOnMerging(notMerging, map[manifest.ID]string{id: "a job writes it"})
		}),
		proof.TakesLiveValues:  direct(func(p *proof.Proof) { p.Takes("prod", a, a, map[manifest.ID]manifest.Object{id: b.Objects()[0]}) }),
		proof.SignpostLeads:    direct(func(p *proof.Proof) { p.SignpostLeads(proof.Transition{Before: rootOver("old", nil), After: a}) }),
		proof.OriginUnaffected: applications(origin.Application{Matches: (*filetree.Tree).Paths}),
		proof.SameAsListed:     applications(origin.Application{Resources: &origin.Resources{Listed: []manifest.ID{id}}}),
	}
	for check := range proof.Claims() {
		t.Run(string(check), func(t *testing.T) {
			t.Parallel()
			if failures[check] == nil {
				t.Fatal("this check has no case in which it fails")
			}
			got := failures[check](t)
			if !got.Blocked() || !slices.ContainsFunc(got, func(f finding.Finding) bool { return f.Check == check }) {
				t.Errorf("it does not fail:\n%s", Describe(got))
			}
		})
	}
}

func TestACaptureMustTakeTheLiveValuesAndNothingElse(t *testing.T) {
	t.Parallel()
	built := func(a, b string) build.Cluster {
		return rootOver(".", Files{"a.yaml": ConfigMap("shop/a", "data: {k: "+a+"}"), "b.yaml": ConfigMap("shop/b", "data: {k: "+b+"}")})
	}
	captured := built("live", "git").Objects()[0]
	for name, test := range map[string]struct {
		after build.Cluster
		want  proof.Result
	}{
		"the live value":     {built("live", "git"), proof.Holds},
		"another value":      {built("other", "git"), proof.Failed},
		"another object too": {built("live", "live"), proof.Failed},
	} {
		var p proof.Proof
		p.Takes("prod", built("git", "git"), test.after, map[manifest.ID]manifest.Object{captured.ID(): captured})
		if got := p.Verdict("").Result; got != test.want {
			t.Errorf("%s: the proof %s", name, got)
		}
	}
}
