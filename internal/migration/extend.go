package migration

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// A migration's branch has its own commit, then one with the live values of each environment, and then those that
// people have added. The proof covers them all.

// extension is the commits that follow a migration's own.
type extension struct {
	// tree is what they lead to.
	tree       *filetree.Tree
	commits    []outcome.Commit
	live       []LiveValues
	superseded []git.Hash
	findings   finding.List
	verdict    proof.Verdict
}

// Extend adds further commits to a proven migration, and proves the whole. asked has an item for each environment
// whose cluster was asked. Any other keeps the live values that the branch has.
func (r *Result) Extend(ctx context.Context, asked []LiveValues) error {
	if len(r.Changes) == 0 {
		return nil
	}
	a := r.attempt
	var err error
	if a.Tips != nil {
		if r.tips, err = a.Tips(ctx, r.Route.Branch); err != nil {
			return err
		}
	}
	e, err := r.extension(ctx, asked, true)
	if err == nil && e.verdict.Result == proof.Failed && len(e.live) > 0 {
		failure := e.verdict.Failures[0]
		e, err = r.extension(ctx, asked, false)
		if err == nil && e.verdict.Result != proof.Failed {
			e.findings.Add(finding.NotCaptured.Restate(failure).AsWarning().
				WithSentence("So no live value is kept.").
				WithFix("commit them yourself, or leave this one out with --accept-loss"))
		}
	}
	if err != nil {
		return err
	}
	r.Route.Superseded = e.superseded
	r.Add(e.findings...)
	if e.verdict.Result == proof.NotRun {
		return nil
	}
	return r.adopt(e)
}

func (r *Result) extension(ctx context.Context, asked []LiveValues, keepsLiveValues bool) (*extension, error) {
	a := r.attempt
	e := &extension{tree: a.migrated}
	ours, others := r.existingCommits()
	e.superseded = lists.Map(ours, func(commit *git.Commit) git.Hash { return commit.Hash })
	for _, c := range a.clusters {
		values, isAsked := lists.Find(asked, func(l LiveValues) bool { return l.Environment == c.name })
		if !isAsked {
			values = r.recall(ctx, e, ours, c.name)
		}
		if len(values.Values) == 0 || !keepsLiveValues {
			continue
		}
		e.live = append(e.live, values)
		if err := e.add(values.commit(), values.Edits); err != nil {
			return nil, err
		}
	}
	r.carry(ctx, e, others)
	// A second try must build the clusters anew, whatever it adds.
	if len(e.commits) == 0 && keepsLiveValues {
		return e, nil
	}
	a.live = lists.FlatMap(e.live, func(l LiveValues) []proof.LiveValue { return l.Values })
	// Signing makes a commit of live values look like someone else's.
	a.live = append(a.live, lists.FlatMap(others, liveValuesOf)...)
	// An edited manifest is easier to mistake for another.
	a.writeFileGuards(a.changes, a.pinned(), e.changes())
	whole, err := a.changes.Then(e.changes()).Apply(a.base)
	if err == nil {
		e.tree = whole
		e.verdict, err = a.prove(ctx, whole, true)
	}
	return e, err
}

// existingCommits returns those that follow the migration's own on its branch: our live values, the newest first, and
// the others in their order.
func (r *Result) existingCommits() (ours, others []*git.Commit) {
	for _, tip := range r.tips {
		for _, commit := range r.Route.On.Git.Above(tip.Hash, environmentTrailer) {
			isKnown := slices.ContainsFunc(others, func(other *git.Commit) bool { return other.Hash == commit.Hash })
			if commit.IsOurs() && hasLiveValues(commit) {
				ours = append(ours, commit)
			} else if !isKnown {
				others = append(others, commit)
			}
		}
	}
	slices.SortStableFunc(ours, func(a, b *git.Commit) int { return b.When().Compare(a.When()) })
	return ours, others
}

// recall returns the live values that the branch has for an environment, if they still apply.
func (r *Result) recall(ctx context.Context, e *extension, ours []*git.Commit, environment string) LiveValues {
	commit, found := lists.Find(ours, func(c *git.Commit) bool { return liveValuesOf(c)[0].Environment == environment })
	if !found {
		return LiveValues{}
	}
	edits, err := r.Route.On.Git.Repo().Pick(ctx, commit, e.tree)
	if err != nil {
		e.findings.Add(finding.NotCaptured.At(finding.Position{},
			"The live values of %s that the branch had no longer apply, and are left out.", environment).
			WithFix("have them taken again, with --context %s=CONTEXT", environment).AsWarning())
		return LiveValues{}
	}
	return recalledValues(commit, edits)
}

// carry adds people's commits, up to the first that does not apply. Delivery then refuses to replace the branch.
func (r *Result) carry(ctx context.Context, e *extension, commits []*git.Commit) {
	for _, commit := range commits {
		edits, err := r.Route.On.Git.Repo().Pick(ctx, commit, e.tree)
		if err != nil || e.add(outcome.Commit{Original: commit}, edits) != nil {
			return
		}
		e.superseded = append(e.superseded, commit.Hash)
	}
}

// add leaves out a commit that changes nothing.
func (e *extension) add(commit outcome.Commit, edits *change.Set) (err error) {
	if commit.Changes, err = edits.Diff(e.tree); err != nil || len(commit.Changes) == 0 {
		return err
	}
	tree, err := write.NewWriter().Then(commit.Changes).Apply(e.tree)
	if err == nil {
		e.tree, e.commits = tree, append(e.commits, commit)
	}
	return err
}

func (e *extension) changes() []change.Change {
	return lists.FlatMap(e.commits, func(commit outcome.Commit) []change.Change { return commit.Changes })
}

// adopt makes an extension part of the result.
func (r *Result) adopt(e *extension) error {
	a := r.attempt
	own, err := a.changes.Changes.Diff(r.Route.On.Tree)
	if err != nil {
		return err
	}
	r.Route.Commits = append([]outcome.Commit{{Changes: own}}, e.commits...)
	r.LiveValues = lists.Map(e.live, func(l LiveValues) outcome.LiveValues { return l.LiveValues })
	for _, commit := range e.commits {
		if commit.Original != nil {
			r.Carried = append(r.Carried, commit.Original.Subject()+", by "+commit.Original.Author().Name)
		}
	}
	for i, failure := range e.verdict.Failures {
		e.verdict.Failures[i] = failure.WithSentence("That comes from a commit which was added to the branch.").
			WithFix("revert that commit there, and make its change on the target branch, before the merge or after it")
	}
	r.Tree = e.tree
	err = r.Conclude(a.changes.Then(e.changes()), func(*filetree.Tree) (proof.Verdict, error) { return e.verdict, nil })
	if r.Failed() {
		r.Readiness = nil
		return err
	}
	a.migrated = e.tree
	return cmp.Or(err, r.SetClusters(nil, nil))
}

// IsOnBranch reports whether the migration's branch makes all the changes already. It knows the branch from Extend.
func (r *Result) IsOnBranch(ctx context.Context) bool {
	return slices.ContainsFunc(r.tips, func(tip *git.Commit) bool {
		tree, err := r.Route.On.Git.Repo().Tree(ctx, tip.Hash)
		return err == nil && lists.Every(r.Changes, func(c change.Change) bool {
			data, err := tree.Files.ReadFile(c.Path)
			return (err != nil) == (c.Action == change.Delete) && bytes.Equal(data, c.New)
		})
	})
}
