package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	fluxkustomize "github.com/fluxcd/pkg/kustomize"
	"github.com/fluxcd/pkg/sourceignore"
	ssautils "github.com/fluxcd/pkg/ssa/utils"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func isFluxOnly(name string) bool { return strings.HasPrefix(name, "flux-") }

// isUnmigratable names the cases that are blocked on purpose, or have nothing to migrate. All others must migrate.
func isUnmigratable(name string) bool {
	return isFluxOnly(name) || name == "dead-globs" || name == "misspelt-config"
}

// Nothing here is parallel: kustomize has global state, and the two builders do not share a lock.
func TestFluxBuildsWhatRenderBuilds(t *testing.T) {
	var total comparison
	for name, repository := range cases(t) {
		t.Run(name, func(t *testing.T) {
			source := filepath.Join(t.TempDir(), "source")
			must(t, os.CopyFS(source, gitlabtest.Files(repository)))
			if isFluxOnly(name) {
				total.requireObjects(t, source)
			} else {
				total.compare(t, source)
			}
			for _, flags := range migrationsOf(repository) {
				migrated, output := migrateFolder(t, source, flags)
				if (migrated == "") != isUnmigratable(name) {
					t.Fatalf("migrate %q wrote a tree: %t, but the opposite is right:\n%s", flags, migrated != "", output)
				}
				if migrated != "" {
					total.requireObjects(t, migrated)
					total.migrations++
				}
			}
		})
	}
	t.Logf("%+v", total)
}

// A long list of plain files is built in pieces, and these pairs of objects lie in two of them.
func TestFluxBuildsWhatThePiecesBuild(t *testing.T) {
	object := func(kind, metadata, rest string) string {
		return "{apiVersion: v1, kind: " + kind + ", metadata: {" + metadata + "}" + rest + "}"
	}
	const (
		notes = "internal.config.kubernetes.io/previous"
		local = "name: a, annotations: {config.kubernetes.io/local-config: 'true'}"
	)
	user := object("Pod", "name: user", ", spec: {volumes: [{name: v, configMap: {name: a}}]}")
	for name, test := range map[string]struct {
		first, last string
		fails       bool
		folder      files
	}{
		"a reference":                     {first: object("ConfigMap", "name: a", ""), last: user},
		"one name in two namespaces":      {first: object("ConfigMap", "name: a, namespace: x", ""), last: object("ConfigMap", "name: a", "")},
		"twice":                           {first: object("ConfigMap", "name: a", ""), last: object("ConfigMap", "name: a", ""), fails: true},
		"twice, by the default namespace": {first: object("ConfigMap", "name: a, namespace: default", ""), last: object("ConfigMap", "name: a", ""), fails: true},
		"twice, with no namespace to it":  {first: object("Namespace", "name: a, namespace: x", ""), last: object("Namespace", "name: a", ""), fails: true},
		"twice, and dropped":              {first: object("ConfigMap", local, ""), last: object("ConfigMap", local, ""), fails: true},
		"a broken file":                   {first: object("ConfigMap", "name: a", ""), last: "a: [", fails: true},
		"a folder that renames": {last: user, folder: files{
			"app/b/kustomization.yaml": "{resources: [a.yaml], namePrefix: x-}", "app/b/a.yaml": object("ConfigMap", "name: a", ""),
		}},
		"a former name": {last: user, first: object("ConfigMap",
			"name: b, annotations: {"+notes+"Names: a, "+notes+"Namespaces: default, "+notes+"Kinds: ConfigMap}", "")},
	} {
		t.Run(name, func(t *testing.T) {
			repository := files{"app/a.yaml": test.first, "app/z.yaml": test.last}
			maps.Copy(repository, test.folder)
			for i := range 120 {
				repository[fmt.Sprintf("app/m%d.yaml", i)] = object("Secret", fmt.Sprint("name: m", i), "")
			}
			compareApp(t, repository, "", test.fails)
		})
	}
}

