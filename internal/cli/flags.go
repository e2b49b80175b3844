package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// choice is a flag with a fixed set of values, the first of which is the default.
type choice struct {
	value   *string
	allowed []string
}

func addChoice(flags *pflag.FlagSet, value *string, name, short, usage string, allowed ...string) {
	*value = allowed[0]
	flags.VarP(choice{value, allowed}, name, short, usage)
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("choose one of %s", strings.Join(c.allowed, ", "))
	}
	*c.value = value
	return nil
}

// addCompletions offers the fixed values of each flag, in a command and in those below it.
func addCompletions(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		var values []string
		switch value := flag.Value.(type) {
		case choice:
			values = value.allowed
		case *parsed:
			values = value.choices
		}
		if values != nil {
			// This fails only for a flag that does not exist.
			_ = cmd.RegisterFlagCompletionFunc(flag.Name,
				cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
		}
	})
	for _, sub := range cmd.Commands() {
		addCompletions(sub)
	}
}

// parsed is a repeatable flag whose values go through a function.
type parsed struct {
	kind string
	set  func(string) error
	// choices, if set, are its values. Several may be given at once, with commas between them.
	choices []string
	given   []string
}

func parse(kind string, set func(string) error) *parsed { return &parsed{kind: kind, set: set} }

func (p *parsed) String() string     { return "" }
func (p *parsed) Type() string       { return p.kind }
func (p *parsed) GetSlice() []string { return p.given }

func (p *parsed) Set(text string) error {
	values := []string{text}
	if p.choices != nil {
		values = strings.Split(text, ",")
	}
	p.given = append(p.given, values...)
	return cmp.Or(lists.Map(values, p.set)...)
}

// addAllow takes any code where a warning can fail the run, since a blocker's code may be on a warning too.
func addAllow(flags *pflag.FlagSet, allow *[]finding.Code, takesWarnings bool) {
	usage := "continue despite this blocker (repeatable)"
	if takesWarnings {
		usage = "accept this blocker or warning (repeatable)"
	}
	var allowable []string
	for _, rule := range finding.Rules() {
		if rule.Allowable || takesWarnings {
			allowable = append(allowable, string(rule.Code))
		}
	}
	codes := parse("CODE", func(code string) error {
		rule, isKnown := finding.Code(code).Rule()
		if !isKnown {
			return fmt.Errorf("there is no such finding.%s", words.DidYouMean(code, allowable))
		}
		if !rule.Allowable && !takesWarnings {
			return fmt.Errorf("the run cannot continue despite %s. To fix it: %s", code, rule.Cure)
		}
		*allow = append(*allow, rule.Code)
		return nil
	})
	codes.choices = allowable
	flags.Var(codes, "allow", usage)
}

func addFluxVersion(flags *pflag.FlagSet, version **fluxapi.Version) {
	flags.Var(parse("VERSION", func(text string) error {
		given, err := fluxapi.ParseVersion(text)
		*version = &given
		return err
	}), "flux-version", "the Flux that the clusters run (default: what gotk-components.yaml says, else the newest)")
}

func addSelectors(flags *pflag.FlagSet, selectors *fields.Selectors, name, usage string) {
	flags.Var(parse("SELECTOR", func(text string) error {
		selector, err := fields.ParseSelector(text)
		*selectors = append(*selectors, selector)
		return err
	}), name, usage+", as "+fields.SelectorForm+" with * for any text (repeatable)")
}
