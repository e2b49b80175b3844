package lint_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// flux returns a Flux Kustomization. Each of more is a field of its spec.
func flux(name, dir string, more ...string) string {
	spec := strings.Join(append(more, "interval: 5m", "path: ./"+dir), ", ")
	for field, usual := range map[string]string{"prune": "true", "sourceRef": "{kind: GitRepository, name: flux-system}"} {
		if !strings.Contains(spec, field+":") {
			spec += ", " + field + ": " + usual
		}
	}
	return "---\napiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: " + name + ", namespace: flux-system}\nspec: {" + spec + "}\n"
}

func TestWhatAnEmptyClusterCouldNotGet(t *testing.T) {
	const root = "clusters/prod/apps.yaml"
	fromVars := "postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}"
	for want, tree := range map[string]files{
		"ConfigMap team/a needs Namespace team, which b applies only after a": {
			root: flux("a", "a") + flux("b", "b", "dependsOn: [{name: a}]"), "a/a.yaml": strings.Replace(configMap("a", ""), "flux-system", "team", 1),
			"b/b.yaml": "apiVersion: v1\nkind: Namespace\nmetadata: {name: team}\n",
		},
		"which it cannot apply without them": {root: flux("a", "a", fromVars), "a/a.yaml": configMap("vars", "a: b")},
		"blocker build-failed " + root + ":5: a has the variable my-var": {
			root: flux("a", "a", fromVars) + configMap("vars", "my-var: b"), "a/a.yaml": configMap("a", ""),
		},
	} {
		result := checked(t, repositoryOf(t, tree))
		result.Report.Findings = slices.DeleteFunc(result.Report.Findings, func(f finding.Finding) bool { return f.Severity == finding.Info })
		requireFindings(t, result, []string{want})
	}
}

func configMap(name, data string) string {
	return "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: " + name + ", namespace: flux-system}\ndata: {" + data + "}\n"
}

