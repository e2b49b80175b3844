package layout_test

import (
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

func TestSettings(t *testing.T) {
	with := func(keys ...string) Files {
		return Files{ProdConfig: Config("k8s/**", keys...), "k8s/web/a.yaml": ConfigMap("a")}
	}
	const web = "clusters/prod/web.yaml"
	RunScenarios(t, map[string]Scenario{
		"defaults":        {Repo: with(), Contains: Files{web: "  timeout: 10m\n"}},
		"prune":           {Repo: with("prune: false"), Contains: Files{web: NeverPrunes}},
		"a long timeout":  {Repo: with("reconcile_timeout: 3600s"), Contains: Files{web: "  timeout: 10m\n"}},
		"a short timeout": {Repo: with("reconcile_timeout: 90s"), Contains: Files{web: "  timeout: 1m30s\n"}},
		"no time limit":   {Repo: with("reconcile_timeout: 0s"), Contains: Files{web: "  timeout: 10m\n"}},
		"a dry run":       {Repo: with("dry_run_strategy: server"), Contains: Files{web: "  suspend: true"}, Findings: []string{"dry-run-suspended"}},
		"no counterpart": {
			Repo:     with("prune_timeout: 60s", "prune_propagation_policy: orphan", "inventory_policy: must_match"),
			Findings: []string{"prune_timeout has no counterpart", "warning orphan-policy-lost", "inventory_policy has no counterpart"},
		},
		"Flux without Orphan": {
			Repo: with(), Options: migration.Options{FluxVersion: FluxVersion(t, "2.4")},
			Contains: Files{web: "  prune: false\n  wait: true"},
		},
	})
}

func TestOrder(t *testing.T) {
	chart := func(name string) string {
		return Object("helm.cattle.io/v1", "HelmChart", "kube-system/"+name, "spec: {chart: "+name+"}")
	}
	RunScenarios(t, map[string]Scenario{
		"a chart and its resources": {
			Repo: Files{
				"k8s/tls/all.yaml":  Documents(chart("cert-manager"), Object("cert-manager.io/v1", "ClusterIssuer", "ca")),
				"k8s/web/cert.yaml": Object("cert-manager.io/v1", "Certificate", "web"),
			},
			Outline: `tls infrastructure/prod/tls: HelmChart kube-system/cert-manager
				tls-config infrastructure/prod/tls-config <tls: ClusterIssuer ca
				web apps/prod/web <tls: Certificate default/web`,
		},
		"an unknown chart and an unknown kind": {
			Repo: Files{"k8s/db/chart.yaml": chart("db-operator"), "k8s/db/db.yaml": Object("db.example.com/v1", "Database", "default/db")},
			Outline: `db apps/prod/db: HelmChart kube-system/db-operator
				db-config apps/prod/db-config <db: Database default/db`,
		},
		"a webhook and its resources": {
			Repo: Files{"k8s/op/all.yaml": Documents(CRD("example.com", "Widget", "Cluster"), Deployment("op", "{name: op, image: op}"),
				Object("batch/v1", "Job", "once", "spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}"),
				Object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "op", "webhooks:",
					"  - {name: op.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {name: op, namespace: default}},",
					"     rules: [{apiGroups: [example.com, apps], apiVersions: [v1], operations: [CREATE], resources: ['*']}]}"),
				Object("example.com/v1", "Widget", "w"))},
			Outline: `op apps/prod/op: CustomResourceDefinition widgets.example.com, Deployment default/op, Job default/once, ValidatingWebhookConfiguration op
				op-config apps/prod/op-config <op: Widget w`,
			Contains: Files{"clusters/prod/op.yaml": "      kind: Deployment\n      name: op\n      namespace: default\n  patches"},
		},
		"a cycle": {
			Repo: Files{
				"k8s/a/all.yaml": Documents(CRD("a.example.com", "Apple", "Cluster"), Object("b.example.com/v1", "Berry", "b")),
				"k8s/b/all.yaml": Documents(CRD("b.example.com", "Berry", "Cluster"), Object("a.example.com/v1", "Apple", "a")),
			},
			Outline:  "a apps/prod/a: Apple a, Berry b, CustomResourceDefinition apples.a.example.com, CustomResourceDefinition berrys.b.example.com",
			Findings: []string{"the apps a and b need each other"},
			Contains: Files{"apps/prod/a/b/all.yaml": "Berry"},
		},
		"a folder of Namespaces": {
			Repo: Files{
				"k8s/namespaces/all.yaml": Documents(Namespace("shop"), Namespace("idle")),
				"k8s/db/all.yaml":         Documents(Namespace("data"), ConfigMap("data/db")),
				"k8s/web/all.yaml":        Documents(ConfigMap("shop/web"), ConfigMap("data/web")),
			},
			Outline: `db apps/prod/db <namespaces: ConfigMap data/db
				namespaces infrastructure/prod/namespaces: Namespace data, Namespace idle, Namespace shop
				web apps/prod/web <namespaces: ConfigMap data/web, ConfigMap shop/web`,
		},
		"depends-on within an app": {
			Repo:     Files{"k8s/web/all.yaml": Documents(ConfigMap("a"), ConfigMap("b", "  annotations: {config.kubernetes.io/depends-on: /namespaces/default/ConfigMap/a}"))},
			Findings: []string{"info order-within-app k8s/web/all.yaml:6"},
		},
	})
}

