package outcome

import (
	"fmt"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/globs"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// WayOn is what a blocked run must be given to get through.
type WayOn struct {
	// Choice is set when a blocker is a question. It is the answer, as a sentence.
	Choice string
	// Allow holds what that answer accepts. Base and Branch are set when it migrates another branch.
	Allow        []finding.Code
	Base, Branch string
	// Agent is set when only that one is migrated, with its config at the commit ConfigFrom.
	Agent, ConfigFrom string
	// Accepted are the other blockers that are let through.
	Accepted finding.List
	// Files are left out, and the Applications of these names stay with Argo CD.
	Files, Applications []string
}

// Codes returns the values of --allow.
func (w WayOn) Codes() []finding.Code {
	codes := slices.Clone(w.Allow)
	for _, accepted := range w.Accepted {
		codes = lists.AppendNew(codes, accepted.Code)
	}
	return codes
}

// Globs returns the values of --exclude.
func (w WayOn) Globs() []string {
	return lists.Map(slices.Concat(w.Files, w.Applications), globs.Escape)
}

// Flags go after those of the run.
func (w WayOn) Flags() runbook.Flags {
	return slices.Concat(
		runbook.Flag("agent", w.Agent), runbook.Flag("config-from", w.ConfigFrom),
		runbook.Flag("base", w.Base), runbook.Flag("allow", w.Codes()...), runbook.Flag("exclude", w.Globs()...))
}

// Text says what the way accepts.
func (w WayOn) Text() string {
	var accepted []string
	for _, code := range w.Codes() {
		ofCode := lists.Filter(w.Accepted.Settle(nil), func(f finding.Finding) bool { return f.Code == code })
		if len(ofCode) > 0 {
			accepted = append(accepted, words.Count(len(ofCode), string(code)+" blocker"))
		}
	}
	text := w.Choice
	say := func(format string, items []string) {
		if len(items) > 0 {
			text += fmt.Sprintf(" "+format, words.List(items))
		}
	}
	say("Accept %s.", accepted)
	say("Leave out %s, which Flux will then not deploy.", w.Files)
	say("Leave %s with Argo CD.", w.Applications)
	return strings.TrimSpace(text)
}
