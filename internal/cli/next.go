package cli

import (
	"net/url"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

// next says how to go on from a command that changes a repository.
func (d delivery) next(result outcome) []runbook.Step {
	r := result.report
	switch {
	case result.handOver != nil && result.handOver.isRefused:
		return []runbook.Step{{
			Text: runbook.Say("To agree, and end the way back:"), Commands: []runbook.Command{d.again(append(result.aim, "--yes"))},
		}}
	case r.Failed():
		return d.pastBlockers(result)
	case len(r.Changes) == 0 && result.handOver != nil && d.options.DryRun:
		return []runbook.Step{{Text: runbook.Say("Hand over."), Commands: []runbook.Command{d.again(result.aim, "dry-run", "summary")}}}
	case len(r.Changes) == 0:
		return r.Next
	case r.Delivery.MergeRequest != "" && len(r.Doubts()) > 0 && !r.IsReady:
		return []runbook.Step{result.whileDoubted}
	case r.Delivery.MergeRequest != "":
		return []runbook.Step{{Text: runbook.Say("Review the merge request, and follow the steps in its description.")}}
	case d.options.Out != "" || r.Commit == "" || r.Delivery.Branch != "" && !d.options.NoPush:
		return nil
	}
	return []runbook.Step{{
		Text:     runbook.Say("With a token in GITLAB_TOKEN, open the merge request."),
		Commands: []runbook.Command{d.again(result.aim, "dry-run", "no-push", "summary")},
	}}
}

// aimAt keeps a command that is run again from going to whichever context is current by then.
func aimAt(named, reached runbook.Cluster) []string {
	if named.Context != "" {
		return nil
	}
	return given("context", reached.Context)
}

func (d delivery) pastBlockers(result outcome) []runbook.Step {
	ways := result.waysOn
	if way, ok := migration.Allowing(result.report.Findings); ways == nil && ok {
		ways = append(ways, way)
	}
	var steps []runbook.Step
	if !slices.ContainsFunc(ways, func(way migration.WayOn) bool { return way.IsChoice }) {
		steps = append(steps, runbook.Step{Text: runbook.Say("Fix the blockers, and run the command again.")})
	}
	for _, way := range ways {
		if way.Branch != "" && d.options.TargetBranch != "" {
			way.Flags = append(way.Flags, "--target-branch="+way.Branch)
		}
		steps = append(steps, runbook.Step{Text: runbook.Say("%s", way.Text), Commands: []runbook.Command{d.again(way.Flags)}})
	}
	return steps
}

// again returns the command line that was run, with more flags and without these switches. Of two --base, the last counts.
func (d delivery) again(more []string, without ...string) runbook.Command {
	args := slices.DeleteFunc(slices.Clone(d.system.args), func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return strings.HasPrefix(name, "--") && slices.Contains(without, name[2:])
	})
	for i, arg := range args {
		args[i] = withoutLogin(arg)
	}
	end := slices.Index(args, "--")
	if end < 0 {
		end = len(args)
	}
	return slices.Concat(runbook.Command{"agent2flux"}, args[:end], more, args[end:])
}

func withoutLogin(arg string) string {
	if address, err := url.Parse(arg); err == nil && address.User != nil && strings.HasPrefix(address.Scheme, "http") {
		address.User = nil
		return address.String()
	}
	return arg
}
