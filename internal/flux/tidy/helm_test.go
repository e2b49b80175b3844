package tidy_test

import (
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/flux/tidy"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

func k3s(kind string, spec ...string) string {
	return "apiVersion: helm.cattle.io/v1\nkind: " + kind + "\nmetadata:\n  name: db\n  namespace: kube-system\nspec:\n  " + strings.Join(spec, "\n  ") + "\n"
}

func TestHelm(t *testing.T) {
	chart := func(spec ...string) string {
		return k3s("HelmChart", append([]string{"repo: https://charts.example.com", "chart: db", "version: 1.0.0"}, spec...)...)
	}
	for name, test := range map[string]struct {
		manifests string
		// written are parts of the new file, which must not exist if there are none.
		written []string
		finding string
	}{
		"defaults": {manifests: chart(), written: []string{"  releaseName: db\n  targetNamespace: kube-system\n  storageNamespace: kube-system\n"}},
		"comments in values stay": {
			manifests: chart("valuesContent: |", "  # why", "  debug: no"), written: []string{"  values:\n    # why\n    debug: false\n"},
		},
		"the order of values": {
			manifests: chart("valuesContent: '{a: content, b: content}'", "values: {b: values, c: values}", "valuesSecrets: [{name: s, keys: [one, two], ignoreUpdates: true}]",
				"set: {e: set}") + "---\n" + k3s("HelmChartConfig", "valuesContent: '{d: config, e: config}'"),
			written: []string{
				"  values-1.yaml: |\n    {a: content, b: values, c: values}\n",
				"valuesKey: values-1.yaml\n    - kind: Secret\n      name: s\n      valuesKey: one\n      optional: true\n    - kind: Secret\n      name: s\n      valuesKey: two\n",
				"  values:\n    {d: config, e: set}\n",
			},
		},
		"set is typed as Helm types it": {
			manifests: chart("values: {hosts: [{name: a, port: 1}]}", `set: {count: 3, quoted: "3", flag: "True", gone: "null", list: "a,b", 'a\.b.c': x, 'hosts[0].name': z}`),
			written: []string{
				"    a.b:\n      c: x\n    count: 3\n    flag: true\n    gone: null\n    hosts:\n      - name: z\n        port: 1\n    list: \"a,b\"\n    quoted: \"3\"\n",
			},
		},
		"set keeps a bare null": {manifests: chart("set: {gone: null}"), written: []string{"  values:\n    gone: null\n"}},
		"comments move with their values": {
			manifests: k3s("HelmChart", "repo: https://charts.example.com # the mirror", "chart: db", "# renovate: datasource=helm", "version: 1.0.0 # pinned",
				"values:", "  image:", "    # renovate: datasource=docker", "    tag: v1", "set:", "  image.name: db # ours") +
				"---\n" + k3s("HelmChartConfig", "valuesContent: |", "  size: 3 # for now"),
			written: []string{
				"  url: https://charts.example.com # the mirror\n", "      # renovate: datasource=helm\n      version: 1.0.0 # pinned\n",
				"      name: db # ours\n      # renovate: datasource=docker\n      tag: v1\n", "    size: 3 # for now\n",
			},
		},
		"a comment on a value that overrides another": {
			manifests: chart("valuesContent: |", "  # old", "  tag: v1", "set:", "  # renovate: new", "  tag: v2"), written: []string{"    # renovate: new\n    tag: v2\n"},
		},
		"credentials and a CA": {
			manifests: chart("authSecret: {name: login}", "authPassCredentials: true", "repoCA: PEM"),
			written:   []string{"  ca.crt: PEM\n", "  secretRef:\n    name: login\n  passCredentials: true\n  certSecretRef:\n    name: db-ca\n"},
		},
		"OCI": {
			manifests: k3s("HelmChart", "chart: oci://registry.example.com/charts/db", "version: 1.0.0", "dockerRegistrySecret: {name: pull}", "plainHTTP: true"),
			written:   []string{"  type: oci\n  url: oci://registry.example.com/charts\n  insecure: true\n  secretRef:\n    name: pull\n", "      chart: db\n"},
		},
		"two charts share a repository": {
			manifests: strings.Replace(chart(), "name: db", "name: cache", 1) + "---\n" + chart(), written: []string{"kind: HelmRepository\n        name: cache\n"},
		},
		"no counterpart": {manifests: chart("jobImage: x"), written: []string{"HelmRelease"}, finding: "setting-dropped apps/prod/web/a.yaml:10"},
		"chartContent":   {manifests: chart("chartContent: abcd"), finding: "warning helm-chart-kept apps/prod/web/a.yaml:1"},
		"bootstrap":      {manifests: chart("bootstrap: true"), finding: "it is a bootstrap chart"},
		"a chart by URL": {manifests: k3s("HelmChart", "chart: https://example.com/db.tgz"), finding: "not in a repository"},
		"no version":     {manifests: k3s("HelmChart", "repo: https://charts.example.com", "chart: db"), finding: "blocker chart-unpinned"},
	} {
		t.Run(name, func(t *testing.T) {
			after, findings := apply(t, twoClusters(files{"a.yaml": configMap("a", "x", 1)}, files{"a.yaml": test.manifests}), tidy.Helm(helm.Options{}, runbook.Cluster{}))
			written, exists := after["apps/prod/web/db-release.yaml"]
			if exists != (test.written != nil) {
				t.Fatalf("written: %t\n%s", exists, findings)
			}
			requireContains(t, written, test.written...)
			requireContains(t, findings, test.finding)
			if last, _ := apply(t, after, tidy.Helm(helm.Options{}, runbook.Cluster{})); exists && strings.Contains(last["apps/prod/web/a.yaml"], "HelmChart") {
				t.Errorf("the second run leaves:\n%s", last["apps/prod/web/a.yaml"])
			}
		})
	}
}

// Flux notes each object's file where a kustomization has only bases, and stops once that lists the release.
func TestHelmBelowBases(t *testing.T) {
	repo := twoClusters(files{"a.yaml": configMap("a", "x", 1)}, files{"a.yaml": k3s("HelmChart", "repo: https://charts.example.com", "chart: db", "version: 1.0.0")})
	repo["apps/prod/web/kustomization.yaml"] = "bases: [a.yaml]\n"
	after, _ := apply(t, repo, tidy.Helm(helm.Options{}, runbook.Cluster{}))
	requireContains(t, after["apps/prod/web/db-release.yaml"], "kind: HelmRelease")
}

func TestHelmRetiresTheOnlyObjectOfAComponent(t *testing.T) {
	repo := twoClusters(files{"a.yaml": configMap("a", "x", 1)}, files{"a.yaml": configMap("a", "x", 1)})
	repo["apps/prod/web/kustomization.yaml"] = "resources: [a.yaml]\ncomponents: [../../../db]\n"
	repo["db/kustomization.yaml"] = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: [chart.yaml]\n"
	repo["db/chart.yaml"] = k3s("HelmChart", "repo: https://charts.example.com", "chart: db", "version: 1.0.0")
	for range 2 {
		repo, _ = apply(t, repo, tidy.Helm(helm.Options{}, runbook.Cluster{}))
	}
	if _, stays := repo["db/chart.yaml"]; stays {
		t.Error("the HelmChart is still there")
	}
	requireContains(t, repo["db/kustomization.yaml"], "resources: []")
}

func TestHelmRetiresTheOnlyPatchOfAComponent(t *testing.T) {
	repo := twoClusters(files{"a.yaml": configMap("a", "x", 1)}, files{"a.yaml": configMap("a", "x", 1)})
	repo["apps/prod/web/kustomization.yaml"] = "resources: [a.yaml, chart.yaml]\ncomponents: [../../../db]\n"
	repo["apps/prod/web/chart.yaml"] = k3s("HelmChart", "repo: https://charts.example.com", "chart: db", "version: 1.0.0")
	repo["db/kustomization.yaml"] = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\npatches:\n" +
		"- target: {kind: HelmChart, name: db}\n  patch: '- {op: replace, path: /spec/version, value: 2.0.0}'\n"
	for range 2 {
		repo, _ = apply(t, repo, tidy.Helm(helm.Options{}, runbook.Cluster{}))
	}
	requireContains(t, repo["db/kustomization.yaml"], "resources: []")
}
