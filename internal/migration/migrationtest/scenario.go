package migrationtest

import (
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Scenario is a repository and what must come of it.
type Scenario struct {
	// Repo gets an agent "prod" that reads k8s/, unless it has that config.
	Repo    Files
	Options migration.Options
	// Read is another origin than the agents.
	Read origin.Discover
	// Outline is that of the last cluster, if set.
	Outline string
	// Findings are texts that describe's lines must hold, and each blocker and warning must be named by one.
	Findings []string
	// Contains maps paths of the result to a text in each, and absent lists paths that must not exist.
	Contains Files
	Absent   []string
	// NotCovered are texts that the proof's list of that name must hold, one for each item, if set.
	NotCovered []string
	// Fates are those of all Argo CD's Applications, each as NAME:FATE, if set.
	Fates string
}

// RunScenarios runs each as a subtest.
func RunScenarios(t *testing.T, scenarios map[string]Scenario) {
	t.Helper()
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if _, ok := s.Repo[ProdConfig]; !ok && s.Read == nil {
				s.Repo[ProdConfig] = Config("/k8s/**/*.{yaml,yml,json}")
			}
			if s.Read == nil {
				s.Read = agent.Discover
			}
			result, err := migration.Run(t.Context(), Repository(s.Repo), s.Read, s.Options)
			if err != nil {
				t.Fatal(err)
			}
			s.checkFindings(t, result.Findings)
			var fates []string
			for _, a := range result.Applications {
				fates = append(fates, a.Name+":"+string(a.Fate))
			}
			if got := strings.Join(fates, " "); s.Fates != "" && got != s.Fates {
				t.Errorf("the fates are %s, want %s", got, s.Fates)
			}
			if result.Failed() {
				if len(result.Changes) > 0 || s.Outline != "" || s.Contains != nil {
					t.Fatalf("blocked, with %d changes", len(result.Changes))
				}
				return
			}
			s.checkTree(t, result)
			s.checkNotCovered(t, result.Proof)
		})
	}
}

func (s Scenario) checkFindings(t *testing.T, findings finding.List) {
	t.Helper()
	for _, want := range s.Findings {
		if !strings.Contains(Describe(findings), want) {
			t.Errorf("no finding has %q among:\n%s", want, Describe(findings))
		}
	}
	for _, f := range findings {
		line := Describe(finding.List{f})
		if f.Severity != finding.Info && !slices.ContainsFunc(s.Findings, func(want string) bool { return strings.Contains(line, want) }) {
			t.Errorf("unexpected: %s", line)
		}
	}
}

func (s Scenario) checkTree(t *testing.T, result *migration.Result) {
	t.Helper()
	if result.Tree == nil {
		if s.Outline != "" || s.Contains != nil {
			t.Fatalf("nothing to do: %s", result.NothingToDo)
		}
		return
	}
	want := strings.ReplaceAll(strings.TrimSpace(s.Outline), "\t", "")
	if got := Outline(result.Clusters[len(result.Clusters)-1].Build()); want != "" && got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	tree := FilesOf(t, result.Tree)
	for name, text := range s.Contains {
		if got, exists := tree[name]; !exists || !strings.Contains(got, text) {
			t.Errorf("%s (exists: %t) lacks %q:\n%s\namong %v", name, exists, text, got, result.Tree.Paths())
		}
	}
	for _, name := range s.Absent {
		if _, exists := tree[name]; exists {
			t.Errorf("%s exists", name)
		}
	}
}

func (s Scenario) checkNotCovered(t *testing.T, verdict proof.Verdict) {
	t.Helper()
	if s.NotCovered != nil && (!slices.EqualFunc(verdict.NotCovered, s.NotCovered, strings.Contains) || verdict.IsComplete() != (len(s.NotCovered) == 0)) {
		t.Errorf("not covered (complete: %t): %q, want %q", verdict.IsComplete(), verdict.NotCovered, s.NotCovered)
	}
}

// Outline lists each Kustomization of a cluster with its folder, what it waits for, and its objects.
func Outline(cluster build.Cluster) string {
	var lines []string
	for _, ks := range cluster.Apps {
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
