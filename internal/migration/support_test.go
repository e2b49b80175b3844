package migration_test

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

type files = map[string]string

// repository is the project iac/kubernetes, on its default branch.
type repository files

func (r repository) Base() workspace.Snapshot {
	return workspace.Snapshot{Tree: filetree.FromStrings(r), Branch: "main"}
}

func (repository) Project() workspace.Project {
	return workspace.Project{Path: "iac/kubernetes", ID: 7, GitLabURL: "https://gitlab.example.com", DefaultBranch: "main"}
}

func (repository) At(context.Context, string) (workspace.Snapshot, error) {
	return workspace.Snapshot{}, workspace.ErrNoRevision
}

func (repository) Read(context.Context, string, string) (workspace.Remote, error) {
	return workspace.Remote{}, workspace.ErrNoRevision
}

func (repository) HasSource(string) bool { return false }

// failer is what testing.T and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
	Context() context.Context
}

func filesOf(t failer, tree *filetree.Tree) files {
	t.Helper()
	all := files{}
	for _, name := range tree.Paths() {
		data, err := tree.ReadFile(name)
		if err != nil {
			t.Fatalf("%v", err)
		}
		all[name] = string(data)
	}
	return all
}

func testdata(t *testing.T, folders ...string) files {
	t.Helper()
	all := files{}
	for _, folder := range folders {
		tree, err := filetree.Of(os.DirFS("../../testdata/" + folder))
		if err != nil {
			t.Fatal(err)
		}
		maps.Copy(all, filesOf(t, tree))
	}
	return all
}

func run(t failer, repo files, options migration.Options) *migration.Result {
	t.Helper()
	result, err := migration.Run(t.Context(), repository(repo), agent.Discover, options)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return result
}

func migrated(t failer, repo files, options migration.Options) *migration.Result {
	t.Helper()
	result := run(t, repo, options)
	if result.Report.Failed() || result.Tree == nil {
		t.Fatalf("the migration failed:\n%s", describe(result.Report.Findings))
	}
	return result
}

func describe(findings finding.List) string {
	var out strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&out, "%s %s %s: %s fix: %s\n", f.Severity, f.Code, f.Position, f.Message, f.Fix)
	}
	return out.String()
}

// outline lists each Kustomization of a cluster with its folder, what it waits for, and its objects.
func outline(kustomizations []*build.Kustomization) string {
	var lines []string
	for _, ks := range kustomizations[1:] {
		head := []string{ks.Name(), ks.Dir()}
		for _, id := range ks.DependsOn() {
			head = append(head, "<"+id.Name)
		}
		var ids []string
		for _, object := range ks.Objects {
			ids = append(ids, object.ID().String())
		}
		slices.Sort(ids)
		lines = append(lines, strings.Join(head, " ")+": "+strings.Join(ids, ", "))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

const (
	prodConfig = ".gitlab/agents/prod/config.yaml"
	devConfig  = ".gitlab/agents/dev/config.yaml"
)

// config has one entry, whose further keys are given in flow style.
func config(glob string, keys ...string) string {
	return "gitops:\n  manifest_projects:\n    - {" + strings.Join(append(keys, fmt.Sprintf("paths: [{glob: %q}]", glob)), ", ") + "}\n"
}

// object writes a document. name may be "namespace/name", and rest follows the metadata's last line.
func object(apiVersion, kind, name string, rest ...string) string {
	text := "apiVersion: " + apiVersion + "\nkind: " + kind + "\nmetadata:\n"
	if namespace, inner, ok := strings.Cut(name, "/"); ok {
		text += "  name: " + inner + "\n  namespace: " + namespace + "\n"
	} else {
		text += "  name: " + name + "\n"
	}
	return text + strings.Join(slices.Concat(rest, []string{""}), "\n")
}

func configMap(name string, rest ...string) string { return object("v1", "ConfigMap", name, rest...) }
func namespace(name string) string                 { return object("v1", "Namespace", name) }
func documents(texts ...string) string             { return strings.Join(texts, "---\n") }

func crd(group, kind, scope string) string {
	plural := strings.ToLower(kind) + "s"
	return object("apiextensions.k8s.io/v1", "CustomResourceDefinition", plural+"."+group,
		fmt.Sprintf("spec: {group: %s, scope: %s, names: {kind: %s, plural: %s}, versions: [%s]}", group, scope, kind, plural,
			"{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}"))
}

func deployment(name, container string) string {
	return object("apps/v1", "Deployment", name, "spec:", "  replicas: 2", "  selector: {matchLabels: {app: a}}",
		"  template:", "    metadata: {labels: {app: a}}", "    spec:", "      containers:", "        - "+container)
}

// scenario is a repository and what must come of it.
type scenario struct {
	// repo gets an agent "prod" that reads k8s/, unless it has that config.
	repo    files
	options migration.Options
	// read is another origin than the agents.
	read origin.Discover
	// outline is that of the last cluster, if set.
	outline string
	// findings are texts that describe's lines must hold, and each blocker and warning must be named by one.
	findings []string
	// contains maps paths of the result to a text in each, and absent lists paths that must not exist.
	contains files
	absent   []string
	// notCovered are texts that the proof's list of that name must hold, one for each item, if set.
	notCovered []string
	// fates are those of all Argo CD's Applications, each as NAME:FATE, if set.
	fates string
}

func runScenarios(t *testing.T, scenarios map[string]scenario) {
	t.Helper()
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if _, ok := s.repo[prodConfig]; !ok && s.read == nil {
				s.repo[prodConfig] = config("/k8s/**/*.{yaml,yml,json}")
			}
			if s.read == nil {
				s.read = agent.Discover
			}
			result, err := migration.Run(t.Context(), repository(s.repo), s.read, s.options)
			if err != nil {
				t.Fatal(err)
			}
			s.checkFindings(t, result.Report.Findings)
			var fates []string
			for _, a := range result.Report.Applications {
				fates = append(fates, a.Name+":"+string(a.Fate))
			}
			if got := strings.Join(fates, " "); s.fates != "" && got != s.fates {
				t.Errorf("the fates are %s, want %s", got, s.fates)
			}
			if result.Report.Failed() {
				if len(result.Report.Changes) > 0 || s.outline != "" || s.contains != nil {
					t.Fatalf("blocked, with %d changes", len(result.Report.Changes))
				}
				return
			}
			s.checkTree(t, result)
			s.checkNotCovered(t, result.Report.Proof)
		})
	}
}

