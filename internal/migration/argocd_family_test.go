package migration_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd"
	"gitlab.com/agent2flux/agent2flux/internal/report"
)

func applicationSet(name, generators, template string, spec ...string) string {
	return object("argoproj.io/v1alpha1", "ApplicationSet", "argocd/"+name,
		append([]string{"spec:", "  generators: [" + generators + "]", "  template: " + template}, spec...)...)
}

// generated is the template of an Application that deploys a folder to the namespace of its own name.
func generated(name, dir string) string {
	return fmt.Sprintf("{metadata: {name: '%[1]s'}, spec: {destination: {name: prod, namespace: '%[1]s'}, source: {%[2]s, path: '%[3]s'}, "+
		"syncPolicy: {automated: {prune: true, selfHeal: true}}}}", name, ownURL, dir)
}

// twoApps has the folders of db and web, and more files, each as its path and its text.
func twoApps(more ...string) files {
	return with(files{"src/db/a.yaml": configMap("a"), "src/web/a.yaml": configMap("a")}, more...)
}

// underRoot has the Applications db and web in the folder that root reads.
func underRoot(more ...string) files {
	return with(twoApps("root.yaml", application("root", "argocd", ""),
		"argocd/db.yaml", application("db", "src/db", ""), "argocd/web.yaml", application("web", "src/web", "")), more...)
}

func exclude(globs ...string) migration.Options { return migration.Options{Exclude: globs} }

const (
	justWeb  = "web apps/prod/web: ConfigMap web/a"
	dbAndWeb = "db apps/prod/db: ConfigMap db/a\n" + justWeb
	listThem = "kubectl get applications,applicationsets --all-namespaces -o yaml"
)

