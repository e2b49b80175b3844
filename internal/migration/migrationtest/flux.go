package migrationtest

import (
	"fmt"
	"maps"
)

// Two files of the environment prod, and the flag that locks Flux down.
const (
	SystemListing = "clusters/prod/flux-system/kustomization.yaml"
	WebApp        = "clusters/prod/web.yaml"
	Lockdown      = "--default-service-account=default"
)

// Patched is the kustomization of a flux-system folder, with one JSON patch for a kind.
func Patched(kind, pointer, value string) string {
	return fmt.Sprintf("resources: [gotk-components.yaml, gotk-sync.yaml]\npatches:\n- target: {kind: %s}\n  patch: |\n    - {op: add, path: %s, value: %s}\n",
		kind, pointer, value)
}

// RootWith is a repository whose root is at clusters/prod, with one patch, and more files.
func RootWith(kind, pointer, value string, more ...string) Files {
	return With(Bootstrapped("clusters/prod", "main", "v2.9.4", Files{SystemListing: Patched(kind, pointer, value)}), more...)
}

// Controllers returns the path and the text of Flux's components, with these arguments.
func Controllers(args string) []string {
	controller := func(name string) string {
		return Deployment("flux-system/"+name, "{name: manager, image: flux, args: ["+args+"]}")
	}
	return []string{
		"clusters/prod/flux-system/gotk-components.yaml",
		Documents(Namespace("flux-system"), controller("kustomize-controller"), controller("helm-controller")),
	}
}

// Kustomization writes a Flux Kustomization.
func Kustomization(name, dir string, spec ...string) string {
	return Object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "flux-system/"+name,
		append([]string{"spec:", "  interval: 10m", "  path: ./" + dir, "  prune: true", "  sourceRef: {kind: GitRepository, name: flux-system}"}, spec...)...)
}

// Bootstrapped adds what flux bootstrap writes for dir, and one app, to more.
func Bootstrapped(dir, branch, version string, more Files) Files {
	repo := Files{
		"k8s/web/a.yaml": ConfigMap("shop/web"),
		dir + "/flux-system/gotk-components.yaml": "# Flux Version: " + version + "\n" + Namespace("flux-system"),
		dir + "/flux-system/kustomization.yaml":   "resources: [gotk-components.yaml, gotk-sync.yaml]\n",
		dir + "/flux-system/gotk-sync.yaml": Documents(Kustomization("flux-system", dir), Object("source.toolkit.fluxcd.io/v1", "GitRepository",
			"flux-system/flux-system", "spec:", "  interval: 1m", "  url: https://gitlab.example.com/iac/kubernetes.git", "  ref:", "    branch: "+branch)),
	}
	maps.Copy(repo, more)
	return repo
}
