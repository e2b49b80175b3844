package deliver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

// branch is the branch to deliver on, as it stands before the delivery.
type branch struct {
	name, target string
	// local and remote are its tips, or nil where it does not exist.
	local, remote *git.Commit
}

// inspectBranch looks at the branch and its target, and fails unless a commit on top of
// on may go there. With no name, it checks the target alone.
func (t *Target) inspectBranch(ctx context.Context, on workspace.Snapshot, name string) (branch, error) {
	b := branch{name: name, target: cmp.Or(on.Branch, t.Project().DefaultBranch)}
	if t.isBase(on) {
		b.target = cmp.Or(t.opts.TargetBranch, b.target)
	}
	onServer, err := t.ServerBranches(ctx)
	if err != nil {
		return b, err
	}
	if t.server != nil {
		if err := checkTarget(on, b.target, onServer); err != nil {
			return b, err
		}
	}
	if name == "" {
		return b, nil
	}
	local, err := t.Git().Branches()
	if err != nil {
		return b, err
	}
	if err := t.checkName(b, on, local, onServer); err != nil {
		return b, fmt.Errorf("%w; choose another name with --branch", err)
	}
	if tip, exists := local[name]; exists {
		if b.local, err = t.Git().Commit(tip); err != nil {
			return b, fmt.Errorf("cannot read the local branch %s: %w", name, err)
		}
	}
	if tip, exists := onServer[name]; exists {
		b.remote, err = t.fetch(ctx, tip)
	}
	return b, err
}

// fetch reads the tip of one of the server's branches, which the clone may lack.
func (t *Target) fetch(ctx context.Context, tip git.Hash) (*git.Commit, error) {
	if commit, err := t.Git().Commit(tip); err == nil {
		return commit, nil
	}
	if err := t.server.Remote.Fetch(ctx, t.Git(), tip, t.Base().Git.Commit); err != nil {
		return nil, err
	}
	return t.Git().Commit(tip)
}

// Tips returns where a proposal's branch stands today: in the checkout, and on the server.
// A run that pushes nothing goes by the last fetch.
func (t *Target) Tips(ctx context.Context, usualName string) ([]*git.Commit, error) {
	if t.Git() == nil {
		return nil, nil
	}
	name := cmp.Or(t.opts.Branch, usualName)
	// Branches that cannot be listed are reported by a delivery.
	local, _ := t.Git().Branches()
	remote, err := t.ServerBranches(ctx)
	if t.server == nil {
		remote, _ = t.Git().RemoteBranches()
	} else if tip, exists := remote[name]; exists {
		_, err = t.fetch(ctx, tip)
	}
	var tips []*git.Commit
	for _, hash := range []git.Hash{local[name], remote[name]} {
		if tip, err := t.Git().Commit(hash); err == nil {
			tips = append(tips, tip)
		}
	}
	return tips, t.Explain(ctx, err)
}

// checkTarget makes sure that what was proven is what a merge gives.
func checkTarget(on workspace.Snapshot, target string, onServer git.Branches) error {
	tip, exists := onServer[target]
	switch {
	case target == "":
		return errors.New(
			"the project has no default branch; push one, or name the merge request's target with --target-branch")
	case !exists:
		return fmt.Errorf("the server has no branch %s to merge into; push it, or name another with --target-branch",
			target)
	case tip != on.Git.Commit:
		return fmt.Errorf(
			"the base %.8s is not the tip of %s on the server (%.8s), so the proof would not cover the merge; "+
				"pull or push until they agree, or run git fetch and pass --base origin/%[2]s", on.Commit, target, tip)
	}
	return nil
}

