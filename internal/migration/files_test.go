package migration_test

import (
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

func TestProjectIDs(t *testing.T) {
	id := func(written string) files {
		return files{prodConfig: config("k8s/**", "id: "+written), "k8s/web/a.yaml": configMap("a")}
	}
	const web = "web apps/prod/web: ConfigMap default/a"
	accepted := func(written string) scenario {
		return scenario{repo: id(written), options: allow(finding.ProjectIDInvalid), findings: []string{"warning project-id-invalid"}, outline: web}
	}
	runScenarios(t, map[string]scenario{
		"any letter case":  {repo: id("IaC/Kubernetes"), outline: web},
		"a number":         {repo: id("7"), findings: []string{"blocker project-id-unquoted .gitlab/agents/prod/config.yaml:3"}},
		"a quoted number":  {repo: id(`"7"`), outline: web},
		"never synced":     {repo: id("iac/kubernetes/"), findings: []string{"blocker project-id-invalid"}},
		"a trailing slash": accepted("iac/kubernetes/"),
		"an agent suffix":  accepted(`"iac/kubernetes:prod"`),
		"a placeholder":    accepted("<path/to/project>"),
		"another project":  {repo: id("iac/other"), findings: []string{"blocker source-unreadable .gitlab/agents/prod/config.yaml:3: iac/other cannot be read"}},
		"the same id twice, accepted": {
			repo: files{
				prodConfig:       config("k8s/**", "id: iac/kubernetes") + "    - {id: iac/kubernetes, prune: false, paths: [{glob: 'more/**'}]}\n",
				"k8s/web/a.yaml": configMap("a"), "more/db/a.yaml": configMap("b"),
			},
			options: allow(finding.DuplicateProject), findings: []string{"warning duplicate-project"},
			contains: files{"clusters/prod/db.yaml": neverPrunes, "clusters/prod/web.yaml": prunes},
		},
		"another branch": {
			repo:     files{prodConfig: config("k8s/**", "ref: {branch: live}"), "k8s/web/a.yaml": configMap("a")},
			findings: []string{"migrate it with: agent2flux migrate --base live --agent prod"},
		},
	})
}

func TestFilesAsPeopleKeepThem(t *testing.T) {
	with := func(more files) files {
		more["k8s/web/a.yaml"] += configMap("a")
		return more
	}
	one := func(text string) files { return files{"k8s/web/a.yaml": text} }
	autoscaler := object("autoscaling/v2", "HorizontalPodAutoscaler", "web", "spec: {maxReplicas: 3, scaleTargetRef: {kind: Deployment, name: web}}")
	runScenarios(t, map[string]scenario{
		"a kubeconfig": {
			repo: with(files{"k8s/kubeconfig.yaml": "apiVersion: v1\nkind: Config\nusers: []\n"}), findings: []string{"blocker not-a-manifest k8s/kubeconfig.yaml:1"},
		},
		"a kustomization": {
			repo:     with(files{"k8s/web/kustomization.yaml": "resources: [a.yaml]\n"}),
			options:  allow(finding.KustomizationInGlob),
			findings: []string{"warning kustomization-in-glob", "path-moves k8s/web/kustomization.yaml:1"},
		},
		"a kustomization, accepted in place": {
			repo:     with(files{"k8s/web/kustomization.yaml": "namespace: other\nresources: [a.yaml]\n"}),
			options:  migration.Options{Allow: []finding.Code{finding.KustomizationInGlob}, Layout: layout.Options{InPlace: true}},
			findings: []string{"warning kustomization-in-glob"}, outline: "web apps/prod/web: ConfigMap default/a",
			contains: files{"k8s/web/kustomization.yaml": "namespace: other"},
		},
		"overlapping globs, accepted": {
			repo:    with(files{prodConfig: "gitops: {manifest_projects: [{paths: [{glob: 'k8s/**'}, {glob: 'k8s/web/*'}]}]}"}),
			options: allow(finding.GlobsOverlap), findings: []string{"warning globs-overlap"}, outline: "web apps/prod/web: ConfigMap default/a",
		},
		"a manifest beside the glob": {
			repo:     with(files{prodConfig: config("k8s/**/*.yaml"), "k8s/web/b.yml": configMap("b"), "k8s/values.yml": "a: b"}),
			findings: []string{"k8s/**/*.yaml misses k8s/web/b.yml, which"}, contains: files{"k8s/web/b.yml": "name: b"},
		},
		"a placeholder in an image": {
			repo: one(deployment("a", "{name: a, image: registry/<IMAGE>}")), findings: []string{"blocker placeholder k8s/web/a.yaml:12: The image of Deployment default/a holds <IMAGE>"},
		},
		"a placeholder in a name": {repo: one(configMap("web-${CI_COMMIT_REF_SLUG}")), findings: []string{"blocker placeholder k8s/web/a.yaml:4"}},
		"a variable in a script":  {repo: one(deployment("a", "{name: a, image: a, args: ['echo ${HOME} <file>']}")), contains: files{"apps/prod/web/a.yaml": "${HOME}"}},
		"a removed API": {
			repo: one(object("batch/v1beta1", "CronJob", "a")), findings: []string{
				"which Kubernetes 1.25 removed. In Flux, one such object stops its whole app. fix: convert it to batch/v1",
			},
		},
		"a removed Flux API": {repo: one(object("helm.toolkit.fluxcd.io/v2beta1", "HelmRelease", "a")), findings: []string{"which Flux 2.7 removed"}},
		"a misspelt kind": {
			repo: one(object("v1", "Configmap", "a")), findings: []string{`kind-not-served k8s/web/a.yaml:2: No cluster serves a Configmap in v1. Did you mean "ConfigMap"?`},
		},
		"a kind in the wrong group": {repo: one(object("v1", "Deployment", "a")), findings: []string{"It belongs to apps/v1."}},
		"a quoted port": {
			repo:     one(object("v1", "Service", "a", "spec: {ports: [{port: '80'}]}")),
			findings: []string{"apply-rejected k8s/web/a.yaml:5: In Service default/a, spec.ports.0.port must be a whole number"},
		},
		"a null paths": {
			repo: files{prodConfig: "gitops:\n  manifest_projects:\n    - paths:\n", "web/a.yaml": configMap("a")}, outline: "web apps/prod/web: ConfigMap default/a",
		},
		"a Job with a TTL": {
			repo: one(object("batch/v1", "Job", "a", "spec:", "  ttlSecondsAfterFinished: 0",
				"  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}")),
			findings: []string{"warning job-with-ttl k8s/web/a.yaml:6"},
		},
		"replicas under an autoscaler": {
			repo: one(documents(deployment("web", "{name: a, image: a}"), autoscaler)), findings: []string{"info replicas-under-autoscaler k8s/web/a.yaml:6"},
			contains: files{"apps/prod/web/a.yaml": "spec:\n  selector"},
		},
		".sourceignore hides the new path": {
			repo: with(files{".sourceignore": "# docs\n/apps/\n"}), contains: files{".sourceignore": "# docs\n/apps/\n!/apps\n"},
		},
		".sourceignore lets only some folders in": {
			repo: with(files{".sourceignore": "/*\r\n!/other"}), contains: files{".sourceignore": "!/other\r\n!/apps\r\n!/clusters\r\n"},
		},
		".sourceignore hides one new file": {
			repo: with(files{".sourceignore": "a.yaml\n"}), contains: files{".sourceignore": "a.yaml\n!/apps/prod/web/a.yaml\n"},
			findings: []string{"path-updated .sourceignore"},
		},
		".sourceignore hides the old path": {
			repo: with(files{".sourceignore": "/k8s/\n"}), findings: []string{"warning path-moves .sourceignore:1"}, outline: "web apps/prod/web: ConfigMap default/a",
		},
		".sourceignore hides the old path, in place": {
			repo: with(files{"k8s/.sourceignore": "*.yaml\n"}), options: migration.Options{Layout: layout.Options{InPlace: true}},
			findings: []string{"blocker source-ignored k8s/.sourceignore:1"},
		},
		"a name that Flux ignores by default": {
			repo: files{"k8s/web/cloudbuild.yaml": configMap("a")}, findings: []string{"path-chosen k8s/web/cloudbuild.yaml"},
			contains: files{"apps/prod/web/cloudbuild-2.yaml": "name: a"},
		},
		"a name that Flux ignores by default, in place": {
			repo: files{"k8s/web/cloudbuild.yaml": configMap("a")}, options: migration.Options{Layout: layout.Options{InPlace: true}},
			contains: files{"k8s/web/cloudbuild-2.yaml": "name: a"},
		},
		"an app of such a name": {
			repo: files{"k8s/cloudbuild/a.yaml": configMap("a")}, contains: files{"clusters/prod/cloudbuild-2.yaml": "  name: cloudbuild\n"},
		},
		"an alias bomb": {
			repo:    one("a: &a [" + strings.Repeat("x,", 999) + "x]\nb: &b [" + strings.Repeat("*a,", 999) + "*a]\nc: [" + strings.Repeat("*b,", 999) + "*b]\n"),
			options: allow(finding.NotAManifest), findings: []string{"blocker past-limits k8s/web/a.yaml:2", "nothing-selected"},
		},
	})
}

func TestMovedPathsAreReportedWhereTheyAreNamed(t *testing.T) {
	repo := files{
		prodConfig:          config("deploy/**/*.yaml"),
		"deploy/web/a.yaml": configMap("a", "data: {path: deploy/web}"),
		"deploy/auto/a.yaml": documents(
			object("image.toolkit.fluxcd.io/v1", "ImageUpdateAutomation", "a", "spec:", "  update: {path: ./deploy/web}",
				"  interval: 1m", "  sourceRef: {kind: GitRepository, name: flux-system}"),
			object("argoproj.io/v1alpha1", "Application", "a", "spec:", "  source:", "    path: deploy")),
		".gitlab-ci.yml": "deploy:\n  stage: deploy\n  script:\n    - kubectl diff -f deploy\n    - curl https://example.com/deploy/web\n  rules: [{changes: " +
			"['deploy/**/*']}]\n",
		".gitlab/CODEOWNERS": "# deploy/ is for ops\n/deploy/web/ @ops\n/redeploy/ @dev\n",
		"renovate.json":      `{"fileMatch": ["^deploy/.+\\.yaml$"]}`,
		".sops.yaml":         "creation_rules:\n  - path_regex: deploy/web/.*\n",
		"hack/bump.sh":       "sed -i s/a/b/ \"$CI_PROJECT_DIR/deploy/web/a.yaml\"\ncat ../deploy/web/a.yaml\n",
		"README.md":          "See deploy/web.",
	}
	var got []string
	for _, f := range migrated(t, repo, migration.Options{NoRewrite: true}).Report.Findings {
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
