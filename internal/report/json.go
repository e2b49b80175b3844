package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// jsonVersion changes only when a field goes or changes its meaning.
const jsonVersion = 1

type jsonReport struct {
	Version      int           `json:"version"`
	Commit       string        `json:"commit"`
	Environments []Environment `json:"environments"`
	Findings     finding.List  `json:"findings"`
	Changes      []jsonChange  `json:"changes"`
	Proof        Proof         `json:"proof"`
	Runbook      []jsonSection `json:"runbook"`
	Delivery     Delivery      `json:"delivery"`
	Applications []Application `json:"applications,omitempty"`
	Builds       *Built        `json:"builds,omitempty"`
	Reviews      []Review      `json:"reviews,omitempty"`
	NextSteps    []jsonStep    `json:"nextSteps,omitempty"`
	First        *jsonFirst    `json:"first,omitempty"`
	Clusters     []jsonStatus  `json:"clusters,omitempty"`
	Doubts       []string      `json:"doubts,omitempty"`
	HandOver     *HandOver     `json:"handOver,omitempty"`
}

type jsonFirst struct {
	Changes  []jsonChange `json:"changes"`
	Delivery Delivery     `json:"delivery"`
}

type jsonChange struct {
	Action          change.Action `json:"action"`
	Path            string        `json:"path"`
	From            string        `json:"from"`
	ContentsChanged bool          `json:"contentsChanged"`
}

type jsonSection struct {
	Heading string     `json:"heading"`
	Steps   []jsonStep `json:"steps"`
}

type jsonStep struct {
	Text     string            `json:"text"`
	Commands []runbook.Command `json:"commands"`
}

// WriteJSON writes the report as docs/output.md describes it. It holds no file contents.
func WriteJSON(w io.Writer, r *Report) error {
	var first *jsonFirst
	if r.First != nil {
		first = &jsonFirst{mapped(r.First.Changes, changeJSON), r.First.Delivery}
	}
	return writeJSON(w, jsonReport{
		First:        first,
		Doubts:       r.Doubts(),
		HandOver:     handOverJSON(r.HandOver),
		Applications: r.Applications,
		Builds:       r.Built,
		Reviews:      mapped(r.Reviews, Review.forJSON),
		NextSteps:    mapped(r.Next, stepJSON),
		Clusters:     mapped(r.Clusters, statusJSON),
		Version:      jsonVersion,
		Commit:       r.Commit,
		Environments: mapped(r.Environments, environmentJSON),
		Findings:     orEmpty(r.Findings),
		Changes:      mapped(r.Changes, changeJSON),
		Proof:        proofJSON(r.Proof),
		Runbook:      mapped(r.Runbook, sectionJSON),
		Delivery:     r.Delivery,
	})
}

func writeJSON(w io.Writer, document any) error {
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
	return strings.Join(mapped(utf16.Encode([]rune(char)), func(unit uint16) string {
		return fmt.Sprintf(`\u%04x`, unit)
	}), "")
}

func environmentJSON(e Environment) Environment {
	e.Agents = orEmpty(e.Agents)
	e.Apps = mapped(e.Apps, func(app App) App {
		app.DependsOn = orEmpty(app.DependsOn)
		return app
	})
	return e
}

func handOverJSON(given *HandOver) *HandOver {
	if given == nil {
		return nil
	}
	h := *given
	h.Managers, h.Kept, h.Erased = orEmpty(h.Managers), orEmpty(h.Kept), orEmpty(h.Erased)
	return &h
}

func changeJSON(c change.Change) jsonChange {
	return jsonChange{Action: c.Action, Path: c.Path, From: c.From, ContentsChanged: contentsChanged(c)}
}

func proofJSON(p Proof) Proof {
	p.Result = cmp.Or(p.Result, "not-run")
	p.Checks, p.Differences, p.NotCovered = orEmpty(p.Checks), orEmpty(p.Differences), orEmpty(p.NotCovered)
	return p
}

func sectionJSON(section runbook.Section) jsonSection {
	return jsonSection{Heading: section.Heading, Steps: mapped(section.Steps, stepJSON)}
}

func stepJSON(step runbook.Step) jsonStep {
	return jsonStep{Text: step.Text.Render(func(value string) string { return value }), Commands: mapped(step.Commands, orEmpty)}
}

func orEmpty[S ~[]T, T any](list S) S {
	if list == nil {
		return S{}
	}
	return list
}
