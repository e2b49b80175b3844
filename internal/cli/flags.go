package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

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

func addChoice(cmd *cobra.Command, value *string, name, short, usage string, allowed ...string) {
	*value = allowed[0]
	cmd.Flags().VarP(choice{value, allowed}, name, short, usage)
	complete(cmd, name, allowed)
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

func complete(cmd *cobra.Command, flag string, values []string) {
	// This fails only for a flag that does not exist, which the completion test would show.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// parsed is a flag whose values go through a function.
type parsed struct {
	kind string
	set  func(string) error
}

func (p parsed) String() string         { return "" }
func (p parsed) Type() string           { return p.kind }
func (p parsed) Set(value string) error { return p.set(value) }

func addAllow(cmd *cobra.Command, allow *[]finding.Code) {
	var allowable []string
	for _, rule := range finding.Rules() {
		if rule.Allowable {
			allowable = append(allowable, string(rule.Code))
		}
	}
	cmd.Flags().Var(parsed{"CODE", func(list string) error {
		for code := range strings.SplitSeq(list, ",") {
			rule, known := finding.Code(code).Rule()
			if !known {
				return fmt.Errorf("there is no such finding.%s", words.DidYouMean(code, allowable))
			}
			if !rule.Allowable {
				return fmt.Errorf("the run cannot continue despite %s. To fix it: %s", code, rule.Cure)
			}
			*allow = append(*allow, rule.Code)
		}
		return nil
	}}, "allow", "continue despite this blocker (repeatable)")
	complete(cmd, "allow", allowable)
}

func addFluxVersion(cmd *cobra.Command, version **fluxapi.Version) {
	cmd.Flags().Var(parsed{"VERSION", func(text string) error {
		given, err := fluxapi.ParseVersion(text)
		*version = &given
		return err
	}}, "flux-version", "the Flux that the clusters run (default: what gotk-components.yaml says, else the newest)")
}

func addSelectors(cmd *cobra.Command, selectors *fields.Selectors, name, usage string) {
	cmd.Flags().Var(parsed{"SELECTOR", func(text string) error {
		selector, err := fields.ParseSelector(text)
		*selectors = append(*selectors, selector)
		return err
	}}, name, usage+", as "+fields.SelectorForm+" with * for any text (repeatable)")
}
