package migration

import (
	"net/url"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
)

// liveValueTrailer records each value of such a commit, so that the proof can be repeated without the cluster.
const liveValueTrailer = "Agent2flux-Live-Value"

// LiveValues are the edits of a migrated tree that keep what one environment's cluster has.
type LiveValues struct {
	outcome.LiveValues
	Edits  *change.Set
	Values []proof.LiveValue
}

func (l LiveValues) commit() outcome.Commit {
	return outcome.Commit{
		Message: "Keep the live values of " + l.Environment,
		Trailers: lists.Map(l.Values, func(v proof.LiveValue) string {
			parts := lists.Map([]string{v.Environment, v.Object, v.Field, v.Digest}, escapeWord)
			return liveValueTrailer + ": " + strings.Join(parts, " ")
		}),
	}
}

func hasLiveValues(commit *git.Commit) bool { return len(liveValuesOf(commit)) > 0 }

func liveValuesOf(commit *git.Commit) []proof.LiveValue {
	var values []proof.LiveValue
	for _, line := range commit.Trailers(liveValueTrailer) {
		parts := lists.Map(strings.Fields(line), func(word string) string {
			text, _ := url.QueryUnescape(word) // What is malformed matches no field.
			return text
		})
		if len(parts) == 4 {
			values = append(values,
				proof.LiveValue{Environment: parts[0], Object: parts[1], Field: parts[2], Digest: parts[3]})
		}
	}
	return values
}

// recalledValues describes a commit of live values by its trailers.
func recalledValues(commit *git.Commit, edits *change.Set) LiveValues {
	recalled := LiveValues{Edits: edits, Values: liveValuesOf(commit)}
	recalled.Environment = recalled.Values[0].Environment
	for _, v := range recalled.Values {
		if v.IsRemoval() {
			recalled.Released = append(recalled.Released, v.Object+": "+v.Field)
		} else {
			recalled.Taken = append(recalled.Taken, v.Object+": "+v.Field)
		}
	}
	return recalled
}
