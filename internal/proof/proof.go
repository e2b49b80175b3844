// Package proof compares what was applied before a change with what Flux builds
// after it. It works from bytes and never sees a plan, so it catches the planner's mistakes.
package proof

import (
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Proof gathers the results of checks. The zero value is ready to use.
type Proof struct {
	checks             []report.Check
	failures           finding.List
	differences        []difference
	notCovered         []string
	compared, releases int
	rendered           []renderedChart
	coverage           *report.Coverage
}

// difference is one permitted kind of change, and what it concerns.
type difference struct {
	what     string
	subjects []string
}

// check is a claim that is being tested.
type check struct {
	proof *Proof
	index int
}

func (p *Proof) begin(name, claim string) check {
	index := slices.IndexFunc(p.checks, func(c report.Check) bool { return c.Name == name })
	if index < 0 {
		index, p.checks = len(p.checks), append(p.checks, report.Check{Name: name, Claim: claim, Passed: true})
	}
	return check{p, index}
}

func (c check) fail(at finding.Position, format string, args ...any) {
	result := &c.proof.checks[c.index]
	result.Passed = false
	c.proof.failures.Add(finding.ProofFailed.At(at, "%s: %s", result.Name, fmt.Sprintf(format, args...)))
}

// Permit reports a difference that the promise allows.
func (p *Proof) Permit(what, subject string) {
	at := slices.IndexFunc(p.differences, func(d difference) bool { return d.what == what })
	if at < 0 {
		at, p.differences = len(p.differences), append(p.differences, difference{what: what})
	}
	p.differences[at].subjects = append(p.differences[at].subjects, subject)
}

// Skip reports something that the proof cannot speak for.
func (p *Proof) Skip(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(p.notCovered, text) {
		p.notCovered = append(p.notCovered, text)
	}
}

// Accepted names the findings that the user allowed, since the proof cannot speak for those.
func (p *Proof) Accepted(allow []finding.Code, findings finding.List) {
	for _, code := range allow {
		if slices.ContainsFunc(findings, func(found finding.Finding) bool { return found.Code == code }) {
			p.Skip("What --allow %s accepted is taken on trust.", code)
		}
	}
}

// Result returns the verdict, and a finding for each failure. before completes "Flux builds the same 5 objects".
func (p *Proof) Result(before string) (report.Proof, finding.List) {
	result := report.Proof{Result: report.ProofFailed, Checks: p.checks, NotCovered: p.notCovered, Coverage: p.coverage}
	for _, d := range p.differences {
		slices.Sort(d.subjects)
		result.Differences = append(result.Differences, fmt.Sprintf("%s: %s.", d.what, words.List(slices.Compact(d.subjects))))
	}
	if len(p.failures) == 0 {
		result.Result = report.ProofHolds
		same := []string{words.Count(p.compared, "object"), words.Count(p.releases, "Helm release")}
		if p.releases == 0 {
			same = same[:1]
		} else if p.compared == 0 {
			same = same[1:]
		}
		result.Summary = fmt.Sprintf("Flux builds the same %s %s", words.List(same), before)
		result.Complete = len(p.notCovered) == 0
		if !result.Complete {
			result.Summary += ", with " + words.Count(len(p.notCovered), "part") + " not covered"
		}
	}
	return result, p.failures
}

// failWithFix is fail, where something better than undoing an edit is known.
func (c check) failWithFix(at finding.Position, fix, format string, args ...any) {
	c.fail(at, format, args...)
	c.proof.failures[len(c.proof.failures)-1].Fix = fix
}