func TestRootsAndWhatTheyBuild(t *testing.T) {
	const (
		generator = "apiVersion: source.extensions.fluxcd.io/v1beta1\nkind: ArtifactGenerator\nmetadata: {name: g, namespace: flux-system}\n" +
			"spec:\n  sources: [{alias: repo, kind: GitRepository, name: flux-system}]\n" +
			"  artifacts: [{name: apps, copy: [{from: '@repo/web/**', to: '@artifact/shop/'}]}]\n"
		widgets = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: widgets.example.com}\n" +
			"spec: {group: example.com, scope: Cluster, names: {kind: Widget, plural: widgets},\n" +
			"  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}\n"
		elsewhere = "apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\nmetadata: {name: team, namespace: flux-system}\n" +
			"spec: {interval: 1m, url: 'https://gitlab.example.com/team/apps.git'}\n"
	)
	web := configMap("web", "colour: blue")
	for name, test := range map[string]struct {
		files files
		// roots gives each cluster's folder and its number of objects, and findings a part of each.
		roots    string
		findings []string
	}{
		"nested clusters with a shared base": {files: files{
			"clusters/prod/base/kustomization.yaml": "resources: [web.yaml]", "clusters/prod/base/web.yaml": flux("web", "web"),
			"clusters/prod/a/kustomization.yaml": "resources: [../base]", "clusters/prod/b/kustomization.yaml": "resources: [../base]",
		}, roots: "clusters/prod/a 2, clusters/prod/b 2"},
		"a folder that a cluster reads": {files: files{
			"clusters/prod/all.yaml":  flux("web", "web") + flux("extras", "clusters/extras"),
			"clusters/extras/db.yaml": flux("db", "db", "dependsOn: [{name: web}]"), "db/cm.yaml": configMap("db", ""),
		}, roots: "clusters/prod 5"},
		"any folder name": {files: files{"k8s/live/web.yaml": flux("web", "web")}, roots: "k8s/live 2"},
		"a hub with two spokes": {files: files{"hub/spokes.yaml": flux("one", "web", "kubeConfig: {secretRef: {name: one}}") +
			flux("two", "web", "kubeConfig: {secretRef: {name: two}}")}, roots: "hub 4"},
		"a placeholder": {files: files{
			"envs/a/flux-system/gotk-sync.yaml": "# flux bootstrap fills this in.\n", "envs/a/flux-system/gotk-components.yaml": "",
			"envs/a/flux-system/kustomization.yaml": "resources: [gotk-components.yaml, gotk-sync.yaml]", "envs/a/cm.yaml": web,
		}, roots: "envs/a 1"},
		"the chart's values, and an artifact of one folder": {files: files{
			"bootstrap/values.yaml": "instance:\n  sync: {kind: OCIRepository, url: 'oci://registry.example.com/fleet', path: ./live}\n",
			"k8s/live/web.yaml":     flux("web", "shop", "sourceRef: {kind: OCIRepository, name: flux-system}"), "k8s/shop/cm.yaml": web,
		}, roots: "k8s/live 2"},
		"a generated artifact, with its fault at home": {files: files{
			"clusters/prod/web.yaml": generator + flux("web", "shop", "sourceRef: {kind: ExternalArtifact, name: apps}"),
			"web/cm.yaml":            configMap("web", "port: 80"),
		}, roots: "clusters/prod 3", findings: []string{"blocker apply-rejected web/cm.yaml:5"}},
		"variables from a ConfigMap in Git": {files: files{
			"clusters/prod/web.yaml": configMap("vars", "name: Not_A_Name") + flux("web", "web", "postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}"),
			"web/cm.yaml":            configMap("'${name}'", ""),
		}, roots: "clusters/prod 3", findings: []string{"blocker apply-rejected"}},
		"a typo beside an unbuilt Kustomization": {files: files{
			"clusters/prod/web.yaml": elsewhere + flux("team", "deploy", "sourceRef: {kind: GitRepository, name: team}") +
				flux("web", "web", "dependsOn: [{name: taem}]"),
		}, roots: "clusters/prod 4", findings: []string{"warning dependency-missing", "info not-checked"}},
		"a parent that waits for its waiting child": {files: files{
			"clusters/prod/all.yaml": flux("all", "all", "wait: true"), "all/web.yaml": flux("web", "web", "dependsOn: [{name: all}]"),
		}, roots: "clusters/prod 3", findings: []string{"One of them waits for the health of another"}},
		"a health check on a sibling that waits": {files: files{
			"clusters/prod/all.yaml": flux("web", "web", "dependsOn: [{name: db}]") +
				flux("db", "db", "healthChecks: [{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, name: web}]"),
			"db/cm.yaml": configMap("db", ""),
		}, roots: "clusters/prod 4", findings: []string{"One of them waits for the health of another"}},
		"a health check on an object that comes later": {files: files{
			"clusters/prod/all.yaml": flux("all", "all", "dependsOn: [{name: db}]") +
				flux("db", "db", "healthChecks: [{apiVersion: v1, kind: ConfigMap, name: web}]"),
			"all/web.yaml": flux("web", "web"), "db/cm.yaml": configMap("db", ""),
		}, roots: "clusters/prod 5", findings: []string{"warning dependency-cycle clusters/prod/all.yaml:5: In prod, dependsOn goes round in a circle through db and all. One of"}},
		"a health check on an object that comes earlier": {files: files{
			"clusters/prod/all.yaml": flux("web", "web") + flux("db", "db", "dependsOn: [{name: web}]", "healthChecks: [{apiVersion: v1, kind: ConfigMap, name: web}]"),
			"db/cm.yaml":             configMap("db", ""),
		}, roots: "clusters/prod 4"},
		"a circle with an expression": {files: files{
			"clusters/prod/all.yaml": flux("web", "web", "dependsOn: [{name: db}]") + flux("db", "db", "dependsOn: [{name: web, readyExpr: 'true'}]"),
			"db/cm.yaml":             configMap("db", ""),
		}, roots: "clusters/prod 4", findings: []string{"warning dependency-cycle"}},
		"an expression far above": {files: files{
			"clusters/prod/all.yaml": flux("all", "all", "dependsOn: [{name: db, readyExpr: 'true'}]") + flux("db", "db", "dependsOn: [{name: web}]"),
			"all/mid.yaml":           flux("mid", "mid"), "mid/web.yaml": flux("web", "web"), "db/cm.yaml": configMap("db", ""),
		}, roots: "clusters/prod 6", findings: []string{"warning dependency-cycle"}},
		"expressions beside a circle": {files: files{
			"clusters/prod/all.yaml": flux("web", "web", "dependsOn: [{name: db}]") + flux("c", "c") +
				flux("db", "db", "dependsOn: [{name: web}, {name: c, readyExpr: 'true'}]", "healthCheckExprs: [{apiVersion: v1, kind: Pod, current: 'true'}]"),
			"db/cm.yaml": configMap("db", ""), "c/cm.yaml": configMap("c", ""),
		}, roots: "clusters/prod 6", findings: []string{"blocker dependency-cycle"}},
		"a health check on an object of two owners": {files: files{
			"clusters/prod/all.yaml": flux("a", "web", "healthChecks: [{apiVersion: v1, kind: ConfigMap, name: web}]") + flux("b", "web", "dependsOn: [{name: a}]"),
		}, roots: "clusters/prod 4", findings: []string{"two-owners"}},
		"an encrypted file in a generated Secret": {files: files{
			"clusters/prod/all.yaml": flux("web", "web"), "web/keys.env": "A=ENC[AES256_GCM,data:x,type:str]\n",
			"web/kustomization.yaml": "{namespace: default, resources: [cm.yaml], secretGenerator: [{name: keys, envs: [keys.env]}]}",
		}, roots: "clusters/prod 3", findings: []string{"warning decryption-missing clusters/prod/all.yaml:5"}},
		"a root far above two clusters": {files: files{
			"k8s/flux-system/gotk-sync.yaml": strings.Replace(elsewhere, "name: team", "name: flux-system", 1) + flux("flux-system", "k8s"),
			"k8s/clusters/dev/web.yaml":      flux("web", "web"), "k8s/clusters/prod/web.yaml": flux("web", "web"),
		}, roots: "k8s 0", findings: []string{"k8s/clusters/dev and k8s/clusters/prod look like the folders of two clusters"}},
		"an app that labels Flux's namespace": {files: files{
			"clusters/prod/all.yaml": flux("web", "web"), "web/ns.yaml": "{apiVersion: v1, kind: Namespace, metadata: {name: flux-system}}",
		}, roots: "clusters/prod 3"},
		"a scanned folder with only a generator below it": {files: files{
			"clusters/prod/all.yaml":       flux("web", "web") + flux("vars", "vars"),
			"vars/site/kustomization.yaml": "{namespace: default, configMapGenerator: [{name: site, literals: [a=b]}]}",
		}, roots: "clusters/prod 4"},
		"a resource ahead of its CRD": {files: files{
			"clusters/prod/all.yaml": flux("web", "web") + flux("crds", "crds", "dependsOn: [{name: web}]"),
			"crds/widgets.yaml":      widgets, "web/widget.yaml": "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\n",
		}, roots: "clusters/prod 5", findings: []string{"warning kind-comes-later web/widget.yaml:2"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			all := files{"web/cm.yaml": web}
			maps.Copy(all, test.files)
			result := checked(t, repositoryOf(t, all))
			var roots []string
			for _, c := range result.Clusters {
				roots = append(roots, fmt.Sprint(c.Dir, " ", len(build.Objects(c.Kustomizations()))))
			}
			if got := strings.Join(roots, ", "); got != test.roots {
				t.Errorf("the roots are %s, want %s", got, test.roots)
			}
			requireFindings(t, result, test.findings)
		})
	}
}
