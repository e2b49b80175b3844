package argocd_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
)

func applicationSet(name, generators, template string, spec ...string) string {
	return Object("argoproj.io/v1alpha1", "ApplicationSet", "argocd/"+name,
		append([]string{"spec:", "  generators: [" + generators + "]", "  template: " + template}, spec...)...)
}

// generated is the template of an Application that deploys a folder to the namespace of its own name.
func generated(name, dir string) string {
	return fmt.Sprintf("{metadata: {name: '%[1]s'}, spec: {destination: {name: prod, namespace: '%[1]s'}, source: {%[2]s, path: '%[3]s'}, "+
		"syncPolicy: {automated: {prune: true, selfHeal: true}}}}", name, OwnURL, dir)
}

// twoApps has the folders of db and web, and more files, each as its path and its text.
func twoApps(more ...string) Files {
	return With(Files{"src/db/a.yaml": ConfigMap("a"), "src/web/a.yaml": ConfigMap("a")}, more...)
}

// underRoot has the Applications db and web in the folder that root reads.
func underRoot(more ...string) Files {
	return With(twoApps("root.yaml", Application("root", "argocd", ""),
		"argocd/db.yaml", Application("db", "src/db", ""), "argocd/web.yaml", Application("web", "src/web", "")), more...)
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
	chart := Files{
		"root.yaml": Application("root", "chart", "helm: {valuesObject: {apps: [web]}}"), "chart/Chart.yaml": "{apiVersion: v2, name: apps, version: 1.0.0}",
		"chart/values.yaml": "apps: [db, web]", "chart/templates/apps.yaml": "{{ range .Values.apps }}\n---\n" + Application("{{ . }}", "'src/{{ . }}'", "") + "\n{{ end }}",
	}
	inChart := func(more ...string) Files { repo := twoApps(); maps.Copy(repo, chart); return With(repo, more...) }
	RunArgoScenarios(t, map[string]Scenario{
		"all are listed": {Repo: underRoot(), Outline: dbAndWeb, Fates: "root:migrated db:migrated web:migrated", NotCovered: []string{}},
		"one is commented out": {
			Repo: underRoot(listing, "resources:\n- web.yaml\n# - db.yaml\n"), Outline: justWeb, Findings: []string{dbIsOff},
			Fates: "root:migrated web:migrated db:set-aside",
		},
		"one is deleted by a patch": {
			Repo:    underRoot(listing, "resources: [web.yaml, db.yaml]\npatches: [{target: {name: db}, patch: '{$patch: delete, kind: x, metadata: {name: x}}'}]"),
			Outline: justWeb, Findings: []string{dbIsOff},
		},
		"one is not selected": {
			Repo: underRoot("root.yaml", Application("root", "argocd", "directory: {exclude: db.yaml}")), Outline: justWeb, Findings: []string{dbIsOff},
		},
		"a parent that is commented out takes its children with it": {
			Repo: underRoot(listing, "resources: [web.yaml]", "argocd/db.yaml", Application("db", "old", ""),
				"old/old.yaml", Application("old", "src/db", "")),
			Outline: justWeb, Findings: []string{dbIsOff, "old is not migrated"}, Fates: "root:migrated web:migrated db:set-aside old:set-aside",
		},
		"a top parent that is commented out": {
			Repo: twoApps("setup/kustomization.yaml", "resources:\n- web.yaml\n# - old.yaml\n", "setup/web.yaml", Application("web", "src/web", ""),
				"setup/old.yaml", Application("old", "argocd", ""), "argocd/db.yaml", Application("db", "src/db", "")),
			Findings: []string{"may be switched off", "web is not migrated"},
		},
		"a patch file is no Application": {
			Repo: underRoot(listing, "resources: [web.yaml, db.yaml]\npatches: [{path: patch.yaml}]", "argocd/patch.yaml",
				Object("argoproj.io/v1alpha1", "Application", "argocd/db", "spec: {destination: {namespace: patched}}")),
			Outline: "db apps/prod/db: ConfigMap patched/a\n" + justWeb, Fates: "root:migrated web:migrated db:migrated",
		},
		"a parent's other objects go to Flux, and its Applications do not": {
			Repo:    underRoot(listing, "resources: [web.yaml, db.yaml, c.yaml]", "argocd/c.yaml", ConfigMap("c")),
			Outline: "db apps/prod/db: ConfigMap db/a\nroot apps/prod/root: ConfigMap root/c\n" + justWeb,
		},
		"without a parent, the kustomization beside them decides": {
			Repo:    twoApps("argocd/db.yaml", Application("db", "src/db", ""), "argocd/web.yaml", Application("web", "src/web", ""), listing, "resources: [web.yaml]"),
			Outline: justWeb, Findings: []string{dbIsOff},
		},
		"and one that changes them blocks": {
			Repo: twoApps("argocd/web.yaml", Application("web", "src/web", ""), listing, "resources: [web.yaml]",
				"live/kustomization.yaml", "resources: [../argocd]\nnamePrefix: live-"),
			Findings: []string{listThem}, Fates: "web:blocked",
		},
		"a parent that does not build": {
			Repo: underRoot(listing, "resources: [db.yaml, gone.yaml, web.yaml]"), Findings: []string{"blocker build-failed"},
			Fates: "root:blocked db:blocked web:blocked",
		},
		"the same, set aside": {
			Repo: underRoot(listing, "resources: [db.yaml, gone.yaml]"), Options: exclude("root"),
			Findings: []string{"warning argo-not-listed", "below a parent that cannot be rendered"}, Fates: "root:set-aside db:set-aside web:set-aside",
		},
		"a parent with a base on another server": {
			Repo:     underRoot(listing, "resources: [web.yaml, 'https://example.org/install.yaml']\npatches: [{patch: '{apiVersion: v1, kind: ConfigMap, metadata: {name: theirs}}'}]"),
			Findings: []string{dbIsOff, "warning argo-source-unread"}, Fates: "root:migrated web:migrated db:set-aside",
			Contains: Files{"apps/prod/root/overrides/kustomization.yaml": `"$patch": delete`},
		},
		"a document that cannot be read": {
			Repo:     underRoot("argocd/db.yaml", Documents(Application("db", "src/db", ""), Application("bad", "src/db", "", "  a: b: c"))),
			Findings: []string{"blocker not-a-manifest"}, Fates: "root:blocked db:migrated web:migrated bad:blocked",
		},
		"one that renders nothing stays": {
			Repo: underRoot("src/db/a.yaml", "# later\n"), Outline: justWeb, Fates: "root:migrated db:set-aside web:migrated",
		},
		"a chart of apps": {Repo: inChart(), Outline: justWeb, Fates: "root:migrated web:migrated"},
		"with other objects": {
			Repo: inChart("chart/templates/c.yaml", ConfigMap("c")), Findings: []string{"makes both Applications and ConfigMap root/c"},
			Fates: "root:blocked web:migrated",
		},
		"with other objects, set aside": {
			Repo: inChart("chart/templates/c.yaml", ConfigMap("c")), Options: exclude("root"), Outline: justWeb, Fates: "root:set-aside web:migrated",
		},
		"a chart of apps that nothing renders": {Repo: inChart("root.yaml", ""), Findings: []string{listThem}},
		"a program that makes them":            {Repo: Files{"a.jsonnet": "{apiVersion: 'argoproj.io/v1alpha1', kind: 'Application'}"}, Findings: []string{listThem}},
		"the Argo project's chart": {
			Repo:     Web("repoURL: 'https://charts.example.org', chart: argocd-apps, targetRevision: 1.0.0", nil),
			Findings: []string{listThem}, Fates: "web:blocked",
		},
		"two copies": {
			Repo:     underRoot("dev.yaml", Application("dev", "dev", ""), "dev/web.yaml", Application("web", "src/db", ""), "dev/x.yaml", Application("x", "src/db", "")),
			Findings: []string{"blocker conflicting-objects"},
		},
		"the parent of one set aside": {
			Repo:    underRoot("dev.yaml", Application("dev", "dev", ""), "dev/web.yaml", Application("web", "src/db", ""), "dev/x.yaml", Application("x", "src/db", "")),
			Options: exclude("dev"), Outline: dbAndWeb, Fates: "root:migrated db:migrated web:migrated dev:set-aside x:set-aside",
		},
		"a name is not also a folder": {
			Repo:    twoApps("src/db.yaml", Application("src", "src/db", ""), "src/web.yaml", Application("web", "src/web", "")),
			Options: exclude("src"), Outline: justWeb, Fates: "web:migrated src:set-aside",
		},
		"what is set aside names no second cluster": {
			Repo:    underRoot("argocd/db.yaml", strings.Replace(Application("db", "src/db", ""), "name: prod", "name: other", 1)),
			Options: migration.Options{Exclude: []string{"db"}, Environments: map[string]string{"": "prod"}}, Outline: justWeb,
		},
	})
}

