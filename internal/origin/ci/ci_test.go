package ci_test

import (
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/origin/ci"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
)

const (
	pipeline = ".gitlab-ci.yml"
	listing  = "apps/prod/web/kustomization.yaml"
	call     = `sh "$CI_PROJECT_DIR/.gitlab/flux-deploy.sh" kustomization/web`
	apply    = "kubectl apply -f k8s/web"
	setTag   = "sed -i s/latest/$CI_COMMIT_SHA/ k8s/web/a.yaml"
)

// job writes one that deploys to the agent prod. A line that starts with a space is a key, and any other a command.
func job(name string, lines ...string) string {
	keys, script := "", "    - kubectl config use-context iac/kubernetes:prod\n"
	for _, line := range lines {
		if strings.HasPrefix(line, " ") {
			keys += " " + line + "\n"
		} else {
			script += "    - " + line + "\n"
		}
	}
	return name + ":\n" + keys + "  script:\n" + script
}

func web(text string, more ...string) Files {
	return With(Files{pipeline: text, "k8s/web/a.yaml": Deployment("shop/web", "{name: web, image: 'reg/web:latest'}")}, more...)
}

func chart(text string, more ...string) Files {
	return With(Files{
		pipeline: text, "chart/Chart.yaml": ChartDefinition, "chart/values.yaml": "tag: none\n",
		"chart/templates/a.yaml": Deployment("web", "{name: web, image: 'web:{{ .Values.tag }}'}"),
	}, more...)
}

func given(texts ...string) migration.Options {
	var options migration.Options
	for _, text := range append(texts, "CI_COMMIT_SHA=abc") {
		variable, _ := origin.ParseVariable(text)
		options.Variables.Given = append(options.Variables.Given, variable)
	}
	return options
}

func run(t *testing.T, read origin.Discover, scenarios map[string]Scenario) {
	t.Helper()
	for name, s := range scenarios {
		if s.Read = read; s.Options.Variables.Given == nil {
			s.Options.Variables = given().Variables
		}
		scenarios[name] = s
	}
	RunScenarios(t, scenarios)
}

