package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
)

// The agents read main, and Flux was bootstrapped among the manifests on dev. Only printed commands lead on from there.
func TestFluxOnAnotherBranch(t *testing.T) {
	t.Parallel()
	const keep, move = 0, 1
	for name, test := range map[string]struct {
		choice  int
		isStuck bool
	}{
		"a stuck root stays on dev":    {keep, true},
		"a stuck root moves to main":   {move, true},
		"a working root moves to main": {move, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := fluxOnDev(t, test.isStuck)
			before := l.Snapshot()
			question := l.Report(1, "agent2flux", "migrate", "--agent="+developmentAgent)
			migration := l.Report(0, question.NextSteps[test.choice].Commands[0]...)

			runSection(l, migration, "Before the merge")
			if first := migration.First.Delivery.Branch; first != "" {
				l.Merge(first)
			}
			l.Merge(migration.Delivery.Branch)
			keepRootBusy(l)
			runSection(l, migration, "After the merge")
			l.RequireUndisturbed(before, "after the merge")
			requireEqual(t, "Flux's branch", l.Field(root, "gitrepository/"+root, ".spec.ref.branch"), []string{"dev", "main"}[test.choice])
			requireEqual(t, "the phase", l.Status("agent2flux", "status", "--env=development").Phase, "adopted")

			if !test.isStuck {
				runSection(l, migration, "To roll back")
				l.Settle(exampleApps()...)
				l.RequireUndisturbed(before, "after Flux is pointed back")
				return
			}
			l.Merge(l.Report(0, agreed(migration.Command("finalize"))...).Delivery.Branch)
			settleTwice(l)
			requireEqual(t, "the root's path", l.Settle()[root].Spec.Path, "./"+newRoot)
			l.RequireUndisturbed(before, "after finalize")
		})
	}
}

// fluxOnDev ends on main. A root that works also applies objects that main lacks.
func fluxOnDev(t *testing.T, isStuck bool) *lab.Lab {
	t.Helper()
	l := exampleLab(t, nil)
	if !isStuck {
		letFluxBuild(l)
	}
	l.Agent(developmentAgent).Sync()
	l.Run("git", "switch", "--create", "dev")
	l.Run("git", "push", "--set-upstream", "origin", "dev")
	var more strings.Builder
	for i := range 200 { // So many that a reconciliation outlasts a few commands.
		fmt.Fprintf(&more, "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: new-%d, namespace: www}\n", i)
	}
	l.Push("Add ConfigMaps", files{oldRoot + "/www/new.yaml": more.String()})
	bootstrapAmongManifests(t, l, "dev")
	if isStuck {
		requireStuck(t, l)
	} else {
		l.Settle()
	}
	l.Run("git", "switch", "main")
	return l
}

// keepRootBusy starts a reconciliation, which suspending the root does not end.
func keepRootBusy(l *lab.Lab) {
	l.Run("kubectl", "annotate", "--overwrite", "--namespace="+root, "kustomization/"+root, "reconcile.fluxcd.io/requestedAt=busy")
}

// runSection runs the commands of a part of the runbook, up to the one that opens the next merge request or reverts.
func runSection(l *lab.Lab, r lab.Report, heading string) {
	for _, section := range r.Runbook {
		for _, step := range section.Steps {
			for _, command := range step.Commands {
				switch {
				case section.Heading != heading:
				case slices.Contains(command, "finalize") || slices.Contains(command, "revert"):
					return
				case slices.Contains(command, "status"):
					l.Status(command...)
				default:
					l.Run(command...)
				}
			}
		}
	}
}

// GitLab's guide has the user delete one agent's gitops section, and bootstrap Flux into its manifests on a branch.
func TestTheWayOutOfGitLabsGuide(t *testing.T) {
	t.Parallel()
	for _, checkedOut := range []string{"main", "dev"} {
		t.Run("on "+checkedOut, func(t *testing.T) {
			t.Parallel()
			l := exampleLab(t, nil)
			l.Agent(developmentAgent).Sync()
			l.Push("Stop the agent", files{".gitlab/agents/" + developmentAgent + "/config.yaml": "observability: {logging: {level: info}}\n"})
			l.Run("git", "switch", "--create", "dev")
			l.Run("git", "push", "--set-upstream", "origin", "dev")
			bootstrapAmongManifests(t, l, "dev")
			requireStuck(t, l)
			l.Run("git", "switch", checkedOut)
			before := l.Snapshot()

			blocked := l.Report(1, "agent2flux", "migrate")
			requireEqual(t, "the blockers", blocked.Codes("blocker"), []string{"gitops-deleted"})
			migration := l.Report(0, blocked.LastCommand()...)
			runSection(l, migration, "Before the merge")
			l.Merge(migration.Delivery.Branch)
			runSection(l, migration, "After the merge")
			l.Settle()
			requireEqual(t, "the phase", l.Status(migration.Command("status", "--wait=10m")...).Phase, "adopted")
			l.RequireUndisturbed(before, "after the merge")
			requireContains(t, l.Run("git", "show", "HEAD:.gitlab/agents/agent01/config.yaml"), "gitops:")
		})
	}
}