func TestApplicationSets(t *testing.T) {
	set := func(generators, template string, spec ...string) Files {
		return twoApps("set.yaml", applicationSet("all", generators, template, spec...), "src/.hidden/a.yaml", ConfigMap("a"),
			"conf/one/app.json", `{"app": {"name": "db"}}`, "conf/two/app.json", `[{"app": {"name": "web"}}]`)
	}
	const isGo, all = "  goTemplate: true", "all:migrated db:migrated web:migrated"
	folders, jsonFiles := "{git: {"+OwnURL+", directories: [{path: 'src/*'}]}}", "{git: {"+OwnURL+", files: [{path: 'conf/*/app.json'}]}}"
	byFolder, list := generated("{{path.basename}}", "{{ path }}"), "{list: {elements: [{n1: db}, {n1: web}]}}"
	blocked := func(repo Files, why string) Scenario {
		return Scenario{Repo: repo, Findings: []string{why, listThem}, Fates: "all:blocked"}
	}
	RunArgoScenarios(t, map[string]Scenario{
		"a list":               {Repo: set(list, generated("{{n1}}", "src/{{n1}}")), Outline: dbAndWeb, Fates: all},
		"a list, with Go":      {Repo: set(list, generated("{{ .n1 | upper | normalize }}", "src/{{ .n1 }}"), isGo), Outline: dbAndWeb},
		"folders":              {Repo: set(folders, byFolder), Outline: dbAndWeb, Fates: all},
		"folders, by segment":  {Repo: set(folders, generated("{{path[1]}}", "{{path}}")), Outline: dbAndWeb},
		"folders, with Go":     {Repo: set(folders, generated("{{ index .path.segments 1 }}", "{{ .path.path }}"), isGo), Outline: dbAndWeb},
		"an exclude wins":      {Repo: set("{git: {"+OwnURL+", directories: [{path: src/db, exclude: true}, {path: 'src/*'}]}}", byFolder), Outline: justWeb},
		"a prefix, and values": {Repo: set("{git: {"+OwnURL+", pathParamPrefix: p, values: {v: '{{p.path.basename}}'}, directories: [{path: 'src/*'}]}}", generated("{{values.v}}", "{{p.path}}")), Outline: dbAndWeb},
		"files":                {Repo: set(jsonFiles, generated("{{app.name}}", "src/{{app.name}}")), Outline: dbAndWeb},
		"files, with Go":       {Repo: set(jsonFiles, generated("{{.app.name}}", "src/{{.app.name}}"), isGo), Outline: dbAndWeb},
		"no match":             {Repo: set("{git: {"+OwnURL+", directories: [{path: 'none/*'}]}}", byFolder), Fates: "all:set-aside"},
		"one of its apps set aside": {
			Repo: set(folders, byFolder), Options: exclude("db"), Outline: justWeb, Fates: "all:migrated web:migrated db:set-aside",
		},
		"set aside": {Repo: set(folders, byFolder), Options: exclude("all"), Fates: "all:set-aside db:set-aside web:set-aside"},
		"its generator would match the new folders": {
			Repo:    Files{"set.yaml": applicationSet("all", "{git: {"+OwnURL+", directories: [{path: 'apps/*'}]}}", byFolder), "apps/web/a.yaml": ConfigMap("a")},
			Outline: "web flux/apps/prod/web: ConfigMap web/a",
		},
		"a glob that depends on a setting": blocked(set("{git: {"+OwnURL+", files: [{path: 'conf/*.json'}]}}", byFolder), "whether * crosses folders"),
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
func randomFamily(random *rand.Rand) (repo Files, all []string, running map[string]bool) {
	repo, running = Files{}, map[string]bool{}
	var add func(file string, depth int, runs bool)
	add = func(file string, depth int, runs bool) {
		name := fmt.Sprintf("app%d", len(all))
		all, repo[file] = append(all, name), Application(name, "src/"+name, "")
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
			repo[file], repo[dir+"a.yaml"] = applicationSet(name, "{list: {elements: [{a: made}]}}", generated(name+"-{{a}}", dir)), ConfigMap("a")
		case kind == 7:
			repo[file] = applicationSet(name, "{clusters: {}}", generated("x", dir))
		default:
			repo[dir+"a.yaml"], running[name] = ConfigMap("a"), runs
		}
	}
	add("root.yaml", 0, true)
	return repo, all, running
}

func TestEachApplicationIsReportedOnce(t *testing.T) {
	t.Parallel()
	fates := map[outcome.Fate]int{}
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 0))
		repo, all, running := randomFamily(random)
		var options migration.Options
		// The second run sets aside what blocked the first, as a user would.
		for range 2 {
			result, err := migration.Run(t.Context(), Repository(repo), argocd.Listing{}.Discover, options)
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			var reported []string
			for _, a := range result.Applications {
				reported, fates[a.Fate] = append(reported, a.Name), fates[a.Fate]+1
				if a.Fate == outcome.Blocked {
					options.Exclude = append(options.Exclude, a.Name)
				}
				runs, deploys := running[a.Name]
				if isDeployed := result.Tree != nil && result.Tree.IsFile("clusters/prod/"+a.Name+".yaml"); isDeployed && !runs {
					t.Errorf("seed %d: %s is switched on", seed, a.Name)
				} else if !result.Failed() && deploys && isDeployed != (a.Fate == outcome.Migrated) {
					t.Errorf("seed %d: %s is %s, and Flux deploys it: %t", seed, a.Name, a.Fate, isDeployed)
				}
			}
			if slices.Sort(reported); !slices.Equal(reported, slices.Sorted(slices.Values(all))) {
				t.Errorf("seed %d: reported %v of %v", seed, reported, all)
			}
		}
	}
	if min(fates[outcome.Migrated], fates[outcome.SetAside], fates[outcome.Blocked]) < 100 {
		t.Errorf("some fate is too rare to be tested: %v", fates)
	}
}

