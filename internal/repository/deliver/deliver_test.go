package deliver_test

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
)

func TestOneRunGivesABranchAndAMergeRequest(t *testing.T) {
	f := setUp(t)
	write(t, f.checkout, "untracked.txt", "mine\n")
	write(t, f.checkout, oldPath, "half edited\n")
	delivery := f.merges("created")

	equal(t, "merge request", f.project.MergeRequests()[0], gitlabtest.MergeRequest{
		IID: 1, SourceBranch: branch, TargetBranch: "main", Title: "Migrate to Flux", Description: "What changes.",
	})
	equal(t, "changes", f.project.Git("diff", "--name-status", "--find-renames", "main", branch),
		"R100\t"+oldPath+"\t"+newPath+"\nA\tclusters/www.yaml\nM\tconfig.yaml\nD\tobsolete.txt")
	equal(t, "local branch", f.git("rev-parse", branch), delivery.Commit)
	equal(t, "history across the move", f.git("log", "--follow", "--format=%s", branch, "--", newPath), "Migrate to Flux\nStart")
	f.git("fsck", "--strict")
}

func TestMergeRequestFlags(t *testing.T) {
	f := setUpWith(t, gitlabtest.Options{Users: []string{"bo", "cy"}})
	f.project.Git("branch", "release", "main")
	f.opts.Branch, f.opts.TargetBranch, f.opts.Title, f.opts.Message = "OPS-1", "release", "Go Flux", "OPS-1: migrate"
	f.opts.Draft, f.opts.Labels, f.opts.Reviewers = new(true), []string{"flux", "ops"}, []string{"@Cy"}
	f.merges("created")
	equal(t, "merge request", f.project.MergeRequests()[0], gitlabtest.MergeRequest{
		IID: 1, SourceBranch: "OPS-1", TargetBranch: "release", Title: "Draft: Go Flux", Description: "What changes.",
		Labels: []string{"flux", "ops"}, Reviewers: []string{"cy"},
	})
	equal(t, "subject", f.project.Git("log", "-1", "--format=%s", "OPS-1"), "OPS-1: migrate")
	f.merges("unchanged")
}

func TestSecondRun(t *testing.T) {
	f := setUp(t)
	first := f.merges("created")

	f.use(f.project.Clone("--single-branch"))
	f.env["GIT_AUTHOR_NAME"] = "Someone Else"
	equal(t, "commit", f.merges("unchanged").Commit, first.Commit)
	equal(t, "writes", len(f.server.Requests("POST receive-pack"))+len(f.server.Requests("PUT")), 1)
	f.git("fsck", "--strict")

	f.generated = "second\n"
	f.git("pack-refs", "--all")
	f.merges("updated")

	f.project.Commit("main", "Move on", map[string]string{"new.txt": "new\n"})
	f.git("pull", "--quiet", f.project.Dir, "main")
	f.merges("updated")

	f.opts.Author = "Bot <bot@example.com>"
	f.merges("updated")
	equal(t, "author", f.project.Git("log", "-1", "--format=%an", branch), "Bot")
}

func TestUpdateKeepsWhatPeopleAdded(t *testing.T) {
	f := setUpWith(t, gitlabtest.Options{Users: []string{"bo", "cy"}})
	f.merges("created")
	mr := f.project.MergeRequests()[0]
	mr.Title, mr.Description, mr.Labels, mr.Reviewers = "Draft: "+mr.Title, "stale", []string{"urgent"}, []string{"bo"}
	f.project.PutMergeRequest(mr)

	f.opts.Labels, f.opts.Reviewers = []string{"flux"}, []string{"cy"}
	f.merges("updated")
	mr.Description, mr.Labels, mr.Reviewers = "What changes.", []string{"flux", "urgent"}, []string{"bo", "cy"}
	equal(t, "merge request", f.project.MergeRequests()[0], mr)
}

func TestClosedAndForkedMergeRequestsAreNotOurs(t *testing.T) {
	f := setUp(t)
	f.project.PutMergeRequest(gitlabtest.MergeRequest{SourceBranch: branch, TargetBranch: "main", Title: "Old", Closed: true})
	f.project.PutMergeRequest(gitlabtest.MergeRequest{SourceBranch: branch, TargetBranch: "main", Title: "Fork", FromFork: true})
	equal(t, "number", filepath.Base(f.succeeds("created").MergeRequest), "3")
}

