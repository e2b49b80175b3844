package lint_test

import (
	"maps"
	"strings"
	"testing"

	. "gitlab.com/agent2flux/agent2flux/internal/command/check/checktest"
)

const (
	system     = "clusters/prod/flux-system/"
	components = system + "gotk-components.yaml"
	shop       = "clusters/prod/shop.yaml"
)

func inFluxSystem(apiVersion, kind, name, spec string) string {
	return "---\napiVersion: " + apiVersion + "\nkind: " + kind + "\nmetadata: {name: " + name + ", namespace: flux-system}\nspec: {" + spec + "}\n"
}

func gitRepository(name, more string) string {
	return inFluxSystem("source.toolkit.fluxcd.io/v1", "GitRepository", name, "interval: 1m, url: 'https://gitlab.example.com/iac/fleet.git'"+more)
}

func ofFlux(version string) string {
	return "# Flux Version: v" + version + "\napiVersion: v1\nkind: Namespace\nmetadata: {name: flux-system}\n"
}

// runBootstrapped lays each case's files over a bootstrapped cluster with one app.
func runBootstrapped(t *testing.T, cases map[string]bootstrappedCase) {
	t.Helper()
	for name, test := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			files := Files{
				system + "gotk-sync.yaml": gitRepository("flux-system", ", ref: {branch: main}") + Flux("flux-system", "clusters/prod"),
				components:                ofFlux("2.9.0"), shop: Flux("shop", "shop"), "shop/a.yaml": ConfigMap("a", ""),
			}
			maps.Copy(files, test.files)
			RequireFindings(t, Checked(t, RepositoryOf(t, files)), test.want)
		})
	}
}

type bootstrappedCase struct {
	files Files
	want  []string
}

func TestWhatIsAlmostRight(t *testing.T) {
	release := func(name string) string {
		return inFluxSystem("source.toolkit.fluxcd.io/v1", "OCIRepository", name, "interval: 5m, url: 'oci://registry.example.com/chart'") +
			inFluxSystem("helm.toolkit.fluxcd.io/v2", "HelmRelease", name, "interval: 5m, chartRef: {kind: OCIRepository, name: "+name+"}")
	}
	withItsChart := release("cert-manager") + inFluxSystem("cert-manager.io/v1", "Issuer", "own", "selfSigned: {}")
	fromVars := Flux("shop", "shop", "postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}")
	runBootstrapped(t, map[string]bootstrappedCase{
		"nothing": {},
		"a source without a ref": {
			Files{shop: gitRepository("own", "") + Flux("shop", "shop", "sourceRef: {kind: GitRepository, name: own}")},
			[]string{"warning not-checked " + shop + ":5: GitRepository flux-system/own has no ref, so Flux reads the branch master, and not main"},
		},
		"a chart's source with an empty ref": {Files{"shop/a.yaml": gitRepository("charts", ", ref: {}")}, []string{"warning not-checked shop/a.yaml:5"}},
		"a root that leaves its controllers out": {
			Files{system + "kustomization.yaml": "resources: [gotk-sync.yaml]\n"},
			[]string{"kustomization.yaml:1: This does not lead to " + components + ". If Flux applied that before, it prunes itself. fix: add gotk-components.yaml"},
		},
		"a Flux Kustomization further down in a reserved file": {
			Files{"clusters/prod/more/kustomization.yaml": gitRepository("own", ", ref: {branch: main}") + Flux("more", "shop")},
			[]string{"more/kustomization.yaml:7: flux-system does not build: this is a Flux Kustomization"},
		},
		"a patch that is badly indented": {
			Files{"shop/kustomization.yaml": "resources: [a.yaml]\npatches:\n- target: {name: a}\n  patch: |\n    - op: add\n      path: /data/a\n       value: b\n"},
			[]string{"shop/kustomization.yaml:7: shop does not build, since this patch is no valid YAML"},
		},
		"a variable beside those of Grafana's operator": {
			Files{"shop/a.yaml": inFluxSystem("grafana.integreatly.org/v1beta1", "GrafanaDatasource", "db",
				"valuesFrom: [{valueFrom: {secretKeyRef: {key: PASS}}}], datasource: {a: '${PASS}', url: '${DB_HOST}'}")},
			[]string{"has ${DB_HOST}"},
		},
		"a cluster without a root, in a group": {
			Files{"clusters/aws/dev/a.yaml": ConfigMap("a", ""), "clusters/aws/live/flux-system/gotk-sync.yaml": gitRepository("flux-system", "") + Flux("flux-system", "clusters/aws/live")},
			[]string{"warning not-checked clusters/aws/dev: This folder is not checked"},
		},
		"a misspelt kind": {
			Files{"shop/b.yaml": inFluxSystem("helm.toolkit.fluxcd.io/v2", "Helmrelease", "db", "interval: 5m")},
			[]string{"blocker flux-field-invalid shop/b.yaml:3: In Helmrelease flux-system/db, kind must be one that Flux has"},
		},
		"variables in another namespace": {
			Files{shop: fromVars + strings.Replace(ConfigMap("vars", ""), "flux-system", "default", 1)},
			[]string{"There is one in the namespace default", "info not-checked"},
		},
		"variables with a hash": {
			Files{shop: fromVars, "clusters/prod/vars/kustomization.yaml": "configMapGenerator: [{name: vars, namespace: flux-system, literals: [a=b]}]\n"},
			[]string{"kustomize appends a hash", "info not-checked"},
		},
		"a variable that loses its quotes": {
			Files{shop: Flux("shop", "shop", "postBuild: {substitute: {port: '80'}}"), "shop/a.yaml": ConfigMap("a", `port: "${port}"`)},
			[]string{"kustomize drops the quotes around a variable before postBuild fills it in. fix: define a variable quote"},
		},
		"the cure for that": {
			Files{shop: Flux("shop", "shop", `postBuild: {substitute: {port: '80', quote: '"'}}`), "shop/a.yaml": ConfigMap("a", `port: "${quote}${port}${quote}"`)}, nil,
		},
		"a root that leaves itself out": {
			Files{"clusters/prod/kustomization.yaml": "resources: [shop.yaml]\n", system + "kustomization.yaml": "resources: [gotk-components.yaml, gotk-sync.yaml]\n"},
			[]string{"warning not-listed clusters/prod/kustomization.yaml:1: This does not lead to " + system + "gotk-sync.yaml"},
		},
		"a kind beside its chart":  {Files{"shop/a.yaml": withItsChart}, []string{"warning kind-comes-later"}},
		"the same with a helmfile": {Files{"shop/a.yaml": withItsChart, "bootstrap/helmfile.d/crds.yaml": "releases: []\n"}, []string{"info kind-comes-later"}},
		"variables that a webhook brings": {
			Files{"shop/a.yaml": ConfigMap("a", "host: '${DOMAIN}'") + release("kustomize-mutating-webhook")}, nil,
		},
		"a patch for what bootstrap will write": {
			Files{
				system + "gotk-sync.yaml": "# Left for flux bootstrap.\n", system + "kustomization.yaml": "resources: [gotk-components.yaml, gotk-sync.yaml]\n" +
					"patches: [{target: {name: kustomize-controller}, patch: '- {op: remove, path: /spec}'}]\n",
			}, nil,
		},
		"a cluster without a root": {
			Files{"clusters/dev/a.yaml": ConfigMap("a", "")}, []string{"warning not-checked clusters/dev: This folder is not checked"},
		},
	})
}