func TestOwners(t *testing.T) {
	oneCluster := migration.Options{Environments: map[string]string{"prod": "prod", "dev": "prod"}}
	twoAgents := func(second string) Files {
		return Files{DevConfig: Config("more/**"), "more/db/a.yaml": Documents(second, ConfigMap("b")), "k8s/web/a.yaml": ConfigMap("a", "data: {size: big}")}
	}
	RunScenarios(t, map[string]Scenario{
		"the last copy wins whole": {
			Repo:     Files{"k8s/web/a.yaml": ConfigMap("a", "data: {old: hunter2}"), "k8s/web/b.yaml": ConfigMap("default/a", "data: {new: x}")},
			Findings: []string{"k8s/web/a.yaml:1: ConfigMap default/a is also defined in k8s/web/b.yaml:1", "They differ in data.new and data.old."},
			Contains: Files{"apps/prod/web/b.yaml": "new", "k8s/web/a.yaml": "was removed"}, Absent: []string{"apps/prod/web/a.yaml"},
		},
		"equal copies in two entries": {
			Repo: twoAgents(ConfigMap("a", "data: {size: big}")), Options: oneCluster, Findings: []string{"info duplicate-object"},
			Outline: "db apps/prod/db: ConfigMap default/a, ConfigMap default/b",
		},
		"differing copies in two entries": {
			Repo: twoAgents(ConfigMap("a", "data: {size: small}")), Options: oneCluster,
			Findings: []string{"blocker conflicting-objects k8s/web/a.yaml:1: ConfigMap default/a is also defined in more/db/a.yaml:1"},
		},
		"an unknown kind": {
			Repo:     Files{"k8s/web/a.yaml": Object("example.com/v1", "Widget", "w")},
			Findings: []string{"warning unknown-scope"}, Outline: "web apps/prod/web: Widget default/w",
		},
		"a CRD that no glob selects": {
			Repo:    Files{"k8s/web/a.yaml": Object("example.com/v1", "Widget", "w"), "crds/widget.yaml": CRD("example.com", "Widget", "Cluster")},
			Outline: "web apps/prod/web: Widget w",
		},
	})
}

