package report

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

func TestMain(m *testing.M) {
	flag.Bool("update", false, "rewrite the files in testdata")
	flag.Parse()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		_ = seed.Set("1") // Any number parses.
	}
	os.Exit(m.Run())
}

func matchGolden(t *testing.T, name, got string) {
	t.Helper()
	file := filepath.Join("testdata", name)
	if flag.Lookup("update").Value.String() == "true" {
		must(t, os.WriteFile(file, []byte(got), 0o644))
	}
	want, err := os.ReadFile(file)
	must(t, err)
	if got != string(want) {
		t.Errorf("accept with -update:\n%s", udiff.Unified(file, "got", string(want), got))
	}
}

type failer interface{ Fatal(args ...any) }

func must(t failer, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func textOf(t *testing.T, r *outcome.Proposal, o TextOptions) string {
	t.Helper()
	var out strings.Builder
	must(t, WriteText(&out, r, o))
	return out.String()
}

func jsonOf(t *testing.T, r *outcome.Proposal) string {
	t.Helper()
	var out strings.Builder
	must(t, WriteJSON(&out, r))
	return out.String()
}

func descriptionOf(t *testing.T, r *outcome.Proposal) string {
	t.Helper()
	description, err := Description(r)
	must(t, err)
	return description
}

func exampleReport() *outcome.Proposal {
	const secret = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\n%sstringData:\n  password: hunter2\n"
	return &outcome.Proposal{
		Environments: []outcome.Environment{{Name: "prod", Path: "clusters/prod", Agents: []string{"agent01"}, Objects: 17, Apps: []outcome.App{
			{Name: "cert-manager", Path: "infrastructure/prod/cert-manager", Objects: 4, Prune: true},
			{Name: "jobs", Path: "apps/prod/jobs", Objects: 1, Suspended: true},
			{Name: "www", Path: "apps/prod/www", Objects: 12, Prune: true, DependsOn: []string{"cert-manager"}},
		}}},
		Common: outcome.Common{Commit: "7d92cf9a0b1c2d3e4f5061728394a5b6c7d8e9f0", Findings: finding.List{{
			Code: "duplicate-object", Severity: finding.Warning, Position: finding.Position{File: "manifests/prod/www/all.yaml", Line: 2},
			Message: "Namespace www is also defined in manifests/prod/www/ns.yaml:1. The agent applied that copy, and Flux refuses two, so this one is removed.\n" +
				"Only this copy had: metadata.labels.team",
			Fix: "if you want the label, add it to ns.yaml",
		}}},
		Changes: []change.Change{
			{Action: change.Move, From: "manifests/prod/www/db.yaml", Path: "apps/prod/www/db.yaml", Old: fmt.Appendf(nil, secret, ""),
				New: fmt.Appendf(nil, secret, "  namespace: www\n")},
			{Action: change.Add, Path: "apps/prod/www/kustomization.yaml", New: []byte("resources:\n  - db.yaml\n  - ns.yaml\n")},
			{Action: change.Move, From: "manifests/prod/www/ns.yaml", Path: "apps/prod/www/ns.yaml", Old: []byte("same"), New: []byte("same")},
			{Action: change.Delete, Path: "manifests/prod/www/all.yaml", Old: []byte("kind: Namespace")},
		},
		Proof: proof.Verdict{
			Result: proof.Holds, Shown: "Flux builds the same 17 objects that the agent applied",
			Checks: []proof.CheckResult{
				{Name: "one-owner", Claim: "Each object has one owner.", Passed: true}, {Name: "guard", Claim: "An agent on its old config prunes nothing.", Passed: true},
			},
			Differences: []string{"Flux's control annotations are added to 17 objects."},
			NotCovered:  []string{"Live edits in the cluster."},
			Coverage:    &proof.Coverage{Files: proof.Counts{Proven: 9, SetAside: 1}, Documents: proof.Counts{Proven: 17, NotCovered: 1}},
		},
		Runbook: runbook.Runbook{
			Intro: []runbook.Prose{runbook.Say("Merging hands the manifests of agent %s to Flux. Flux adopts the running objects, so nothing is deleted or restarted.", "agent01")},
			AfterMerge: []runbook.Step{
				{Text: runbook.Say("Install Flux in the cluster of %s.", "prod"),
					Commands: []runbook.Command{{"flux", "bootstrap", "gitlab", "--owner=acme/platform", "--repository=deployments", "--branch", "main", "--path=clusters/prod"}}},
				{Text: runbook.Say("Wait until every app is ready."), Commands: []runbook.Command{{"flux", "get", "kustomizations"}}},
			},
			RollBack: []runbook.Step{{Text: runbook.Say("Revert the merge.")}},
		},
	}
}

func oddNames() []string {
	return []string{
		"/close @all", "x\n/close\n@all", "Closes #1", "fixes: group/project#2", "resolves issue ABC-3",
		"a`b``c", "```\n/merge\n```", "`", "~~~", `it's "quoted"`, "a|b", `a\|b`, `back\`, " padded ",
		"\x1b[31mred\x1b]0;title\a", "\u202egnp.exe", "\xff\xfe\u009b", "tab\tcr\r", "final newline\n\n",
		"$(echo no) `echo no` $HOME; * ~ !! %s", "<img src=x> [a](b) **c** </details>", `"] --> end %% x`, "café 日本", "-n", "A=b",
	}
}

// oddReport has name, after a marker, wherever repository text may appear.
func oddReport(name string) *outcome.Proposal {
	marked := "MARK" + name
	return &outcome.Proposal{
		Environments: []outcome.Environment{{Name: marked, Path: name, Agents: []string{name, marked}, Apps: []outcome.App{
			{Name: name, Path: marked}, {Name: marked, Path: name, DependsOn: []string{name}},
		}}},
		Common:  outcome.Common{Findings: finding.List{{Code: "odd", Severity: finding.Info, Position: finding.Position{File: marked}, Message: name, Fix: name}}},
		Changes: []change.Change{{Action: change.Move, From: name, Path: marked, Old: []byte(name), New: []byte(marked)}},
		Proof:   proof.Verdict{Result: proof.Holds, Shown: name, Checks: []proof.CheckResult{{Claim: name}}, Differences: []string{marked}, NotCovered: []string{name}},
		Runbook: runbook.Runbook{
			Intro:       []runbook.Prose{runbook.Say("%s moves to %s%s.", name, name, marked)},
			BeforeMerge: []runbook.Step{{Text: runbook.Say("%s", marked), Commands: []runbook.Command{{"printf", "<%s>", name}}}},
		},
		Delivery: outcome.Delivery{Folder: name, Branch: name, MergeRequest: name},
	}
}

func crowdedEnvironment(name string, apps int) outcome.Environment {
	e := outcome.Environment{Name: name}
	for i := range apps {
		e.Apps = append(e.Apps, outcome.App{Name: fmt.Sprintf("app-%d", i), Path: fmt.Sprintf("apps/%s/app-%d", name, i), DependsOn: []string{"namespaces"}})
	}
	return e
}