func TestResumesAfterThePush(t *testing.T) {
	f := setUp(t)
	lift := f.server.Inject(gitlabtest.Fault{Request: "POST merge_requests", Status: http.StatusBadGateway, Body: "<html>"})
	pushed, err := f.run()
	says(t, err, branch+" is pushed", "502 Bad Gateway", "run the command again")
	lift()
	equal(t, "commit", f.merges("created").Commit, pushed.Commit)
	equal(t, "pushes", len(f.server.Requests("POST receive-pack")), 1)
}

func TestOthersWorkIsNeverOverwritten(t *testing.T) {
	edits := map[string][]string{
		"added":      {"commit", "--all", "--message", "Mine"},
		"amended":    {"commit", "--all", "--amend", "--no-edit"},
		"reworded":   {"commit", "--amend", "--message", "Mine"},
		"reauthored": {"commit", "--amend", "--no-edit", "--reset-author"},
	}
	for name, edit := range edits {
		for _, place := range []string{"on the server", "in this checkout"} {
			t.Run(name+" "+place, func(t *testing.T) {
				f := setUp(t)
				f.succeeds("created")
				theirs := f.checkout
				if place == "on the server" {
					theirs = f.project.Clone()
				}
				gitlabtest.Git(t, theirs, "switch", branch)
				write(t, theirs, newPath, "theirs\n")
				gitlabtest.Git(t, theirs, edit...)
				gitlabtest.Git(t, theirs, "switch", "--force", "main")
				if place == "on the server" {
					gitlabtest.Git(t, theirs, "push", "--force", f.project.Dir, branch)
				}
				f.generated = "second\n"
				f.fails(place, "left alone", "--branch")
			})
		}
	}
}

func TestALocalCommitWithTheSameChangeIsPushedAsItIs(t *testing.T) {
	f := setUp(t)
	f.opts.NoPush = true
	f.succeeds("created")
	f.git("switch", branch)
	f.git("commit", "--amend", "--no-edit", "--signoff")
	f.git("switch", "main")
	signed := f.git("rev-parse", branch)
	f.opts.NoPush = false
	equal(t, "commit", f.merges("created").Commit, signed)
}

func TestASignedCommitIsPushedAndCanBeReplaced(t *testing.T) {
	f := setUp(t)
	f.opts.NoPush = true
	f.succeeds("created")
	const signature = "\ngpgsig -----BEGIN PGP SIGNATURE-----\n \n c2lnbmVk\n -----END PGP SIGNATURE-----\n\n"
	text := strings.Replace(f.git("cat-file", "commit", branch), "\n\n", signature, 1) + "\n"
	signed := gitlabtest.GitWithInput(t, f.checkout, text, "hash-object", "-t", "commit", "-w", "--stdin")
	f.git("branch", "--force", branch, signed)
	f.opts.NoPush = false
	equal(t, "commit", f.merges("created").Commit, signed)
	f.generated = "second\n"
	f.merges("updated")
}

func TestAMergedBranchIsReused(t *testing.T) {
	f := setUp(t)
	f.project.Git("branch", branch, "main")
	f.project.Commit("main", "Move on", nil)
	f.use(f.project.Clone())
	f.merges("created")
}

func TestThePushHoldsALease(t *testing.T) {
	for _, moment := range []string{"GET receive-pack", "POST receive-pack"} {
		t.Run(moment, func(t *testing.T) {
			f := setUp(t)
			f.succeeds("created")
			f.project.Git("branch", "theirs", branch)
			theirs := f.project.Commit("theirs", "Mine", nil)
			f.generated = "second\n"
			w := f.open()
			if moment == "GET receive-pack" { // Let the survey through.
				f.server.Inject(gitlabtest.Fault{Request: moment, Times: 1})
			}
			f.server.Inject(gitlabtest.Fault{Request: moment, Do: func() { f.project.Git("branch", "--force", branch, theirs) }})
			_, err := w.Deliver(t.Context(), f.propose(w.Base()))
			says(t, err, branch, "run the command again")
			equal(t, "tip", f.project.Git("rev-parse", branch), theirs)
		})
	}
}