func TestJobsThatAreConverted(t *testing.T) {
	t.Parallel()
	secret := Object("v1", "Secret", "shop/login", "stringData: {password: PASSWORD}")
	run(t, ci.Discover, map[string]Scenario{
		"a tag by sed": {
			Repo: web(job("ship", "cd k8s", "ls web", "cd ..", setTag, apply, "kubectl get pods")), Outline: "web apps/prod/web: Deployment shop/web",
			Contains: Files{
				pipeline: "prod\n    - " + call + " prod/web=\"${CI_COMMIT_SHA}\"\n    - kubectl get pods\n",
				listing:  "images:\n  - name: reg/web\n    newTag: abc # set by CI: prod/web\n", "apps/prod/web/a.yaml": "reg/web:latest",
			},
		},
		"a version that the pipeline has": {
			Repo:     web(job("ship", " variables: {APP_VERSION: '1.10'}", "sed -i s/latest/$APP_VERSION/ k8s/web/a.yaml", apply)),
			Contains: Files{pipeline: `prod/web="${APP_VERSION}"`, listing: `newTag: "1.10" #`},
		},
		"a tag that the job computes": {
			Repo: web(job("ship", "TAG=$(git describe)", "sed -i s/latest/$TAG/ k8s/web/a.yaml", apply)), Options: given("TAG=v1"),
			Contains: Files{pipeline: "- TAG=$(git describe)\n    - " + call + ` prod/web="${TAG}"`},
		},
		"a version in a file that the job sources": {
			Repo:     web(job("ship", ". ./versions.env", "sed -i s/latest/$WEB_TAG/ k8s/web/a.yaml", apply), "versions.env", "WEB_TAG=v7\n"),
			Contains: Files{pipeline: "versions.env\n    - " + call + ` prod/web="${WEB_TAG}"`, listing: "newTag: v7 #"},
		},
		"a job that goes back to a version which someone types": {
			Repo:     web(job("ship", setTag, apply) + job("back", " variables: {TO: stable}", "kubectl set image -n shop deploy/web web=reg/web:$TO")),
			Contains: Files{pipeline: `prod/web="${TO}"`, listing: "newTag: abc #"},
		},
		"variables in paths, globs and flags": {
			Repo: web(job("ship", " variables: {APP: web, NS: shop, MORE: '', KIND: deploy}", "sed -i s/latest/1/ k8s/$APP/*.yaml",
				"kubectl apply $MORE -n $NS -f k8s/$APP", "kubectl rollout restart -n $NS $KIND/$APP")),
			Contains: Files{"apps/prod/web/a.yaml": "reg/web:1", listing: "web-restart"},
		},
		"kustomize edit set image": {
			Repo: web(job("ship", " variables: {IMAGE: 'new/web:$CI_COMMIT_SHA'}", "cd k8s/web", "kustomize edit set image reg/web=$IMAGE", "kustomize build . | kubectl apply -f -"),
				"k8s/web/kustomization.yaml", "resources: [a.yaml]\n"),
			Contains: Files{pipeline: `prod/web="${IMAGE##*:}"`, listing: "- name: reg/web\n    newName: new/web\n    newTag: abc #"},
		},
		"an image with Helm alone": {
			Repo:     chart("ship:\n  image: alpine/helm\n  script: helm upgrade -i shop chart -n shop\n"),
			Findings: []string{"warning job-converted .gitlab-ci.yml:1"}, Contains: Files{pipeline: "flux-deploy.sh"},
		},
		"a whole image, after the apply": {
			Repo: web(job("ship", apply, "kubectl set image -n shop deploy web web=$IMAGE")), Options: given("IMAGE=other:1"),
			Contains: Files{listing: "- op: test\n        path: /spec/template/spec/containers/0/name\n        value: web\n      - op: replace"},
		},
		"an image that another container keeps": {
			Repo:     web(job("ship", setTag, apply), "k8s/web/b.yaml", Deployment("shop/worker", "{name: w, image: 'reg/web:1'}")),
			Contains: Files{listing: `value: reg/web:abc # set by CI: prod/web`},
		},
		"latest, and a restart": {
			Repo:     web(job("ship", apply, "kubectl -n shop rollout restart deployments/web")),
			Contains: Files{pipeline: `prod/web-restart="${CI_JOB_ID}"`, listing: "deployed-by-job: null # set by CI: prod/web-restart"},
		},
		"one job applies, and another sets the image": {
			Repo:     web(job("base", apply) + job("ship", "kubectl set image -n shop deploy/web '*'=reg/web:$CI_COMMIT_SHA")),
			Contains: Files{pipeline: call + "\nship:", listing: "newTag: abc"},
		},
		"two jobs for one file": {
			Repo: web(job("a", setTag, apply) + job("b", "sed -i s/latest/$VERSION/ k8s/web/a.yaml", apply)), Options: given("VERSION=abc"),
			Contains: Files{pipeline: `prod/web="${VERSION}"`}, Outline: "web apps/prod/web: Deployment shop/web",
		},
		"a kustomization": {
			Repo: web(job("ship", "sed -i s/TAG/$CI_COMMIT_SHA/ k8s/web/kustomization.yaml", "kubectl apply -k k8s/web"),
				"k8s/web/kustomization.yaml", "resources: [a.yaml]\nimages: [{name: reg/web, newTag: TAG}]\n"),
			Contains: Files{listing: "- ../../../k8s/web\nimages:\n  - name: reg/web\n    newTag: abc #"},
		},
		"a Secret from variables": {
			Repo:    web(job("ship", `sed -i "s/PASSWORD/$(echo $DB_PASSWORD)/" k8s/web/s.yaml`, apply), "k8s/web/s.yaml", secret),
			Outline: "web apps/prod/web: Deployment shop/web",
			Contains: Files{
				"k8s/web/s.yaml": secret, pipeline: `cat "$CI_PROJECT_DIR"/k8s/web/s.yaml | sed -e "s/PASSWORD/${DB_PASSWORD}/" | kubectl apply --filename=-`,
			},
		},
		"the agent's default namespace": {
			Repo: web(job("ship", apply), "k8s/web/a.yaml", ConfigMap("a"),
				ProdConfig, "ci_access: {groups: [{id: iac, default_namespace: other}], projects: [{id: iac/kubernetes, default_namespace: shop}]}"),
			Outline: "web apps/prod/web: ConfigMap shop/a",
		},
		"two namespaces": {
			Repo:    web(job("ship", "kubectl apply -n x -f k8s/web/a.yaml", "kubectl apply -n y -f k8s/web/b.yaml"), "k8s/web/a.yaml", ConfigMap("a"), "k8s/web/b.yaml", ConfigMap("b")),
			Outline: "web apps/prod/web: ConfigMap x/a, ConfigMap y/b",
		},
		"a program that was not read": {
			Repo: web(job("ship", "make manifests", apply)), NotCovered: []string{"runs make before it deploys"},
		},
		"a chart whose values are edited": {
			Repo:     chart(job("ship", "sed -i s/none/$CI_COMMIT_SHA/ chart/values.yaml", "helm upgrade -i shop chart")),
			Contains: Files{"apps/prod/shop/release.yaml": "  values:\n    tag: abc # set by CI: prod/shop-tag\n", pipeline: "kustomization/shop helmrelease/shop prod/shop-tag="},
		},
	})
}

