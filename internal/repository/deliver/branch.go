package deliver

import (
	"cmp"
	"context"
	"errors"
	"fmt"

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
		if b.remote, err = t.Git().Commit(tip); err != nil {
			b.remote, err = t.server.Remote.Commit(ctx, tip)
		}
	}
	return b, err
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

// reuseOrRefuse keeps an existing commit in place of the draft's if it is as good, and
// fails if moving the branch would then lose someone's work.
func (t *Target) reuseOrRefuse(b branch, draft *git.Draft, on workspace.Snapshot) error {
	// Another person's run is no reason to push again, which would reset approvals.
	if canReuse(b.remote, draft.Commit, t.opts.Author == "") {
		draft.Commit = b.remote
	} else if canReuse(b.local, draft.Commit, false) {
		draft.Commit = b.local
	}
	for _, existing := range []struct {
		tip        *git.Commit
		place, ref string
	}{
		{b.remote, "on the server", t.Git().Config.RemoteName() + "/" + b.name},
		{b.local, "in this checkout", b.name},
	} {
		tip := existing.tip
		if tip != nil && tip.Hash != draft.Commit.Hash && !tip.IsOurs() && !t.Git().Contains(on.Git.Commit, tip.Hash) {
			return fmt.Errorf(
				"the branch %s %s has a commit that someone added or changed (%.8s), and was left alone; %s",
				b.name, existing.place, tip.Hash, howToKeep(existing.ref, b.name+"-2"))
		}
	}
	return nil
}

// howToKeep leads the commits that people added to one of our branches over to a new one.
func howToKeep(ref, fresh string) string {
	return fmt.Sprintf("to keep that work, run this command again with --branch %s, and then: git fetch && %s && %s "+
		"(that skips our own commit, so if it was amended, see what is left with: %s)", runbook.Command{fresh},
		runbook.Command{"git", "switch", fresh},
		runbook.Command{"git", "cherry-pick", "--no-merges", "--invert-grep",
			"--grep=" + git.SealKey, fresh + ".." + ref},
		runbook.Command{"git", "diff", fresh, ref})
}

func canReuse(tip, fresh *git.Commit, anyAuthor bool) bool {
	if tip == nil || !tip.SameChange(fresh) {
		return false
	}
	reworded := !tip.IsOurs()
	return reworded || tip.SameMessage(fresh) && (anyAuthor || tip.Author() == fresh.Author())
}

func hashOf(commit *git.Commit) git.Hash {
	if commit == nil {
		return git.Hash{}
	}
	return commit.Hash
}
