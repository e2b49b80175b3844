package deliver_test

import (
	"context"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
)

func TestOutHoldsWhatTheBranchWould(t *testing.T) {
	f := setUp(t)
	f.opts.NoPush = true
	f.succeeds("created")
	onBranch := t.TempDir()
	f.git("worktree", "add", onBranch, branch)
	plain := f.project.Clone()
	must(t, os.RemoveAll(filepath.Join(plain, ".git")))

	f.opts.NoPush = false
	for _, f.repo = range []string{f.checkout, plain} {
		for _, f.opts.Out = range []string{t.TempDir(), filepath.Join(t.TempDir(), "new", "folder")} {
			equal(t, "folder", f.succeeds("created").Folder, f.opts.Out)
			equal(t, "files", contents(t, f.opts.Out), contents(t, onBranch))
			f.fails("not empty")
		}
	}
	equal(t, "requests", len(f.server.Requests("")), 0)
}

func TestOutIsAllOrNothing(t *testing.T) {
	for _, name := range []string{"../escaped", "link/escaped", ".git/config", "a/.GIT /config", "/absolute", "interrupted"} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t)
			parent := t.TempDir()
			f.opts.Out = filepath.Join(parent, "new", "out")
			w := f.open()
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			if name == "interrupted" {
				interrupt()
			}
			if _, err := w.Deliver(ctx, deliver.Proposal{On: w.Base(), Changes: []change.Change{{Action: change.Add, Path: name, Mode: 0o644}}}); err == nil {
				t.Error("it was written")
			}
			isEmpty(t, parent)
		})
	}
}

func TestTreesThatGitWouldRefuse(t *testing.T) {
	for _, names := range [][]string{{".."}, {".git"}, {".Git"}, {"git~1"}, {"a/b"}, {`..\a`}, {"twice", "twice"}} {
		t.Run(strings.Join(names, " "), func(t *testing.T) {
			f := setUp(t)
			folder, err := hex.DecodeString(f.git("rev-parse", "HEAD:bin"))
			must(t, err)
			var entries strings.Builder
			for _, name := range names {
				entries.WriteString("40000 " + name + "\x00" + string(folder))
			}
			tree := gitlabtest.GitWithInput(t, f.checkout, entries.String(), "hash-object", "-t", "tree", "-w", "--literally", "--stdin")
			f.opts.Base, f.opts.Out = f.git("commit-tree", "-m", "Odd", tree), t.TempDir()
			f.fails("Git would refuse")
			isEmpty(t, f.opts.Out)
		})
	}
}

func TestAFileTooLargeToReadIsStillCopied(t *testing.T) {
	f := setUp(t)
	plain := t.TempDir()
	write(t, plain, "large.bin", "")
	must(t, os.Truncate(filepath.Join(plain, "large.bin"), filetree.MaxFileSize+1))
	f.git("--work-tree", plain, "add", "large.bin")
	f.git("commit", "--message", "Large")
	for _, f.repo = range []string{f.checkout, plain} {
		f.opts.Out = t.TempDir()
		w := f.open()
		if _, err := w.Base().Tree.ReadFile("large.bin"); !errors.Is(err, filetree.ErrTooLarge) {
			t.Errorf("got %v, want ErrTooLarge", err)
		}
		_, err := w.Deliver(t.Context(), deliver.Proposal{On: w.Base()})
		must(t, err)
		stat, err := os.Stat(filepath.Join(f.opts.Out, "large.bin"))
		must(t, err)
		equal(t, "size", stat.Size(), filetree.MaxFileSize+1)
	}
}

func TestWhatREPOMeans(t *testing.T) {
	f := newFixture(t, gitlabtest.Options{})
	f.opts.DryRun = true
	t.Chdir(filepath.Join(f.checkout, "manifests"))
	f.repo = ""
	around := f.open()
	equal(t, "commit", around.Base().Commit, f.git("rev-parse", "HEAD"))
	equal(t, "project", around.Project(), workspace.Project{Path: projectPath, GitLabURL: f.server.URL, DefaultBranch: "main"})

	f.repo = "."
	inside := f.open()
	equal(t, "files", inside.Base().Tree.Paths(), []string{"www/svc.yaml"})
	equal(t, "commit", inside.Base().Commit, "")
	equal(t, "project", inside.Project(), workspace.Project{})
	if _, err := inside.At(t.Context(), "main"); !errors.Is(err, workspace.ErrNoRevision) {
		t.Errorf("got %v, want ErrNoRevision", err)
	}
}

func TestWrongCalls(t *testing.T) {
	f := setUp(t)
	folder, out := filepath.Join(f.checkout, "manifests"), t.TempDir()
	for _, test := range []struct {
		repo string
		opts deliver.Options
		says string
	}{
		{folder, deliver.Options{}, "use --dry-run or --out"},
		{folder, deliver.Options{DryRun: true, Options: workspace.Options{Base: "main"}}, "drop --base"},
		{filepath.Join(folder, "nope"), deliver.Options{}, "is not a folder"},
		{f.project.URL(), deliver.Options{NoPush: true}, "temporary clone"},
		{f.project.URL(), deliver.Options{DryRun: true}, "set GITLAB_TOKEN"},
		{f.checkout, deliver.Options{DryRun: true, Out: out}, "exclude each other"},
		{f.checkout, deliver.Options{NoPush: true, Draft: new(true)}, "--draft has no effect with --no-push"},
		{f.checkout, deliver.Options{Out: out, Branch: "b"}, "--branch has no effect with --out"},
		{f.checkout, deliver.Options{Out: filepath.Join(f.checkout, "config.yaml")}, "new or empty folder"},
		{f.checkout, deliver.Options{DryRun: true, Options: workspace.Options{Base: "nope"}}, "git fetch"},
		{f.checkout, deliver.Options{Author: "Ada"}, "Name <email>"},
		{f.checkout, deliver.Options{Title: strings.Repeat("x", 250)}, "too long"},
		{f.checkout, deliver.Options{Options: workspace.Options{GitLabURL: "gitlab.invalid"}}, "web address"},
		{f.checkout, deliver.Options{Options: workspace.Options{Project: f.project.URL()}}, "group/name"},
	} {
		delete(f.env, "GITLAB_TOKEN")
		test.opts.Getenv = f.opts.Getenv
		_, err := deliver.Open(t.Context(), test.repo, test.opts)
		says(t, err, test.says)
	}
	isEmpty(t, f.env["TMPDIR"])
}

func TestOutWorksAfterARunThatWasKilled(t *testing.T) {
	f := setUp(t)
	f.opts.Out = t.TempDir()
	w := f.open()
	// What the folder holds in the middle of a write is what a kill leaves.
	var left []os.DirEntry
	entry := filetree.Lazy(0o644, nil, func(io.Writer) error {
		left, _ = os.ReadDir(f.opts.Out)
		return errors.New("killed")
	})
	on := workspace.Snapshot{Tree: filetree.New(map[string]filetree.Entry{"a": entry})}
	if _, err := w.Deliver(t.Context(), deliver.Proposal{On: on}); err == nil || len(left) != 1 {
		t.Fatalf("the write ended with %v, and had made %v", err, left)
	}
	if err := os.MkdirAll(filepath.Join(f.opts.Out, left[0].Name(), "tree"), 0o755); err != nil {
		t.Fatal(err)
	}
	if _, err := f.run(); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(f.opts.Out, left[0].Name())); err == nil {
		t.Error("the hidden folder is still there")
	}
}
