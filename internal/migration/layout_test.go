package migration_test

import (
	"strings"
	"testing"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

func allow(codes ...finding.Code) migration.Options { return migration.Options{Allow: codes} }

func fluxVersion(t *testing.T, text string) *fluxapi.Version {
	t.Helper()
	version, err := fluxapi.ParseVersion(text)
	if err != nil {
		t.Fatal(err)
	}
	return &version
}

func TestSettings(t *testing.T) {
	with := func(keys ...string) files {
		return files{prodConfig: config("k8s/**", keys...), "k8s/web/a.yaml": configMap("a")}
	}
	const web = "clusters/prod/web.yaml"
	runScenarios(t, map[string]scenario{
		"defaults":        {repo: with(), contains: files{web: "  timeout: 10m\n"}},
		"prune":           {repo: with("prune: false"), contains: files{web: neverPrunes}},
		"a long timeout":  {repo: with("reconcile_timeout: 3600s"), contains: files{web: "  timeout: 10m\n"}},
		"a short timeout": {repo: with("reconcile_timeout: 90s"), contains: files{web: "  timeout: 1m30s\n"}},
		"no time limit":   {repo: with("reconcile_timeout: 0s"), contains: files{web: "  timeout: 10m\n"}},
		"a dry run":       {repo: with("dry_run_strategy: server"), contains: files{web: "  suspend: true"}, findings: []string{"dry-run-suspended"}},
		"no counterpart": {
			repo:     with("prune_timeout: 60s", "prune_propagation_policy: orphan", "inventory_policy: must_match"),
			findings: []string{"prune_timeout has no counterpart", "warning orphan-policy-lost", "inventory_policy has no counterpart"},
		},
		"Flux without Orphan": {
			repo: with(), options: migration.Options{FluxVersion: fluxVersion(t, "2.4")},
			contains: files{web: "  prune: false\n  wait: true"},
		},
	})
}

func TestOrder(t *testing.T) {
	chart := func(name string) string {
		return object("helm.cattle.io/v1", "HelmChart", "kube-system/"+name, "spec: {chart: "+name+"}")
	}
	runScenarios(t, map[string]scenario{
		"a chart and its resources": {
			repo: files{
				"k8s/tls/all.yaml":  documents(chart("cert-manager"), object("cert-manager.io/v1", "ClusterIssuer", "ca")),
				"k8s/web/cert.yaml": object("cert-manager.io/v1", "Certificate", "web"),
			},
			outline: `tls infrastructure/prod/tls: HelmChart kube-system/cert-manager
				tls-config infrastructure/prod/tls-config <tls: ClusterIssuer ca
				web apps/prod/web <tls: Certificate default/web`,
		},
		"an unknown chart and an unknown kind": {
			repo: files{"k8s/db/chart.yaml": chart("db-operator"), "k8s/db/db.yaml": object("db.example.com/v1", "Database", "default/db")},
			outline: `db apps/prod/db: HelmChart kube-system/db-operator
				db-config apps/prod/db-config <db: Database default/db`,
		},
		"a webhook and its resources": {
			repo: files{"k8s/op/all.yaml": documents(crd("example.com", "Widget", "Cluster"), deployment("op", "{name: op, image: op}"),
				object("batch/v1", "Job", "once", "spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}"),
				object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "op", "webhooks:",
					"  - {name: op.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {name: op, namespace: default}},",
					"     rules: [{apiGroups: [example.com, apps], apiVersions: [v1], operations: [CREATE], resources: ['*']}]}"),
				object("example.com/v1", "Widget", "w"))},
			outline: `op apps/prod/op: CustomResourceDefinition widgets.example.com, Deployment default/op, Job default/once, ValidatingWebhookConfiguration op
				op-config apps/prod/op-config <op: Widget w`,
			contains: files{"clusters/prod/op.yaml": "      kind: Deployment\n      name: op\n      namespace: default\n  patches"},
		},
		"a cycle": {
			repo: files{
				"k8s/a/all.yaml": documents(crd("a.example.com", "Apple", "Cluster"), object("b.example.com/v1", "Berry", "b")),
				"k8s/b/all.yaml": documents(crd("b.example.com", "Berry", "Cluster"), object("a.example.com/v1", "Apple", "a")),
			},
			outline:  "a apps/prod/a: Apple a, Berry b, CustomResourceDefinition apples.a.example.com, CustomResourceDefinition berrys.b.example.com",
			findings: []string{"the apps a and b need each other"},
			contains: files{"apps/prod/a/b/all.yaml": "Berry"},
		},
		"a folder of Namespaces": {
			repo: files{
				"k8s/namespaces/all.yaml": documents(namespace("shop"), namespace("idle")),
				"k8s/db/all.yaml":         documents(namespace("data"), configMap("data/db")),
				"k8s/web/all.yaml":        documents(configMap("shop/web"), configMap("data/web")),
			},
			outline: `db apps/prod/db <namespaces: ConfigMap data/db
				namespaces infrastructure/prod/namespaces: Namespace data, Namespace idle, Namespace shop
				web apps/prod/web <namespaces: ConfigMap data/web, ConfigMap shop/web`,
		},
		"depends-on within an app": {
			repo:     files{"k8s/web/all.yaml": documents(configMap("a"), configMap("b", "  annotations: {config.kubernetes.io/depends-on: /namespaces/default/ConfigMap/a}"))},
			findings: []string{"info order-within-app k8s/web/all.yaml:6"},
		},
	})
}