func TestEachFluxHasItsOwnSchemasAndControllers(t *testing.T) {
	const helm, notification = "helm.toolkit.fluxcd.io/", "notification.toolkit.fluxcd.io/"
	fromRegistry := inFluxSystem(helm+"v2", "HelmRelease", "web", "interval: 5m, chart: {kind: OCIRepository, spec: {url: 'oci://registry.example.com/web'}}")
	invented := inFluxSystem(notification+"v1beta3", "Provider", "chat", "type: invented")
	policy := inFluxSystem("image.toolkit.fluxcd.io/v1", "ImagePolicy", "web", "imageRepositoryRef: {name: web}, policy: {}")
	crd := "---\napiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: kustomizations.kustomize.toolkit.fluxcd.io}\n" +
		"spec: {group: kustomize.toolkit.fluxcd.io, scope: Namespaced, names: {kind: Kustomization, plural: kustomizations}, versions: " +
		"[{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}\n"
	instance := func(more string) string {
		return inFluxSystem("fluxcd.controlplane.io/v1", "FluxInstance", "flux", "distribution: {version: 2.x}"+more)
	}
	runBootstrapped(t, map[string]bootstrappedCase{
		"a chart from a registry in 2.10": {Files{components: ofFlux("2.10.0"), "shop/a.yaml": fromRegistry}, nil},
		"the same in 2.9": {
			Files{"shop/a.yaml": fromRegistry},
			[]string{"spec.chart.kind is not a field", "spec.chart.spec.chart is required", "spec.chart.spec.sourceRef is required", "spec.chart.spec.url is not a field"},
		},
		"an API version that is yet to come": {
			Files{"shop/a.yaml": inFluxSystem(notification+"v1", "Provider", "chat", "type: slack")}, []string{"apiVersion needs Flux 2.10 or later"},
		},
		"an unknown value":         {Files{"shop/a.yaml": invented}, []string{"blocker flux-field-invalid"}},
		"the same in a newer Flux": {Files{components: ofFlux("2.11.0"), "shop/a.yaml": invented}, []string{"warning apply-rejected"}},
		"a beta version": {
			Files{components: ofFlux("2.4.0"), "shop/a.yaml": inFluxSystem(helm+"v2beta1", "HelmRelease", "web", "interval: 5m, chart: {spec: {chart: web}}")},
			[]string{"spec.chart.spec.sourceRef is required"},
		},
		"a field that came later, once": {
			Files{components: ofFlux("2.4.0"), shop: Flux("shop", "shop", "deletionPolicy: Orphan")}, []string{"fix: upgrade Flux to 2.5"},
		},
		"the version of an operator that has no sync": {
			Files{components: ConfigMap("b", ""), "shop/a.yaml": policy + strings.Replace(instance(", components: [image-reflector-controller]"), "2.x", "2.6.x", 1)},
			[]string{"apiVersion needs Flux 2.7 or later"},
		},
		"the CRDs in Git come first": {Files{components: ofFlux("2.9.0") + crd, shop: Flux("shop", "shop", "invented: true")}, nil},
		"a controller that was not bootstrapped": {
			Files{components: ofFlux("2.9.0") + crd, "shop/a.yaml": policy}, []string{"with image-reflector-controller in --components-extra"},
		},
		"one that the operator is not told of": {Files{"shop/a.yaml": policy + instance("")}, []string{"fix: add it to spec.components"}},
		"one that it installs":                 {Files{"shop/a.yaml": policy + instance(", components: [image-reflector-controller]")}, nil},
	})
}

func TestARootThatWaitsForItsBootstrapIsFound(t *testing.T) {
	files := Files{
		"overlays/dev/kustomization.yaml": "resources: [flux-system, apps.yaml]\n", "overlays/dev/apps.yaml": Flux("shop", "shop"),
		"shop/a.yaml": ConfigMap("a", ""),
	}
	RequireFindings(t, Checked(t, RepositoryOf(t, files)), []string{"fix: run flux bootstrap"})
}
