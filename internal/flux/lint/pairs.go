package lint

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// pair is what one cluster builds at the earlier revision and at the checked one.
type pair struct {
	name          string
	before, after []*build.Kustomization
}

// pairs matches the checked clusters with those of an earlier revision, and warns where it cannot be sure.
func (r Result) pairs(earlier *fluxrepo.Repository) []pair {
	successions, findings := r.flux.Successions(earlier), &r.Report.Findings
	var pairs []pair
	var sent []fluxrepo.Succession
	for _, s := range successions {
		isChosen := r.isWhole || hasCluster(r.Clusters, s.Before) || hasCluster(r.Clusters, s.After)
		if isChosen {
			findings.Add(doubtOtherSource(s)...)
		}
		isRepeat := slices.ContainsFunc(sent, func(other fluxrepo.Succession) bool {
			return isSameCluster(other.Before, s.Before) && isSameCluster(other.After, s.After)
		})
		if s.IsSentElsewhere() && !isRepeat {
			if sent = append(sent, s); isChosen {
				findings.Add(sentOn(s.After)...)
				pairs = append(pairs, pair{s.Before.Name, s.Before.Kustomizations(), s.After.Kustomizations()})
			}
		}
	}
	hasLeft := func(old fluxrepo.Cluster) bool {
		return slices.ContainsFunc(sent, func(s fluxrepo.Succession) bool { return isSameCluster(s.Before, old) }) &&
			!slices.ContainsFunc(successions, func(s fluxrepo.Succession) bool { return isSameCluster(s.Before, old) && !s.IsSentElsewhere() })
	}
	gone := slices.DeleteFunc(slices.Clone(earlier.All()), func(old fluxrepo.Cluster) bool {
		return hasLeft(old) || hasCluster(r.Clusters, old) || hasCluster(r.flux.All(), old)
	})
	for _, now := range r.Clusters {
		var before []*build.Kustomization
		if at := slices.IndexFunc(earlier.All(), func(c fluxrepo.Cluster) bool { return isSameCluster(c, now) }); at >= 0 {
			if hasLeft(earlier.All()[at]) {
				continue
			}
			before = earlier.All()[at].Kustomizations()
		} else if slices.ContainsFunc(sent, func(s fluxrepo.Succession) bool { return isSameCluster(s.After, now) }) {
			continue
		} else if chosen, err := earlier.At([]string{now.Dir}); err == nil {
			before = chosen[0].Kustomizations()
		} else if at := likeliest(gone, now); at >= 0 {
			findings.Add(doubt(finding.Position{File: now.Dir}, "This root is taken to be %s, which has moved.", gone[at].Dir))
			before, gone = gone[at].Kustomizations(), slices.Delete(gone, at, at+1)
		}
		pairs = append(pairs, pair{now.Name, before, now.Kustomizations()})
	}
	for _, c := range gone {
		if now, ok := r.flux.StillReading(c); ok && r.isWhole {
			pairs = append(pairs, pair{c.Name, c.Kustomizations(), now.Kustomizations()})
		} else if !ok {
			findings.Add(doubt(finding.Position{File: c.Dir}, "This root is gone. A cluster that still reads it fails, and goes on as it is."))
		}
	}
	return pairs
}

// doubtUnreached tells of a change to what may be a cluster, though no root leads to it.
func (r Result) doubtUnreached(earlier *fluxrepo.Repository) {
	if !r.isWhole {
		return
	}
	for _, old := range earlier.Unreached() {
		now, ok := r.flux.StillReading(old)
		if ok && !hasCluster(r.Clusters, old) && len(compared(pair{old.Name, old.Kustomizations(), now.Kustomizations()}).Objects) > 0 {
			r.Report.Findings.Add(doubt(finding.Position{File: old.Dir},
				"No root leads to these Kustomizations, so the change to what they apply is not reviewed.").
				WithFix("if a cluster reads this folder, name it with --path"))
		}
	}
}

func isSameCluster(a, b fluxrepo.Cluster) bool { return a.Dir == b.Dir || a.Root.ReadsAs(b.Root) }

func hasCluster(clusters []fluxrepo.Cluster, c fluxrepo.Cluster) bool {
	return slices.ContainsFunc(clusters, func(other fluxrepo.Cluster) bool { return isSameCluster(c, other) })
}

// likeliest returns the index of the cluster whose Kustomizations are most like those of one, or -1 if none has any in common.
func likeliest(clusters []fluxrepo.Cluster, to fluxrepo.Cluster) int {
	best, most, fewest, known := -1, 0, 0, index(to.Kustomizations()).kustomizations
	for i, c := range clusters {
		score, count := 0, len(c.Kustomizations())
		for _, ks := range c.Kustomizations()[1:] {
			if other := known[placeOf(ks)]; other != nil && other.Dir() == ks.Dir() {
				score += 2
			} else if other != nil {
				score++
			}
		}
		if score > most || score == most && count < fewest {
			best, most, fewest = i, score, count
		}
	}
	return best
}

// sentOn blocks if a root's new folder sends it on to another. Flux prunes at each step, and only the last is compared.
func sentOn(c fluxrepo.Cluster) finding.List {
	last := c.Kustomizations()[0].Dir()
	if last == c.Root.Dir {
		return nil
	}
	return finding.List{finding.WouldPrune.At(c.Root.Position(),
		"The root is sent to %s, which sends it on to %s. Flux would prune what either of them lacks.", c.Root.Dir, last).
		WithFix("let each folder's root name that folder; or accept it with --allow %s", finding.WouldPrune)}
}

// doubtOtherSource tells of a root that goes on to read something other than the checked files.
func doubtOtherSource(s fluxrepo.Succession) finding.List {
	old, _ := sourceOf(s.Before)
	now, at := sourceOf(s.After)
	var found finding.List
	for _, field := range []string{"url", "ref"} {
		if old.Fields != nil && !value.Equal(value.Get(old.Fields, "spec", field), value.Get(now.Fields, "spec", field)) {
			found.Add(doubt(at, "The root's source gets another %s, and what Flux finds there is not known.", field))
		}
	}
	return found
}

// sourceOf returns what a root reads: as the cluster applies it if it does, and else as declared.
func sourceOf(c fluxrepo.Cluster) (manifest.Object, finding.Position) {
	built := c.Kustomizations()
	for _, ks := range built {
		at := slices.IndexFunc(ks.Objects, func(object manifest.Object) bool { return object.ID() == built[0].Source() })
		if at >= 0 && ks.Target() == "" {
			return ks.Objects[at], ks.Locate(ks.Objects[at])
		}
	}
	return c.Root.Source, c.Root.Position()
}