func TestOwners(t *testing.T) {
	oneCluster := migration.Options{Environments: map[string]string{"prod": "prod", "dev": "prod"}}
	twoAgents := func(second string) files {
		return files{devConfig: config("more/**"), "more/db/a.yaml": documents(second, configMap("b")), "k8s/web/a.yaml": configMap("a", "data: {size: big}")}
	}
	runScenarios(t, map[string]scenario{
		"the last copy wins whole": {
			repo:     files{"k8s/web/a.yaml": configMap("a", "data: {old: hunter2}"), "k8s/web/b.yaml": configMap("default/a", "data: {new: x}")},
			findings: []string{"k8s/web/a.yaml:1: ConfigMap default/a is also defined in k8s/web/b.yaml:1", "They differ in data.new and data.old."},
			contains: files{"apps/prod/web/b.yaml": "new", "k8s/web/a.yaml": "was removed"}, absent: []string{"apps/prod/web/a.yaml"},
		},
		"equal copies in two entries": {
			repo: twoAgents(configMap("a", "data: {size: big}")), options: oneCluster, findings: []string{"warning duplicate-object"},
			outline: "db apps/prod/db: ConfigMap default/a, ConfigMap default/b",
		},
		"differing copies in two entries": {
			repo: twoAgents(configMap("a", "data: {size: small}")), options: oneCluster,
			findings: []string{"blocker conflicting-objects k8s/web/a.yaml:1: ConfigMap default/a is also defined in more/db/a.yaml:1"},
		},
		"an unknown kind": {
			repo:     files{"k8s/web/a.yaml": object("example.com/v1", "Widget", "w")},
			findings: []string{"warning unknown-scope"}, outline: "web apps/prod/web: Widget default/w",
		},
		"a CRD that no glob selects": {
			repo:    files{"k8s/web/a.yaml": object("example.com/v1", "Widget", "w"), "crds/widget.yaml": crd("example.com", "Widget", "Cluster")},
			outline: "web apps/prod/web: Widget w",
		},
	})
}

