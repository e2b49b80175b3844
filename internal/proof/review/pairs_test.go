package review_test

import (
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	. "gitlab.com/agent2flux/agent2flux/internal/command/check/checktest"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

func TestAReviewFollowsEachRoot(t *testing.T) {
	t.Parallel()
	const (
		prod, test, outside = "clusters/prod/flux-system/", "clusters/test/flux-system/", "setup/prod.yaml"
		sync, operator      = "gotk-sync.yaml", "instance.yaml"
		lost                = "blocker would-prune db/claim.yaml:1"
	)
	bootstrap := func(dir string) string {
		return Flux("flux-system", dir) + "---\napiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\n" +
			"metadata: {name: flux-system, namespace: flux-system}\nspec: {interval: 1m, url: 'https://git.example.com/a', ref: {branch: main}}\n"
	}
	instance := func(dir string) string {
		return "apiVersion: fluxcd.controlplane.io/v1\nkind: FluxInstance\nmetadata: {name: flux, namespace: flux-system}\n" +
			"spec: {sync: {kind: GitRepository, url: 'https://git.example.com/a', ref: refs/heads/main, path: " + dir + "}}\n"
	}
	with := func(text, old, now string) string { return strings.Replace(text, old, now, 1) }
	toProd, toTest := bootstrap("clusters/prod"), bootstrap("clusters/test")
	bootstrapped := Files{prod + sync: toProd, test + sync: toTest}
	operated := Files{prod + operator: instance("clusters/prod"), test + operator: instance("clusters/test")}
	shared := Files{"setup/a.yaml": instance("clusters/prod"), outside: instance("clusters/prod"), "setup/test.yaml": instance("clusters/test")}
	overlay := func(base, dir string) string {
		return "resources: [" + base + "]\npatches:\n" +
			"- {target: {kind: FluxInstance}, patch: '- {op: replace, path: /spec/sync/path, value: " + dir + "}'}\n"
	}
	withBase := func(dir string, more Files) Files {
		more["base/"+operator], more["base/kustomization.yaml"] = instance(dir), "resources: [instance.yaml]\n"
		return more
	}
	patched := withBase("clusters/test", Files{
		prod + "kustomization.yaml": overlay("../../../base", "clusters/prod"), test + "kustomization.yaml": "resources: [../../../base]\n",
	})
	byHand := withBase("later", Files{
		"setup/prod/kustomization.yaml": overlay("../../base", "clusters/prod"), "setup/test/kustomization.yaml": overlay("../../base", "clusters/test"),
	})
	filled := withBase("'clusters/${name}'", Files{"clusters/prod/flux.yaml": Flux("flux", "base", "postBuild: {substitute: {name: prod}}")})
	withoutDB := Files{"clusters/prod/apps.yaml": Flux("web", "web")}
	for name, test := range map[string]struct {
		// An empty file is one that is not there.
		before, after Files
		paths         []string
		// findings are those that the review adds.
		findings []string
	}{
		"no change":            {before: bootstrapped},
		"to another's folder":  {before: bootstrapped, after: Files{prod + sync: toTest}, findings: []string{lost}},
		"an instance's path":   {before: operated, after: Files{prod + operator: instance("clusters/test")}, findings: []string{lost}},
		"the same with --path": {operated, Files{prod + operator: instance("clusters/test")}, []string{"clusters/prod"}, []string{lost}},
		"one of two instances": {before: shared, after: Files{outside: instance("clusters/test")}, findings: []string{lost}},
		"to a folder without the root": {
			before: bootstrapped, after: Files{prod + sync: bootstrap("web")},
			findings: []string{"The root flux-system is no longer among", lost, "moved-unprotected"},
		},
		"in a renamed file": {before: bootstrapped, after: Files{prod + sync: "", prod + "sync.yaml": toTest}, findings: []string{lost}},
		"an instance in a renamed file": {
			before: operated, after: Files{prod + operator: "", prod + "flux.yaml": instance("clusters/test")}, findings: []string{lost},
		},
		"by a patch": {
			before: bootstrapped, findings: []string{lost},
			after: Files{prod + "kustomization.yaml": "resources: [gotk-sync.yaml]\npatches:\n" +
				"- {target: {kind: Kustomization}, patch: '- {op: replace, path: /spec/path, value: clusters/test}'}\n"},
		},
		"a shared instance that is patched": {before: patched, after: withoutDB, findings: []string{lost}},
		"a shared instance with a variable": {before: filled, after: withoutDB, findings: []string{lost}},
		"an overlay that is applied by hand": {
			before: byHand, after: Files{"setup/prod/kustomization.yaml": overlay("../../base", "clusters/test")}, findings: []string{lost},
		},
		"a root that drops its definition": {
			before: bootstrapped, after: Files{prod + sync: ""}, findings: []string{"The root flux-system is no longer among"},
		},
		"an undeclared cluster beside a declared one": {
			before: Files{test + sync: toTest}, after: withoutDB, findings: []string{"warning not-checked clusters/prod: No root leads"},
		},
		"the first bootstrap": {after: Files{test + sync: toTest}},
		"a swap": {
			before: bootstrapped, after: Files{prod + sync: toTest, test + sync: toProd},
			findings: []string{"blocker would-prune " + prod, "sent to clusters/prod, which sends it on to clusters/test"},
		},
		"another name": {
			before: bootstrapped, after: Files{prod + sync: with(toProd, "name: flux-system", "name: root")},
			findings: []string{"The root flux-system is no longer among"},
		},
		"another branch": {before: bootstrapped, after: Files{prod + sync: with(toProd, "main", "next")}, findings: []string{"gets another ref"}},
		"an instance's url": {
			before: shared, after: Files{outside: with(instance("clusters/prod"), "com/a", "com/b")}, findings: []string{"gets another url"},
		},
		"two folders renamed": {
			before: bootstrapped, findings: []string{"taken to be clusters/test", "taken to be clusters/prod"},
			after: Files{
				prod + sync: "", test + sync: "", "clusters/prod/apps.yaml": "", "clusters/test/apps.yaml": "",
				"clusters/z/flux-system/" + sync: bootstrap("clusters/z"), "clusters/z/apps.yaml": Flux("web", "web") + Flux("db", "db"),
				"clusters/a/flux-system/" + sync: bootstrap("clusters/a"), "clusters/a/apps.yaml": Flux("web", "web"),
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tree := Files{
				"clusters/prod/apps.yaml": Flux("web", "web") + Flux("db", "db"), "clusters/test/apps.yaml": Flux("web", "web"),
				"web/a.yaml":    ConfigMap("web", ""),
				"db/claim.yaml": "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: data, namespace: default}\n",
			}
			result := Reviewed(t, tree, test.before, test.after, test.paths...)
			// Only what the review adds counts here.
			own := Checked(t, result.Repository, test.paths...).Findings
			result.Findings = lists.Reject(result.Findings, func(f finding.Finding) bool { return slices.Contains(own, f) })
			RequireFindings(t, result.Result, test.findings)
		})
	}
}