// Flux sets a field in a kustomization that lists no resources, and builds it all the same.
func TestFluxBuildsWithoutResources(t *testing.T) {
	const (
		own       = "app/kustomization.yaml"
		object    = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: web}}"
		patch     = "patches: [{patch: '" + object + "'}]"
		component = "components: [../part]"
	)
	for name, test := range map[string]struct {
		app   files
		spec  string
		fails bool
	}{
		"an empty list":                {app: files{own: "resources: []"}},
		"an empty file":                {app: files{own: ""}},
		"no manifest":                  {app: files{"app/notes.txt": "none"}},
		"a patch for nothing":          {app: files{own: patch}, fails: true},
		"the spec's patch for nothing": {app: files{"app/notes.txt": "none"}, spec: patch, fails: true},
		"a replacement from nothing":   {app: files{own: "replacements: [{source: {kind: Secret}, targets: [{select: {kind: Pod}}]}]"}, fails: true},
		"a generator":                  {app: files{own: "{configMapGenerator: [{name: a}], buildMetadata: [managedByLabel]}"}},
		"bases":                        {app: files{own: "bases: [../base]"}},
		"the spec's notes":             {app: files{own: "bases: [../base]"}, spec: "buildMetadata: [transformerAnnotations]"},
		"a component":                  {app: files{own: component}},
		"the spec's component":         {app: files{"app/notes.txt": "none"}, spec: component},
		"the same, in a namespace":     {app: files{"app/notes.txt": "none"}, spec: component + ", targetNamespace: shop"},
	} {
		t.Run(name, func(t *testing.T) {
			repository := files{
				"base/kustomization.yaml": "resources: [a.yaml]", "base/a.yaml": object,
				"part/kustomization.yaml": "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, resources: [../base]}",
			}
			maps.Copy(repository, test.app)
			compareApp(t, repository, test.spec, test.fails)
		})
	}
}

// compareApp builds the folder app both ways, for a Kustomization with these further fields.
func compareApp(t *testing.T, repository files, spec string, fails bool) {
	t.Helper()
	repository["clusters/prod/app.yaml"] = `
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: app, namespace: flux-system}
spec: {interval: 1m, path: ./app, prune: true, sourceRef: {kind: GitRepository, name: flux-system}, ` + spec + "}"
	source := filepath.Join(t.TempDir(), "source")
	must(t, os.CopyFS(source, gitlabtest.Files(repository)))
	var total comparison
	total.compare(t, source)
	requireEqual(t, "whether the build fails", total.failedBuilds == 1, fails)
	requireEqual(t, "the builds", total.builds+total.failedBuilds, 2)
}

// cases returns the example, a repository with postBuild variables, and each folder of testdata/cases. NAME.VARIANT is laid over NAME, and two-envs is the example.
func cases(t *testing.T) map[string]files {
	t.Helper()
	folders, err := os.ReadDir(filepath.Join(lab.Root(), "testdata", "cases"))
	must(t, err)
	found := map[string]files{"two-envs": readFolder(t, "example"), "flux-post-build": readFolder(t, "../e2e/testdata/post-build")}
	for _, folder := range folders {
		if folder.IsDir() {
			base, _, _ := strings.Cut(folder.Name(), ".")
			repository := files{}
			maps.Copy(repository, found[base])
			maps.Copy(repository, readFolder(t, path.Join("cases", folder.Name())))
			found[folder.Name()] = repository
		}
	}
	return found
}

func migrationsOf(repository files) [][]string {
	if slices.ContainsFunc(slices.Collect(maps.Values(repository)), func(text string) bool { return strings.Contains(text, "apiVersion: argoproj.io/") }) {
		return [][]string{{"--from=argocd"}}
	}
	return [][]string{{"--allow=not-a-manifest"}, {"--allow=not-a-manifest", "--layout=in-place"}}
}

// migrateFolder returns the folder of the migrated tree, or "" if the case is blocked or has nothing to migrate.
func migrateFolder(t *testing.T, source string, flags []string) (dir string, output []byte) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "migrated")
	cmd := exec.CommandContext(t.Context(), "agent2flux", slices.Concat([]string{"migrate", source, "--out", dir}, flags)...)
	cmd.Env = append(gitlabtest.GitEnv(), "HOME="+t.TempDir())
	output, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
		t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	if written, _ := os.ReadDir(dir); len(written) == 0 { // There is no folder if nothing was written.
		return "", output
	}
	return dir, output
}

