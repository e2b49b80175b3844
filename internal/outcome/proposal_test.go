package outcome

import (
	"slices"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

func concluded(t *testing.T, verdict proof.Verdict, allowed ...finding.Code) *Proposal {
	t.Helper()
	p := NewProposal(workspace.Snapshot{Tree: filetree.FromStrings(nil)}, "Title", "branch", allowed)
	w := write.NewWriter()
	w.Changes.Write("a.yaml", []byte("a: b\n"))
	err := p.Conclude(w, func(after *filetree.Tree) (proof.Verdict, error) {
		if !after.IsFile("a.yaml") {
			t.Error("the proof is not given the changed tree")
		}
		return verdict, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAProposalThatFailsHasNoChanges(t *testing.T) {
	t.Parallel()
	holds := proof.Verdict{Result: proof.Holds}
	blocker := finding.NotAManifest.At(finding.Position{File: "b.yaml"}, "It is none.")
	for name, test := range map[string]struct {
		proposal *Proposal
		late     finding.List
		fails    bool
	}{
		"a proof that holds": {concluded(t, holds), nil, false},
		"one that fails":     {concluded(t, proof.Verdict{Result: proof.Failed}), nil, true},
		"a late blocker":     {concluded(t, holds), finding.List{blocker}, true},
		"an allowed one":     {concluded(t, holds, blocker.Code), finding.List{blocker}, false},
	} {
		p := test.proposal
		p.Add(test.late...)
		if p.Failed() != test.fails || (len(p.Changes) == 0) != test.fails {
			t.Errorf("%s: failed is %t, with %d changes", name, p.Failed(), len(p.Changes))
		}
	}
}

func TestAWayOnNamesEachCodeOnceAndEachFileLiterally(t *testing.T) {
	t.Parallel()
	blocker := func(file string) finding.Finding { return finding.NotAManifest.At(finding.Position{File: file}, "") }
	way := WayOn{Base: "origin/prod", Accepted: finding.List{blocker("a"), blocker("b")}, Files: []string{"k8s/[x].yaml"}}
	want := runbook.Flags{"--base=origin/prod", "--allow=not-a-manifest", `--exclude=k8s/\[x\].yaml`}
	if got := way.Flags(); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