func TestJobsThatStay(t *testing.T) {
	t.Parallel()
	env := func(name, value string) string {
		return Deployment("shop/web", "{name: web, image: web, env: [{name: "+name+", value: "+value+"}]}")
	}
	const substituted = "envsubst < k8s/web/a.yaml | kubectl apply -f -"
	scenarios := map[string]Scenario{}
	for why, repo := range map[string]Files{
		"deploys with helmfile":                 web(job("ship", "helmfile apply")),
		"may deploy with make":                  web(job("ship", "make deploy")),
		"runs on develop, and not on main":      web(job("ship", " only: [develop]", apply)),
		"runs kubectl with a flag":              web(job("ship", apply+" --prune")),
		"runs kubectl delete":                   web(job("ship", "kubectl delete -n shop deploy web", apply)),
		"runs kubectl between two deploys":      web(job("ship", apply, "kubectl exec db -- migrate", "kubectl -n shop rollout restart deploy/web")),
		"runs curl in one step":                 web(job("ship", "sh go.sh"), "go.sh", "curl https://example.com\n"+apply),
		"deploys to several clusters":           web(job("ship", apply, apply+" --context a:b")),
		"has no checkout":                       web(job("ship", " variables: {GIT_STRATEGY: none}", apply)),
		"may get k8s/web/a.yaml as an artifact": web("make: {script: a, artifacts: {paths: [k8s/]}}\n" + job("ship", apply)),
		"changes deploy/other, which nothing":   web(job("ship", "kubectl set image deploy/other a=b")),
		"applies manifests that it writes":      web(job("ship", "kubectl apply -f https://example.com/a.yaml")),
		"puts API_TOKEN into":                   web(job("ship", substituted), "k8s/web/a.yaml", env("A", "$API_TOKEN")),
		"puts VALUE into":                       web(job("ship", substituted), "k8s/web/a.yaml", env("DB_PASSWORD", "$VALUE")),
		"works out URL for":                     web(job("ship", "export URL=$(vault read db)", substituted), "k8s/web/a.yaml", env("A", "$URL")),
		"puts DB_PASSWORD into db":              chart(job("ship", "helm upgrade -i shop chart --set db=$DB_PASSWORD")),
		"changes metadata.namespace":            web(job("ship", " parallel: {matrix: [{NS: [a, b]}]}", apply+" -n $NS"), "k8s/web/a.yaml", ConfigMap("a")),
		"changes metadata.name ":                web(job("ship", " rules: [{if: $A, variables: {N: a}}, {variables: {N: b}}]", substituted), "k8s/web/a.yaml", ConfigMap("shop/$N")),
		"fills the Secret login":                web(job("ship", substituted), "k8s/web/a.yaml", Documents(ConfigMap("a"), Object("v1", "Secret", "login", "stringData: {a: $A}"))),
		"applies Job shop/once, which deletes itself": web(job("ship", apply), "k8s/web/a.yaml",
			Object("batch/v1", "Job", "shop/once", "spec: {ttlSecondsAfterFinished: 9, template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}")),
		"takes its cluster from ENV": web(job("ship", " environment: $ENV", " rules: [{if: $A, variables: {ENV: a}}, {variables: {ENV: b}}]", apply)),
		"cannot be rewritten":        web("ship: {script: [" + apply + "]}\n"),
	} {
		scenarios[why] = Scenario{Repo: repo, Findings: []string{"blocker no-job-converted", "The job ship stays in CI, since it " + why}}
	}
	scenarios["a namespace that nothing tells"] = Scenario{
		Repo:     web("ship:\n  script: "+apply+"\n", "k8s/web/a.yaml", ConfigMap("a")),
		Findings: []string{"blocker variable-unknown .gitlab-ci.yml:2: The job ship deploys with KUBE_NAMESPACE"},
	}
	scenarios["a pipeline that is no YAML"] = Scenario{
		Repo: web("ship:\n\tscript: a"), Findings: []string{"blocker no-job-converted", "warning pipeline-unread .gitlab-ci.yml"},
	}
	scenarios["a version that is typed in"] = Scenario{
		Repo:     web(job("ship", " variables: {TO: ''}", "sed -i s/latest/$TO/ k8s/web/a.yaml", apply)),
		Findings: []string{"blocker variable-unknown .gitlab-ci.yml:6: The job ship deploys with TO"},
	}
	scenarios["a version that another job may report"] = Scenario{
		Repo: web("variables: {TAG: latest}\nbuild: {script: a, artifacts: {reports: {dotenv: b.env}}}\n" +
			job("ship", "sed -i s/latest/$TAG/ k8s/web/a.yaml", apply)),
		Findings: []string{"blocker variable-unknown .gitlab-ci.yml:7: The job ship deploys with TAG"},
	}
	scenarios["a chart of any version"] = Scenario{
		Repo: web(job("ship", "helm upgrade -i a oci://example.com/charts/a")), Findings: []string{"blocker chart-unpinned .gitlab-ci.yml:4"},
	}
	scenarios["one that stays writes what another gives to Flux"] = Scenario{
		Repo:     web(job("ship", apply) + job("scale", "kubectl scale -n shop deploy/web --replicas 3")),
		Findings: []string{"blocker job-deploys .gitlab-ci.yml:8: The job scale writes Deployment shop/web"},
	}
	run(t, ci.Discover, scenarios)
}

