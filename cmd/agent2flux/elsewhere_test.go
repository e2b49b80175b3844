package main

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

const prodConfig = ".gitlab/agents/prod/config.yaml"

func configMap(name string) string {
	return "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: " + name + "\n"
}

func entries(flow ...string) string {
	return "gitops:\n  manifest_projects:\n    - {" + strings.Join(flow, "}\n    - {") + "}\n"
}

func mustRun(t *testing.T, checkout, token string, wantCode int, args ...string) string {
	t.Helper()
	output, code := runIn(t, checkout, token, args...)
	if code != wantCode {
		t.Fatalf("exit code %d, want %d:\n%s", code, wantCode, output)
	}
	// Wrapped sentences and commands are easier to match on one line.
	return strings.Join(strings.Fields(strings.ReplaceAll(output, "\\\n", "")), " ")
}

func TestAnotherProjectIsReadWhereItIs(t *testing.T) {
	t.Parallel()
	shared := map[string]string{
		"k8s/web/a.yaml": configMap("a"), "k8s/web/b.yml": configMap("b"), "k8s/web/values.yaml": "replicas: 1\n",
		"k8s/.hidden/c.yaml": configMap("c"), "other/d.yaml": configMap("d"),
	}
	setUp := func(t *testing.T, id string, more map[string]string) (*gitlabtest.Project, *gitlabtest.Project) {
		server, files := gitlabtest.New(t, gitlabtest.Options{}), maps.Clone(shared)
		maps.Copy(files, more)
		other := server.AddProject("platform/shared", gitlabtest.Files(files))
		id = strings.Replace(id, "NUMBER", fmt.Sprintf("'%d'", other.ID), 1)
		config := entries("id: " + id + ", default_namespace: shop, paths: [{glob: '/k8s/**/*.{yaml,yml,json}'}]")
		return server.AddProject("iac/kubernetes", gitlabtest.Files(map[string]string{prodConfig: config})), other
	}
	for _, id := range []string{"platform/shared", "NUMBER"} {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			project, other := setUp(t, id, nil)
			checkout := project.Clone()
			requireContains(t, mustRun(t, checkout, gitlabtest.Token, 1, "migrate"), "not-a-manifest shared@main:k8s/web/values.yaml:1")
			requireContains(t, mustRun(t, checkout, gitlabtest.Token, 0, "migrate", "--exclude", "**/values.yaml"), "same 2 objects")
			requireContains(t, project.Git("show", migrationBranch+":clusters/prod/shared.yaml"),
				"  url: "+other.URL()+"\n  ref:\n    branch: main\n  secretRef:\n    name: platform-shared-auth\n",
				"  ignore: |\n    /*\n    !/k8s/**/*.yaml\n    !/k8s/**/*.yml\n    !/k8s/**/*.json\n    .*/\n    /k8s/web/values.yaml\n",
				"  path: ./k8s\n", "          value: shop\n")
			requireContains(t, project.MergeRequests()[0].Description, "kubectl create secret generic platform-shared-auth")
			if branches := other.Git("branch", "--format=%(refname:short)"); branches != "main" {
				t.Errorf("the other project has the branches %q", branches)
			}
		})
	}
	t.Run("without access, a local copy serves", func(t *testing.T) {
		t.Parallel()
		project, other := setUp(t, "platform/shared", map[string]string{"k8s/web/values.yaml": ""})
		requireContains(t, mustRun(t, project.Clone(), "", 1, "migrate", "--dry-run"), "source-unreadable", "--source PROJECT=DIR")
		requireContains(t, mustRun(t, project.Clone(), "", 0, "migrate", "--dry-run", "--source", "platform/shared="+other.Clone()), "same 2 objects")
	})
	t.Run("what only an edit could fix blocks", func(t *testing.T) {
		t.Parallel()
		project, _ := setUp(t, "platform/shared", map[string]string{
			"k8s/web/values.yaml": configMap("a") + "---\n" + configMap("e"), "k8s/z.yaml": configMap("e") + "data: {a: b}\n",
			"k8s/f.json": `{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "f"}}`,
		})
		requireContains(t, mustRun(t, project.Clone(), gitlabtest.Token, 1, "migrate", "--dry-run"),
			"needs-edit 2 times - shared@main:k8s/f.json:1", "- shared@main:k8s/web/values.yaml:6 These objects cannot be edited here, but ConfigMap e must be taken out")
	})
}

