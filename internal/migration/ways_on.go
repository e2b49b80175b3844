package migration

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// mostTrials bounds the search for a way on. Each stage of a run may show blockers that the one before hid.
const mostTrials = 5

// WaysOn returns the ways in which a failed attempt gives a proven migration. It has tried each.
func (r *Result) WaysOn(ctx context.Context) []outcome.WayOn {
	if !r.Failed() {
		return nil
	}
	if r.attempt.blockers().Has(finding.GitOpsDeleted) {
		return r.waysBack(ctx)
	}
	starts := r.attempt.branchChoices(ctx)
	if len(starts) == 0 {
		starts = []outcome.WayOn{{}}
	}
	var ways []outcome.WayOn
	for _, way := range starts {
		if r.try(ctx, &way) {
			ways = append(ways, way)
		}
	}
	return ways
}

// FirstAlone returns the first of several environments, and the agents with which it alone is migrated.
// There are none unless that has been tried, and gets through.
func (r *Result) FirstAlone(ctx context.Context) (environment string, agents []string) {
	if len(r.Changes) == 0 || len(r.Clusters) < 2 {
		return "", nil
	}
	first, options := r.attempt.inTurn()[0], r.given
	options.Agents = first.agents()
	if len(options.Agents) == 0 {
		return "", nil
	}
	if alone, err := r.attempt.survey.Attempt(ctx, options); err != nil || len(alone.Changes) == 0 {
		return "", nil
	}
	return first.name, options.Agents
}

// try adds to a way until an attempt gets through.
func (r *Result) try(ctx context.Context, way *outcome.WayOn) bool {
	survey := r.attempt.survey
	if way.Base != "" {
		other, err := survey.repository.At(ctx, way.Base)
		if err == nil {
			survey, err = survey.at(ctx, other)
		}
		if err != nil {
			return false
		}
		way.Branch = other.Branch
	}
	failed := []*Result{r}
	for trial := range mostTrials {
		// The answer to a question is tried by itself first.
		if (trial > 0 || way.Choice == "") && !failed[trial].attempt.widen(way) {
			return false
		}
		options := r.given
		options.Allow = slices.Concat(options.Allow, way.Codes())
		options.Exclude = slices.Concat(options.Exclude, way.Globs())
		result, err := survey.Attempt(ctx, options)
		if err != nil {
			return false
		}
		if !result.Failed() {
			return len(result.Changes) > 0 && !harmsTheRest(failed, way.Files, result)
		}
		failed = append(failed, result)
	}
	return false
}

// widen adds to a way what each blocker needs, and reports whether that is possible and anything new.
func (a *attempt) widen(way *outcome.WayOn) bool {
	before, blockers := len(way.Flags()), a.blockers()
	for _, blocker := range blockers {
		blamed := a.blame(blocker)
		switch {
		case blocker.Remedy == finding.RemedyAllow && !isPartlyReadable(a.found, blocker.File):
			way.Accepted.Add(blocker)
		case len(blamed) > 0:
			for _, application := range blamed {
				way.Applications = lists.AppendNew(way.Applications, application.NameAmong(a.found.Applications))
			}
		case blocker.Remedy == finding.RemedyExclude && mayExclude(a.found, blocker.File, blockers):
			way.Files = lists.AppendNew(way.Files, blocker.File)
		default:
			return false
		}
	}
	return len(way.Flags()) > before
}