func TestBranchesThatCannotBeUsed(t *testing.T) {
	for name, test := range map[string]struct {
		arrange func(*fixture)
		says    string
	}{
		"the target": {func(f *fixture) { f.opts.Branch = "main" }, "a branch of its own"},
		"the default branch": {func(f *fixture) {
			f.project.Git("branch", "release", "main")
			f.git("switch", "--create", "release")
			f.opts.Branch = "main"
		}, "default branch"},
		"checked out here": {func(f *fixture) {
			f.git("switch", "--create", branch)
			f.opts.Base = "main"
		}, "is checked out"},
		"checked out elsewhere": {func(f *fixture) { f.git("worktree", "add", "-b", branch, f.TempDir()) }, "is checked out"},
		"below a local branch":  {func(f *fixture) { f.git("branch", "agent2flux") }, "agent2flux exists"},
		"above a remote branch": {func(f *fixture) { f.project.Git("branch", branch+"/one", "main") }, branch + "/one exists"},
		"not a name":            {func(f *fixture) { f.opts.Branch = "../../config" }, "not a name"},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t)
			test.arrange(f)
			f.fails(test.says, "--branch")
		})
	}
}

func TestNoPushNeedsNoNetwork(t *testing.T) {
	f := setUp(t)
	f.opts.NoPush = true
	first := f.succeeds("created")
	equal(t, "delivery", first, outcome.Delivery{Branch: branch, Commit: f.git("rev-parse", branch), Outcome: "created"})
	equal(t, "commit", f.succeeds("unchanged").Commit, first.Commit)
	f.generated = "second\n"
	f.succeeds("updated")
	equal(t, "generated file", f.git("show", branch+":clusters/www.yaml"), "second")
	f.git("fsck", "--strict")
	equal(t, "requests", len(f.server.Requests("")), 0)

	f.generated = "third\n"
	for _, lock := range []string{"", first.Commit} {
		write(t, f.checkout, ".git/refs/heads/"+branch+".lock", lock)
		_, err := f.run()
		says(t, err, ".lock", "if no Git command is running")
	}
}

func TestDryRunDoesNothing(t *testing.T) {
	f := setUp(t)
	f.opts.DryRun, f.opts.Draft = true, new(true)
	before := contents(t, filepath.Join(f.checkout, ".git"))
	equal(t, "delivery", f.succeeds(""), outcome.Delivery{})
	equal(t, ".git", contents(t, filepath.Join(f.checkout, ".git")), before)
	equal(t, "requests", len(f.server.Requests("")), 0)
}

func TestASecondProposalTargetsItsOwnBranch(t *testing.T) {
	f := setUp(t)
	f.project.Git("branch", "release", "main")
	f.project.Commit("release", "Release", nil)
	f.use(f.project.Clone("--branch", "release"))
	f.opts.Branch = "OPS-1"
	w := f.open()
	main, err := w.At(t.Context(), "main")
	must(t, err)
	var routes []string
	for i, on := range []workspace.Snapshot{w.Base(), main} {
		_, err := w.Deliver(t.Context(), f.propose(on))
		must(t, err)
		mr := f.project.MergeRequests()[i]
		routes = append(routes, mr.SourceBranch+" into "+mr.TargetBranch)
	}
	equal(t, "routes", strings.Join(routes, ", "), "OPS-1 into release, OPS-1-main into main")
}

func TestACheckoutThatCannotBeWrittenStillGetsItsMergeRequest(t *testing.T) {
	f := setUp(t)
	// A lock stops root too, as missing permissions would not.
	lock := filepath.Join(f.checkout, ".git", "refs", "heads", branch+".lock")
	pending := []byte(strings.Repeat("1", 40))
	if err := errors.Join(os.MkdirAll(filepath.Dir(lock), 0o755), os.WriteFile(lock, pending, 0o644)); err != nil {
		t.Fatal(err)
	}
	f.merges("created")
	f.merges("unchanged")
}