func TestNamesAndPaths(t *testing.T) {
	long := strings.Repeat("x", 70)
	runScenarios(t, map[string]scenario{
		"odd, long and colliding folders": {
			repo: files{
				"k8s/Café Ünï/a.yaml": configMap("a"), "k8s/my_app/a.yaml": configMap("b"), "k8s/my.app/a.yaml": configMap("c"),
				"k8s/flux-system/a.yaml": configMap("d"), "k8s/日本/a.yaml": configMap("e"), "k8s/123/a.yaml": configMap("f"),
				"k8s/" + long + "1/a.yaml": configMap("g"), "k8s/kustomization/a.yaml": configMap("h"),
			},
			outline: `123 apps/prod/123: ConfigMap default/f
				app apps/prod/app: ConfigMap default/e
				cafe-uni apps/prod/cafe-uni: ConfigMap default/a
				k8s-flux-system apps/prod/k8s-flux-system: ConfigMap default/d
				k8s-kustomization apps/prod/k8s-kustomization: ConfigMap default/h
				k8s-my-app apps/prod/k8s-my-app: ConfigMap default/c
				k8s-my-app-2 apps/prod/k8s-my-app-2: ConfigMap default/b
				` + long[:63] + " apps/prod/" + long[:63] + ": ConfigMap default/g",
		},
		"a folder in apps/ is taken": {
			repo:     files{"k8s/web/a.yaml": configMap("a"), "apps/prod/web/main.go": "package main"},
			outline:  "web apps/prod/web-2: ConfigMap default/a",
			contains: files{"apps/prod/web/main.go": "package main"},
		},
		"the manifests are in apps/ already": {
			repo:    files{prodConfig: config("apps/prod/**/*.yaml"), "apps/prod/web/a.yaml": configMap("default/a")},
			outline: "web apps/prod/web: ConfigMap default/a", absent: []string{"apps/prod/MIGRATED.yaml"},
		},
		"apps is a file": {repo: files{"k8s/web/a.yaml": configMap("a"), "apps": "text"}, outline: "web flux/apps/prod/web: ConfigMap default/a"},
		"apps is a file, and chosen": {
			repo: files{"k8s/web/a.yaml": configMap("a"), "apps": "text"}, options: chosenFolders(), findings: []string{"blocker folder-in-use apps:"},
		},
		"clusters is a file": {
			repo: files{"k8s/web/a.yaml": configMap("a"), "clusters": "text"}, contains: files{"flux/clusters/prod/web.yaml": "./apps/prod/web"},
		},
		"clusters/ holds other YAML, and is not chosen": {
			repo:     files{"k8s/web/a.yaml": configMap("a"), "clusters/prod/eksctl.yaml": "kind: ClusterConfig"},
			findings: []string{"path-chosen clusters/prod"}, contains: files{"flux/clusters/prod/web.yaml": "./apps/prod/web"},
		},
		"clusters/ holds other YAML": {
			repo:    files{"k8s/web/a.yaml": configMap("a"), "clusters/prod/eksctl.yaml": "kind: ClusterConfig"},
			options: chosenFolders(), findings: []string{"blocker folder-in-use clusters/prod"},
		},
		"a manifest is named kustomization.yaml": {
			repo:     files{"k8s/web/kustomization.yaml": configMap("a")},
			contains: files{"apps/prod/web/kustomization.yaml": "  - kustomization-2.yaml\n"},
		},
		"a literal file is replaced by its guard": {
			repo:     files{prodConfig: config("/k8s/web.yaml"), "k8s/web.yaml": configMap("a")},
			contains: files{"k8s/web.yaml": "agent2flux/moved-to:\n  - clusters/prod\n", "apps/prod/k8s/web.yaml": "ConfigMap"},
		},
		"a glob for JSON gets a JSON guard": {
			repo:     files{prodConfig: config("/k8s/*/*.json"), "k8s/web/a.json": `{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "a"}}`},
			contains: files{"k8s/web/MIGRATED.json": `"agent2flux/moved-to":["clusters/prod"],"agent2flux/old-globs":["/k8s/*/*.json"]}`},
		},
		"in place, an unchanged set of objects needs no guard": {
			repo: files{"k8s/web/a.yaml": configMap("a")}, options: migration.Options{Layout: layout.Options{InPlace: true}},
			outline: "web k8s/web: ConfigMap default/a", absent: []string{"k8s/MIGRATED.yaml"},
		},
		"a README above the apps stays": {
			repo:     files{"k8s/README.md": "all", "k8s/a.yaml": configMap("a"), "k8s/web/README.md": "web", "k8s/web/a.yaml": configMap("b"), "k8s/web/off.yaml": "# off\n"},
			contains: files{"k8s/README.md": "all", "apps/prod/web/README.md": "web", "apps/prod/web/off.yaml": "# off"},
		},
	})
}