func TestAPinnedRevisionStaysPinned(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"tag", "commit"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			project := gitlabtest.New(t, gitlabtest.Options{}).AddProject("iac/kubernetes", gitlabtest.Files(map[string]string{"k8s/a.yaml": configMap("old")}))
			project.Git("tag", "--annotate", "--message=Release", "v1")
			pin := map[string]string{"tag": "v1", "commit": project.Git("rev-parse", "main")}[kind]
			project.Commit("main", "Move on", map[string]string{
				"k8s/a.yaml": configMap("new"), "k8s/b.yaml": configMap("newer"),
				prodConfig: entries(fmt.Sprintf("ref: {%s: '%.10s'}, paths: [{glob: 'k8s/*.yaml'}]", kind, pin)),
			})
			// A shallow clone lacks the pinned revision.
			requireContains(t, mustRun(t, project.Clone("--depth=1"), gitlabtest.Token, 0, "migrate"), "same 1 object that")
			written := strings.ReplaceAll(project.Git("show", migrationBranch+":clusters/prod/kubernetes.yaml"), `"`, "")
			requireContains(t, written, "    "+kind+": "+pin+"\n  secretRef:\n    name: flux-system\n", "      name: old\n")
			if changed := project.Git("diff", "--name-only", "main", migrationBranch); changed != prodConfig+"\nclusters/prod/kubernetes.yaml" {
				t.Errorf("changed:\n%s", changed)
			}
		})
	}
}

func TestAnotherBranchGetsTwoMergeRequests(t *testing.T) {
	t.Parallel()
	const devConfig = ".gitlab/agents/dev/config.yaml"
	project := gitlabtest.New(t, gitlabtest.Options{}).AddProject("iac/kubernetes", gitlabtest.Files(map[string]string{"k8s/web/a.yaml": configMap("a")}))
	project.Git("branch", "live")
	project.Commit("main", "Add agents", map[string]string{
		prodConfig: entries("ref: {branch: live}, paths: [{glob: 'k8s/**'}]"), devConfig: entries("paths: [{glob: 'k8s/**'}]"),
	})
	checkout := project.Clone()
	requireContains(t, mustRun(t, checkout, "", 0, "migrate", "--dry-run"), "Environment dev", "agent2flux migrate --base live --agent prod")
	requireContains(t, mustRun(t, checkout, "", 0, "migrate", "--dry-run", "--base", "live"), "To merge first, on the default branch modify "+prodConfig)
	requireContains(t, mustRun(t, checkout, gitlabtest.Token, 0, "migrate", "--base", "live", "--agent", "prod"), "Merge this one first")

	requests := project.MergeRequests()
	if len(requests) != 2 || requests[0].TargetBranch != "main" || requests[1].TargetBranch != "live" {
		t.Fatalf("merge requests: %+v", requests)
	}
	if changed := project.Git("diff", "--name-only", "main", requests[0].SourceBranch); changed != prodConfig {
		t.Errorf("the first merge request changes:\n%s", changed)
	}
	requireContains(t, project.Git("ls-tree", "-r", "--name-only", requests[1].SourceBranch), "apps/prod/web/a.yaml", "k8s/MIGRATED.yaml")
	requireContains(t, requests[1].Description, "--branch=live", "First merge the change to `main`")
}

