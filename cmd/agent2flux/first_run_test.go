package main

import (
	"fmt"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func newProject(t *testing.T, files map[string]string) *gitlabtest.Project {
	t.Helper()
	t.Parallel()
	files[prodConfig] = entries("paths: [{glob: '/k8s/**/*.yaml'}]")
	return gitlabtest.New(t, gitlabtest.Options{}).AddProject("iac/kubernetes", gitlabtest.Files(files))
}

// printedCommands returns the arguments of each command after "Next:".
func printedCommands(t *testing.T, checkout string, args ...string) [][]string {
	t.Helper()
	output, _ := runIn(t, checkout, "", args...)
	_, next, _ := strings.Cut(output, "\nNext: ")
	var commands [][]string
	for line := range strings.Lines(next) {
		if rest, ok := strings.CutPrefix(line, "  agent2flux "); ok {
			commands = append(commands, strings.Fields(rest))
		}
	}
	return commands
}

func TestFortyNonManifestsTakeFortyLinesAtMost(t *testing.T) {
	files := map[string]string{}
	for i := range 40 {
		files[fmt.Sprintf("k8s/app%d/a.yaml", i)] = configMap(fmt.Sprint("a", i))
		files[fmt.Sprintf("k8s/app%d/values.yaml", i)] = []string{"a: 1\n", "{{ .Values }}: [\n", "- a\n", "kind: Chart\n"}[i%4]
	}
	checkout := newProject(t, files).Clone()
	output, code := runIn(t, checkout, "", "migrate", "--dry-run")
	lines := strings.Split(strings.TrimSpace(output), "\n")
	if code != 1 || len(lines) > 40 {
		t.Fatalf("exit code %d, and %d lines:\n%s", code, len(lines), output)
	}
	requireContains(t, output, "not-a-manifest  40 times", "Accept 40 not-a-manifest blockers.")
	pasted := mustRun(t, checkout, "", 0, strings.Fields(lines[len(lines)-1])[1:]...)
	requireContains(t, pasted, "the same 40 objects", "--summary leaves it out")
	if summary := mustRun(t, checkout, "", 0, "migrate", "--dry-run", "--summary", "--allow=not-a-manifest"); strings.Contains(summary, "@@") {
		t.Errorf("--summary shows a diff:\n%s", summary)
	}
}

func TestTheNextCommandGetsPastEveryStage(t *testing.T) {
	checkout := newProject(t, map[string]string{
		"k8s/web/a.yaml": configMap("a"), "k8s/web/values.yaml": "a: 1\n",
		"k8s/web/bad.yaml": configMap("b") + "data: {port: 80}\n",
		"k8s/web/bomb.yaml": "a: &a [" + strings.Repeat("x,", 999) + "x]\nb: &b [" + strings.Repeat("*a,", 999) + "*a]\nc: [" +
			strings.Repeat("*b,", 999) + "*b]\n",
	}).Clone()
	commands := printedCommands(t, checkout, "migrate", "--dry-run")
	if len(commands) != 1 {
		t.Fatalf("got %q after:\n%s", commands, mustRun(t, checkout, "", 1, "migrate", "--dry-run"))
	}
	requireContains(t, strings.Join(commands[0], " "), "--allow=not-a-manifest", "--exclude=k8s/web/bomb.yaml")
	requireContains(t, mustRun(t, checkout, "", 0, commands[0]...), "The proof holds")
}

func TestNoCommandIsOfferedThatWouldFail(t *testing.T) {
	checkout := newProject(t, map[string]string{"k8s/web/values.yaml": "a: 1\n"}).Clone()
	if commands := printedCommands(t, checkout, "migrate", "--dry-run"); len(commands) > 0 {
		t.Errorf("got %q", commands)
	}
}

func TestTheNextCommandHoldsNoCredentials(t *testing.T) {
	project := newProject(t, map[string]string{"k8s/web/a.yaml": configMap("a")})
	address := strings.Replace(project.URL(), "://", "://user:"+gitlabtest.Token+"@", 1)
	if got := fmt.Sprint(printedCommands(t, project.Clone(), "migrate", "--dry-run", address)); got != "[[migrate "+project.URL()+"]]" {
		t.Errorf("got %s", got)
	}
}

func TestTheLastCommitThatSyncedIsNamed(t *testing.T) {
	project := newProject(t, map[string]string{"k8s/a.yaml": configMap("a"), "k8s/gone.yaml": configMap("gone")})
	good := project.Commit("main", "Add b", map[string]string{"k8s/b.yaml": configMap("b")})
	project.Commit("main", "Break it", map[string]string{"k8s/values.yaml": "a: 1\n"})
	project.Commit("main", "Break it otherwise", map[string]string{"k8s/values.yaml": "a: 2\n", "k8s/gone.yaml": configMap("new")})
	project.Commit("main", "Break another", map[string]string{"k8s/more.yaml": "a: 1\n"})
	project.Commit("main", "Change a", map[string]string{"k8s/a.yaml": configMap("a") + "data: {a: b}\n"})
	const since = "Flux would therefore create ConfigMap default/new; and change ConfigMap default/a (data.a); " +
		"and leave running, unmanaged, ConfigMap default/gone."
	requireContains(t, mustRun(t, project.Clone(), "", 1, "migrate", "--dry-run"), "The last that it could is "+good[:12], since)
	requireContains(t, mustRun(t, project.Clone(), "", 0, "migrate", "--dry-run", "--allow=not-a-manifest"), since, "holds only in part")
	requireContains(t, mustRun(t, project.Clone("--filter=blob:none"), "", 1, "migrate", "--dry-run"), "this clone's history ends")
	requireContains(t, mustRun(t, project.Clone("--depth=2"), "", 1, "migrate", "--dry-run"), "this clone's history ends")
}

func TestAnAgentThatNeverSyncedIsNamed(t *testing.T) {
	project := newProject(t, map[string]string{"k8s/a.yaml": configMap("a"), "k8s/values.yaml": "a: 1\n"})
	project.Commit("main", "Add b", map[string]string{"k8s/b.yaml": configMap("b")})
	requireContains(t, mustRun(t, project.Clone(), "", 1, "migrate", "--dry-run"), "It never synced", "create all of their 2 objects")
}

// fluxOnDev bootstraps Flux at dir, on a new branch dev that has these files too.
func fluxOnDev(project *gitlabtest.Project, dir string, files map[string]string) {
	files[dir+"/flux-system/kustomization.yaml"] = "resources: [gotk-sync.yaml]\n"
	files[dir+"/flux-system/gotk-sync.yaml"] = fmt.Sprintf(`apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: flux-system, namespace: flux-system}
spec: {interval: 1m, url: %q, ref: {branch: dev}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: flux-system, namespace: flux-system}
spec: {interval: 10m, path: ./%s, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}
`, project.URL(), dir)
	project.Git("branch", "dev", "main")
	project.Commit("dev", "Bootstrap", files)
	project.Git("branch", "feature-of-dev", "dev")
}

func TestFluxOnAnotherBranchGetsACommandForEachChoice(t *testing.T) {
	for _, dir := range []string{"k8s", "clusters/prod"} {
		t.Run(dir, func(t *testing.T) {
			project := newProject(t, map[string]string{"k8s/web/a.yaml": configMap("a")})
			fluxOnDev(project, dir, map[string]string{"k8s/web/b.yaml": configMap("b")})
			for branch, difference := range map[string]string{"main": "Against dev, main lacks", "dev": "Against main, dev adds"} {
				checkout := project.Clone("--branch", branch)
				requireContains(t, mustRun(t, checkout, "", 1, "migrate", "--dry-run"), difference+" ConfigMap default/b.")
				commands := printedCommands(t, checkout, "migrate", "--dry-run")
				if len(commands) != 2 {
					t.Fatalf("on %s: got %q", branch, commands)
				}
				kept, moved := mustRun(t, checkout, "", 0, commands[0]...), mustRun(t, checkout, "", 0, commands[1]...)
				requireContains(t, kept, "holds only in part", "the same 2 objects", "prod applied main, and the proof read dev", "To merge first")
				requireContains(t, moved, "the same 1 object", "add "+dir+"/flux-system/gotk-sync.yaml", "Point Flux in prod at main", "back at dev")
				if strings.Contains(kept+moved, "flux bootstrap gitlab") {
					t.Errorf("on %s, a second bootstrap is asked for", branch)
				}
			}
			requireContains(t, mustRun(t, project.Clone(), "", 0, "migrate", "--dry-run", "--exclude="+dir+"/flux-system"), "flux bootstrap gitlab")
			requireContains(t, mustRun(t, project.Clone("--single-branch"), "", 0, "migrate", "--dry-run"), "This clone may lack branches")
		})
	}
}

func TestFluxIsNotMovedAwayFromWhatOnlyItsBranchHas(t *testing.T) {
	project := newProject(t, map[string]string{"k8s/web/a.yaml": configMap("a")})
	fluxOnDev(project, "clusters/prod", map[string]string{"clusters/prod/extra.yaml": configMap("extra") + "  namespace: default\n"})
	checkout := project.Clone()
	requireContains(t, mustRun(t, checkout, "", 1, "migrate", "--dry-run", "--allow=flux-branch-differs"),
		"flux-only-on-branch", "applies ConfigMap default/extra from dev")
	if got := fmt.Sprint(printedCommands(t, checkout, "migrate", "--dry-run")); got != "[[migrate --dry-run --base=dev --allow=agent-branch-differs]]" {
		t.Errorf("got %s", got)
	}
}

func TestAStaleLocalBranchIsNotOffered(t *testing.T) {
	project := newProject(t, map[string]string{"k8s/web/a.yaml": configMap("a")})
	fluxOnDev(project, "k8s", map[string]string{})
	checkout := project.Clone()
	gitlabtest.Git(t, checkout, "branch", "dev", "main")
	commands := fmt.Sprint(printedCommands(t, checkout, "migrate", "--dry-run", "--target-branch=main"))
	requireContains(t, commands, "--base=origin/dev --allow=agent-branch-differs --target-branch=dev]")
	requireContains(t, mustRun(t, project.Clone("--filter=tree:0"), "", 0, "migrate", "--dry-run"), "taken not to follow the branch dev")
}

func TestAPreviewSaysWhichDefaultBranchItAssumed(t *testing.T) {
	project := newProject(t, map[string]string{"k8s/web/a.yaml": configMap("a")})
	project.Git("branch", "dev", "main")
	checkout := project.Clone("--branch", "dev")
	gitlabtest.Git(t, checkout, "remote", "set-head", "origin", "--delete")
	requireContains(t, mustRun(t, checkout, "", 0, "migrate", "--dry-run"), "so it is taken to be main", "prod belongs to the branch main")
	if output := mustRun(t, checkout, gitlabtest.Token, 0, "migrate"); strings.Contains(output, "branch-assumed") {
		t.Errorf("GitLab was asked, and still:\n%s", output)
	}

	neverFetched := project.Clone()
	gitlabtest.Git(t, neverFetched, "switch", "--quiet", "dev")
	gitlabtest.Git(t, neverFetched, "remote", "remove", "origin")
	requireContains(t, mustRun(t, neverFetched, "", 0, "migrate", "--dry-run"), "branch-assumed", "so it is taken to be dev")
}
