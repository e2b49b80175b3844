// Package finding holds what agent2flux has to tell a repository's owner.
package finding

import (
	"cmp"
	"fmt"
)

// Severity says whether a finding stops the run.
type Severity string

// The severities, most serious first.
const (
	Blocker Severity = "blocker"
	Warning Severity = "warning"
	Info    Severity = "info"
)

// Code names a kind of finding. Codes never change their meaning.
type Code string

// Position is a place in a repository. Line is 0 for a whole file, and File is empty for no file at all.
type Position struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Elsewhere goes before the path of a file in another project or revision. An empty ref stands for the commit.
func Elsewhere(project, ref, commit string) string {
	return project + "@" + cmp.Or(ref, fmt.Sprintf("%.12s", commit)) + ":"
}

// Subject identifies what a finding is about: an object, a Helm release or an Application.
type Subject string

func (s Subject) String() string { return string(s) }

// Check names one claim of the proof, such as "same-objects".
type Check string

// Remedy is what a program may do about a finding. People paste printed commands unread,
// so a remedy must never lose data, delete or restart anything, or deploy what cannot run.
type Remedy int

const (
	// RemedyByHand leaves the finding to the user, who may still type --allow if its rule is allowable.
	RemedyByHand Remedy = iota
	// RemedyNotNeeded marks a finding that asks for nothing.
	RemedyNotNeeded
	// RemedyAllow accepts a blocker with --allow.
	RemedyAllow
	// RemedyExclude leaves a blocker's file out with --exclude, where that harms no other object.
	RemedyExclude
	// RemedyOtherFolders plans the layout again, in other folders.
	RemedyOtherFolders
)

// Finding is one thing that is wrong or worth knowing.
type Finding struct {
	Code     Code     `json:"code"`
	Severity Severity `json:"severity"`
	Position
	// Message and Fix are for people, and no decision rests on them.
	// They may quote the repository, so whoever shows them escapes them.
	Message string `json:"message"`
	Fix     string `json:"fix"`

	Subject Subject `json:"-"`
	// Check is set on a failure of the proof.
	Check  Check  `json:"-"`
	Remedy Remedy `json:"-"`
}

// At returns a finding of this code, with its rule's severity, fix and remedy.
func (c Code) At(at Position, format string, args ...any) Finding {
	rule, _ := c.Rule()
	return Finding{
		Code: c, Severity: rule.Severity, Position: at,
		Message: fmt.Sprintf(format, args...), Fix: rule.Cure, Remedy: rule.Remedy,
	}
}

// Restate returns what another finding says, at its place, as a finding of this code.
func (c Code) Restate(other Finding) Finding {
	restated := c.At(other.Position, "%s", other.Message)
	restated.Subject = other.Subject
	return restated
}

// About sets the subject.
func (f Finding) About(subject fmt.Stringer) Finding {
	f.Subject = Subject(subject.String())
	return f
}

// IsAbout reports whether this is the subject.
func (f Finding) IsAbout(subject fmt.Stringer) bool { return f.Subject == Subject(subject.String()) }

// AsWarning returns a copy that is a warning, for a case that is not certain or does no harm yet.
func (f Finding) AsWarning() Finding { return f.AsWarningIf(true) }

// AsWarningIf is AsWarning under a condition.
func (f Finding) AsWarningIf(condition bool) Finding {
	if condition {
		f.Severity = Warning
	}
	return f
}

// WithSentence adds a sentence to the message.
func (f Finding) WithSentence(format string, args ...any) Finding {
	f.Message += " " + fmt.Sprintf(format, args...)
	return f
}

// WithFix replaces the rule's general fix with one for this case.
func (f Finding) WithFix(format string, args ...any) Finding {
	f.Fix = fmt.Sprintf(format, args...)
	if f.Remedy == RemedyNotNeeded {
		f.Remedy = RemedyByHand
	}
	return f
}

// WithoutFix returns a copy that asks for nothing, and so is no warning.
func (f Finding) WithoutFix() Finding {
	if f.Severity == Warning {
		f.Severity = Info
	}
	f.Fix, f.Remedy = noFix, RemedyNotNeeded
	return f
}

// Failing returns the finding as a failure of a check in one environment. It keeps its place, its subject and its fix.
func (f Finding) Failing(check Check, environment string) Finding {
	if rule, _ := f.Code.Rule(); rule.Allowable {
		f.Fix = rule.realCure // Nobody can accept a failure of the proof.
	}
	f.Code, f.Severity, f.Check, f.Remedy = ProofFailed, Blocker, check, RemedyByHand
	f.Message = fmt.Sprintf("%s: in %s: %s", check, environment, f.Message)
	return f
}