func TestNamesAndPaths(t *testing.T) {
	long := strings.Repeat("x", 70)
	RunScenarios(t, map[string]Scenario{
		"odd, long and colliding folders": {
			Repo: Files{
				"k8s/Café Ünï/a.yaml": ConfigMap("a"), "k8s/my_app/a.yaml": ConfigMap("b"), "k8s/my.app/a.yaml": ConfigMap("c"),
				"k8s/flux-system/a.yaml": ConfigMap("d"), "k8s/日本/a.yaml": ConfigMap("e"), "k8s/123/a.yaml": ConfigMap("f"),
				"k8s/" + long + "1/a.yaml": ConfigMap("g"), "k8s/kustomization/a.yaml": ConfigMap("h"),
			},
			Outline: `123 apps/prod/123: ConfigMap default/f
				app apps/prod/app: ConfigMap default/e
				cafe-uni apps/prod/cafe-uni: ConfigMap default/a
				k8s-flux-system apps/prod/k8s-flux-system: ConfigMap default/d
				k8s-kustomization apps/prod/k8s-kustomization: ConfigMap default/h
				k8s-my-app apps/prod/k8s-my-app: ConfigMap default/c
				k8s-my-app-2 apps/prod/k8s-my-app-2: ConfigMap default/b
				` + long[:63] + " apps/prod/" + long[:63] + ": ConfigMap default/g",
		},
		"a folder in apps/ is taken": {
			Repo:     Files{"k8s/web/a.yaml": ConfigMap("a"), "apps/prod/web/main.go": "package main"},
			Outline:  "web apps/prod/web-2: ConfigMap default/a",
			Contains: Files{"apps/prod/web/main.go": "package main"},
		},
		"the manifests are in apps/ already": {
			Repo:    Files{ProdConfig: Config("apps/prod/**/*.yaml"), "apps/prod/web/a.yaml": ConfigMap("default/a")},
			Outline: "web apps/prod/web: ConfigMap default/a", Absent: []string{"apps/prod/MIGRATED.yaml"},
		},
		"apps is a file": {Repo: Files{"k8s/web/a.yaml": ConfigMap("a"), "apps": "text"}, Outline: "web flux/apps/prod/web: ConfigMap default/a"},
		"apps is a file, and chosen": {
			Repo: Files{"k8s/web/a.yaml": ConfigMap("a"), "apps": "text"}, Options: ChosenFolders(), Findings: []string{"blocker folder-in-use apps:"},
		},
		"clusters is a file": {
			Repo: Files{"k8s/web/a.yaml": ConfigMap("a"), "clusters": "text"}, Contains: Files{"flux/clusters/prod/web.yaml": "./apps/prod/web"},
		},
		"clusters/ holds other YAML, and is not chosen": {
			Repo:     Files{"k8s/web/a.yaml": ConfigMap("a"), "clusters/prod/eksctl.yaml": "kind: ClusterConfig"},
			Findings: []string{"path-chosen clusters/prod"}, Contains: Files{"flux/clusters/prod/web.yaml": "./apps/prod/web"},
		},
		"clusters/ holds other YAML": {
			Repo:    Files{"k8s/web/a.yaml": ConfigMap("a"), "clusters/prod/eksctl.yaml": "kind: ClusterConfig"},
			Options: ChosenFolders(), Findings: []string{"blocker folder-in-use clusters/prod"},
		},
		"a manifest is named kustomization.yaml": {
			Repo:     Files{"k8s/web/kustomization.yaml": ConfigMap("a")},
			Contains: Files{"apps/prod/web/kustomization.yaml": "  - kustomization-2.yaml\n"},
		},
		"a literal file is replaced by its guard": {
			Repo:     Files{ProdConfig: Config("/k8s/web.yaml"), "k8s/web.yaml": ConfigMap("a")},
			Contains: Files{"k8s/web.yaml": "agent2flux/moved-to:\n  - clusters/prod\n", "apps/prod/k8s/web.yaml": "ConfigMap"},
		},
		"a glob for JSON gets a JSON guard": {
			Repo:     Files{ProdConfig: Config("/k8s/*/*.json"), "k8s/web/a.json": `{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "a"}}`},
			Contains: Files{"k8s/web/MIGRATED.json": `"agent2flux/moved-to":["clusters/prod"],"agent2flux/old-globs":["/k8s/*/*.json"]}`},
		},
		"in place, an unchanged set of objects needs no guard": {
			Repo: Files{"k8s/web/a.yaml": ConfigMap("a")}, Options: migration.Options{Layout: layout.Options{InPlace: true}},
			Outline: "web k8s/web: ConfigMap default/a", Absent: []string{"k8s/MIGRATED.yaml"},
		},
		"a README above the apps stays": {
			Repo:     Files{"k8s/README.md": "all", "k8s/a.yaml": ConfigMap("a"), "k8s/web/README.md": "web", "k8s/web/a.yaml": ConfigMap("b"), "k8s/web/off.yaml": "# off\n"},
			Contains: Files{"k8s/README.md": "all", "apps/prod/web/README.md": "web", "apps/prod/web/off.yaml": "# off"},
		},
	})
}