func TestOnlyWhatAParentListsIsMigrated(t *testing.T) {
	const listing = "argocd/kustomization.yaml"
	const dbIsOff = "warning argo-not-listed argocd/db.yaml:1: db is not migrated"
	chart := files{
		"root.yaml": application("root", "chart", "helm: {valuesObject: {apps: [web]}}"), "chart/Chart.yaml": "{apiVersion: v2, name: apps, version: 1.0.0}",
		"chart/values.yaml": "apps: [db, web]", "chart/templates/apps.yaml": "{{ range .Values.apps }}\n---\n" + application("{{ . }}", "'src/{{ . }}'", "") + "\n{{ end }}",
	}
	inChart := func(more ...string) files { repo := twoApps(); maps.Copy(repo, chart); return with(repo, more...) }
	runArgoScenarios(t, map[string]scenario{
		"all are listed": {repo: underRoot(), outline: dbAndWeb, fates: "root:migrated db:migrated web:migrated", notCovered: []string{}},
		"one is commented out": {
			repo: underRoot(listing, "resources:\n- web.yaml\n# - db.yaml\n"), outline: justWeb, findings: []string{dbIsOff},
			fates: "root:migrated web:migrated db:set-aside",
		},
		"one is deleted by a patch": {
			repo:    underRoot(listing, "resources: [web.yaml, db.yaml]\npatches: [{target: {name: db}, patch: '{$patch: delete, kind: x, metadata: {name: x}}'}]"),
			outline: justWeb, findings: []string{dbIsOff},
		},
		"one is not selected": {
			repo: underRoot("root.yaml", application("root", "argocd", "directory: {exclude: db.yaml}")), outline: justWeb, findings: []string{dbIsOff},
		},
		"a parent that is commented out takes its children with it": {
			repo: underRoot(listing, "resources: [web.yaml]", "argocd/db.yaml", application("db", "old", ""),
				"old/old.yaml", application("old", "src/db", "")),
			outline: justWeb, findings: []string{dbIsOff, "old is not migrated"}, fates: "root:migrated web:migrated db:set-aside old:set-aside",
		},
		"a top parent that is commented out": {
			repo: twoApps("setup/kustomization.yaml", "resources:\n- web.yaml\n# - old.yaml\n", "setup/web.yaml", application("web", "src/web", ""),
				"setup/old.yaml", application("old", "argocd", ""), "argocd/db.yaml", application("db", "src/db", "")),
			findings: []string{"may be switched off", "web is not migrated"},
		},
		"a patch file is no Application": {
			repo: underRoot(listing, "resources: [web.yaml, db.yaml]\npatches: [{path: patch.yaml}]", "argocd/patch.yaml",
				object("argoproj.io/v1alpha1", "Application", "argocd/db", "spec: {destination: {namespace: patched}}")),
			outline: "db apps/prod/db: ConfigMap patched/a\n" + justWeb, fates: "root:migrated web:migrated db:migrated",
		},
		"a parent's other objects go to Flux, and its Applications do not": {
			repo:    underRoot(listing, "resources: [web.yaml, db.yaml, c.yaml]", "argocd/c.yaml", configMap("c")),
			outline: "db apps/prod/db: ConfigMap db/a\nroot apps/prod/root: ConfigMap root/c\n" + justWeb,
		},
		"without a parent, the kustomization beside them decides": {
			repo:    twoApps("argocd/db.yaml", application("db", "src/db", ""), "argocd/web.yaml", application("web", "src/web", ""), listing, "resources: [web.yaml]"),
			outline: justWeb, findings: []string{dbIsOff},
		},
		"and one that changes them blocks": {
			repo: twoApps("argocd/web.yaml", application("web", "src/web", ""), listing, "resources: [web.yaml]",
				"live/kustomization.yaml", "resources: [../argocd]\nnamePrefix: live-"),
			findings: []string{listThem}, fates: "web:blocked",
		},
		"a parent that does not build": {
			repo: underRoot(listing, "resources: [db.yaml, gone.yaml, web.yaml]"), findings: []string{"blocker build-failed"},
			fates: "root:blocked db:blocked web:blocked",
		},
		"the same, set aside": {
			repo: underRoot(listing, "resources: [db.yaml, gone.yaml]"), options: exclude("root"),
			findings: []string{"warning argo-not-listed", "below a parent that cannot be rendered"}, fates: "root:set-aside db:set-aside web:set-aside",
		},
		"a parent with a base on another server": {
			repo:     underRoot(listing, "resources: [web.yaml, 'https://example.org/install.yaml']\npatches: [{patch: '{apiVersion: v1, kind: ConfigMap, metadata: {name: theirs}}'}]"),
			findings: []string{dbIsOff, "warning argo-source-unread"}, fates: "root:migrated web:migrated db:set-aside",
			contains: files{"apps/prod/root/overrides/kustomization.yaml": `"$patch": delete`},
		},
		"a document that cannot be read": {
			repo:     underRoot("argocd/db.yaml", documents(application("db", "src/db", ""), application("bad", "src/db", "", "  a: b: c"))),
			findings: []string{"blocker not-a-manifest"}, fates: "root:blocked db:migrated web:migrated bad:blocked",
		},
		"one that renders nothing stays": {
			repo: underRoot("src/db/a.yaml", "# later\n"), outline: justWeb, fates: "root:migrated db:set-aside web:migrated",
		},
		"a chart of apps": {repo: inChart(), outline: justWeb, fates: "root:migrated web:migrated"},
		"with other objects": {
			repo: inChart("chart/templates/c.yaml", configMap("c")), findings: []string{"makes both Applications and ConfigMap root/c"},
			fates: "root:blocked web:migrated",
		},
		"with other objects, set aside": {
			repo: inChart("chart/templates/c.yaml", configMap("c")), options: exclude("root"), outline: justWeb, fates: "root:set-aside web:migrated",
		},
		"a chart of apps that nothing renders": {repo: inChart("root.yaml", ""), findings: []string{listThem}},
		"a program that makes them":            {repo: files{"a.jsonnet": "{apiVersion: 'argoproj.io/v1alpha1', kind: 'Application'}"}, findings: []string{listThem}},
		"the Argo project's chart": {
			repo:     web("repoURL: 'https://charts.example.org', chart: argocd-apps, targetRevision: 1.0.0", nil),
			findings: []string{listThem}, fates: "web:blocked",
		},
		"two copies": {
			repo:     underRoot("dev.yaml", application("dev", "dev", ""), "dev/web.yaml", application("web", "src/db", ""), "dev/x.yaml", application("x", "src/db", "")),
			findings: []string{"blocker conflicting-objects"},
		},
		"the parent of one set aside": {
			repo:    underRoot("dev.yaml", application("dev", "dev", ""), "dev/web.yaml", application("web", "src/db", ""), "dev/x.yaml", application("x", "src/db", "")),
			options: exclude("dev"), outline: dbAndWeb, fates: "root:migrated db:migrated web:migrated dev:set-aside x:set-aside",
		},
		"a name is not also a folder": {
			repo:    twoApps("src/db.yaml", application("src", "src/db", ""), "src/web.yaml", application("web", "src/web", "")),
			options: exclude("src"), outline: justWeb, fates: "web:migrated src:set-aside",
		},
		"what is set aside names no second cluster": {
			repo:    underRoot("argocd/db.yaml", strings.Replace(application("db", "src/db", ""), "name: prod", "name: other", 1)),
			options: migration.Options{Exclude: []string{"db"}, Environments: map[string]string{"": "prod"}}, outline: justWeb,
		},
	})
}