func TestObjectsThatFluxCannotApply(t *testing.T) {
	bare := object("v1", "Service", "dns", "spec: {ports: [{port: 53}]}")
	one := func(text string) files { return files{"k8s/web/a.yaml": text} }
	encrypted := object("v1", "Secret", "token", "stringData: {key: 'ENC[AES256_GCM,data:abc]'}", "sops: {mac: 'ENC[x]'}")
	runScenarios(t, map[string]scenario{
		"apply-time-mutation": {
			repo:     one(configMap("a", "  annotations:", "    config.kubernetes.io/apply-time-mutation: x")),
			findings: []string{"blocker apply-time-mutation k8s/web/a.yaml:6"},
		},
		"a repeated env name": {
			repo:     one(deployment("a", "name: a\n          image: a\n          env:\n            - name: MODE\n            - name: MODE")),
			findings: []string{"blocker apply-rejected k8s/web/a.yaml:16: In Deployment default/a, spec.template.spec.containers.0.env.1"},
		},
		"one port for two protocols": {
			repo: one(object("v1", "Service", "dns", "spec: {selector: {app: a}, ports: [{name: t, port: 53}, {name: u, port: 53, protocol: UDP}]}")),
		},
		"an unquoted number": {repo: one(configMap("a", "data:", "  port: 80")), findings: []string{"blocker apply-rejected k8s/web/a.yaml:6"}},
		"reconcile: disabled": {
			repo: one(configMap("a", "  annotations: {kustomize.toolkit.fluxcd.io/reconcile: disabled}")), findings: []string{"blocker reconcile-disabled"},
		},
		"the same as a label, in capitals": {
			repo: one(configMap("a", "  labels: {kustomize.toolkit.fluxcd.io/reconcile: DISABLED}")), findings: []string{"blocker reconcile-disabled k8s/web/a.yaml:5"},
		},
		"ssa: Ignore":       {repo: one(configMap("a", "  annotations: {kustomize.toolkit.fluxcd.io/ssa: ignore}")), findings: []string{"never apply"}},
		"ssa: IfNotPresent": {repo: one(configMap("a", "  labels: {kustomize.toolkit.fluxcd.io/ssa: IfNotPresent}")), findings: []string{"only ever create"}},
		"an export's metadata is removed": {
			repo:     one(configMap("shop/a", "  uid: abc", "  resourceVersion: '1' # old", "  managedFields: [{manager: kubectl}]", "data: {k: v}")),
			findings: []string{"warning metadata-removed"}, contains: files{"apps/prod/web/a.yaml": configMap("shop/a", "data: {k: v}")},
		},
		"a Service without a selector that the agent created": {repo: one(bare)},
		"the same over another's Service": {
			repo:     files{"k8s/web/a.yaml": bare, prodConfig: config("k8s/**", "inventory_policy: adopt_all")},
			findings: []string{"blocker partial-object k8s/web/a.yaml:5: In Service default/dns, spec.ports.0.targetPort"},
		},
		"a patch that Flux sends as it is": {
			repo:     files{"k8s/web/a.yaml": deployment("dns", "{name: dns}"), prodConfig: config("k8s/**", "inventory_policy: adopt_all")},
			findings: []string{"warning partial-object"},
		},
		"the same with nothing to patch": {repo: one(deployment("dns", "{name: dns}")), findings: []string{"blocker partial-object"}},
		"all absent fields are one finding": {
			repo: one(object("apps/v1", "Deployment", "a", "spec: {replicas: 3}")), findings: []string{"spec.selector is required, as well as spec.template."},
		},
		"a newer field, accepted": {
			repo: one(configMap("a", "expires: never")), options: allow(finding.UnknownField),
			findings: []string{"warning unknown-field k8s/web/a.yaml:5"}, notCovered: []string{"What --allow unknown-field accepted"},
		},
		"a SopsSecret is its operator's to decrypt": {
			repo: one(object("isindir.github.com/v1alpha3", "SopsSecret", "shop/a", "sops: {mac: x}")), notCovered: []string{},
		},
		"but Flux would decrypt one that is beside a Secret": {
			repo:    files{"k8s/web/a.yaml": object("isindir.github.com/v1alpha3", "SopsSecret", "shop/a", "sops: {mac: x}"), "k8s/web/b.yaml": encrypted},
			options: migration.Options{SOPSSecret: "age"}, findings: []string{"decryption of web differs from before for SopsSecret shop/a"},
		},
		"depends-on names nothing": {
			repo:     one(configMap("a", "  annotations: {config.kubernetes.io/depends-on: /Namespace/gone}")),
			findings: []string{"blocker depends-on-invalid k8s/web/a.yaml:5: The depends-on of ConfigMap default/a names Namespace gone"},
		},
		"depends-on is cyclic": {
			repo:     one(configMap("a", "  annotations: {config.kubernetes.io/depends-on: /namespaces/default/ConfigMap/a}")),
			findings: []string{"leads back to itself"},
		},
		"a namespace on a cluster-scoped kind": {
			repo: one(object("rbac.authorization.k8s.io/v1", "ClusterRole", "shop/disk")), findings: []string{"blocker namespace-on-cluster-kind k8s/web/a.yaml:5"},
		},
		"the same, accepted": {
			repo: one(object("rbac.authorization.k8s.io/v1", "ClusterRole", "shop/disk")), options: allow(finding.NamespaceOnClusterKind),
			findings: []string{"warning namespace-on-cluster-kind"}, outline: "web apps/prod/web: ClusterRole disk",
		},
		"SOPS without a key": {repo: one(encrypted), findings: []string{"blocker sops-encrypted"}},
		"SOPS with a key gets a patch, and no edit": {
			repo: one(encrypted), options: migration.Options{SOPSSecret: "sops-age"}, outline: "web apps/prod/web: Secret default/token",
			contains: files{"apps/prod/web/a.yaml": encrypted, "clusters/prod/web.yaml": "  decryption:\n    provider: sops\n    secretRef:\n      name: sops-age\n"},
		},
		"SOPS with a duplicate inside": {
			repo: files{"k8s/web/a.yaml": documents(encrypted, namespace("a")), "k8s/web/b.yaml": namespace("a") + "  labels: {a: b}\n"}, options: migration.Options{SOPSSecret: "sops-age"},
			findings: []string{"blocker needs-edit k8s/web/a.yaml:8", "duplicate-object"},
		},
	})
}

