package migration_test

import (
	"fmt"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

func operated(spec ...string) Files {
	return Files{"k8s/web/a.yaml": ConfigMap("a"), "clusters/prod/flux.yaml": Object("fluxcd.controlplane.io/v1", "FluxInstance", "flux-system/flux",
		append([]string{"spec:", "  sync:", "    kind: GitRepository", "    url: ssh://git@gitlab.example.com/iac/kubernetes", "    path: clusters/prod"}, spec...)...)}
}

func TestTheRootMustDeliverThisCommit(t *testing.T) {
	source := func(field, value string) Files { return RootWith("GitRepository", "/spec/"+field, value) }
	const onMain = "    ref: refs/heads/main"
	pinned := Bootstrapped("clusters/prod", "main\n    tag: v1", "v2.9.4", nil)
	RunScenarios(t, map[string]Scenario{
		"all is known":    {Repo: source("interval", "2m"), NotCovered: []string{}},
		"another project": {Repo: source("url", "'https://gitlab.example.com/iac/fleet.git'"), Findings: []string{"blocker flux-source-differs"}},
		"another project, accepted": {
			Repo: source("url", "'https://gitlab.example.com/iac/fleet.git'"), Options: Allow(finding.FluxSourceDiffers),
			Findings: []string{"reads the project iac/fleet"}, NotCovered: []string{"What --allow flux-source-differs accepted"},
		},
		"another host":       {Repo: source("url", "'ssh://git@mirror.example.com/IaC/kubernetes'"), NotCovered: []string{"on another host"}},
		"a suspended source": {Repo: source("suspend", "true"), Findings: []string{"blocker flux-source-differs"}},
		"a suspended root":   {Repo: RootWith("Kustomization", "/spec/suspend", "true"), Findings: []string{"blocker flux-source-differs"}},
		"signed commits":     {Repo: source("verify", "{secretRef: {name: keys}}"), NotCovered: []string{"only signed commits"}},
		"a tag":              {Repo: source("ref/tag", "v1"), Findings: []string{"Flux follows the tag v1"}},
		"a range of tags":    {Repo: source("ref/semver", "1.x"), Findings: []string{"Flux follows the tags 1.x"}},
		"a commit":           {Repo: source("ref/commit", "abc"), Findings: []string{"Flux follows the commit abc"}},
		"a named tag":        {Repo: source("ref/name", "refs/tags/v1"), Findings: []string{"Flux follows refs/tags/v1"}},
		"a tag, accepted": {
			Repo: pinned, Options: Allow(finding.FluxBranchDiffers), Findings: []string{"warning flux-branch-differs"},
			Contains: Files{"clusters/prod/flux-system/gotk-sync.yaml": "  ref:\n    branch: main\n"},
		},
		"a patched tag cannot be accepted": {
			Repo: source("ref/tag", "v1"), Options: Allow(finding.FluxBranchDiffers),
			Findings: []string{"warning flux-branch-differs", "root-follows: in prod, the root would still read the tag v1"},
		},
		"a sparse checkout":        {Repo: source("sparseCheckout", "[clusters/prod]"), Findings: []string{"fix: add apps to sparseCheckout"}},
		"a wide sparse checkout":   {Repo: source("sparseCheckout", "[clusters, ./apps/]"), Outline: "web apps/prod/web: ConfigMap shop/web"},
		"the source's ignore rule": {Repo: source("ignore", "/apps"), Findings: []string{"The ignore rules of Flux's GitRepository hide apps/prod/web/"}},
		"an OCI source":            {Repo: RootWith("Kustomization", "/spec/sourceRef/kind", "OCIRepository"), Findings: []string{"blocker flux-root-unclear"}},
		"an operator on a tag":     {Repo: operated("    ref: refs/tags/v1"), Findings: []string{"blocker flux-branch-differs clusters/prod/flux.yaml:1"}},
		"an operator's patch": {
			Repo: operated(onMain, "  kustomize:", "    patches:", "      - {target: {kind: Deployment}, patch: '- {op: remove, path: /spec/replicas}'}",
				"      - {target: {kind: GitRepository}, patch: '- {op: add, path: /spec/sparseCheckout, value: [clusters]}'}"),
			Findings: []string{"blocker source-ignored clusters/prod/flux.yaml:1"},
		},
		"an operator's patch with an operation that fails here": {
			Repo: operated(onMain, "  kustomize:", "    patches:",
				"      - {target: {kind: GitRepository}, patch: '[{op: remove, path: /spec/timeout}, {op: add, path: /spec/ignore, value: /apps}]'}"),
			Findings: []string{"blocker source-ignored"},
		},
		"a patch on the operator": {
			Repo: With(operated(onMain), "clusters/prod/kustomization.yaml",
				"resources: [flux.yaml]\npatches: [{target: {name: flux}, patch: '- {op: add, path: /spec/sync/ref, value: refs/tags/v1}'}]"),
			Findings: []string{"blocker flux-branch-differs clusters/prod/flux.yaml:1"},
		},
		"a root in a renamed file": {
			Repo: Files{
				"k8s/web/a.yaml": ConfigMap("a"), "clusters/prod/flux-system/sync.yaml": pinned["clusters/prod/flux-system/gotk-sync.yaml"],
			},
			Findings: []string{"blocker flux-branch-differs clusters/prod/flux-system/sync.yaml:1"},
		},
		"a longer path":            {Repo: source("url", "'https://gitlab.example.com/old/iac/kubernetes'"), NotCovered: []string{"reads old/iac/kubernetes"}},
		"an operator's range":      {Repo: operated(onMain, "  distribution: {version: '>=2.3.0 <2.5.0'}"), Contains: Files{WebApp: "  prune: false\n  wait"}},
		"an operator's open range": {Repo: operated(onMain, "  distribution: {version: ^2.3.0}"), Contains: Files{WebApp: "deletionPolicy: Orphan"}},
		"an operator beside a broken document": {
			Repo:     Files{"k8s/web/a.yaml": ConfigMap("a"), "flux.yaml": Documents(operated("    ref: refs/tags/v1")["clusters/prod/flux.yaml"], "a: [")},
			Findings: []string{"blocker flux-branch-differs flux.yaml:1"},
		},
	})
}

func TestTheRootsAccountIsPassedOn(t *testing.T) {
	const named = "  serviceAccountName: kustomize-controller"
	operatorAdds := func(controller string, args ...string) Files {
		spec := []string{"    ref: refs/heads/main", "  kustomize:", "    patches:"}
		for _, arg := range args {
			spec = append(spec, fmt.Sprintf("      - {target: {name: %s}, patch: '- {op: add, path: /spec/template/spec/containers/0/args/-, value: %s}'}",
				controller, arg))
		}
		return operated(spec...)
	}
	withAccount := func(name, args string, more ...string) Files {
		return RootWith("Kustomization", "/spec/serviceAccountName", name, append(Controllers(args), more...)...)
	}
	RunScenarios(t, map[string]Scenario{
		"by flag":     {Repo: withAccount("kustomize-controller", Lockdown), Contains: Files{WebApp: named}, NotCovered: []string{}},
		"by operator": {Repo: operated("    ref: refs/heads/main", "  cluster: {multitenant: true}"), Contains: Files{WebApp: named}},
		"to a release": {
			Repo: withAccount("kustomize-controller", Lockdown, "chart/Chart.yaml", ChartDefinition,
				ProdConfig, "gitops: {charts: [{release_name: shop, source: {project: {id: iac/kubernetes, path: chart}}}]}"),
			Contains: Files{"apps/prod/shop/release.yaml": named},
		},
		"an account of unknown rights": {Repo: withAccount("deployer", Lockdown), NotCovered: []string{"The rights of the account deployer"}},
		"no account": {
			Repo: RootWith("Kustomization", "/spec/wait", "false", Controllers("--default-service-account, tenant")...), Findings: []string{"blocker flux-lockdown"},
		},
		"a sidecar comes first": {
			Repo:     RootWith("Deployment", "/spec/template/spec/containers/0", "{name: sidecar, image: a}", Controllers(Lockdown)...),
			Findings: []string{"blocker flux-lockdown"},
		},
		"an operator's flag in two words": {
			Repo: operatorAdds("kustomize-controller", "--default-service-account", "tenant"), Findings: []string{"blocker flux-lockdown"},
		},
		"an operator's flag for another controller": {Repo: operatorAdds("helm-controller", Lockdown), NotCovered: []string{}},
		"a shard": {
			Repo:     withAccount("kustomize-controller", "--watch-label-selector=shard=one"),
			Findings: []string{"flux-may-act: in prod, kustomize-controller watches only shard=one"},
		},
	})
}

func TestVariablesKeepTheirMeaning(t *testing.T) {
	const protected = "kustomize.toolkit.fluxcd.io/substitute: disabled"
	script := ConfigMap("shop/script", "data: {run: 'echo ${HOME}'}")
	site := ConfigMap("shop/site", "data: {host: '${DOMAIN}'}")
	bridged := func(pointer, value string, more Files) Files {
		more["k8s/flux-system/kustomization.yaml"] = Patched("Kustomization", pointer, value)
		return Bootstrapped("k8s", "main", "v2.9.4", more)
	}
	stuck := []string{"warning agent-stuck"}
	RunScenarios(t, map[string]Scenario{
		"a root patches its children": {
			Repo: RootWith("Kustomization", "/spec/patches",
				`[{target: {kind: Kustomization}, patch: '- {op: add, path: /spec/postBuild, value: {substituteFrom: [{kind: ConfigMap, name: vars}]}}'}]`,
				"k8s/web/script.yaml", script),
			Contains: Files{"apps/prod/web/script.yaml": protected, "apps/prod/web/a.yaml": ConfigMap("shop/web")},
		},
		"a bridged root fills them in": {
			Repo: bridged("/spec/postBuild", "{substitute: {DOMAIN: example.com}}", Files{
				"k8s/web/site.yaml": site, "k8s/web/script.json": `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "j"}, "data": {"a": "${HOME}"}}`,
			}),
			Findings: stuck,
			Contains: Files{WebApp: "    substitute:\n      DOMAIN: example.com\n", "apps/prod/web/site.yaml": site, "apps/prod/web/script.json": "substitute"},
		},
		"a bridged root takes them from the cluster": {
			Repo: bridged("/spec/postBuild", "{substituteFrom: [{kind: ConfigMap, name: vars}]}",
				Files{"k8s/web/site.yaml": Deployment("shop/site", "{name: a, image: 'site:${TAG}'}")}),
			Findings: stuck, Contains: Files{WebApp: "    substituteFrom:\n"},
		},
		"a bridged root lacks one": {
			Repo:     bridged("/spec/postBuild", "{substitute: {OTHER: x}}", Files{"k8s/web/site.yaml": site}),
			Findings: append(stuck, "k8s/web/site.yaml:1: builds: in prod: ConfigMap shop/site uses the variable DOMAIN"),
		},
		"a bridged root lacks one in a password": {
			Repo: bridged("/spec/postBuild", "{substitute: {OTHER: x}}",
				Files{"k8s/web/login.yaml": Object("v1", "Secret", "shop/login", "stringData: {password: 'a${B}c'}")}),
			Findings: append(stuck, "Secret shop/login uses a variable"),
		},
		"a bridged root ignores a field": {
			Repo:     bridged("/spec/ignore", "[{paths: [/spec/replicas]}]", Files{}),
			Findings: stuck, Contains: Files{WebApp: "/spec/replicas"},
		},
		"a bridged root does not prune": {Repo: bridged("/spec/prune", "false", Files{}), Findings: stuck, Contains: Files{WebApp: NeverPrunes}},
		"a bridged root overrides images": {
			Repo:     bridged("/spec/images", "[{name: site, newTag: '2'}]", Files{"k8s/web/site.yaml": Deployment("shop/site", "{name: a, image: 'site:1'}")}),
			Findings: append(stuck, "Flux's root changes Deployment shop/site as it applies them"),
		},
	})
	RequireCaught(t, bridged("/spec/postBuild", "{substitute: {A: b}, substituteFrom: [{kind: ConfigMap, name: vars}]}", Files{
		"k8s/web/tag.yaml": ConfigMap("shop/tag", "data: {tag: '${A}-${TAG:=1.25}'}"), "k8s/web/site.yaml": site, ProdConfig: Config("k8s/**"),
	}), migration.Options{}, map[string]Corruption{
		"another ConfigMap":  {File: WebApp, Old: "name: vars", With: "name: other", Want: "same-settings: in prod, postBuild of web differs from before for ConfigMap shop/site"},
		"another default":    {File: "apps/prod/web/tag.yaml", Old: "1.25", With: "9.9", Want: "ConfigMap shop/tag differs in data.tag"},
		"the bridge lets go": {File: "k8s/kustomization.yaml", Old: "  - held\n", Want: "bridge-holds: in prod, the bridge does not hold ConfigMap shop/web"},
	})
}