func TestJobsBesideAnAgent(t *testing.T) {
	t.Parallel()
	const commit = "git commit -am bump"
	run(t, nil, map[string]Scenario{
		"one applies the same files": {
			Repo: web(job("ship", setTag, apply)), Contains: Files{pipeline: call, listing: "newTag: abc"}, Absent: []string{"k8s/web/a.yaml"},
		},
		"one applies more than the agent": {
			Repo:     web(job("ship", apply+" -f more.yaml"), "more.yaml", ConfigMap("shop/more")),
			Contains: Files{pipeline: `cat "$CI_PROJECT_DIR"/more.yaml | kubectl apply --filename=-` + "\n    - " + call},
		},
		"one applies them otherwise": {
			Repo:     web(job("ship", "sed -i 's/2$/3/' k8s/web/a.yaml", apply)),
			Findings: []string{"blocker job-deploys .gitlab-ci.yml:5: The job ship writes Deployment shop/web, which Flux will own and put back. It cannot be converted, since it gives Deployment shop/web another spec.replicas"},
		},
		"one deploys them to another agent": {
			Repo:     web(job("ship", apply+" --context iac/kubernetes:dev")),
			Findings: []string{"info job-stays .gitlab-ci.yml:1"}, Contains: Files{pipeline: apply, "k8s/web/a.yaml": "reg/web", listing: "../k8s/web/a.yaml"},
		},
		"one commits with a tool that is not understood": {
			Repo: web("bump: {script: [./bump.py, " + commit + "]}\n"), Contains: Files{listing: "../k8s/web/a.yaml"},
		},
		"one commits by a variable": {
			Repo:     web("bump: {script: ['sed -i s/a/b/ k8s/$APP/a.yaml', "+commit+"]}\n", "k8s/web/b.yaml", ConfigMap("shop/b")),
			Contains: Files{listing: "../k8s/web/a.yaml\n  - b.yaml"}, Findings: []string{"warning path-moves"},
		},
		"one commits a new file": {
			Repo: web("bump: {script: ['helm template x > k8s/web/new.yaml', git add k8s, " + commit + "]}\n"), Findings: []string{"blocker job-deploys .gitlab-ci.yml:1: The job bump commits the new file"},
		},
	})
}

// unread returns the lines of a job that deploys k8s/web in a way that is not read, and the files that it needs.
func unread() map[string][]string {
	return map[string][]string{
		"make":               {"make ship", "Makefile", "test:\n\tgo test\nship: roll\nroll:\n\t$(KUBECTL) apply -f $(DIR)\nDIR ?= k8s/web\n"},
		"make, by name":      {"make -C ops ship APP=web", "ops/Makefile", "include k.mk\n", "ops/k.mk", "ship:\n\tkubectl -n shop set image deploy/$(APP) web=new\n"},
		"npm":                {"npm run ship:prod", "package.json", `{"scripts": {"ship:prod": "sh ship.sh"}}`, "ship.sh", apply},
		"task":               {"task ship", "Taskfile.yml", "tasks:\n  ship:\n    cmds:\n      - " + apply + "\n"},
		"python":             {"python3 ship.py", "ship.py", "run([\n  'kubectl',\n  'apply', '-f', join('k8s', 'web')])\n"},
		"skaffold":           {"skaffold run", "skaffold.yaml", "apiVersion: skaffold/v4\nmanifests: {rawYaml: [k8s/web/*.yaml]}\n"},
		"a module":           {"python -m ops.ship", "ops/ship.py", "api.patch_namespaced_deployment('web', 'shop', body)\n"},
		"a loop":             {"for app in $(ls k8s); do kubectl -n shop set image deploy/$app a=b; done"},
		"xargs":              {"find k8s -name '*.yaml' | xargs -n1 kubectl apply -f"},
		"ssh":                {"ssh prod kubectl -n shop rollout restart deployment web"},
		"yq":                 {"yq .a=1 k8s/web/a.yaml | kubectl apply -f -"},
		"a tool, after edit": {setTag + " && ship-it"},
		"ansible":            {"ansible-playbook ops/site.yml\n  environment: prod", "ops/site.yml", "- tasks: [{k8s: {src: ../k8s/web/a.yaml}}]\n"},
		"an artifact":        {"kubectl apply -f out\nrender:\n  script: ytt -f k8s > out/all.yaml\n  artifacts: {paths: [out/all.yaml]}"},
		"a template":         {"echo\nother:\n  extends: .elsewhere\n  stage: deploy\n  variables: {FROM: k8s/web}"},
		"no shell":           {"if (Test-Path k8s) { " + apply + " }"},
		"a text of its own":  {"|\n      kubectl apply -n shop -f - <<EOF\n      {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}\n      EOF"},
	}
}