// comparison counts what the two builders have agreed on.
type comparison struct{ migrations, builds, failedBuilds, objects int }

// requireObjects is compare for a repository in which something must build.
func (c *comparison) requireObjects(t *testing.T, dir string) {
	t.Helper()
	before := c.objects
	if c.compare(t, dir); c.objects == before {
		t.Fatal("nothing was built")
	}
}

// compare builds each Kustomization of each cluster in a repository both ways. A legacy repository has none.
func (c *comparison) compare(t *testing.T, dir string) {
	t.Helper()
	tree, err := filetree.Of(os.DirFS(dir))
	must(t, err)
	flux, err := fluxrepo.Load(tree, nil)
	must(t, err)
	for _, cluster := range flux.All() {
		for _, ks := range cluster.Kustomizations() {
			if !ks.Local || errors.Is(ks.Err, build.ErrOffline) {
				continue
			}
			theirs, err := buildAsFlux(t, dir, ks)
			if (err == nil) != (ks.Err == nil) {
				t.Fatalf("building %s: Flux says %v, and we say %v", ks.Dir(), err, ks.Err)
			}
			if err != nil {
				c.failedBuilds++
				continue
			}
			var ours []*unstructured.Unstructured
			for _, object := range slices.Concat(ks.Objects, ks.Held) {
				ours = append(ours, &unstructured.Unstructured{Object: object.Fields})
			}
			requireEqual(t, "the objects of "+ks.Dir(), canonical(t, ours), theirs)
			c.builds++
			c.objects += len(ours)
		}
	}
}

// buildAsFlux takes the steps of source-controller and kustomize-controller, with their libraries.
func buildAsFlux(t *testing.T, repository string, ks *build.Kustomization) ([]string, error) {
	t.Helper()
	work := artifactOf(t, repository)
	dir := filepath.Join(work, ks.Spec.Path)
	kustomization := unstructured.Unstructured{Object: ks.Definition.Fields}
	if _, err := fluxkustomize.NewGenerator(work, kustomization).WriteFile(dir); err != nil {
		return nil, err
	}
	built, err := fluxkustomize.SecureBuild(work, dir, false)
	if err != nil {
		return nil, err
	}
	if post := ks.Spec.PostBuild; post != nil {
		always := fluxkustomize.SubstituteWithAlways(post.SubstituteStrategy == kustomizev1.SubstituteStrategyAlways)
		for _, object := range built.Resources() {
			// Flux 2.9 is strict unless it is told otherwise.
			if _, err := fluxkustomize.SubstituteVariables(t.Context(), nil, kustomization, object, always,
				fluxkustomize.SubstituteWithDryRun(true), fluxkustomize.SubstituteWithStrict(true)); err != nil {
				return nil, err
			}
		}
	}
	text, err := built.AsYaml()
	if err != nil {
		return nil, err
	}
	objects, err := ssautils.ReadObjects(bytes.NewReader(text))
	return canonical(t, objects), err
}

func artifactOf(t *testing.T, repository string) string {
	t.Helper()
	work, domain := t.TempDir(), strings.Split(repository, string(filepath.Separator))
	patterns, err := sourceignore.LoadIgnorePatterns(repository, domain)
	must(t, err)
	matcher := sourceignore.NewDefaultMatcher(patterns, domain)
	if len(patterns) > 0 {
		matcher = sourceignore.NewMatcher(append(sourceignore.VCSPatterns(domain), patterns...))
	}
	must(t, os.CopyFS(work, os.DirFS(repository)))
	must(t, fs.WalkDir(os.DirFS(repository), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !matcher.Match(slices.Concat(domain, strings.Split(name, "/")), false) {
			return err
		}
		return os.Remove(filepath.Join(work, name))
	}))
	return work
}

// canonical gives each object as JSON with sorted keys, in sorted order.
func canonical(t *testing.T, objects []*unstructured.Unstructured) []string {
	t.Helper()
	var texts []string
	for _, object := range objects {
		text, err := json.MarshalIndent(object, "", " ")
		must(t, err)
		texts = append(texts, string(text))
	}
	slices.Sort(texts)
	return texts
}
