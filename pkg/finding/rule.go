package finding

import (
	"slices"
	"sync"
)

// Rule documents one code. docs/reference/findings.md is generated from the rules.
type Rule struct {
	Code     Code
	Severity Severity
	// Allowable marks a blocker that --allow turns into a warning.
	Allowable bool
	Remedy    Remedy
	Cause     string
	// Cure is the usual fix.
	Cure string
	// realCure is the cure of an allowable blocker, without the offer to accept it.
	realCure string
}

// noFix is the fix of a finding that asks for nothing.
const noFix = "nothing"

// Rules lists every code, grouped by what it is about.
func Rules() []Rule {
	return slices.Concat(agentRules(), objectRules(), planRules(), fluxRules(), clusterRules(),
		checkRules(), helmRules(),
		argoRules(), pipelineRules(), repositoryRules())
}

//nolint:gochecknoglobals // This index of the rules is made once, and never changes.
var rulesByCode = sync.OnceValue(func() map[Code]Rule {
	byCode := map[Code]Rule{}
	for _, rule := range Rules() {
		byCode[rule.Code] = rule
	}
	return byCode
})

// Rule looks up the code's rule.
func (c Code) Rule() (Rule, bool) {
	rule, isKnown := rulesByCode()[c]
	return rule, isKnown
}

func blocker(code Code, cause, fix string) Rule {
	return Rule{Code: code, Severity: Blocker, Cause: cause, Cure: fix}
}

func allowableBlocker(code Code, cause, fix string) Rule {
	rule := blocker(code, cause, fix+"; or accept it with --allow "+string(code))
	rule.Allowable, rule.realCure = true, fix
	return rule
}

// allowedBlocker is one that a printed command may accept.
func allowedBlocker(code Code, cause, fix string) Rule {
	return allowableBlocker(code, cause, fix).with(RemedyAllow)
}

func (r Rule) with(remedy Remedy) Rule {
	r.Remedy = remedy
	return r
}

func warning(code Code, cause, fix string) Rule {
	return Rule{Code: code, Severity: Warning, Cause: cause, Cure: fix}
}

func info(code Code, cause, fix string) Rule {
	return Rule{Code: code, Severity: Info, Cause: cause, Cure: fix}
}

// note is an info that asks for nothing.
func note(code Code, cause string) Rule { return info(code, cause, noFix).with(RemedyNotNeeded) }