func TestObjectsThatFluxCannotApply(t *testing.T) {
	bare := Object("v1", "Service", "dns", "spec: {ports: [{port: 53}]}")
	one := func(text string) Files { return Files{"k8s/web/a.yaml": text} }
	encrypted := Object("v1", "Secret", "token", "stringData: {key: 'ENC[AES256_GCM,data:abc]'}", "sops: {mac: 'ENC[x]'}")
	RunScenarios(t, map[string]Scenario{
		"apply-time-mutation": {
			Repo:     one(ConfigMap("a", "  annotations:", "    config.kubernetes.io/apply-time-mutation: x")),
			Findings: []string{"blocker apply-time-mutation k8s/web/a.yaml:6"},
		},
		"a repeated env name": {
			Repo:     one(Deployment("a", "name: a\n          image: a\n          env:\n            - name: MODE\n            - name: MODE")),
			Findings: []string{"blocker apply-rejected k8s/web/a.yaml:16: In Deployment default/a, spec.template.spec.containers.0.env.1"},
		},
		"one port for two protocols": {
			Repo: one(Object("v1", "Service", "dns", "spec: {selector: {app: a}, ports: [{name: t, port: 53}, {name: u, port: 53, protocol: UDP}]}")),
		},
		"an unquoted number": {Repo: one(ConfigMap("a", "data:", "  port: 80")), Findings: []string{"blocker apply-rejected k8s/web/a.yaml:6"}},
		"reconcile: disabled": {
			Repo: one(ConfigMap("a", "  annotations: {kustomize.toolkit.fluxcd.io/reconcile: disabled}")), Findings: []string{"blocker reconcile-disabled"},
		},
		"the same as a label, in capitals": {
			Repo: one(ConfigMap("a", "  labels: {kustomize.toolkit.fluxcd.io/reconcile: DISABLED}")), Findings: []string{"blocker reconcile-disabled k8s/web/a.yaml:5"},
		},
		"ssa: Ignore":       {Repo: one(ConfigMap("a", "  annotations: {kustomize.toolkit.fluxcd.io/ssa: ignore}")), Findings: []string{"never apply"}},
		"ssa: IfNotPresent": {Repo: one(ConfigMap("a", "  labels: {kustomize.toolkit.fluxcd.io/ssa: IfNotPresent}")), Findings: []string{"only ever create"}},
		"an export's metadata is removed": {
			Repo:     one(ConfigMap("shop/a", "  uid: abc", "  resourceVersion: '1' # old", "  managedFields: [{manager: kubectl}]", "data: {k: v}")),
			Findings: []string{"warning metadata-removed"}, Contains: Files{"apps/prod/web/a.yaml": ConfigMap("shop/a", "data: {k: v}")},
		},
		"a Service without a selector that the agent created": {Repo: one(bare)},
		"the same over another's Service": {
			Repo:     Files{"k8s/web/a.yaml": bare, ProdConfig: Config("k8s/**", "inventory_policy: adopt_all")},
			Findings: []string{"blocker partial-object k8s/web/a.yaml:5: In Service default/dns, spec.ports.0.targetPort"},
		},
		"a patch that Flux sends as it is": {
			Repo:     Files{"k8s/web/a.yaml": Deployment("dns", "{name: dns}"), ProdConfig: Config("k8s/**", "inventory_policy: adopt_all")},
			Findings: []string{"warning partial-object"},
		},
		"the same with nothing to patch": {Repo: one(Deployment("dns", "{name: dns}")), Findings: []string{"blocker partial-object"}},
		"all absent fields are one finding": {
			Repo: one(Object("apps/v1", "Deployment", "a", "spec: {replicas: 3}")), Findings: []string{"spec.selector is required, as well as spec.template."},
		},
		"a newer field, accepted": {
			Repo: one(ConfigMap("a", "expires: never")), Options: Allow(finding.UnknownField),
			Findings: []string{"warning unknown-field k8s/web/a.yaml:5"}, NotCovered: []string{"What --allow unknown-field accepted"},
		},
		"a SopsSecret is its operator's to decrypt": {
			Repo: one(Object("isindir.github.com/v1alpha3", "SopsSecret", "shop/a", "sops: {mac: x}")), NotCovered: []string{},
		},
		"but Flux would decrypt one that is beside a Secret": {
			Repo:    Files{"k8s/web/a.yaml": Object("isindir.github.com/v1alpha3", "SopsSecret", "shop/a", "sops: {mac: x}"), "k8s/web/b.yaml": encrypted},
			Options: migration.Options{SOPSSecret: "age"}, Findings: []string{"decryption of web differs from before for SopsSecret shop/a"},
		},
		"depends-on names nothing": {
			Repo:     one(ConfigMap("a", "  annotations: {config.kubernetes.io/depends-on: /Namespace/gone}")),
			Findings: []string{"blocker depends-on-invalid k8s/web/a.yaml:5: The depends-on of ConfigMap default/a names Namespace gone"},
		},
		"depends-on is cyclic": {
			Repo:     one(ConfigMap("a", "  annotations: {config.kubernetes.io/depends-on: /namespaces/default/ConfigMap/a}")),
			Findings: []string{"leads back to itself"},
		},
		"a namespace on a cluster-scoped kind": {
			Repo: one(Object("rbac.authorization.k8s.io/v1", "ClusterRole", "shop/disk")), Findings: []string{"blocker namespace-on-cluster-kind k8s/web/a.yaml:5"},
		},
		"the same, accepted": {
			Repo: one(Object("rbac.authorization.k8s.io/v1", "ClusterRole", "shop/disk")), Options: Allow(finding.NamespaceOnClusterKind),
			Findings: []string{"warning namespace-on-cluster-kind"}, Outline: "web apps/prod/web: ClusterRole disk",
		},
		"SOPS without a key": {Repo: one(encrypted), Findings: []string{"blocker sops-encrypted"}},
		"SOPS with a key gets a patch, and no edit": {
			Repo: one(encrypted), Options: migration.Options{SOPSSecret: "sops-age"}, Outline: "web apps/prod/web: Secret default/token",
			Contains: Files{"apps/prod/web/a.yaml": encrypted, "clusters/prod/web.yaml": "  decryption:\n    provider: sops\n    secretRef:\n      name: sops-age\n"},
		},
		"SOPS with a duplicate inside": {
			Repo: Files{"k8s/web/a.yaml": Documents(encrypted, Namespace("a")), "k8s/web/b.yaml": Namespace("a") + "  labels: {a: b}\n"}, Options: migration.Options{SOPSSecret: "sops-age"},
			Findings: []string{"blocker needs-edit k8s/web/a.yaml:8", "duplicate-object"},
		},
	})
}