func TestHostileNamesStayText(t *testing.T) {
	t.Parallel()
	files := map[string]string{prodConfig: entries("paths: [{glob: '**/*.yaml'}]")}
	for i, folder := range []string{"/close @all", "a`b```c", `it's "quoted" $(id)`, "\x1b[2Jclear", "line\n/merge", "Closes #1"} {
		folder = strings.TrimPrefix(folder, "/")
		files["x/"+folder+"/a.yaml"], files["x/"+folder+"/b.yaml"] = configMap(fmt.Sprint("n", i)), configMap(fmt.Sprint("n", i))
		files[folder+"/a.yaml"] = configMap(fmt.Sprint("top", i))
	}
	project := gitlabtest.New(t, gitlabtest.Options{}).AddProject("iac/kubernetes", gitlabtest.Files(files))
	for _, layout := range []string{"standard", "in-place"} {
		args := []string{"migrate", "--layout", layout, "--clusters-dir", "my `flux`; @all"}
		preview, code := runIn(t, project.Clone(), "", append(args, "--dry-run")...)
		if code != 0 || strings.Contains(preview, "\x1b") {
			t.Fatalf("exit code %d:\n%q", code, preview)
		}
		requireContains(t, preview, `\x1b[2Jclear`, "'--path=my `flux`; @all/prod'")
		mustRun(t, project.Clone(), gitlabtest.Token, 0, args...)
		description := project.MergeRequests()[0].Description
		requireContains(t, description, "@all")
		if prose := proseOf(description); strings.ContainsAny(prose, "@#\x1b") || strings.Contains(prose, "/merge") || strings.Contains(prose, "/close") {
			t.Errorf("text from the repository is outside code:\n%s", prose)
		}
	}
}

// proseOf returns what a Markdown parser finds outside code spans and fences.
func proseOf(markdown string) string {
	var prose []byte
	source := []byte(markdown)
	_ = ast.Walk(goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if node.Kind() == ast.KindCodeSpan {
			return ast.WalkSkipChildren, nil
		}
		if words, ok := node.(*ast.Text); ok && entering {
			prose = append(prose, words.Value(source)...)
		}
		return ast.WalkContinue, nil
	})
	return string(prose)
}

func TestATargetRevisionIsResolvedAgainstRealRefs(t *testing.T) {
	t.Parallel()
	project := gitlabtest.New(t, gitlabtest.Options{}).AddProject("iac/kubernetes", gitlabtest.Files(map[string]string{"src/a.yaml": configMap("old")}))
	project.Git("tag", "v1")
	project.Git("branch", "stable")
	commit := project.Git("rev-parse", "main")
	files := map[string]string{"src/a.yaml": configMap("new")}
	for name, revision := range map[string]string{"tag": "v1", "branch": "stable", "commit": commit[:8], "head": "main"} {
		files["argocd/"+name+".yaml"] = fmt.Sprintf("apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: %s}\nspec:\n  destination: {name: "+
			"prod, namespace: %[1]s}\n"+
			"  source: {repoURL: '%s', path: src, targetRevision: '%s'}\n", name, project.URL(), revision)
	}
	project.Commit("main", "Add Applications", files)
	requireContains(t, mustRun(t, project.Clone(), gitlabtest.Token, 0, "migrate", "--from", "argocd"), "same 4 objects")
	for name, want := range map[string]string{"tag": "tag: v1", "branch": "branch: stable", "commit": "commit: " + commit, "head": "path: ./apps/prod/head"} {
		requireContains(t, strings.ReplaceAll(project.Git("show", "agent2flux/migrate-argocd:clusters/prod/"+name+".yaml"), `"`, ""), want)
	}
}

// Flux builds a folder at another revision with no kustomization of ours above it.
func TestTheOriginThatFluxNotesIsListed(t *testing.T) {
	t.Parallel()
	project := gitlabtest.New(t, gitlabtest.Options{}).AddProject("iac/kubernetes", gitlabtest.Files(map[string]string{
		"base/a.yaml": configMap("a"), "base/kustomization.yaml": "resources: [a.yaml]\n", "src/kustomization.yaml": "bases: [../base]\n",
	}))
	project.Git("tag", "v1")
	project.Commit("main", "Add an Application", map[string]string{"argocd/web.yaml": "apiVersion: argoproj.io/v1alpha1\nkind: Application\n" +
		"metadata: {name: web}\nspec:\n  destination: {name: prod, namespace: web}\n" +
		"  source: {repoURL: '" + project.URL() + "', path: src, targetRevision: v1}\n"})
	output := mustRun(t, project.Clone(), gitlabtest.Token, 0, "migrate", "--from", "argocd", "--dry-run")
	requireContains(t, output, "config.kubernetes.io/origin names the file")
	if strings.Contains(output, "is removed") {
		t.Errorf("Argo CD wrote no such annotation:\n%s", output)
	}
}