func TestWhatIsOffStaysOff(t *testing.T) {
	const notListed = "warning argo-not-listed"
	inFolders := func(more ...string) Files {
		return With(twoApps("argocd/db/app.yaml", Application("db", "src/db", ""), "argocd/web/app.yaml", Application("web", "src/web", "")), more...)
	}
	utf16 := func(text string) string { return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00" }
	RunArgoScenarios(t, map[string]Scenario{
		"a file further down": {Repo: inFolders("argocd/kustomization.yaml", "resources: [web/app.yaml]"), Outline: justWeb, Findings: []string{notListed}},
		"a folder": {
			Repo: inFolders("argocd/kustomization.yaml", "resources: [web]", "argocd/web/kustomization.yaml", "resources: [app.yaml]",
				"argocd/db/kustomization.yaml", "resources: [app.yaml]"),
			Outline: justWeb, Findings: []string{notListed},
		},
		"all of a parent's": {
			Repo: inFolders("root.yaml", Application("root", "argocd", "")), Findings: []string{notListed, "the files do not tell what runs"},
			Fates: "root:set-aside db:set-aside web:set-aside",
		},
		"skip-reconcile": {
			Repo:     twoApps("web.yaml", withMetadata(Application("web", "src/web", ""), "annotations: {argocd.argoproj.io/skip-reconcile: 'true'}")),
			Contains: Files{"clusters/prod/web.yaml": "  suspend: true"},
		},
		"one that is being deleted": {
			Repo: twoApps("web.yaml", withMetadata(Application("web", "src/web", ""), "deletionTimestamp: '2026-01-01T00:00:00Z'")), Fates: "web:set-aside",
		},
		"an Application in UTF-16": {
			Repo: Web("", Files{"db.yaml": utf16(Application("db", "src/db", ""))}), Findings: []string{"blocker not-a-manifest db.yaml"}, Fates: "web:migrated db:blocked",
		},
		"a manifest in UTF-16": {Repo: Web("", Files{"src/web/b.yaml": utf16(ConfigMap("b"))}), Findings: []string{"which is in UTF-16"}},
	})
}

func TestMigratingInStages(t *testing.T) {
	const createNamespace = "  syncPolicy: {automated: {}, syncOptions: [CreateNamespace=true]}"
	other := strings.Replace(Application("web", "src/other", "", createNamespace), "namespace: argocd", "namespace: team", 1)
	repo := Web("", Files{"other.yaml": other, "src/other/b.yaml": ConfigMap("b")}, createNamespace)
	first, err := migration.Run(t.Context(), Repository(repo), argocd.Listing{}.Discover, exclude("team/web"))
	if err != nil || first.Failed() {
		t.Fatal(err, first.Findings)
	}
	RunArgoScenarios(t, map[string]Scenario{"one of the same name, in the same namespace": {
		Repo: FilesOf(t, first.Tree), Fates: "web:set-aside web:migrated",
		Outline: "web apps/prod/web: ConfigMap web/a, Namespace web\nweb-2 apps/prod/web-2 <web: ConfigMap web/b",
	}})
}

func TestClustersBehindOneHostStayApart(t *testing.T) {
	on := func(name string) string {
		return strings.Replace(Application(name, "src/"+name, ""), "name: prod", "server: 'https://r.example.org/k8s/"+name+"'", 1)
	}
	repo := twoApps("db.yaml", on("db"), "web.yaml", on("web"))
	for _, name := range []string{"", "r.example.org"} {
		_, err := migration.Run(t.Context(), Repository(repo), argocd.Listing{}.Discover, migration.Options{Environments: map[string]string{name: "prod"}})
		if err == nil || !strings.Contains(err.Error(), "r.example.org/k8s/db and r.example.org/k8s/web") {
			t.Errorf("with --env %s=prod: %v", name, err)
		}
	}
}
