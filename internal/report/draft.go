package report

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
)

// Unasked names the environments of a migration whose clusters were not asked.
func (r *Report) Unasked() []string {
	var names []string
	for _, e := range r.Environments {
		if r.MayAskClusters && !slices.ContainsFunc(r.Clusters, func(s *Status) bool { return s.Environment == e.Name }) {
			names = append(names, e.Name)
		}
	}
	return names
}

// Doubts say why a migration is not ready to merge, a sentence each.
func (r *Report) Doubts() []string {
	var doubts []string
	if unasked := r.Unasked(); len(unasked) > 0 {
		doubts = append(doubts, "No cluster was asked for "+words.List(unasked)+", so what Flux would change or restart there is not known.")
	}
	for _, s := range r.Clusters {
		if s.IsEmpty() && !s.IsPartial {
			doubts = append(doubts, "The cluster of the context "+s.Context+" has none of the objects of "+s.Environment+".")
		}
		for _, loss := range s.Losses {
			doubts = append(doubts, "In "+s.Environment+", "+loss+".")
		}
	}
	return doubts
}

// IsUndisturbed reports whether every cluster was asked, and showed that merging deletes and restarts nothing.
func (r *Report) IsUndisturbed() bool {
	return r.MayAskClusters && len(r.Doubts()) == 0 &&
		!slices.ContainsFunc(r.Clusters, func(s *Status) bool { return !s.isUndisturbed() })
}

// mergeText is the verdict on a migration's clusters.
func (r *Report) mergeText(p palette) string {
	switch doubts := r.Doubts(); {
	case r.Failed():
		return ""
	case len(doubts) > 0 && r.IsReady:
		return strings.Join(appendList(nil, "Marked ready with --draft=false, although:", doubts), "\n")
	case len(doubts) > 0:
		return strings.Join(appendList([]string{"► Not ready to merge, so the merge request is a draft."}, "Why:", doubts), "\n")
	case r.IsUndisturbed():
		return p.success("Every cluster was asked: nothing is deleted or restarted.")
	default:
		return ""
	}
}
