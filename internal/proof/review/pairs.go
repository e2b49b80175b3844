package review

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// pair is the outline of one cluster at the earlier revision and at the checked one.
type pair struct {
	name          string
	before, after build.Cluster
}

// matching pairs the checked clusters with those of the earlier revision, and warns where it cannot be sure.
type matching struct {
	Revisions
	findings finding.List
}

func (m *matching) pairs() []pair {
	successions := m.Checked.Successions(m.Earlier)
	pairs, sent := m.followRoots(successions)
	hasLeft := func(old fluxrepo.Cluster) bool {
		own := lists.Filter(successions, func(s fluxrepo.Succession) bool { return isSameCluster(s.Before, old) })
		return len(own) > 0 && lists.Every(own, fluxrepo.Succession.IsSentElsewhere)
	}
	gone := lists.Reject(m.Earlier.All(), func(old fluxrepo.Cluster) bool {
		return hasLeft(old) || hasCluster(m.Clusters, old) || hasCluster(m.Checked.All(), old)
	})
	for _, now := range m.Clusters {
		old, wasThere := lists.Find(m.Earlier.All(), func(c fluxrepo.Cluster) bool { return isSameCluster(c, now) })
		isNewHome := slices.ContainsFunc(sent, func(s fluxrepo.Succession) bool { return isSameCluster(s.After, now) })
		var before build.Cluster
		switch {
		case wasThere && hasLeft(old), !wasThere && isNewHome:
			continue // followRoots has paired it.
		case wasThere:
			before = old.Outline()
		default:
			before, gone = m.guessEarlier(now, gone)
		}
		pairs = append(pairs, pair{now.Name, before, now.Outline()})
	}
	for _, c := range gone {
		if now, isThere := m.Checked.StillReading(c); !isThere {
			m.findings.Add(notChecked(finding.Position{File: c.Dir},
				"This root is gone. A cluster that still reads it fails, and goes on as it is."))
		} else if m.IsWhole {
			pairs = append(pairs, pair{c.Name, c.Outline(), now.Outline()})
		}
	}
	return pairs
}

// followRoots pairs the clusters whose roots now name another folder. sent has those that are not chosen too.
func (m *matching) followRoots(successions []fluxrepo.Succession) (pairs []pair, sent []fluxrepo.Succession) {
	for _, s := range successions {
		isChosen := m.IsWhole || hasCluster(m.Clusters, s.Before) || hasCluster(m.Clusters, s.After)
		if isChosen {
			m.findings.Add(aboutOtherSource(s)...)
		}
		isRepeat := slices.ContainsFunc(sent, func(other fluxrepo.Succession) bool {
			return isSameCluster(other.Before, s.Before) && isSameCluster(other.After, s.After)
		})
		if !s.IsSentElsewhere() || isRepeat {
			continue
		}
		sent = append(sent, s)
		if isChosen {
			m.findings.Add(sentOn(s.After)...)
			pairs = append(pairs, pair{s.Before.Name, s.Before.Outline(), s.After.Outline()})
		}
	}
	return pairs, sent
}

// guessEarlier finds what a cluster that is new by its root built before. It may be one of those that are gone.
func (m *matching) guessEarlier(now fluxrepo.Cluster, gone []fluxrepo.Cluster) (build.Cluster, []fluxrepo.Cluster) {
	if chosen, err := m.Earlier.At([]string{now.Dir}); err == nil {
		return chosen[0].Outline(), gone
	}
	at := likeliest(gone, now)
	if at < 0 {
		return build.Cluster{}, gone
	}
	moved := gone[at]
	m.findings.Add(notChecked(finding.Position{File: now.Dir},
		"This root is taken to be %s, which has moved.", moved.Dir))
	return moved.Outline(), slices.Delete(gone, at, at+1)
}

// warnOfUnreached tells of a change to what may be a cluster, though no root leads to it.
func (m *matching) warnOfUnreached() {
	if !m.IsWhole {
		return
	}
	for _, old := range m.Earlier.Unreached() {
		now, ok := m.Checked.StillReading(old)
		if ok && !hasCluster(m.Clusters, old) &&
			len(compare(pair{old.Name, old.Outline(), now.Outline()}).Objects) > 0 {
			m.findings.Add(notChecked(finding.Position{File: old.Dir},
				"No root leads to these Kustomizations, so the change to what they apply is not reviewed.").
				WithFix("if a cluster reads this folder, name it with --path"))
		}
	}
}

func isSameCluster(a, b fluxrepo.Cluster) bool { return a.Dir == b.Dir || a.Root.ReadsAs(b.Root) }

func hasCluster(clusters []fluxrepo.Cluster, c fluxrepo.Cluster) bool {
	return slices.ContainsFunc(clusters, func(other fluxrepo.Cluster) bool { return isSameCluster(c, other) })
}

// likeliest returns the index of the cluster whose Kustomizations are most like those of one,
// or -1 if none has any in common.
func likeliest(clusters []fluxrepo.Cluster, to fluxrepo.Cluster) int {
	best, most, fewest := -1, 0, 0
	for i, c := range clusters {
		score, count := 0, len(c.Outline().All())
		for _, ks := range c.Outline().Apps {
			if other := to.Outline().Counterpart(ks); other != nil && other.Dir() == ks.Dir() {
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
	last := c.Outline().Root.Dir()
	if last == c.Root.Dir {
		return nil
	}
	return finding.List{finding.WouldPrune.At(c.Root.Position(),
		"The root is sent to %s, which sends it on to %s. Flux would prune what either of them lacks.",
		c.Root.Dir, last).
		WithFix("let each folder's root name that folder; or accept it with --allow %s", finding.WouldPrune)}
}

// aboutOtherSource tells of a root that goes on to read something other than the checked files.
func aboutOtherSource(s fluxrepo.Succession) finding.List {
	old, _ := sourceOf(s.Before)
	now, at := sourceOf(s.After)
	var found finding.List
	for _, field := range []string{"url", "ref"} {
		if old.Exists() && !value.Equal(value.Get(old.Fields, "spec", field), value.Get(now.Fields, "spec", field)) {
			found.Add(
				notChecked(at, "The root's source gets another %s, and what Flux finds there is not known.", field))
		}
	}
	return found
}

// sourceOf returns what a root reads: as the cluster applies it if it does, and else as declared.
func sourceOf(c fluxrepo.Cluster) (manifest.Object, finding.Position) {
	for ks, object := range c.Outline().All().In("").Applied() {
		if object.ID() == c.Outline().Root.Source() {
			return object, ks.Locate(object)
		}
	}
	return c.Root.Source, c.Root.Position()
}
