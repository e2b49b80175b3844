package migration_test

import (
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

func TestProjectIDs(t *testing.T) {
	id := func(written string) Files {
		return Files{ProdConfig: Config("k8s/**", "id: "+written), "k8s/web/a.yaml": ConfigMap("a")}
	}
	const web = "web apps/prod/web: ConfigMap default/a"
	accepted := func(written string) Scenario {
		return Scenario{Repo: id(written), Options: Allow(finding.ProjectIDInvalid), Findings: []string{"warning project-id-invalid"}, Outline: web}
	}
	RunScenarios(t, map[string]Scenario{
		"any letter case":  {Repo: id("IaC/Kubernetes"), Outline: web},
		"a number":         {Repo: id("7"), Findings: []string{"blocker project-id-unquoted .gitlab/agents/prod/config.yaml:3"}},
		"a quoted number":  {Repo: id(`"7"`), Outline: web},
		"never synced":     {Repo: id("iac/kubernetes/"), Findings: []string{"blocker project-id-invalid"}},
		"a trailing slash": accepted("iac/kubernetes/"),
		"an agent suffix":  accepted(`"iac/kubernetes:prod"`),
		"a placeholder":    accepted("<path/to/project>"),
		"another project":  {Repo: id("iac/other"), Findings: []string{"blocker source-unreadable .gitlab/agents/prod/config.yaml:3: iac/other cannot be read"}},
		"the same id twice, accepted": {
			Repo: Files{
				ProdConfig:       Config("k8s/**", "id: iac/kubernetes") + "    - {id: iac/kubernetes, prune: false, paths: [{glob: 'more/**'}]}\n",
				"k8s/web/a.yaml": ConfigMap("a"), "more/db/a.yaml": ConfigMap("b"),
			},
			Options: Allow(finding.DuplicateProject), Findings: []string{"warning duplicate-project"},
			Contains: Files{"clusters/prod/db.yaml": NeverPrunes, "clusters/prod/web.yaml": Prunes},
		},
		"another branch": {
			Repo:     Files{ProdConfig: Config("k8s/**", "ref: {branch: live}"), "k8s/web/a.yaml": ConfigMap("a")},
			Findings: []string{"migrate it with: agent2flux migrate --base live --agent prod"},
		},
	})
}

func TestFilesAsPeopleKeepThem(t *testing.T) {
	with := func(more Files) Files {
		more["k8s/web/a.yaml"] += ConfigMap("a")
		return more
	}
	one := func(text string) Files { return Files{"k8s/web/a.yaml": text} }
	autoscaler := Object("autoscaling/v2", "HorizontalPodAutoscaler", "web", "spec: {maxReplicas: 3, scaleTargetRef: {kind: Deployment, name: web}}")
	RunScenarios(t, map[string]Scenario{
		"a kubeconfig": {
			Repo: with(Files{"k8s/kubeconfig.yaml": "apiVersion: v1\nkind: Config\nusers: []\n"}), Findings: []string{"blocker not-a-manifest k8s/kubeconfig.yaml:1"},
		},
		"a kustomization": {
			Repo:     with(Files{"k8s/web/kustomization.yaml": "resources: [a.yaml]\n"}),
			Options:  Allow(finding.KustomizationInGlob),
			Findings: []string{"warning kustomization-in-glob", "path-moves k8s/web/kustomization.yaml:1"},
		},
		"a kustomization, accepted in place": {
			Repo:     with(Files{"k8s/web/kustomization.yaml": "namespace: other\nresources: [a.yaml]\n"}),
			Options:  migration.Options{Allow: []finding.Code{finding.KustomizationInGlob}, Layout: layout.Options{InPlace: true}},
			Findings: []string{"warning kustomization-in-glob"}, Outline: "web apps/prod/web: ConfigMap default/a",
			Contains: Files{"k8s/web/kustomization.yaml": "namespace: other"},
		},
		"overlapping globs, accepted": {
			Repo:    with(Files{ProdConfig: "gitops: {manifest_projects: [{paths: [{glob: 'k8s/**'}, {glob: 'k8s/web/*'}]}]}"}),
			Options: Allow(finding.GlobsOverlap), Findings: []string{"warning globs-overlap"}, Outline: "web apps/prod/web: ConfigMap default/a",
		},
		"a manifest beside the glob": {
			Repo:     with(Files{ProdConfig: Config("k8s/**/*.yaml"), "k8s/web/b.yml": ConfigMap("b"), "k8s/values.yml": "a: b"}),
			Findings: []string{"k8s/**/*.yaml misses k8s/web/b.yml, which"}, Contains: Files{"k8s/web/b.yml": "name: b"},
		},
		"a placeholder in an image": {
			Repo: one(Deployment("a", "{name: a, image: registry/<IMAGE>}")), Findings: []string{"blocker placeholder k8s/web/a.yaml:12: The image of Deployment default/a holds <IMAGE>"},
		},
		"a placeholder in a name": {Repo: one(ConfigMap("web-${CI_COMMIT_REF_SLUG}")), Findings: []string{"blocker placeholder k8s/web/a.yaml:4"}},
		"a variable in a script":  {Repo: one(Deployment("a", "{name: a, image: a, args: ['echo ${HOME} <file>']}")), Contains: Files{"apps/prod/web/a.yaml": "${HOME}"}},
		"a removed API": {
			Repo: one(Object("batch/v1beta1", "CronJob", "a")), Findings: []string{
				"which Kubernetes 1.25 removed. In Flux, one such object stops its whole app. fix: convert it to batch/v1",
			},
		},
		"a removed Flux API": {Repo: one(Object("helm.toolkit.fluxcd.io/v2beta1", "HelmRelease", "a")), Findings: []string{"which Flux 2.7 removed"}},
		"a misspelt kind": {
			Repo: one(Object("v1", "Configmap", "a")), Findings: []string{`kind-not-served k8s/web/a.yaml:2: No cluster serves a Configmap in v1. Did you mean "ConfigMap"?`},
		},
		"a kind in the wrong group": {Repo: one(Object("v1", "Deployment", "a")), Findings: []string{"It belongs to apps/v1."}},
		"a quoted port": {
			Repo:     one(Object("v1", "Service", "a", "spec: {ports: [{port: '80'}]}")),
			Findings: []string{"apply-rejected k8s/web/a.yaml:5: In Service default/a, spec.ports.0.port must be a whole number"},
		},
		"a null paths": {
			Repo: Files{ProdConfig: "gitops:\n  manifest_projects:\n    - paths:\n", "web/a.yaml": ConfigMap("a")}, Outline: "web apps/prod/web: ConfigMap default/a",
		},
		"a Job with a TTL": {
			Repo: one(Object("batch/v1", "Job", "a", "spec:", "  ttlSecondsAfterFinished: 0",
				"  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}")),
			Findings: []string{"warning job-with-ttl k8s/web/a.yaml:6"}, Contains: Files{WebApp: "deletes nothing\n  patches:"},
		},
		"replicas under an autoscaler": {
			Repo: one(Documents(Deployment("web", "{name: a, image: a}"), autoscaler)), Findings: []string{"info replicas-under-autoscaler k8s/web/a.yaml:6"},
			Contains: Files{"apps/prod/web/a.yaml": "spec:\n  selector"},
		},
		".sourceignore hides the new path": {
			Repo: with(Files{".sourceignore": "# docs\n/apps/\n"}), Contains: Files{".sourceignore": "# docs\n/apps/\n!/apps\n"},
		},
		".sourceignore lets only some folders in": {
			Repo: with(Files{".sourceignore": "/*\r\n!/other"}), Contains: Files{".sourceignore": "!/other\r\n!/apps\r\n!/clusters\r\n"},
		},
		".sourceignore hides one new file": {
			Repo: with(Files{".sourceignore": "a.yaml\n"}), Contains: Files{".sourceignore": "a.yaml\n!/apps/prod/web/a.yaml\n"},
			Findings: []string{"path-updated .sourceignore"},
		},
		".sourceignore hides the old path": {
			Repo: with(Files{".sourceignore": "/k8s/\n"}), Findings: []string{"warning path-moves .sourceignore:1"}, Outline: "web apps/prod/web: ConfigMap default/a",
		},
		".sourceignore hides the old path, in place": {
			Repo: with(Files{"k8s/.sourceignore": "*.yaml\n"}), Options: migration.Options{Layout: layout.Options{InPlace: true}},
			Findings: []string{"blocker source-ignored k8s/.sourceignore:1"},
		},
		"a name that Flux ignores by default": {
			Repo: Files{"k8s/web/cloudbuild.yaml": ConfigMap("a")}, Findings: []string{"path-chosen k8s/web/cloudbuild.yaml"},
			Contains: Files{"apps/prod/web/cloudbuild-2.yaml": "name: a"},
		},
		"a name that Flux ignores by default, in place": {
			Repo: Files{"k8s/web/cloudbuild.yaml": ConfigMap("a")}, Options: migration.Options{Layout: layout.Options{InPlace: true}},
			Contains: Files{"k8s/web/cloudbuild-2.yaml": "name: a"},
		},
		"an app of such a name": {
			Repo: Files{"k8s/cloudbuild/a.yaml": ConfigMap("a")}, Contains: Files{"clusters/prod/cloudbuild-2.yaml": "  name: cloudbuild\n"},
		},
		"an alias bomb": {
			Repo:    one("a: &a [" + strings.Repeat("x,", 999) + "x]\nb: &b [" + strings.Repeat("*a,", 999) + "*a]\nc: [" + strings.Repeat("*b,", 999) + "*b]\n"),
			Options: Allow(finding.NotAManifest), Findings: []string{"blocker past-limits k8s/web/a.yaml:2", "nothing-selected"},
		},
	})
}

func TestMovedPathsAreReportedWhereTheyAreNamed(t *testing.T) {
	repo := Files{
		ProdConfig:          Config("deploy/**/*.yaml"),
		"deploy/web/a.yaml": ConfigMap("a", "data: {path: deploy/web}"),
		"deploy/auto/a.yaml": Documents(
			Object("image.toolkit.fluxcd.io/v1", "ImageUpdateAutomation", "a", "spec:", "  update: {path: ./deploy/web}",
				"  interval: 1m", "  sourceRef: {kind: GitRepository, name: flux-system}"),
			Object("argoproj.io/v1alpha1", "Application", "a", "spec:", "  source:", "    path: deploy")),
		".gitlab-ci.yml": "deploy:\n  stage: deploy\n  script:\n    - kubectl diff -f deploy\n    - curl https://example.com/deploy/web\n  rules: [{changes: " +
			"['deploy/**/*']}]\n",
		".gitlab/CODEOWNERS": "# deploy/ is for ops\n/deploy/web/ @ops\n/redeploy/ @dev\n",
		"renovate.json":      `{"fileMatch": ["^deploy/.+\\.yaml$"]}`,
		".sops.yaml":         "creation_rules:\n  - path_regex: deploy/web/.*\n",
		"hack/bump.sh":       "sed -i s/a/b/ \"$CI_PROJECT_DIR/deploy/web/a.yaml\"\ncat ../deploy/web/a.yaml\n",
		"README.md":          "See deploy/web.",
	}
	var got []string
	for _, f := range Migrated(t, repo, migration.Options{NoRewrite: true}).Findings {
		if f.Code == finding.PathMoves {
			got = append(got, f.String()+" "+strings.TrimPrefix(f.Message, "This mentions "))
		}
	}
	const all, web, file = "deploy/, which moves to apps/prod/auto and apps/prod/web.", "deploy/web/, which moves to apps/prod/web.",
		"deploy/web/a.yaml, which moves to apps/prod/web/a.yaml."
	want := []string{
		".gitlab-ci.yml:4 " + all + " See also line 6.", ".gitlab/CODEOWNERS:2 " + web, ".sops.yaml:2 " + web,
		"deploy/auto/a.yaml:6 " + web + " See also line 16.", "hack/bump.sh:1 " + file + " See also line 2.", "renovate.json:1 " + all,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}
