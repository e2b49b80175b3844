package deliver_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
)

const (
	projectPath = "platform/manifests"
	branch      = "agent2flux/migrate"
	oldPath     = "manifests/www/svc.yaml"
	newPath     = "apps/www/svc.yaml"
	service     = "kind: Service\nmetadata:\n  name: www\n"
)

func legacyFiles() fs.FS {
	return filetree.New(map[string]filetree.Entry{
		oldPath:        filetree.Bytes(0o644, []byte(service)),
		"config.yaml":  filetree.Bytes(0o644, []byte("gitops: {}\n")),
		"obsolete.txt": filetree.Bytes(0o644, []byte("gone soon\n")),
		"apps.txt":     filetree.Bytes(0o644, []byte("Git sorts this before the folder apps\n")),
		"bin/run":      filetree.Bytes(0o755, []byte("#!/bin/sh\n")),
		"link":         filetree.Bytes(fs.ModeSymlink, []byte("../outside")),
	})
}

// A fixture is a GitLab with one project, and a user with a checkout of it and a token.
type fixture struct {
	*testing.T
	server  *gitlabtest.Server
	project *gitlabtest.Project
	// repo is the REPO argument. It starts as checkout.
	repo, checkout string
	env            map[string]string
	opts           deliver.Options
	// generated is the contents of the file that the proposal adds.
	generated string
	progress  []string
}

func setUp(t *testing.T) *fixture { return setUpWith(t, gitlabtest.Options{}) }

func setUpWith(t *testing.T, opts gitlabtest.Options) *fixture {
	t.Helper()
	t.Parallel()
	return newFixture(t, opts)
}

func newFixture(t *testing.T, opts gitlabtest.Options) *fixture {
	t.Helper()
	f := &fixture{T: t, server: gitlabtest.New(t, opts), generated: "first\n"}
	f.project = f.server.AddProject(projectPath, legacyFiles())
	f.use(f.project.Clone())
	f.env = map[string]string{
		"HOME": t.TempDir(), "TMPDIR": t.TempDir(), "GIT_CONFIG_NOSYSTEM": "1",
		"GITLAB_TOKEN": gitlabtest.Token, "GIT_AUTHOR_NAME": "Ada", "GIT_AUTHOR_EMAIL": "ada@example.com",
	}
	f.opts.Getenv = func(name string) string { return f.env[name] }
	f.opts.Progress = func(line string) { f.progress = append(f.progress, line) }
	return f
}

func (f *fixture) use(checkout string) { f.repo, f.checkout = checkout, checkout }

func (f *fixture) git(args ...string) string {
	f.Helper()
	return gitlabtest.Git(f.T, f.checkout, args...)
}

func (f *fixture) open() *deliver.Target {
	f.Helper()
	w, err := deliver.Open(f.Context(), f.repo, f.opts)
	must(f.T, err)
	f.Cleanup(func() { must(f.T, w.Close()) })
	return w
}

// propose moves, edits, deletes and adds one file each.
func (f *fixture) propose(on workspace.Snapshot) deliver.Proposal {
	f.Helper()
	var set change.Set
	set.Derive(oldPath, newPath, []byte(service))
	set.Delete(oldPath)
	set.Delete("obsolete.txt")
	set.Write("config.yaml", nil)
	set.Write("clusters/www.yaml", []byte(f.generated))
	changes, err := set.Diff(on.Tree)
	must(f.T, err)
	return deliver.Proposal{On: on, Branch: branch, Title: "Migrate to Flux", Body: "Why.", Description: "What changes.\n", Changes: changes}
}

// run is one whole command.
func (f *fixture) run() (outcome.Delivery, error) {
	w, err := deliver.Open(f.Context(), f.repo, f.opts)
	if err != nil {
		return outcome.Delivery{}, err
	}
	defer func() { must(f.T, w.Close()) }()
	return w.Deliver(f.Context(), f.propose(w.Base()))
}

func (f *fixture) succeeds(outcome string) outcome.Delivery {
	f.Helper()
	before := f.workState()
	delivery, err := f.run()
	must(f.T, err)
	equal(f.T, "outcome", delivery.Outcome, outcome)
	equal(f.T, "work tree, index and HEAD", f.workState(), before)
	return delivery
}

// merges checks that a run ends in one sound merge request with the proposal in it.
func (f *fixture) merges(outcome string) outcome.Delivery {
	f.Helper()
	delivery := f.succeeds(outcome)
	equal(f.T, "merge request", delivery.MergeRequest, f.server.URL+"/"+f.project.Path()+"/-/merge_requests/1")
	equal(f.T, "merge requests", len(f.project.MergeRequests()), 1)
	f.isOnServer(delivery)
	return delivery
}

func (f *fixture) isOnServer(delivery outcome.Delivery) {
	f.Helper()
	f.project.Git("fsck", "--strict")
	equal(f.T, "tip and parent", f.project.Git("rev-parse", delivery.Branch, delivery.Branch+"^"), delivery.Commit+"\n"+f.project.Git("rev-parse", "main"))
	equal(f.T, "generated file", f.project.Git("show", delivery.Branch+":clusters/www.yaml")+"\n", f.generated)
}

// fails checks that a run ends in an error with these words, and leaves no trace here or on the server.
func (f *fixture) fails(words ...string) {
	f.Helper()
	state := func() string {
		return fmt.Sprint(f.workState(), f.git("for-each-ref"), f.git("count-objects", "-v"), f.project.Git("for-each-ref"), f.project.MergeRequests())
	}
	before := state()
	_, err := f.run()
	says(f.T, err, words...)
	equal(f.T, "checkout and server", state(), before)
	if text := fmt.Sprint(err, f.progress); strings.Contains(text, gitlabtest.Token) {
		f.Errorf("the token shows in %q", text)
	}
}

func (f *fixture) workState() map[string]string {
	f.Helper()
	state := contents(f.T, f.checkout)
	gitDir := f.git("rev-parse", "--absolute-git-dir")
	for _, name := range []string{"HEAD", "index", "config"} {
		data, _ := os.ReadFile(filepath.Join(gitDir, name))
		state[".git/"+name] = string(data)
	}
	return state
}

// contents maps each file below dir to its mode and bytes.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	tree, err := filetree.Of(os.DirFS(dir))
	must(t, err)
	return listing(t, tree)
}

func listing(t *testing.T, tree *filetree.Tree) map[string]string {
	t.Helper()
	files := map[string]string{}
	for _, name := range tree.Paths() {
		entry, _ := tree.Entry(name)
		data, err := tree.ReadFile(name)
		must(t, err)
		files[name] = fmt.Sprintf("%s %s", entry.Mode, data)
	}
	return files
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	file := filepath.Join(dir, name)
	must(t, os.MkdirAll(filepath.Dir(file), 0o755))
	must(t, os.WriteFile(file, []byte(text), 0o600))
}

func isEmpty(t *testing.T, dir string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	if len(entries) > 0 {
		t.Errorf("%s holds %v", dir, entries)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func says(t *testing.T, err error, words ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", words)
	}
	t.Log(err)
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("the error lacks %q", word)
		}
	}
}