func TestApplicationSets(t *testing.T) {
	set := func(generators, template string, spec ...string) files {
		return twoApps("set.yaml", applicationSet("all", generators, template, spec...), "src/.hidden/a.yaml", configMap("a"),
			"conf/one/app.json", `{"app": {"name": "db"}}`, "conf/two/app.json", `[{"app": {"name": "web"}}]`)
	}
	const isGo, all = "  goTemplate: true", "all:migrated db:migrated web:migrated"
	folders, jsonFiles := "{git: {"+ownURL+", directories: [{path: 'src/*'}]}}", "{git: {"+ownURL+", files: [{path: 'conf/*/app.json'}]}}"
	byFolder, list := generated("{{path.basename}}", "{{ path }}"), "{list: {elements: [{n1: db}, {n1: web}]}}"
	blocked := func(repo files, why string) scenario {
		return scenario{repo: repo, findings: []string{why, listThem}, fates: "all:blocked"}
	}
	runArgoScenarios(t, map[string]scenario{
		"a list":               {repo: set(list, generated("{{n1}}", "src/{{n1}}")), outline: dbAndWeb, fates: all},
		"a list, with Go":      {repo: set(list, generated("{{ .n1 | upper | normalize }}", "src/{{ .n1 }}"), isGo), outline: dbAndWeb},
		"folders":              {repo: set(folders, byFolder), outline: dbAndWeb, fates: all},
		"folders, by segment":  {repo: set(folders, generated("{{path[1]}}", "{{path}}")), outline: dbAndWeb},
		"folders, with Go":     {repo: set(folders, generated("{{ index .path.segments 1 }}", "{{ .path.path }}"), isGo), outline: dbAndWeb},
		"an exclude wins":      {repo: set("{git: {"+ownURL+", directories: [{path: src/db, exclude: true}, {path: 'src/*'}]}}", byFolder), outline: justWeb},
		"a prefix, and values": {repo: set("{git: {"+ownURL+", pathParamPrefix: p, values: {v: '{{p.path.basename}}'}, directories: [{path: 'src/*'}]}}", generated("{{values.v}}", "{{p.path}}")), outline: dbAndWeb},
		"files":                {repo: set(jsonFiles, generated("{{app.name}}", "src/{{app.name}}")), outline: dbAndWeb},
		"files, with Go":       {repo: set(jsonFiles, generated("{{.app.name}}", "src/{{.app.name}}"), isGo), outline: dbAndWeb},
		"no match":             {repo: set("{git: {"+ownURL+", directories: [{path: 'none/*'}]}}", byFolder), fates: "all:set-aside"},
		"one of its apps set aside": {
			repo: set(folders, byFolder), options: exclude("db"), outline: justWeb, fates: "all:migrated web:migrated db:set-aside",
		},
		"set aside": {repo: set(folders, byFolder), options: exclude("all"), fates: "all:set-aside db:set-aside web:set-aside"},
		"its generator would match the new folders": {
			repo:    files{"set.yaml": applicationSet("all", "{git: {"+ownURL+", directories: [{path: 'apps/*'}]}}", byFolder), "apps/web/a.yaml": configMap("a")},
			outline: "web flux/apps/prod/web: ConfigMap web/a",
		},
		"a glob that depends on a setting": blocked(set("{git: {"+ownURL+", files: [{path: 'conf/*.json'}]}}", byFolder), "whether * crosses folders"),
		"clusters":                         blocked(set("{clusters: {}}", byFolder), "a generator with clusters"),
		"a selector":                       blocked(set("{list: {elements: []}, selector: {matchLabels: {a: b}}}", byFolder), "a generator with selector"),
		"a patch":                          blocked(set(folders, byFolder, "  templatePatch: x"), "has templatePatch"),
		"a loop":                           blocked(set(list, generated("{{ range 9999999999 }}{{ end }}", "x"), isGo), "has a loop"),
		"the environment":                  blocked(set(list, generated(`{{ env "HOME" }}`, "x"), isGo), "a function that is not run here"),
		"a text that doubles":              blocked(set(list, generated(`{{ $a := "a" }}`+strings.Repeat(`{{ $a = print $a $a }}`, 50), "x"), isGo), "its template fails"),
		"a parameter that is missing":      blocked(set(list, generated("{{other}}", "x")), "which is not valid"),
	})
}

