package e2e

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
)

// inventory is the agent's, as a snapshot names it.
const inventory = "ConfigMap default/inventory-1-101"

// propose runs a command of ours, and agrees if it asks.
func propose(l *lab.Lab, command []string) lab.Report {
	proposal := l.Ask(command...)
	if slices.Equal(proposal.Codes("blocker"), []string{"not-confirmed"}) {
		return l.Report(0, proposal.LastCommand()...)
	}
	if len(proposal.Codes("blocker")) > 0 {
		return l.Report(0, command...) // This ends the test, with the findings.
	}
	return proposal
}

// follow runs a command that was printed. For a merge request, it merges that and runs its runbook up to the next status.
func follow(l *lab.Lab, command []string) lab.Report {
	if command[0] != "agent2flux" {
		l.Run(command...)
		return lab.Report{}
	}
	proposal := propose(l, command)
	run := func(heading string) {
		for _, section := range proposal.Runbook {
			for _, step := range section.Steps {
				for _, command := range step.Commands {
					if section.Heading == heading && command[0] != "agent2flux" {
						l.Run(command...)
					}
				}
			}
		}
	}
	if proposal.Delivery.Branch == "" {
		return proposal
	}
	run("Before the merge")
	l.Merge(proposal.Delivery.Branch)
	if command[1] != "capture" {
		settleTwice(l) // In place of waiting for Flux's intervals.
	}
	run("After the merge")
	return proposal
}

// followStatus runs the command that status ends with until there is none. It returns each phase, with the command's first words.
func followStatus(l *lab.Lab, env string) (way []string) {
	const mostSteps = 10
	for range mostSteps {
		status := l.Status("agent2flux", "status", "--env="+env, "--wait=2m")
		next := status.LastCommand()
		if next == nil {
			return append(way, status.Phase)
		}
		way = append(way, status.Phase+": "+next[0]+" "+next[1])
		if next[1] == "status" {
			return way
		}
		follow(l, next)
	}
	return way
}

// letTheAgentsIntervalsPass dates the hand-over back.
func letTheAgentsIntervalsPass(l *lab.Lab) {
	l.Run("kubectl", "annotate", "configmap/inventory-1-101", "--overwrite", "agent2flux/handed-over-at=2020-01-01T00:00:00Z")
}

// rollBackAlone runs the runbook's commands for one environment, and reports whether they could carry all later edits along.
func rollBackAlone(l *lab.Lab, migration lab.Report, env, merge string) bool {
	l.Run("git", "pull", "--ff-only")
	last := "--message=Roll back the move of " + env + " to Flux"
	for _, step := range migration.Runbook[len(migration.Runbook)-1].Steps {
		if !slices.Contains(slices.Concat(step.Commands...), last) {
			continue
		}
		for _, command := range step.Commands {
			command = strings.Split(strings.ReplaceAll(strings.Join(command, "\n"), mergeCommit, merge), "\n")
			if l.Try(command...).Code != 0 {
				l.Run("git", "reset", "--hard")
				return false
			}
		}
		l.Run("git", "push")
		return true
	}
	return false
}
