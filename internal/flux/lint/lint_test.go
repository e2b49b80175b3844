package lint_test

import (
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	. "gitlab.com/agent2flux/agent2flux/internal/command/check/checktest"
)

// sound is a repository in Flux's recommended layout.
func sound(t *testing.T) map[string]string {
	t.Helper()
	text, err := os.ReadFile("testdata/sound.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, file := range txtar.Parse(text).Files {
		files[file.Name] = string(file.Data)
	}
	return files
}

func TestASoundRepositoryHasNoFinding(t *testing.T) {
	RequireFindings(t, Checked(t, RepositoryOf(t, sound(t))), nil)
}

func TestEachFaultIsNamedWithItsPlace(t *testing.T) {
	const (
		apps, infra   = "clusters/prod/apps.yaml", "clusters/prod/infrastructure.yaml"
		base, overlay = "apps/base/web/kustomization.yaml", "apps/prod/kustomization.yaml"
		release, web  = "apps/base/web/release.yaml", "apps/base/web/deployment.yaml"
		namespace     = "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: web\n"
	)
	for name, test := range map[string]struct {
		// file has its first old replaced by with. An empty old appends.
		file, old, with string
		want            []string
	}{
		"the same object twice": {
			web, "", "---\n" + namespace, []string{"blocker defined-twice " + web + ":15: Namespace web is also defined in apps/base/web/namespace.yaml:1"},
		},
		"a file listed twice": {
			overlay, "  - ../base/web\n", "  - ../base/web\n  - ../base/web/namespace.yaml\n",
			[]string{"defined-twice apps/base/web/namespace.yaml:1: apps includes this file twice"},
		},
		"two owners": {
			"infrastructure/more.yaml", "", namespace, []string{
				"two-owners infrastructure/more.yaml:1: Namespace web is applied by infrastructure from here, and by apps from apps/base/web/namespace.yaml:1",
			},
		},
		"no namespace": {
			"infrastructure/cm.yaml", "", "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n", []string{"blocker namespace-missing infrastructure/cm.yaml:3"},
		},
		"an undefined namespace": {
			base, "  - namespace.yaml\n", "", []string{"warning namespace-undefined " + web + ":3", "warning not-listed apps/base/web/namespace.yaml:1"},
		},
		"a missing path":     {apps, "./apps/prod", "./apps/production", []string{"blocker path-missing " + apps + ":11", "warning not-listed apps/prod/cache.yaml"}},
		"a missing resource": {base, "release.yaml", "release.yml", []string{"blocker path-missing " + base + ":7", "warning not-listed " + release}},
		"a missing source": {
			release, "name: charts", "name: chart", []string{
				"source-missing " + release + `:11: HelmRelease web/cache reads HelmRepository flux-system/chart, which nothing in prod defines. Did you mean "charts"?`,
			},
		},
		"a source elsewhere":       {release, "        namespace: flux-system\n", "", []string{"There is one in the namespace flux-system"}},
		"a Kustomization's source": {apps, "    name: flux-system\n", "    name: fleet\n", []string{"blocker source-missing " + apps + ":8"}},
		"dependsOn names nothing":  {apps, "- name: infrastructure", "- name: infrastucture", []string{"dependency-missing " + apps + ":7"}},
		"a cycle": {
			infra, "", "  dependsOn: [{name: apps}]\n", []string{"dependency-cycle " + apps + ":6: In prod, dependsOn goes round in a circle through apps and infrastructure"},
		},
		"a file that is no manifest": {"infrastructure/values.yaml", "", "# notes\nreplicas: 1\n", []string{"build-failed infrastructure/values.yaml:2", "warning source-missing"}},
		"a repeated key":             {"infrastructure/charts.yaml", "", "  url: https://example.org\n", []string{"build-failed infrastructure/charts.yaml:1", "warning source-missing"}},
		"an unknown field": {
			release, "  values:", "  value:", []string{
				"flux-field-invalid " + release + `:15: In HelmRelease web/cache, spec.value is not a field in the CRD's schema. Did you mean "values"?`,
			},
		},
		"a missing field": {
			apps, "  prune: true\n", "", []string{"flux-field-invalid " + apps + ":4: In Kustomization flux-system/apps, spec.prune is required"},
		},
		"a wrong type": {
			apps, "interval: 10m", "interval: 10", []string{"flux-field-invalid " + apps + ":5: In Kustomization flux-system/apps, spec.interval must be"},
		},
		"a bad common label": {
			apps, "", "  commonMetadata: {labels: {version: 1.2.3+b5}}\n", []string{"apps puts its commonMetadata on every object, where metadata.labels.version"},
		},
		"an unfilled common label": {apps, "", "  commonMetadata: {labels: {env: '${ENV}'}}\n", []string{"where metadata.labels.env"}},
		"a sound common label":     {apps, "", "  commonMetadata: {labels: {version: 1.2.3}, annotations: {a: 1.2.3+b5}}\n", nil},
		"a removed version":        {"infrastructure/charts.yaml", "/v1\n", "/v1beta2\n", []string{"api-removed infrastructure/charts.yaml:1"}},
		"a merge patch removes a field": {
			"apps/prod/cache.yaml", "      version: 2.0.0\n", "      sourceRef: null\n",
			[]string{"patch-removes-field apps/prod/cache.yaml:9: HelmRelease web/cache lacks spec.chart.spec.sourceRef"},
		},
		"the Kustomization's patch does": {
			apps, "", "  patches:\n    - target: {kind: HelmRelease}\n      patch: |\n        - op: remove\n          path: /spec/interval\n",
			[]string{"patch-removes-field " + apps + ":20"},
		},
		"a marker on its own line": {
			web, "web:1.0.0 #", "web:1.0.0\n          #", []string{"marker-never-updated " + web + ":12: This marker will never be updated: it is on a line of its own"},
		},
		"a malformed marker":        {web, `"flux-system:web"`, `"web"`, []string{"it must read"}},
		"a marker without a policy": {web, "flux-system:web", "flux-system:site", []string{"warning marker-names-no-policy " + web + ":11"}},
		"a marker out of reach": {
			"infrastructure/images.yaml", "path: ./apps", "path: ./apps/prod", []string{"no ImageUpdateAutomation's path covers the file"},
		},
		"missing values": {
			release, "", "  valuesFrom: [{kind: ConfigMap, name: gone}, {kind: Secret, name: outside}]\n", []string{"warning values-missing " + release + ":17"},
		},
		"a missing chart": {
			release, "kind: HelmRepository\n        name: charts", "kind: GitRepository\n        name: flux-system",
			[]string{"path-missing " + release + ":9: HelmRelease web/cache needs cache/Chart.yaml"},
		},
		"a release that k3s manages too": {
			"infrastructure/k3s.yaml", "", "apiVersion: helm.cattle.io/v1\nkind: HelmChart\nmetadata: {name: cache, namespace: web}\n",
			[]string{"manages the Helm release web/cache", "needs Namespace web, which apps applies only after"},
		},
		"a remote base is no fault": {
			overlay, "  - ../base/web\n", "  - ../base/web\n  - https://127.0.0.1:1/base\n", []string{"info not-checked " + overlay + ":5"},
		},
		"a missing file after a remote base": {
			overlay, "  - ../base/web\n", "  - ../base/web\n  - https://127.0.0.1:1/base\n  - typo.yaml\n", []string{"blocker path-missing " + overlay + ":6"},
		},
		"a plugin's URL is not fetched": {
			overlay, "", "transformers:\n  - |\n    {apiVersion: builtin, kind: PatchTransformer, metadata: {name: p}, path: 'http://127.0.0.1:1/p'}\n",
			[]string{"info not-checked"},
		},
		"substituteFrom is no fault": {
			apps, "    substitute:\n      interval: 5m\n", "    substitute: {other: x}\n    substituteFrom: [{kind: ConfigMap, name: vars}]\n",
			[]string{"info not-checked " + apps + ":15"},
		},
		"an undefined variable": {
			release, "replicas: 1", "replicas: ${count}\n    other: ${size:=1}",
			[]string{"blocker variable-undefined " + release + ":1: HelmRelease web/cache uses the variable count"},
		},
		"a value outside an enum": {release, "", "  driftDetection: {mode: correct}\n", []string{"spec.driftDetection.mode must be enabled, warn or disabled"}},
		"an operator's kind in an Alert is no fault": {
			"infrastructure/alert.yaml", "", "apiVersion: notification.toolkit.fluxcd.io/v1beta3\nkind: Alert\nmetadata: {name: a, namespace: flux-system}\n" +
				"spec: {providerRef: {name: chat}, eventSources: [{kind: FluxInstance, name: '*'}]}\n", nil,
		},
		"a patch takes a field from a built-in kind": {
			apps, "", "  patches:\n    - target: {kind: Deployment}\n      patch: |\n        - {op: add, path: /spec/template/spec/containers/0, value: {image: x}}\n",
			[]string{"spec.template.spec.containers.0.name"},
		},
		"no decryption": {
			"infrastructure/secret.yaml", "", "apiVersion: v1\nkind: Secret\nmetadata: {name: s, namespace: default}\n" +
				"data: {a: 'ENC[AES256_GCM,data:x,type:str]'}\nsops: {mac: 'ENC[AES256_GCM,data:x,type:str]'}\n",
			[]string{"blocker decryption-missing infrastructure/secret.yaml:5"},
		},
		"managedByLabel": {overlay, "", "buildMetadata: [managedByLabel]\n", []string{"blocker build-failed " + overlay + ":7: apps does not build: it asks for"}},
		"helmCharts":     {overlay, "", "helmCharts: [{name: x}]\n", []string{"blocker build-failed " + overlay + ":7: apps does not build: it has helmCharts"}},
		"a health check on nothing": {
			apps, "", "  healthChecks: [{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, name: cach, namespace: web}]\n",
			[]string{"blocker health-check-missing " + apps + `:17: apps waits for HelmRelease web/cach, which nothing in prod defines. Did you mean "cache"?`},
		},
		"a variable with no postBuild": {
			"infrastructure/cm.yaml", "", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: default}\ndata:\n  script: |\n    echo ${HOME}\n  host: ${DOMAIN}\n",
			[]string{"warning variable-unfilled infrastructure/cm.yaml:7: ConfigMap default/a has ${DOMAIN}"},
		},
		"an app that nothing names": {
			"apps/old/ns.yaml", "", strings.Replace(namespace, "web", "old", 1), []string{"not-listed apps/old/ns.yaml:1: No Kustomization leads to apps/old"},
		},
		"JSON in a scanned folder": {
			"infrastructure/ns.json", "", `{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "j"}}`, []string{"Flux skips JSON"},
		},
		"a patch for a misspelt name": {
			overlay, "", "  - target: {kind: Deployment, name: webb}\n    patch: '- {op: add, path: /spec/replicas, value: 2}'\n",
			[]string{"warning patch-matches-nothing " + overlay + ":7: Nothing that apps builds has all of this patch's target: kind Deployment, name webb"},
		},
		"a patch for the namespace that a base gives is no fault": {
			overlay, "", "  - target: {kind: Deployment, name: web, namespace: web}\n    patch: '- {op: add, path: /spec/replicas, value: 2}'\n", nil,
		},
		"a patch for the namespace that comes after it": {
			base, "", "patches:\n  - target: {name: web, namespace: web}\n    patch: '- {op: add, path: /spec/replicas, value: 2}'\n",
			[]string{"Patches come before the namespace"},
		},
		"a Kustomization's patch for nothing": {
			apps, "", "  patches:\n    - target: {name: gone}\n      patch: '- {op: remove, path: /spec}'\n", []string{"patch-matches-nothing " + apps + ":18"},
		},
		"a general patch is no fault": {apps, "", "  patches:\n    - target: {kind: Job}\n      patch: '- {op: remove, path: /spec}'\n", nil},
		"a list of operations that is no JSON": {
			base, "", "patches:\n  - target: {name: web}\n    patch: |\n      [{op: remove, path: /spec}]\n", []string{base + ":11: apps does not build, since this patch starts with ["},
		},
		"a base's patch that fails": {
			base, "", "patches:\n  - target: {name: web}\n    patch: '- {op: remove, path: /gone}'\n", []string{base + ":9: apps does not build: error in remove for path"},
		},
		"a merge patch without a kind": {
			overlay, "", "  - target: {kind: Deployment}\n    patch: |\n      spec: {replicas: 2}\n", []string{"build-failed " + overlay + ":9: apps does not build, since this patch merges"},
		},
		"a kustomization of the wrong kind": {base, "kind: Kustomization", "kind: kustomization", []string{base + ":2: apps does not build: kind should be Kustomization"}},
		"a Flux Kustomization under the reserved name": {
			"infrastructure/more/kustomization.yaml", "", Flux("more", "apps/prod"), []string{"fix: rename the file", "warning source-missing"},
		},
		"a registry without its type": {"infrastructure/charts.yaml", "https://", "oci://", []string{"blocker flux-field-invalid infrastructure/charts.yaml:5"}},
		"a type without its registry": {"infrastructure/charts.yaml", "", "  type: oci\n", []string{"has type: oci without an oci:// URL"}},
		"a placeholder":               {web, "web:1.0.0 #", "web:<TAG> #", []string{"blocker placeholder " + web + ":11"}},
		"a break of a CEL rule":       {release, "", "  chartRef: {kind: OCIRepository, name: charts}\n", []string{"spec breaks a rule of the CRD's: either chart or chartRef must be set", "source-missing"}},
		"a variable that Grafana's operator fills is no fault": {
			"infrastructure/db.yaml", "", "apiVersion: grafana.integreatly.org/v1beta1\nkind: GrafanaDatasource\nmetadata: {name: db, namespace: default}\n" +
				"spec: {valuesFrom: [{targetPath: password, valueFrom: {secretKeyRef: {name: db, key: DB_PASS}}}], password: '${DB_PASS}'}\n", nil,
		},
		"a default and an escape are no fault": {release, "replicas: 1", "replicas: ${size:=1}\n    script: echo $${HOME}", nil},
		"an inline variable is filled":         {apps, "interval: 5m", "interval: soon", []string{"flux-field-invalid " + release + ":6"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			files := sound(t)
			if !strings.Contains(files[test.file], test.old) {
				t.Fatalf("%s has no %q", test.file, test.old)
			}
			if test.old == "" {
				files[test.file] += test.with
			} else {
				files[test.file] = strings.Replace(files[test.file], test.old, test.with, 1)
			}
			RequireFindings(t, Checked(t, RepositoryOf(t, files)), test.want)
		})
	}
}
