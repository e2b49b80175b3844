package repo_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	. "gitlab.com/agent2flux/agent2flux/internal/command/check/checktest"
)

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
	web := ConfigMap("web", "colour: blue")
	for name, test := range map[string]struct {
		files Files
		// roots gives each cluster's folder and its number of objects, and findings a part of each.
		roots    string
		findings []string
	}{
		"nested clusters with a shared base": {files: Files{
			"clusters/prod/base/kustomization.yaml": "resources: [web.yaml]", "clusters/prod/base/web.yaml": Flux("web", "web"),
			"clusters/prod/a/kustomization.yaml": "resources: [../base]", "clusters/prod/b/kustomization.yaml": "resources: [../base]",
		}, roots: "clusters/prod/a 2, clusters/prod/b 2"},
		"a folder that a cluster reads": {files: Files{
			"clusters/prod/all.yaml":  Flux("web", "web") + Flux("extras", "clusters/extras"),
			"clusters/extras/db.yaml": Flux("db", "db", "dependsOn: [{name: web}]"), "db/cm.yaml": ConfigMap("db", ""),
		}, roots: "clusters/prod 5"},
		"any folder name": {files: Files{"k8s/live/web.yaml": Flux("web", "web")}, roots: "k8s/live 2"},
		"a hub with two spokes": {files: Files{"hub/spokes.yaml": Flux("one", "web", "kubeConfig: {secretRef: {name: one}}") +
			Flux("two", "web", "kubeConfig: {secretRef: {name: two}}")}, roots: "hub 4"},
		"a placeholder": {files: Files{
			"envs/a/flux-system/gotk-sync.yaml": "# flux bootstrap fills this in.\n", "envs/a/flux-system/gotk-components.yaml": "",
			"envs/a/flux-system/kustomization.yaml": "resources: [gotk-components.yaml, gotk-sync.yaml]", "envs/a/cm.yaml": web,
		}, roots: "envs/a 1"},
		"the chart's values, and an artifact of one folder": {files: Files{
			"bootstrap/values.yaml": "instance:\n  sync: {kind: OCIRepository, url: 'oci://registry.example.com/fleet', path: ./live}\n",
			"k8s/live/web.yaml":     Flux("web", "shop", "sourceRef: {kind: OCIRepository, name: flux-system}"), "k8s/shop/cm.yaml": web,
		}, roots: "k8s/live 2"},
		"a generated artifact, with its fault at home": {files: Files{
			"clusters/prod/web.yaml": generator + Flux("web", "shop", "sourceRef: {kind: ExternalArtifact, name: apps}"),
			"web/cm.yaml":            ConfigMap("web", "port: 80"),
		}, roots: "clusters/prod 3", findings: []string{"blocker apply-rejected web/cm.yaml:5"}},
		"variables from a ConfigMap in Git": {files: Files{
			"clusters/prod/web.yaml": ConfigMap("vars", "name: Not_A_Name") + Flux("web", "web", "postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}"),
			"web/cm.yaml":            ConfigMap("'${name}'", ""),
		}, roots: "clusters/prod 3", findings: []string{"blocker apply-rejected"}},
		"a typo beside an unbuilt Kustomization": {files: Files{
			"clusters/prod/web.yaml": elsewhere + Flux("team", "deploy", "sourceRef: {kind: GitRepository, name: team}") +
				Flux("web", "web", "dependsOn: [{name: taem}]"),
		}, roots: "clusters/prod 4", findings: []string{"warning dependency-missing", "info not-checked"}},
		"a parent that waits for its waiting child": {files: Files{
			"clusters/prod/all.yaml": Flux("all", "all", "wait: true"), "all/web.yaml": Flux("web", "web", "dependsOn: [{name: all}]"),
		}, roots: "clusters/prod 3", findings: []string{"One of them waits for the health of another"}},
		"a health check on a sibling that waits": {files: Files{
			"clusters/prod/all.yaml": Flux("web", "web", "dependsOn: [{name: db}]") +
				Flux("db", "db", "healthChecks: [{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, name: web}]"),
			"db/cm.yaml": ConfigMap("db", ""),
		}, roots: "clusters/prod 4", findings: []string{"One of them waits for the health of another"}},
		"a health check on an object that comes later": {files: Files{
			"clusters/prod/all.yaml": Flux("all", "all", "dependsOn: [{name: db}]") +
				Flux("db", "db", "healthChecks: [{apiVersion: v1, kind: ConfigMap, name: web}]"),
			"all/web.yaml": Flux("web", "web"), "db/cm.yaml": ConfigMap("db", ""),
		}, roots: "clusters/prod 5", findings: []string{"warning dependency-cycle clusters/prod/all.yaml:5: In prod, dependsOn goes round in a circle through db and all. One of"}},
		"a health check on an object that comes earlier": {files: Files{
			"clusters/prod/all.yaml": Flux("web", "web") + Flux("db", "db", "dependsOn: [{name: web}]", "healthChecks: [{apiVersion: v1, kind: ConfigMap, name: web}]"),
			"db/cm.yaml":             ConfigMap("db", ""),
		}, roots: "clusters/prod 4"},
		"a circle with an expression": {files: Files{
			"clusters/prod/all.yaml": Flux("web", "web", "dependsOn: [{name: db}]") + Flux("db", "db", "dependsOn: [{name: web, readyExpr: 'true'}]"),
			"db/cm.yaml":             ConfigMap("db", ""),
		}, roots: "clusters/prod 4", findings: []string{"warning dependency-cycle"}},
		"an expression far above": {files: Files{
			"clusters/prod/all.yaml": Flux("all", "all", "dependsOn: [{name: db, readyExpr: 'true'}]") + Flux("db", "db", "dependsOn: [{name: web}]"),
			"all/mid.yaml":           Flux("mid", "mid"), "mid/web.yaml": Flux("web", "web"), "db/cm.yaml": ConfigMap("db", ""),
		}, roots: "clusters/prod 6", findings: []string{"warning dependency-cycle"}},
		"expressions beside a circle": {files: Files{
			"clusters/prod/all.yaml": Flux("web", "web", "dependsOn: [{name: db}]") + Flux("c", "c") +
				Flux("db", "db", "dependsOn: [{name: web}, {name: c, readyExpr: 'true'}]", "healthCheckExprs: [{apiVersion: v1, kind: Pod, current: 'true'}]"),
			"db/cm.yaml": ConfigMap("db", ""), "c/cm.yaml": ConfigMap("c", ""),
		}, roots: "clusters/prod 6", findings: []string{"blocker dependency-cycle"}},
		"a health check on an object of two owners": {files: Files{
			"clusters/prod/all.yaml": Flux("a", "web", "healthChecks: [{apiVersion: v1, kind: ConfigMap, name: web}]") + Flux("b", "web", "dependsOn: [{name: a}]"),
		}, roots: "clusters/prod 4", findings: []string{"two-owners"}},
		"an encrypted file in a generated Secret": {files: Files{
			"clusters/prod/all.yaml": Flux("web", "web"), "web/keys.env": "A=ENC[AES256_GCM,data:x,type:str]\n",
			"web/kustomization.yaml": "{namespace: default, resources: [cm.yaml], secretGenerator: [{name: keys, envs: [keys.env]}]}",
		}, roots: "clusters/prod 3", findings: []string{"warning decryption-missing clusters/prod/all.yaml:5"}},
		"a root far above two clusters": {files: Files{
			"k8s/flux-system/gotk-sync.yaml": strings.Replace(elsewhere, "name: team", "name: flux-system", 1) + Flux("flux-system", "k8s"),
			"k8s/clusters/dev/web.yaml":      Flux("web", "web"), "k8s/clusters/prod/web.yaml": Flux("web", "web"),
		}, roots: "k8s 0", findings: []string{"k8s/clusters/dev and k8s/clusters/prod look like the folders of two clusters"}},
		"an app that labels Flux's namespace": {files: Files{
			"clusters/prod/all.yaml": Flux("web", "web"), "web/ns.yaml": "{apiVersion: v1, kind: Namespace, metadata: {name: flux-system}}",
		}, roots: "clusters/prod 3"},
		"a scanned folder with only a generator below it": {files: Files{
			"clusters/prod/all.yaml":       Flux("web", "web") + Flux("vars", "vars"),
			"vars/site/kustomization.yaml": "{namespace: default, configMapGenerator: [{name: site, literals: [a=b]}]}",
		}, roots: "clusters/prod 4"},
		"a resource ahead of its CRD": {files: Files{
			"clusters/prod/all.yaml": Flux("web", "web") + Flux("crds", "crds", "dependsOn: [{name: web}]"),
			"crds/widgets.yaml":      widgets, "web/widget.yaml": "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\n",
		}, roots: "clusters/prod 5", findings: []string{"warning kind-comes-later web/widget.yaml:2"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			all := Files{"web/cm.yaml": web}
			maps.Copy(all, test.files)
			result := Checked(t, RepositoryOf(t, all))
			var roots []string
			for _, c := range result.Clusters {
				roots = append(roots, fmt.Sprint(c.Dir, " ", len(c.Build().Objects())))
			}
			if got := strings.Join(roots, ", "); got != test.roots {
				t.Errorf("the roots are %s, want %s", got, test.roots)
			}
			RequireFindings(t, result, test.findings)
		})
	}
}
