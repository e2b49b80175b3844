package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strings"
	"unicode/utf16"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/proof/review"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// jsonVersion changes only when a field goes or changes its meaning.
const jsonVersion = 1

// jsonReport is the one shape of a proposal and an audit. docs/reference/output.md describes it.
type jsonReport struct {
	Version      int                   `json:"version"`
	Commit       string                `json:"commit"`
	Environments []outcome.Environment `json:"environments"`
	Findings     finding.List          `json:"findings"`
	Changes      []jsonChange          `json:"changes"`
	Proof        jsonProof             `json:"proof"`
	Runbook      []jsonSection         `json:"runbook"`
	Delivery     outcome.Delivery      `json:"delivery"`
	Applications []outcome.Application `json:"applications,omitempty"`
	Builds       *outcome.Built        `json:"builds,omitempty"`
	Reviews      []review.Review       `json:"reviews,omitempty"`
	NextSteps    []jsonStep            `json:"nextSteps,omitempty"`
	First        *jsonFirst            `json:"first,omitempty"`
	Clusters     []jsonStatus          `json:"clusters,omitempty"`
	Doubts       []string              `json:"doubts,omitempty"`
	HandOver     *outcome.HandOver     `json:"handOver,omitempty"`
	LiveValues   []outcome.LiveValues  `json:"liveValues,omitempty"`
	Carried      []string              `json:"carried,omitempty"`
	Caution      string                `json:"caution,omitempty"`
	Done         string                `json:"done,omitempty"`
}

type jsonFirst struct {
	Changes  []jsonChange     `json:"changes"`
	Delivery outcome.Delivery `json:"delivery"`
}

type jsonChange struct {
	Action          change.Action `json:"action"`
	Path            string        `json:"path"`
	From            string        `json:"from"`
	ContentsChanged bool          `json:"contentsChanged"`
}

type jsonProof struct {
	Result      proof.Result        `json:"result"`
	Summary     string              `json:"summary"`
	Checks      []proof.CheckResult `json:"checks"`
	Differences []string            `json:"differences"`
	NotCovered  []string            `json:"notCovered"`
	Complete    bool                `json:"complete"`
	Coverage    *proof.Coverage     `json:"coverage,omitempty"`
}

type jsonSection struct {
	Heading string     `json:"heading"`
	Steps   []jsonStep `json:"steps"`
}

type jsonStep struct {
	Text     string            `json:"text"`
	Commands []runbook.Command `json:"commands"`
}

type jsonStatus struct {
	Version        int                         `json:"version"`
	Commit         string                      `json:"commit"`
	Environment    string                      `json:"environment"`
	Context        string                      `json:"context"`
	Planned        bool                        `json:"planned"`
	Kustomizations []outcome.LiveKustomization `json:"kustomizations"`
	Objects        []outcome.LiveObject        `json:"objects"`
	Leftovers      []outcome.Leftover          `json:"leftovers"`
	Releases       []outcome.LiveRelease       `json:"releases"`
	Findings       finding.List                `json:"findings"`
	Phase          outcome.Phase               `json:"phase"`
	Restarts       []outcome.Restart           `json:"restarts"`
	Losses         []string                    `json:"losses"`
	Pushes         []outcome.Push              `json:"pushes,omitempty"`
	Steps          []jsonStep                  `json:"steps"`
	Next           jsonStep                    `json:"next"`
}

// WriteJSON writes a proposal for programs. It holds no file contents.
func WriteJSON(w io.Writer, p *outcome.Proposal) error {
	document := jsonReport{
		Version: jsonVersion, Commit: p.Commit, Environments: p.Environments, Findings: p.Findings,
		Changes: lists.Map(p.Changes, changeJSON), Proof: proofJSON(p.Proof),
		Runbook: lists.Map(p.Runbook.Sections(), sectionJSON), Delivery: p.Delivery, Applications: p.Applications,
		NextSteps: lists.Map(p.Next, stepJSON), Doubts: p.Readiness.Obstacles(), HandOver: p.HandOver,
		LiveValues: p.LiveValues, Carried: p.Carried, Caution: p.Caution, Done: p.Done,
	}
	if p.First != nil {
		document.First = &jsonFirst{lists.Map(p.First.Changes, changeJSON), p.First.Delivery}
	}
	if p.Readiness != nil {
		document.Clusters = lists.Map(p.Readiness.Clusters, statusJSON)
	}
	return writeJSON(w, document)
}

// WriteAuditJSON writes an audit for programs.
func WriteAuditJSON(w io.Writer, a *outcome.Audit) error {
	return writeJSON(w, jsonReport{
		Version: jsonVersion, Commit: a.Commit, Environments: a.Environments, Findings: a.Findings,
		Proof: proofJSON(a.Proof), Builds: &a.Built, Reviews: a.Reviews,
	})
}

// WriteStatusJSON writes a status for programs.
func WriteStatusJSON(w io.Writer, s *outcome.Status) error { return writeJSON(w, statusJSON(s)) }

// WriteScanJSON writes a scan for programs.
func WriteScanJSON(w io.Writer, s *outcome.Scan) error {
	return writeJSON(w, struct {
		Version int `json:"version"`
		outcome.Scan
	}{jsonVersion, *s})
}

func writeJSON[Document any](w io.Writer, document Document) error {
	// Programs get [] for an empty list, and never null.
	walk(reflect.ValueOf(&document), func(v reflect.Value) bool {
		if v.Kind() == reflect.Slice && v.IsNil() {
			v.Set(reflect.MakeSlice(v.Type(), 0, 0))
		}
		return true
	})
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(document); err != nil {
		return err
	}
	_, err := io.WriteString(w, words.ReplaceUnprintable(encoded.String(), jsonEscape))
	return err
}

// jsonEscape covers what encoding/json leaves raw and a terminal obeys, such as bidi overrides.
func jsonEscape(char string) string {
	if char == "\n" {
		return char
	}
	return strings.Join(lists.Map(utf16.Encode([]rune(char)), func(unit uint16) string {
		return fmt.Sprintf(`\u%04x`, unit)
	}), "")
}

func changeJSON(c change.Change) jsonChange {
	return jsonChange{Action: c.Action, Path: c.Path, From: c.From, ContentsChanged: contentsChanged(c)}
}

func proofJSON(v proof.Verdict) jsonProof {
	return jsonProof{
		Result: cmp.Or(v.Result, "not-run"), Summary: v.Summary(), Checks: v.Checks, Differences: v.Differences,
		NotCovered: v.NotCovered, Complete: v.IsComplete(), Coverage: v.Coverage,
	}
}

func sectionJSON(section runbook.Section) jsonSection {
	return jsonSection{Heading: section.Heading, Steps: lists.Map(section.Steps, stepJSON)}
}

func stepJSON(step runbook.Step) jsonStep {
	return jsonStep{Text: step.Text.Render(func(value string) string { return value }), Commands: step.Commands}
}

func statusJSON(s *outcome.Status) jsonStatus {
	return jsonStatus{
		Version: jsonVersion, Commit: s.Commit, Environment: s.Environment, Context: s.Context, Planned: s.Planned,
		Kustomizations: s.Kustomizations, Objects: s.Objects, Leftovers: s.Leftovers, Releases: s.Releases,
		Findings: s.Findings, Phase: s.Phase, Restarts: s.Restarts, Pushes: s.Pushes,
		Losses: lists.Map(s.Losses, func(loss outcome.Loss) string { return loss.Clause }),
		Steps:  lists.Map(s.Steps, stepJSON), Next: stepJSON(s.Next),
	}
}
