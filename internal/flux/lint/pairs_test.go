package lint_test

import (
	"maps"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/flux/lint"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
)

func TestAReviewFollowsEachRoot(t *testing.T) {
	t.Parallel()
	const (
		prod, test, outside = "clusters/prod/flux-system/", "clusters/test/flux-system/", "setup/prod.yaml"
		sync, operator      = "gotk-sync.yaml", "instance.yaml"
		lost                = "blocker would-prune db/claim.yaml:1"
	)
	bootstrap := func(dir string) string {
		return flux("flux-system", dir) + "---\napiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\n" +
			"metadata: {name: flux-system, namespace: flux-system}\nspec: {interval: 1m, url: 'https://git.example.com/a', ref: {branch: main}}\n"
	}
	instance := func(dir string) string {
		return "apiVersion: fluxcd.controlplane.io/v1\nkind: FluxInstance\nmetadata: {name: flux, namespace: flux-system}\n" +
			"spec: {sync: {kind: GitRepository, url: 'https://git.example.com/a', ref: refs/heads/main, path: " + dir + "}}\n"
	}
	with := func(text, old, now string) string { return strings.Replace(text, old, now, 1) }
	toProd, toTest := bootstrap("clusters/prod"), bootstrap("clusters/test")
	bootstrapped := files{prod + sync: toProd, test + sync: toTest}
	operated := files{prod + operator: instance("clusters/prod"), test + operator: instance("clusters/test")}
	shared := files{"setup/a.yaml": instance("clusters/prod"), outside: instance("clusters/prod"), "setup/test.yaml": instance("clusters/test")}
	overlay := func(base, dir string) string {
		return "resources: [" + base + "]\npatches:\n" +
			"- {target: {kind: FluxInstance}, patch: '- {op: replace, path: /spec/sync/path, value: " + dir + "}'}\n"
	}
	withBase := func(dir string, more files) files {
		more["base/"+operator], more["base/kustomization.yaml"] = instance(dir), "resources: [instance.yaml]\n"
		return more
	}
	patched := withBase("clusters/test", files{
		prod + "kustomization.yaml": overlay("../../../base", "clusters/prod"), test + "kustomization.yaml": "resources: [../../../base]\n",
	})
	byHand := withBase("later", files{
		"setup/prod/kustomization.yaml": overlay("../../base", "clusters/prod"), "setup/test/kustomization.yaml": overlay("../../base", "clusters/test"),
	})
	filled := withBase("'clusters/${name}'", files{"clusters/prod/flux.yaml": flux("flux", "base", "postBuild: {substitute: {name: prod}}")})
	withoutDB := files{"clusters/prod/apps.yaml": flux("web", "web")}
	for name, test := range map[string]struct {
		// An empty file is one that is not there.
		before, after files
		paths         []string
		// findings are those that the review adds.
		findings []string
	}{
		"no change":            {before: bootstrapped},
		"to another's folder":  {before: bootstrapped, after: files{prod + sync: toTest}, findings: []string{lost}},
		"an instance's path":   {before: operated, after: files{prod + operator: instance("clusters/test")}, findings: []string{lost}},
		"the same with --path": {operated, files{prod + operator: instance("clusters/test")}, []string{"clusters/prod"}, []string{lost}},
		"one of two instances": {before: shared, after: files{outside: instance("clusters/test")}, findings: []string{lost}},
		"to a folder without the root": {
			before: bootstrapped, after: files{prod + sync: bootstrap("web")},
			findings: []string{"The root flux-system is no longer among", lost, "moved-unprotected"},
		},
		"in a renamed file": {before: bootstrapped, after: files{prod + sync: "", prod + "sync.yaml": toTest}, findings: []string{lost}},
		"an instance in a renamed file": {
			before: operated, after: files{prod + operator: "", prod + "flux.yaml": instance("clusters/test")}, findings: []string{lost},
		},
		"by a patch": {
			before: bootstrapped, findings: []string{lost},
			after: files{prod + "kustomization.yaml": "resources: [gotk-sync.yaml]\npatches:\n" +
				"- {target: {kind: Kustomization}, patch: '- {op: replace, path: /spec/path, value: clusters/test}'}\n"},
		},
		"a shared instance that is patched": {before: patched, after: withoutDB, findings: []string{lost}},
		"a shared instance with a variable": {before: filled, after: withoutDB, findings: []string{lost}},
		"an overlay that is applied by hand": {
			before: byHand, after: files{"setup/prod/kustomization.yaml": overlay("../../base", "clusters/test")}, findings: []string{lost},
		},
		"a root that drops its definition": {
			before: bootstrapped, after: files{prod + sync: ""}, findings: []string{"The root flux-system is no longer among"},
		},
		"an undeclared cluster beside a declared one": {
			before: files{test + sync: toTest}, after: withoutDB, findings: []string{"warning not-checked clusters/prod: No root leads"},
		},
		"the first bootstrap": {after: files{test + sync: toTest}},
		"a swap": {
			before: bootstrapped, after: files{prod + sync: toTest, test + sync: toProd},
			findings: []string{"blocker would-prune " + prod, "sent to clusters/prod, which sends it on to clusters/test"},
		},
		"another name": {
			before: bootstrapped, after: files{prod + sync: with(toProd, "name: flux-system", "name: root")},
			findings: []string{"The root flux-system is no longer among"},
		},
		"another branch": {before: bootstrapped, after: files{prod + sync: with(toProd, "main", "next")}, findings: []string{"gets another ref"}},
		"an instance's url": {
			before: shared, after: files{outside: with(instance("clusters/prod"), "com/a", "com/b")}, findings: []string{"gets another url"},
		},
		"two folders renamed": {
			before: bootstrapped, findings: []string{"taken to be clusters/test", "taken to be clusters/prod"},
			after: files{
				prod + sync: "", test + sync: "", "clusters/prod/apps.yaml": "", "clusters/test/apps.yaml": "",
				"clusters/z/flux-system/" + sync: bootstrap("clusters/z"), "clusters/z/apps.yaml": flux("web", "web") + flux("db", "db"),
				"clusters/a/flux-system/" + sync: bootstrap("clusters/a"), "clusters/a/apps.yaml": flux("web", "web"),
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tree := files{
				"clusters/prod/apps.yaml": flux("web", "web") + flux("db", "db"), "clusters/test/apps.yaml": flux("web", "web"),
				"web/a.yaml":    configMap("web", ""),
				"db/claim.yaml": "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: data, namespace: default}\n",
			}
			maps.Copy(tree, test.before)
			earlier := repositoryOf(t, maps.Clone(tree)).Base()
			maps.Copy(tree, test.after)
			maps.DeleteFunc(tree, func(_, text string) bool { return text == "" })
			repository := history{repositoryOf(t, tree), earlier}
			result, err := lint.Run(t.Context(), repository, lint.Options{Paths: test.paths})
			if err != nil {
				t.Fatal(err)
			}
			result.Report.Findings = nil
			if err := lint.Against(t.Context(), repository, result, "main", agent.Discover, migration.Options{}); err != nil {
				t.Fatal(err)
			}
			requireFindings(t, result, test.findings)
		})
	}
}
