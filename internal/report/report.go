// Package report shows the result of a command as text, JSON, a patch or a
// merge request description.
//
// Every string in a Report may hold text from the repository. Each renderer
// escapes for its own medium, so callers never do.
package report

import (
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Report is the result of a command that reads or changes a repository.
type Report struct {
	// Title is the default subject of the commit and title of the merge request.
	Title string
	// Intro says what merging does. It opens the commit's body and the description.
	Intro []runbook.Prose
	// Commit is the commit that was read. It is empty for a plain folder.
	Commit       string
	Environments []Environment
	// Applications are all that a migration from Argo CD saw, each once.
	Applications []Application
	Findings     finding.List
	Changes      []change.Change
	Proof        Proof
	Runbook      []runbook.Section
	// NothingToDo says why a run without blockers has no changes.
	NothingToDo string
	Delivery    Delivery
	// Next are the ways on from here. With several, the user chooses one.
	Next []runbook.Step
	// ReadOnly marks the report of a command that only looks.
	ReadOnly bool
	// Strict makes a warning fail it.
	Strict bool
	// Built and Reviews are check's.
	Built   *Built
	Reviews []Review
	// MayAskClusters marks a report that says what its Clusters said, or that none was asked.
	MayAskClusters bool
	Clusters       []*Status
	// IsReady is set when the user has the merge request marked ready, whatever the clusters said.
	IsReady bool
	// HandOver is finalize's, if it has reached the cluster.
	HandOver *HandOver
	// First is a change to the default branch that must be merged before this one.
	First *Report
}

// Failed reports whether the command ends with exit code 1.
func (r *Report) Failed() bool {
	isDoubtful := r.Findings.Count(finding.Warning) > 0 || r.Built != nil && r.Built.Built == 0
	return r.Findings.Blocked() || r.Proof.Result == ProofFailed || r.Strict && isDoubtful
}

// Environment is one cluster.
type Environment struct {
	Name string `json:"name"`
	// Path is the folder that Flux's root Kustomization reads.
	Path string `json:"path"`
	// Root says why check takes it for a cluster.
	Root    string   `json:"root,omitempty"`
	Agents  []string `json:"agents"`
	Objects int      `json:"objects"`
	Apps    []App    `json:"apps"`
}

// App is one Flux Kustomization.
type App struct {
	Name      string   `json:"name"`
	Path      string   `json:"path"`
	Objects   int      `json:"objects"`
	DependsOn []string `json:"dependsOn"`
	Prune     bool     `json:"prune"`
	Suspended bool     `json:"suspended"`
}

// ProofResult is the verdict of the proof.
type ProofResult string

// The verdicts. The zero value shows as "not-run": blockers came first, or there was nothing to prove.
const (
	ProofHolds  ProofResult = "holds"
	ProofFailed ProofResult = "failed"
)

// Proof is what was checked. What failed is among the findings.
type Proof struct {
	Result ProofResult `json:"result"`
	// Summary completes "The proof holds: ", as in "Flux builds the same 56 objects that the agents applied".
	Summary string  `json:"summary"`
	Checks  []Check `json:"checks"`
	// Differences are the permitted ones between before and after, a sentence each.
	Differences []string `json:"differences"`
	// NotCovered names what the proof could not compare, a sentence each.
	NotCovered []string `json:"notCovered"`
	// Complete is set when the proof holds and nothing is left uncovered.
	Complete bool `json:"complete"`
	// Coverage is nil unless an origin's files were counted.
	Coverage *Coverage `json:"coverage,omitempty"`
}

// Coverage says what became of all that an origin selects. A List counts as its items.
type Coverage struct {
	Files     Counts `json:"files"`
	Documents Counts `json:"documents"`
}

// Counts add up to all that was selected.
type Counts struct {
	Proven     int `json:"proven"`
	SetAside   int `json:"setAside"`
	NotCovered int `json:"notCovered"`
}

// Check is one claim of the proof, over all environments.
type Check struct {
	// Name is a stable kebab-case name, such as "same-objects".
	Name   string `json:"name"`
	Claim  string `json:"claim"`
	Passed bool   `json:"passed"`
}

// Delivery says where the changes went. It is the zero value after a dry run.
type Delivery struct {
	Folder string `json:"folder,omitempty"`
	Branch string `json:"branch,omitempty"`
	Commit string `json:"commit,omitempty"`
	// MergeRequest is its web address.
	MergeRequest string `json:"mergeRequest,omitempty"`
	// Outcome is "created", "updated" or "unchanged".
	Outcome string `json:"outcome,omitempty"`
}