func TestNamingApps(t *testing.T) {
	flat := func() files {
		return files{"k8s/web-a.yaml": configMap("shop/a"), "k8s/web-b.yaml": configMap("shop/b"), "k8s/db.yaml": configMap("shop/db")}
	}
	named := func(inPlace bool, apps ...migration.App) migration.Options {
		return migration.Options{Apps: apps, Layout: layout.Options{InPlace: inPlace}}
	}
	web, db := migration.App{Name: "web", Glob: "k8s/web-*"}, migration.App{Name: "db", Glob: "k8s"}
	const split = "db apps/prod/db: ConfigMap shop/db\nweb apps/prod/web: ConfigMap shop/a, ConfigMap shop/b"
	runScenarios(t, map[string]scenario{
		"a vague name gets a suggestion": {repo: flat(), findings: []string{"this app is called k8s, which says little. fix: name it with --app 'shop=k8s'"}},
		"which works": {
			repo: flat(), options: named(false, migration.App{Name: "shop", Glob: "k8s"}),
			outline: "shop apps/prod/shop: ConfigMap shop/a, ConfigMap shop/b, ConfigMap shop/db",
		},
		"a flat folder is split":          {repo: flat(), options: named(false, web, db), outline: split},
		"a flat folder is split in place": {repo: flat(), options: named(true, web, db), outline: split, contains: files{"k8s/db.yaml": "name: db"}},
		"folders are joined": {
			repo: files{"k8s/x/a.yaml": configMap("a"), "k8s/y/a.yaml": configMap("b")}, options: named(false, migration.App{Name: "xy", Glob: "k8s/{x,y}"}),
			contains: files{"apps/prod/xy/x/a.yaml": "name: a", "apps/prod/xy/y/a.yaml": "name: b"},
		},
		"a folder of that name gives way": {
			repo: files{"k8s/web/a.yaml": configMap("a"), "k8s/web-b.yaml": configMap("b")}, options: named(false, web),
			outline: "k8s-web apps/prod/k8s-web: ConfigMap default/a\nweb apps/prod/web: ConfigMap default/b",
		},
		"Flux's own name does not": {
			repo: flat(), options: named(false, migration.App{Name: "flux-system", Glob: "k8s"}), findings: []string{"blocker app-name-taken"},
		},
		"of equal copies, the bundle keeps its own": {
			repo:     files{"k8s/web/all.yaml": documents(namespace("a"), configMap("a/a")), "k8s/web/ns.yaml": namespace("a")},
			findings: []string{"duplicate-object k8s/web/ns.yaml:1"}, absent: []string{"apps/prod/web/ns.yaml"},
			contains: files{"apps/prod/web/all.yaml": documents(namespace("a"), configMap("a/a"))},
		},
	})
	repo := flat()
	repo[prodConfig] = config("k8s/*.yaml")
	_, err := migration.Run(t.Context(), repository(repo), agent.Discover, named(false, db, web))
	if err == nil || !strings.Contains(err.Error(), "--app web=k8s/web-* matches none") {
		t.Errorf("an --app that gets no file: %v", err)
	}
}
