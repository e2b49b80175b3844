package finding

import "slices"

// Rule documents one code. docs/findings.md is generated from the rules.
type Rule struct {
	Code     Code
	Severity Severity
	// Allowable marks a blocker that --allow turns into a warning.
	Allowable bool
	Cause     string
	// Cure is the usual fix.
	Cure string
}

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

func warning(code Code, cause, fix string) Rule {
	return Rule{Code: code, Severity: Warning, Cause: cause, Cure: fix}
}

func info(code Code, cause, fix string) Rule {
	return Rule{Code: code, Severity: Info, Cause: cause, Cure: fix}
}