func (s scenario) checkFindings(t *testing.T, findings finding.List) {
	t.Helper()
	for _, want := range s.findings {
		if !strings.Contains(describe(findings), want) {
			t.Errorf("no finding has %q among:\n%s", want, describe(findings))
		}
	}
	for _, f := range findings {
		line := describe(finding.List{f})
		if f.Severity != finding.Info && !slices.ContainsFunc(s.findings, func(want string) bool { return strings.Contains(line, want) }) {
			t.Errorf("unexpected: %s", line)
		}
	}
}

func (s scenario) checkTree(t *testing.T, result *migration.Result) {
	t.Helper()
	if result.Tree == nil {
		if s.outline != "" || s.contains != nil {
			t.Fatalf("nothing to do: %s", result.Report.NothingToDo)
		}
		return
	}
	want := strings.ReplaceAll(strings.TrimSpace(s.outline), "\t", "")
	if got := outline(result.Clusters[len(result.Clusters)-1].Kustomizations()); want != "" && got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	tree := filesOf(t, result.Tree)
	for name, text := range s.contains {
		if got, exists := tree[name]; !exists || !strings.Contains(got, text) {
			t.Errorf("%s (exists: %t) lacks %q:\n%s\namong %v", name, exists, text, got, result.Tree.Paths())
		}
	}
	for _, name := range s.absent {
		if _, exists := tree[name]; exists {
			t.Errorf("%s exists", name)
		}
	}
}

func (s scenario) checkNotCovered(t *testing.T, proof report.Proof) {
	t.Helper()
	if s.notCovered != nil && (!slices.EqualFunc(proof.NotCovered, s.notCovered, strings.Contains) || proof.Complete != (len(s.notCovered) == 0)) {
		t.Errorf("not covered (complete: %t): %q, want %q", proof.Complete, proof.NotCovered, s.notCovered)
	}
}

// chosenFolders are the usual ones, given by flags.
func chosenFolders() migration.Options {
	return migration.Options{Layout: layout.Options{}.WithDefaults()}
}

// Every app starts with prune: false. These parts of its Kustomization tell whether finalize turns that on.
const (
	prunes            = "agent2flux/prune-at-finalize: \"true\""
	neverPrunes       = "agent2flux/adopted-from: agentk\nspec:"
	neverPrunesOfArgo = "agent2flux/adopted-from: argocd-controller\nspec:"
)