// randomFamily returns a tree of Applications, the names of all, and of those that run and deploy a ConfigMap of their name.
func randomFamily(random *rand.Rand) (repo files, all []string, running map[string]bool) {
	repo, running = files{}, map[string]bool{}
	var add func(file string, depth int, runs bool)
	add = func(file string, depth int, runs bool) {
		name := fmt.Sprintf("app%d", len(all))
		all, repo[file] = append(all, name), application(name, "src/"+name, "")
		dir := "src/" + name + "/"
		repo[dir+"README.md"] = "x"
		switch kind := random.IntN(12); {
		case depth == 0 || depth < 3 && kind < 3:
			isKustomized, listed := random.IntN(2) == 0, []string{}
			for i := range 1 + random.IntN(4) {
				child, isListed := fmt.Sprintf("%d.yaml", i), i == 0 || random.IntN(4) > 0
				if isListed {
					listed = append(listed, child)
				} else if !isKustomized {
					child = "off/" + child
				}
				add(dir+child, depth+1, runs && isListed)
			}
			if random.IntN(6) == 0 {
				listed = append(listed, "gone.yaml")
			}
			if isKustomized {
				repo[dir+"kustomization.yaml"] = "resources: [" + strings.Join(listed, ", ") + "]"
			}
		case kind == 3: // It renders nothing.
		case kind == 4:
			delete(repo, dir+"README.md")
		case kind == 5:
			repo[file] += "\n  a: b: c\n"
		case kind == 6:
			all, running[name+"-made"] = append(all, name+"-made"), runs
			repo[file], repo[dir+"a.yaml"] = applicationSet(name, "{list: {elements: [{a: made}]}}", generated(name+"-{{a}}", dir)), configMap("a")
		case kind == 7:
			repo[file] = applicationSet(name, "{clusters: {}}", generated("x", dir))
		default:
			repo[dir+"a.yaml"], running[name] = configMap("a"), runs
		}
	}
	add("root.yaml", 0, true)
	return repo, all, running
}

func TestEachApplicationIsReportedOnce(t *testing.T) {
	t.Parallel()
	fates := map[report.Fate]int{}
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 0))
		repo, all, running := randomFamily(random)
		var options migration.Options
		// The second run sets aside what blocked the first, as a user would.
		for range 2 {
			result, err := migration.Run(t.Context(), repository(repo), argocd.Listing{}.Discover, options)
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			var reported []string
			for _, a := range result.Report.Applications {
				reported, fates[a.Fate] = append(reported, a.Name), fates[a.Fate]+1
				if a.Fate == report.Blocked {
					options.Exclude = append(options.Exclude, a.Name)
				}
				runs, deploys := running[a.Name]
				if isDeployed := result.Tree != nil && result.Tree.IsFile("clusters/prod/"+a.Name+".yaml"); isDeployed && !runs {
					t.Errorf("seed %d: %s is switched on", seed, a.Name)
				} else if !result.Report.Failed() && deploys && isDeployed != (a.Fate == report.Migrated) {
					t.Errorf("seed %d: %s is %s, and Flux deploys it: %t", seed, a.Name, a.Fate, isDeployed)
				}
			}
			if slices.Sort(reported); !slices.Equal(reported, slices.Sorted(slices.Values(all))) {
				t.Errorf("seed %d: reported %v of %v", seed, reported, all)
			}
		}
	}
	if min(fates[report.Migrated], fates[report.SetAside], fates[report.Blocked]) < 100 {
		t.Errorf("some fate is too rare to be tested: %v", fates)
	}
}

