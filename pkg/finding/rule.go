package finding

import "slices"

// Rule documents one code. docs/findings.md is generated from the rules.
type Rule struct {
	Code     Code
	Severity Severity
	// Allowable marks a blocker that --allow turns into a warning.
	Allowable bool
	// Offer is what a printed command may do about a blocker.
	Offer Offer
	Cause string
	// Cure is the usual fix.
	Cure string
}

// Offer is how a command that agent2flux prints may get past a blocker. People paste such commands unread,
// so an offer must never lose data, delete or restart anything, or deploy what cannot run.
type Offer int

const (
	// OfferNothing leaves the blocker to the user, who may still type --allow if it is allowable.
	OfferNothing Offer = iota
	// OfferAllow accepts the blocker with --allow.
	OfferAllow
	// OfferExclude leaves the blocker's file out with --exclude, where that harms no other object.
	OfferExclude
)

// Rules lists every code, grouped by what it is about.
func Rules() []Rule {
	return slices.Concat(agentRules(), objectRules(), planRules(), fluxRules(), clusterRules(), checkRules(), helmRules(),
		argoRules(), repositoryRules())
}

// Rule looks up the code's rule.
func (c Code) Rule() (Rule, bool) {
	for _, rule := range Rules() {
		if rule.Code == c {
			return rule, true
		}
	}
	return Rule{}, false
}

func blocker(code Code, cause, fix string) Rule {
	return Rule{Code: code, Severity: Blocker, Cause: cause, Cure: fix}
}

func allowableBlocker(code Code, cause, fix string) Rule {
	return Rule{Code: code, Severity: Blocker, Allowable: true, Cause: cause, Cure: fix + "; or accept it with --allow " + string(code)}
}

func (r Rule) offering(offer Offer) Rule {
	r.Offer = offer
	return r
}

func warning(code Code, cause, fix string) Rule {
	return Rule{Code: code, Severity: Warning, Cause: cause, Cure: fix}
}

func info(code Code, cause, fix string) Rule {
	return Rule{Code: code, Severity: Info, Cause: cause, Cure: fix}
}