func TestAJobThatIsNotReadBlocksIfItNamesWhatFluxWillOwn(t *testing.T) {
	t.Parallel()
	scenarios := map[string]Scenario{}
	for name, way := range unread() {
		scenarios[name] = Scenario{
			Repo: web("ship:\n  script:\n    - "+way[0]+"\n", way[1:]...), Findings: []string{"blocker job-deploys", "Deployment shop/web, which Flux will own"},
		}
	}
	run(t, nil, scenarios)
}

func TestProgramsThatAreNotRead(t *testing.T) {
	t.Parallel()
	const makefile = "lint: ## before you ship\n\tkubeconform k8s\n\t@echo now run make ship\nship:\n\t" + apply +
		"\ntry:\n\tkubectl apply --dry-run=client -f k8s\nother:\n\tkubectl apply -f other.yaml\ncommit:\n\tgit add k8s\n\tgit commit -m bump\ntag:\n\tsed -i s/a/b/ k8s/web/a.yaml\n"
	with := func(script string) Files {
		return web("job:\n  script: "+script+"\n", "Makefile", makefile, "other.yaml", ConfigMap("shop/other"))
	}
	moved, kept := Files{listing: "- a.yaml"}, Files{listing: "../k8s/web/a.yaml", pipeline: setTag}
	run(t, nil, map[string]Scenario{
		"another target": {Repo: with("make lint"), Contains: moved, Findings: []string{"warning path-moves"}},
		"other objects": {
			Repo: with("make other"), Contains: moved, NotCovered: []string{"The job job deploys with make, which cannot be read"},
			Findings: []string{"warning path-moves", "info job-stays"},
		},
		"a commit by make":    {Repo: with(setTag + " && make commit"), Contains: kept},
		"a commit by the API": {Repo: with(setTag + " && curl -X PUT $CI_API_V4_URL/projects/1/repository/files/a"), Contains: kept},
		"a release tool": {
			Repo: With(with("npx semantic-release"), ".releaserc", `{"plugins": [["@semantic-release/git", {"assets": ["k8s/web/a.yaml"]}]]}`), Contains: Files{listing: kept[listing]},
		},
		"a dry run":             {Repo: with("make try"), Contains: moved, Findings: []string{"warning path-moves"}},
		"a cluster of its own":  {Repo: with("kind create cluster && " + apply), Contains: Files{listing: kept[listing], pipeline: apply}},
		"an edit and no more":   {Repo: with(setTag), Contains: kept},
		"an edit, then kubectl": {Repo: with("make tag && " + apply), Findings: []string{"blocker job-deploys", "may change k8s/web/a.yaml with make"}},
	})
}

func TestTheProofCatchesAValueThatGoesAstray(t *testing.T) {
	t.Parallel()
	repo := web(job("ship", setTag, apply), ProdConfig, Config("k8s/**/*.yaml"), "k8s/web/b.yaml", Deployment("shop/other", "{name: a, image: 'other:abc'}"))
	sound := FilesOf(t, Migrated(t, repo, given()).Tree)
	for _, c := range []Corruption{
		{File: listing, Old: " # set by CI: prod/web", With: " ", Want: "would not reach spec.template.spec.containers.0.image"},
		{File: listing, With: "  - name: other\n    newTag: abc # set by CI: prod/web\n", Want: "a job would also change"},
	} {
		verdict, findings := ProveAgainst(t, c.Of(t, sound), repo, given())
		if verdict.Result != proof.Failed || !strings.Contains(Describe(findings), c.Want) {
			t.Errorf("want %q, got:\n%s", c.Want, Describe(findings))
		}
	}
}