func (t *Target) checkName(b branch, on workspace.Snapshot, existing ...git.Branches) error {
	switch {
	case !git.ValidBranch(b.name):
		return fmt.Errorf("%q is not a branch name that Git allows", b.name)
	case b.name == b.target || b.name == on.Branch:
		return fmt.Errorf("the change is for %s, so it needs a branch of its own (if that is an earlier result, "+
			"switch back or pass --base)",
			b.name)
	case b.name == t.Project().DefaultBranch:
		return fmt.Errorf("%s is the default branch, which agent2flux never commits on", b.name)
	case t.Git().CheckedOut(b.name):
		return fmt.Errorf("the branch %s is checked out, and agent2flux never changes a work tree", b.name)
	}
	for _, branches := range existing {
		if other, found := branches.InTheWayOf(b.name); found {
			return fmt.Errorf("the branch %s exists, and Git cannot have %s beside it", other, b.name)
		}
	}
	return nil
}

// reuseOrRefuse keeps existing commits in place of the draft's if they are as good, and
// fails if moving the branch would then lose someone's work.
func (t *Target) reuseOrRefuse(b branch, draft *git.Draft, p Proposal) error {
	// Another person's run is no reason to push again, which would reset approvals.
	if !t.reuse(b.remote, draft, t.opts.Author == "") {
		t.reuse(b.local, draft, false)
	}
	for _, existing := range []struct {
		tip        *git.Commit
		place, ref string
	}{
		{b.remote, "on the server", t.Git().Config.RemoteName() + "/" + b.name},
		{b.local, "in this checkout", b.name},
	} {
		if lost := t.wouldLose(existing.tip, draft, p); lost != nil {
			return fmt.Errorf("the branch %s %s has a commit that someone added or changed (%.8s). "+
				"That cannot be carried over, so the branch was left alone; %s",
				b.name, existing.place, lost.Hash, howToKeep(existing.ref, b.name+"-2"))
		}
	}
	return nil
}

// wouldLose returns the commit of someone else's that a branch has and the draft lacks, or nil.
func (t *Target) wouldLose(tip *git.Commit, draft *git.Draft, p Proposal) *git.Commit {
	if tip == nil {
		return nil
	}
	isKept := func(commit *git.Commit) bool {
		return slices.Contains(p.Superseded, commit.Hash) ||
			slices.ContainsFunc(draft.Commits, func(own *git.Commit) bool { return own.Hash == commit.Hash })
	}
	for commit := range t.Git().Line(tip.Hash) {
		tip = commit
		if !isKept(commit) {
			break
		}
	}
	if isKept(tip) || tip.IsOurs() || t.Git().Contains(p.On.Git.Commit, tip.Hash) {
		return nil
	}
	return tip
}

// howToKeep leads the commits that people added to one of our branches over to a new one.
func howToKeep(ref, fresh string) string {
	return fmt.Sprintf("to keep that work, run this command again with --branch %s, and then: git fetch && %s && %s "+
		"(that skips our own commits, so if one was amended, see what is left with: %s)", runbook.Command{fresh},
		runbook.Command{"git", "switch", fresh},
		runbook.Command{"git", "cherry-pick", "--no-merges", "--invert-grep",
			"--grep=" + git.SealKey, fresh + ".." + ref},
		runbook.Command{"git", "diff", fresh, ref})
}

// reuse takes a branch's commits for the draft's, if they make the same changes to the same base.
func (t *Target) reuse(tip *git.Commit, draft *git.Draft, anyAuthor bool) bool {
	if tip == nil {
		return false
	}
	var existing []*git.Commit
	for commit := range t.Git().Line(tip.Hash) {
		existing = slices.Insert(existing, 0, commit)
		if len(existing) == len(draft.Commits) {
			break
		}
	}
	isAsGood := slices.EqualFunc(existing, draft.Commits, func(old, fresh *git.Commit) bool {
		isReworded := !old.IsOurs()
		return old.SameTree(fresh) &&
			(isReworded || old.SameMessage(fresh) && (anyAuthor || old.Author() == fresh.Author()))
	})
	if !isAsGood || existing[0].Parent() != draft.Commits[0].Parent() {
		return false
	}
	draft.Commits = existing
	return true
}

func hashOf(commit *git.Commit) git.Hash {
	if commit == nil {
		return git.Hash{}
	}
	return commit.Hash
}
