// Package proof compares what was applied before a change with what Flux builds
// after it. It works from bytes and never sees a plan, so it catches the planner's mistakes.
package proof

import (
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Proof gathers the results of checks. The zero value is ready to use.
type Proof struct {
	// Live are the differences that were taken from the clusters.
	Live []LiveValue

	verdict            Verdict
	differences        []difference
	compared, releases int
	rendered           []renderedChart
}

// difference is one permitted kind of change, and what it concerns.
type difference struct {
	what     string
	subjects []string
}

// check is a claim that is being tested. Its environment is empty for a claim about them all.
type check struct {
	name        finding.Check
	environment string
}

func (p *Proof) begin(name finding.Check, environment string) check {
	if p.result(name) == nil {
		p.verdict.Checks = append(p.verdict.Checks, CheckResult{Name: name, Claim: Claims()[name], Passed: true})
	}
	return check{name, environment}
}

func (p *Proof) result(name finding.Check) *CheckResult {
	if at := slices.IndexFunc(p.verdict.Checks, func(c CheckResult) bool { return c.Name == name }); at >= 0 {
		return &p.verdict.Checks[at]
	}
	return nil
}

// at returns a failure of the check, for Proof.fail.
func (c check) at(at finding.Position, format string, args ...any) finding.Finding {
	lead := string(c.name) + ": "
	if c.environment != "" {
		lead += "in " + c.environment + ", "
	}
	failure := finding.ProofFailed.At(at, "%s%s", lead, fmt.Sprintf(format, args...))
	failure.Check = c.name
	return failure
}

func (p *Proof) fail(failure finding.Finding) {
	p.result(failure.Check).Passed = false
	p.verdict.Failures.Add(failure)
}

// failFor fails a check for each of lint's findings.
func (p *Proof) failFor(c check, faults finding.List) {
	for _, fault := range faults {
		p.fail(fault.Failing(c.name, c.environment))
	}
}

// Permit reports a difference that the promise allows.
func (p *Proof) Permit(what, subject string) {
	at := slices.IndexFunc(p.differences, func(d difference) bool { return d.what == what })
	if at < 0 {
		at = len(p.differences)
		p.differences = append(p.differences, difference{what: what})
	}
	p.differences[at].subjects = append(p.differences[at].subjects, subject)
}

// Skip reports something that the proof cannot speak for.
func (p *Proof) Skip(format string, args ...any) { p.verdict.Skip(format, args...) }

// Accepted names the findings that the user allowed, since the proof cannot speak for those.
func (p *Proof) Accepted(allow []finding.Code, findings finding.List) {
	for _, code := range allow {
		if findings.Has(code) {
			p.Skip("What --allow %s accepted is taken on trust.", code)
		}
	}
}

// Verdict ends the proof. asWhat completes "Flux builds the same 5 objects".
func (p *Proof) Verdict(asWhat string) Verdict {
	verdict := p.verdict
	for _, d := range p.differences {
		verdict.Differences = append(verdict.Differences, d.what+": "+words.List(lists.SortedSet(d.subjects))+".")
	}
	if len(verdict.Failures) > 0 {
		verdict.Result = Failed
		return verdict
	}
	var same []string
	if p.compared > 0 || p.releases == 0 {
		same = append(same, words.Count(p.compared, "object"))
	}
	if p.releases > 0 {
		same = append(same, words.Count(p.releases, "Helm release"))
	}
	verdict.Result = Holds
	verdict.Shown = fmt.Sprintf("Flux builds the same %s %s", words.List(same), asWhat)
	return verdict
}