func TestWhatIsOffStaysOff(t *testing.T) {
	const notListed = "warning argo-not-listed"
	inFolders := func(more ...string) files {
		return with(twoApps("argocd/db/app.yaml", application("db", "src/db", ""), "argocd/web/app.yaml", application("web", "src/web", "")), more...)
	}
	utf16 := func(text string) string { return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00" }
	runArgoScenarios(t, map[string]scenario{
		"a file further down": {repo: inFolders("argocd/kustomization.yaml", "resources: [web/app.yaml]"), outline: justWeb, findings: []string{notListed}},
		"a folder": {
			repo: inFolders("argocd/kustomization.yaml", "resources: [web]", "argocd/web/kustomization.yaml", "resources: [app.yaml]",
				"argocd/db/kustomization.yaml", "resources: [app.yaml]"),
			outline: justWeb, findings: []string{notListed},
		},
		"all of a parent's": {
			repo: inFolders("root.yaml", application("root", "argocd", "")), findings: []string{notListed, "the files do not tell what runs"},
			fates: "root:set-aside db:set-aside web:set-aside",
		},
		"skip-reconcile": {
			repo:     twoApps("web.yaml", withMetadata(application("web", "src/web", ""), "annotations: {argocd.argoproj.io/skip-reconcile: 'true'}")),
			contains: files{"clusters/prod/web.yaml": "  suspend: true"},
		},
		"one that is being deleted": {
			repo: twoApps("web.yaml", withMetadata(application("web", "src/web", ""), "deletionTimestamp: '2026-01-01T00:00:00Z'")), fates: "web:set-aside",
		},
		"an Application in UTF-16": {
			repo: web("", files{"db.yaml": utf16(application("db", "src/db", ""))}), findings: []string{"blocker not-a-manifest db.yaml"}, fates: "web:migrated db:blocked",
		},
		"a manifest in UTF-16": {repo: web("", files{"src/web/b.yaml": utf16(configMap("b"))}), findings: []string{"which is in UTF-16"}},
	})
}

func TestMigratingInStages(t *testing.T) {
	const createNamespace = "  syncPolicy: {automated: {}, syncOptions: [CreateNamespace=true]}"
	other := strings.Replace(application("web", "src/other", "", createNamespace), "namespace: argocd", "namespace: team", 1)
	repo := web("", files{"other.yaml": other, "src/other/b.yaml": configMap("b")}, createNamespace)
	first, err := migration.Run(t.Context(), repository(repo), argocd.Listing{}.Discover, exclude("team/web"))
	if err != nil || first.Report.Failed() {
		t.Fatal(err, first.Report.Findings)
	}
	runArgoScenarios(t, map[string]scenario{"one of the same name, in the same namespace": {
		repo: filesOf(t, first.Tree), fates: "web:set-aside web:migrated",
		outline: "web apps/prod/web: ConfigMap web/a, Namespace web\nweb-2 apps/prod/web-2 <web: ConfigMap web/b",
	}})
}

func TestClustersBehindOneHostStayApart(t *testing.T) {
	on := func(name string) string {
		return strings.Replace(application(name, "src/"+name, ""), "name: prod", "server: 'https://r.example.org/k8s/"+name+"'", 1)
	}
	repo := twoApps("db.yaml", on("db"), "web.yaml", on("web"))
	for _, name := range []string{"", "r.example.org"} {
		_, err := migration.Run(t.Context(), repository(repo), argocd.Listing{}.Discover, migration.Options{Environments: map[string]string{name: "prod"}})
		if err == nil || !strings.Contains(err.Error(), "r.example.org/k8s/db and r.example.org/k8s/web") {
			t.Errorf("with --env %s=prod: %v", name, err)
		}
	}
}