func TestNamingApps(t *testing.T) {
	flat := func() Files {
		return Files{"k8s/web-a.yaml": ConfigMap("shop/a"), "k8s/web-b.yaml": ConfigMap("shop/b"), "k8s/db.yaml": ConfigMap("shop/db")}
	}
	named := func(inPlace bool, apps ...migration.App) migration.Options {
		return migration.Options{Apps: apps, Layout: layout.Options{InPlace: inPlace}}
	}
	web, db := migration.App{Name: "web", Glob: "k8s/web-*"}, migration.App{Name: "db", Glob: "k8s"}
	const split = "db apps/prod/db: ConfigMap shop/db\nweb apps/prod/web: ConfigMap shop/a, ConfigMap shop/b"
	RunScenarios(t, map[string]Scenario{
		"a vague name gives way to the namespace": {Repo: flat(), Outline: "shop apps/prod/shop: ConfigMap shop/a, ConfigMap shop/b, ConfigMap shop/db"},
		"or to the one workload": {
			Repo: Files{"k8s/a.yaml": Deployment("web", "{name: a, image: a}")}, Outline: "web apps/prod/web: Deployment default/web",
		},
		"with several it gets a suggestion": {
			Repo:     Files{"k8s/a.yaml": Documents(Deployment("web", "{name: a, image: a}"), Deployment("db", "{name: a, image: a}"))},
			Findings: []string{"this app is called k8s, which says little. fix: name it with --app 'web=k8s'"},
		},
		"--app keeps a vague name": {
			Repo: flat(), Options: named(false, migration.App{Name: "k8s", Glob: "k8s"}),
			Outline: "k8s apps/prod/k8s: ConfigMap shop/a, ConfigMap shop/b, ConfigMap shop/db",
		},
		"--app gives a name": {
			Repo: flat(), Options: named(false, migration.App{Name: "shop", Glob: "k8s"}),
			Outline: "shop apps/prod/shop: ConfigMap shop/a, ConfigMap shop/b, ConfigMap shop/db",
		},
		"a flat folder is split":          {Repo: flat(), Options: named(false, web, db), Outline: split},
		"a flat folder is split in place": {Repo: flat(), Options: named(true, web, db), Outline: split, Contains: Files{"k8s/db.yaml": "name: db"}},
		"folders are joined": {
			Repo: Files{"k8s/x/a.yaml": ConfigMap("a"), "k8s/y/a.yaml": ConfigMap("b")}, Options: named(false, migration.App{Name: "xy", Glob: "k8s/{x,y}"}),
			Contains: Files{"apps/prod/xy/x/a.yaml": "name: a", "apps/prod/xy/y/a.yaml": "name: b"},
		},
		"a folder of that name gives way": {
			Repo: Files{"k8s/web/a.yaml": ConfigMap("a"), "k8s/web-b.yaml": ConfigMap("b")}, Options: named(false, web),
			Outline: "k8s-web apps/prod/k8s-web: ConfigMap default/a\nweb apps/prod/web: ConfigMap default/b",
		},
		"Flux's own name does not": {
			Repo: flat(), Options: named(false, migration.App{Name: "flux-system", Glob: "k8s"}), Findings: []string{"blocker app-name-taken"},
		},
		"of equal copies, the bundle keeps its own": {
			Repo:     Files{"k8s/web/all.yaml": Documents(Namespace("a"), ConfigMap("a/a")), "k8s/web/ns.yaml": Namespace("a")},
			Findings: []string{"duplicate-object k8s/web/ns.yaml:1"}, Absent: []string{"apps/prod/web/ns.yaml"},
			Contains: Files{"apps/prod/web/all.yaml": Documents(Namespace("a"), ConfigMap("a/a"))},
		},
	})
	repo := flat()
	repo[ProdConfig] = Config("k8s/*.yaml")
	_, err := migration.Run(t.Context(), Repository(repo), agent.Discover, named(false, db, web))
	if err == nil || !strings.Contains(err.Error(), "--app web=k8s/web-* matches none") {
		t.Errorf("an --app that gets no file: %v", err)
	}
}
