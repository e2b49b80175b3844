package migration_test

import (
	"fmt"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

const (
	systemListing = "clusters/prod/flux-system/kustomization.yaml"
	webApp        = "clusters/prod/web.yaml"
	lockdown      = "--default-service-account=default"
)

// patched is the kustomization of a flux-system folder, with one JSON patch for a kind.
func patched(kind, pointer, value string) string {
	return fmt.Sprintf("resources: [gotk-components.yaml, gotk-sync.yaml]\npatches:\n- target: {kind: %s}\n  patch: |\n    - {op: add, path: %s, value: %s}\n",
		kind, pointer, value)
}

// rootWith is a repository whose root is at clusters/prod, with one patch, and more files.
func rootWith(kind, pointer, value string, more ...string) files {
	return with(bootstrapped("clusters/prod", "main", "v2.9.4", files{systemListing: patched(kind, pointer, value)}), more...)
}

// with adds files, each as its path and its text.
func with(repo files, more ...string) files {
	for i := 0; i < len(more); i += 2 {
		repo[more[i]] = more[i+1]
	}
	return repo
}

func controllers(args string) []string {
	controller := func(name string) string {
		return deployment("flux-system/"+name, "{name: manager, image: flux, args: ["+args+"]}")
	}
	return []string{
		"clusters/prod/flux-system/gotk-components.yaml",
		documents(namespace("flux-system"), controller("kustomize-controller"), controller("helm-controller")),
	}
}

func operated(spec ...string) files {
	return files{"k8s/web/a.yaml": configMap("a"), "clusters/prod/flux.yaml": object("fluxcd.controlplane.io/v1", "FluxInstance", "flux-system/flux",
		append([]string{"spec:", "  sync:", "    kind: GitRepository", "    url: ssh://git@gitlab.example.com/iac/kubernetes", "    path: clusters/prod"}, spec...)...)}
}

func TestTheRootMustDeliverThisCommit(t *testing.T) {
	source := func(field, value string) files { return rootWith("GitRepository", "/spec/"+field, value) }
	const onMain = "    ref: refs/heads/main"
	pinned := bootstrapped("clusters/prod", "main\n    tag: v1", "v2.9.4", nil)
	runScenarios(t, map[string]scenario{
		"all is known":    {repo: source("interval", "2m"), notCovered: []string{}},
		"another project": {repo: source("url", "'https://gitlab.example.com/iac/fleet.git'"), findings: []string{"blocker flux-source-differs"}},
		"another project, accepted": {
			repo: source("url", "'https://gitlab.example.com/iac/fleet.git'"), options: allow(finding.FluxSourceDiffers),
			findings: []string{"reads the project iac/fleet"}, notCovered: []string{"What --allow flux-source-differs accepted"},
		},
		"another host":       {repo: source("url", "'ssh://git@mirror.example.com/IaC/kubernetes'"), notCovered: []string{"on another host"}},
		"a suspended source": {repo: source("suspend", "true"), findings: []string{"blocker flux-source-differs"}},
		"a suspended root":   {repo: rootWith("Kustomization", "/spec/suspend", "true"), findings: []string{"blocker flux-source-differs"}},
		"signed commits":     {repo: source("verify", "{secretRef: {name: keys}}"), notCovered: []string{"only signed commits"}},
		"a tag":              {repo: source("ref/tag", "v1"), findings: []string{"Flux follows the tag v1"}},
		"a range of tags":    {repo: source("ref/semver", "1.x"), findings: []string{"Flux follows the tags 1.x"}},
		"a commit":           {repo: source("ref/commit", "abc"), findings: []string{"Flux follows the commit abc"}},
		"a named tag":        {repo: source("ref/name", "refs/tags/v1"), findings: []string{"Flux follows refs/tags/v1"}},
		"a tag, accepted": {
			repo: pinned, options: allow(finding.FluxBranchDiffers), findings: []string{"warning flux-branch-differs"},
			contains: files{"clusters/prod/flux-system/gotk-sync.yaml": "  ref:\n    branch: main\n"},
		},
		"a patched tag cannot be accepted": {
			repo: source("ref/tag", "v1"), options: allow(finding.FluxBranchDiffers),
			findings: []string{"warning flux-branch-differs", "root-follows: in prod, the root would still read the tag v1"},
		},
		"a sparse checkout":        {repo: source("sparseCheckout", "[clusters/prod]"), findings: []string{"fix: add apps to sparseCheckout"}},
		"a wide sparse checkout":   {repo: source("sparseCheckout", "[clusters, ./apps/]"), outline: "web apps/prod/web: ConfigMap shop/web"},
		"the source's ignore rule": {repo: source("ignore", "/apps"), findings: []string{"The ignore rules of Flux's GitRepository hide apps/prod/web/"}},
		"an OCI source":            {repo: rootWith("Kustomization", "/spec/sourceRef/kind", "OCIRepository"), findings: []string{"blocker flux-root-unclear"}},
		"an operator on a tag":     {repo: operated("    ref: refs/tags/v1"), findings: []string{"blocker flux-branch-differs clusters/prod/flux.yaml:1"}},
		"an operator's patch": {
			repo: operated(onMain, "  kustomize:", "    patches:", "      - {target: {kind: Deployment}, patch: '- {op: remove, path: /spec/replicas}'}",
				"      - {target: {kind: GitRepository}, patch: '- {op: add, path: /spec/sparseCheckout, value: [clusters]}'}"),
			findings: []string{"blocker source-ignored clusters/prod/flux.yaml:1"},
		},
		"an operator's patch with an operation that fails here": {
			repo: operated(onMain, "  kustomize:", "    patches:",
				"      - {target: {kind: GitRepository}, patch: '[{op: remove, path: /spec/timeout}, {op: add, path: /spec/ignore, value: /apps}]'}"),
			findings: []string{"blocker source-ignored"},
		},
		"a patch on the operator": {
			repo: with(operated(onMain), "clusters/prod/kustomization.yaml",
				"resources: [flux.yaml]\npatches: [{target: {name: flux}, patch: '- {op: add, path: /spec/sync/ref, value: refs/tags/v1}'}]"),
			findings: []string{"blocker flux-branch-differs clusters/prod/flux.yaml:1"},
		},
		"a root in a renamed file": {
			repo: files{
				"k8s/web/a.yaml": configMap("a"), "clusters/prod/flux-system/sync.yaml": pinned["clusters/prod/flux-system/gotk-sync.yaml"],
			},
			findings: []string{"blocker flux-branch-differs clusters/prod/flux-system/sync.yaml:1"},
		},
		"a longer path":            {repo: source("url", "'https://gitlab.example.com/old/iac/kubernetes'"), notCovered: []string{"reads old/iac/kubernetes"}},
		"an operator's range":      {repo: operated(onMain, "  distribution: {version: '>=2.3.0 <2.5.0'}"), contains: files{webApp: "  prune: false\n  wait"}},
		"an operator's open range": {repo: operated(onMain, "  distribution: {version: ^2.3.0}"), contains: files{webApp: "deletionPolicy: Orphan"}},
		"an operator beside a broken document": {
			repo:     files{"k8s/web/a.yaml": configMap("a"), "flux.yaml": documents(operated("    ref: refs/tags/v1")["clusters/prod/flux.yaml"], "a: [")},
			findings: []string{"blocker flux-branch-differs flux.yaml:1"},
		},
	})
}

func TestTheRootsAccountIsPassedOn(t *testing.T) {
	const named = "  serviceAccountName: kustomize-controller"
	operatorAdds := func(controller string, args ...string) files {
		spec := []string{"    ref: refs/heads/main", "  kustomize:", "    patches:"}
		for _, arg := range args {
			spec = append(spec, fmt.Sprintf("      - {target: {name: %s}, patch: '- {op: add, path: /spec/template/spec/containers/0/args/-, value: %s}'}",
				controller, arg))
		}
		return operated(spec...)
	}
	withAccount := func(name, args string, more ...string) files {
		return rootWith("Kustomization", "/spec/serviceAccountName", name, append(controllers(args), more...)...)
	}
	runScenarios(t, map[string]scenario{
		"by flag":     {repo: withAccount("kustomize-controller", lockdown), contains: files{webApp: named}, notCovered: []string{}},
		"by operator": {repo: operated("    ref: refs/heads/main", "  cluster: {multitenant: true}"), contains: files{webApp: named}},
		"to a release": {
			repo: withAccount("kustomize-controller", lockdown, "chart/Chart.yaml", chartDefinition,
				prodConfig, "gitops: {charts: [{release_name: shop, source: {project: {id: iac/kubernetes, path: chart}}}]}"),
			contains: files{"apps/prod/shop/release.yaml": named},
		},
		"an account of unknown rights": {repo: withAccount("deployer", lockdown), notCovered: []string{"The rights of the account deployer"}},
		"no account": {
			repo: rootWith("Kustomization", "/spec/wait", "false", controllers("--default-service-account, tenant")...), findings: []string{"blocker flux-lockdown"},
		},
		"a sidecar comes first": {
			repo:     rootWith("Deployment", "/spec/template/spec/containers/0", "{name: sidecar, image: a}", controllers(lockdown)...),
			findings: []string{"blocker flux-lockdown"},
		},
		"an operator's flag in two words": {
			repo: operatorAdds("kustomize-controller", "--default-service-account", "tenant"), findings: []string{"blocker flux-lockdown"},
		},
		"an operator's flag for another controller": {repo: operatorAdds("helm-controller", lockdown), notCovered: []string{}},
		"a shard": {
			repo:     withAccount("kustomize-controller", "--watch-label-selector=shard=one"),
			findings: []string{"flux-may-act: in prod, kustomize-controller watches only shard=one"},
		},
	})
}

func TestVariablesKeepTheirMeaning(t *testing.T) {
	const protected = "kustomize.toolkit.fluxcd.io/substitute: disabled"
	script := configMap("shop/script", "data: {run: 'echo ${HOME}'}")
	site := configMap("shop/site", "data: {host: '${DOMAIN}'}")
	bridged := func(pointer, value string, more files) files {
		more["k8s/flux-system/kustomization.yaml"] = patched("Kustomization", pointer, value)
		return bootstrapped("k8s", "main", "v2.9.4", more)
	}
	stuck := []string{"warning agent-stuck"}
	runScenarios(t, map[string]scenario{
		"a root patches its children": {
			repo: rootWith("Kustomization", "/spec/patches",
				`[{target: {kind: Kustomization}, patch: '- {op: add, path: /spec/postBuild, value: {substituteFrom: [{kind: ConfigMap, name: vars}]}}'}]`,
				"k8s/web/script.yaml", script),
			contains: files{"apps/prod/web/script.yaml": protected, "apps/prod/web/a.yaml": configMap("shop/web")},
		},
		"a bridged root fills them in": {
			repo: bridged("/spec/postBuild", "{substitute: {DOMAIN: example.com}}", files{
				"k8s/web/site.yaml": site, "k8s/web/script.json": `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "j"}, "data": {"a": "${HOME}"}}`,
			}),
			findings: stuck,
			contains: files{webApp: "    substitute:\n      DOMAIN: example.com\n", "apps/prod/web/site.yaml": site, "apps/prod/web/script.json": "substitute"},
		},
		"a bridged root takes them from the cluster": {
			repo: bridged("/spec/postBuild", "{substituteFrom: [{kind: ConfigMap, name: vars}]}",
				files{"k8s/web/site.yaml": deployment("shop/site", "{name: a, image: 'site:${TAG}'}")}),
			findings: stuck, contains: files{webApp: "    substituteFrom:\n"},
		},
		"a bridged root lacks one": {
			repo:     bridged("/spec/postBuild", "{substitute: {OTHER: x}}", files{"k8s/web/site.yaml": site}),
			findings: append(stuck, "k8s/web/site.yaml:1: builds: in prod, the postBuild of web does not define the variable DOMAIN"),
		},
		"a bridged root lacks one in a password": {
			repo: bridged("/spec/postBuild", "{substitute: {OTHER: x}}",
				files{"k8s/web/login.yaml": object("v1", "Secret", "shop/login", "stringData: {password: 'a${B}c'}")}),
			findings: append(stuck, "does not define a variable, which Secret shop/login uses"),
		},
		"a bridged root ignores a field": {
			repo:     bridged("/spec/ignore", "[{paths: [/spec/replicas]}]", files{}),
			findings: stuck, contains: files{webApp: "/spec/replicas"},
		},
		"a bridged root does not prune": {repo: bridged("/spec/prune", "false", files{}), findings: stuck, contains: files{webApp: neverPrunes}},
		"a bridged root overrides images": {
			repo:     bridged("/spec/images", "[{name: site, newTag: '2'}]", files{"k8s/web/site.yaml": deployment("shop/site", "{name: a, image: 'site:1'}")}),
			findings: append(stuck, "Flux's root changes Deployment shop/site as it applies them"),
		},
	})
	requireCaught(t, bridged("/spec/postBuild", "{substitute: {A: b}, substituteFrom: [{kind: ConfigMap, name: vars}]}", files{
		"k8s/web/tag.yaml": configMap("shop/tag", "data: {tag: '${A}-${TAG:=1.25}'}"), "k8s/web/site.yaml": site, prodConfig: config("k8s/**"),
	}), migration.Options{}, map[string]corruption{
		"another ConfigMap":  {webApp, "name: vars", "name: other", "same-settings: in prod, postBuild of web differs from before for ConfigMap shop/site"},
		"another default":    {"apps/prod/web/tag.yaml", "1.25", "9.9", "ConfigMap shop/tag differs in data.tag"},
		"the bridge lets go": {"k8s/kustomization.yaml", "  - held\n", "", "bridge-holds: in prod, the bridge does not hold ConfigMap shop/web"},
	})
}
