package deliver_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
)

func TestKindsOfCheckout(t *testing.T) {
	for name, arrange := range map[string]func(*fixture){
		"linked worktree": func(f *fixture) {
			linked := f.TempDir()
			f.git("worktree", "add", "--detach", linked)
			f.use(linked)
		},
		"sparse":           func(f *fixture) { f.git("sparse-checkout", "set", "bin") },
		"sparse index":     func(f *fixture) { f.git("sparse-checkout", "set", "--sparse-index", "bin") },
		"partial":          func(f *fixture) { f.use(f.project.Clone("--filter=blob:none")) },
		"borrowed objects": func(f *fixture) { f.use(f.project.Clone("--reference", f.project.Dir)) },
		"borrowed twice": func(f *fixture) {
			lender := f.project.Clone("--reference", f.project.Dir)
			f.use(f.project.Clone("--reference", lender))
			write(f.T, f.checkout, ".git/objects/info/alternates", "# A note\n\n"+filepath.Join(lender, ".git", "objects")+"\n")
		},
		"packs of any name": func(f *fixture) {
			packs, err := filepath.Glob(filepath.Join(f.checkout, ".git", "objects", "pack", "pack-*"))
			must(f.T, err)
			for _, file := range packs {
				must(f.T, os.Rename(file, filepath.Join(filepath.Dir(file), "loose-1"+filepath.Ext(file))))
			}
			write(f.T, f.checkout, ".git/objects/pack/pack-"+strings.Repeat("a", 40)+".pack", "still being fetched")
		},
		"remote of another name": func(f *fixture) { f.git("remote", "rename", "origin", "gitlab") },
		"mirror":                 func(f *fixture) { f.git("remote", "set-url", "--add", "origin", "https://mirror.invalid/a/b.git") },
		"separate Git dir":       func(f *fixture) { f.use(f.project.Clone("--separate-git-dir", filepath.Join(f.TempDir(), "git"))) },
		"bare":                   func(f *fixture) { f.repo = f.project.Clone("--bare") },
		"URL":                    func(f *fixture) { f.repo = f.project.URL() },
		"SSH origin": func(f *fixture) {
			f.git("remote", "set-url", "origin", "git@ssh.gitlab.invalid:"+projectPath+".git")
			f.opts.GitLabURL = f.server.URL
		},
		"project by id": func(f *fixture) {
			f.git("remote", "remove", "origin")
			f.opts.GitLabURL, f.opts.Project = f.server.URL, strconv.Itoa(f.project.ID)
		},
		"insteadOf": func(f *fixture) {
			f.git("remote", "set-url", "origin", "work:"+projectPath)
			write(f.T, f.env["HOME"], ".gitconfig", fmt.Sprintf("[url %q]\n\tinsteadOf = work:\n", f.server.URL+"/"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t)
			arrange(f)
			f.merges("created")
			f.generated = "second\n"
			f.merges("updated")
			f.git("fsck", "--strict")
			isEmpty(t, f.env["TMPDIR"])
			w := f.open()
			equal(t, "uncommitted", w.Uncommitted(w.Base().Tree.Paths()), nil)
		})
	}
}

func TestGitLabCI(t *testing.T) {
	f := setUpWith(t, gitlabtest.Options{URLPath: "/gitlab"})
	f.env = map[string]string{
		"GIT_CONFIG_NOSYSTEM": "1", "GITLAB_TOKEN": gitlabtest.Token,
		"CI_SERVER_URL": f.server.URL, "CI_PROJECT_PATH": projectPath, "CI_PROJECT_ID": strconv.Itoa(f.project.ID),
		"CI_DEFAULT_BRANCH": "main", "CI_COMMIT_BRANCH": "main",
		"GITLAB_USER_NAME": "Cy", "GITLAB_USER_EMAIL": "cy@example.com",
	}
	job := func() {
		f.use(f.project.Clone("--depth=1"))
		f.git("switch", "--detach")
		f.git("branch", "-D", "main")
		f.git("remote", "set-url", "origin", "https://gitlab-ci-token:job-token@runner-side.invalid/"+projectPath+".git")
		f.env["CI_COMMIT_SHA"] = f.git("rev-parse", "HEAD")
	}
	for _, outcome := range []string{"created", "updated"} {
		f.project.Commit("main", "Move on", map[string]string{"new.txt": outcome})
		job()
		f.merges(outcome)
	}
	job()
	f.merges("unchanged")
	equal(t, "base branch", f.open().Base().Branch, "main")
	equal(t, "author", f.project.Git("log", "-1", "--format=%an %ce", branch), "Cy cy@example.com")

	f.project.Git("config", "uploadpack.allowFilter", "false")
	f.project.Commit(branch, "Mine", nil)
	job()
	f.fails("on the server", "left alone")
}

func TestSubmodulesAndLFSPointersAreKept(t *testing.T) {
	f := setUp(t)
	const large = "the real contents"
	pointer := fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize %d\n", sha256.Sum256([]byte(large)), len(large))
	must(t, os.Mkdir(filepath.Join(f.checkout, "vendor"), 0o755))
	f.git("update-index", "--add", "--cacheinfo", "160000,"+strings.Repeat("a", 40)+",vendor")
	gitlabtest.Commit(t, f.checkout, "Add", map[string]string{"large.bin": pointer})
	f.git("push", f.project.Dir, "main")
	write(t, f.checkout, "large.bin", large)

	w := f.open()
	entry, _ := w.Base().Tree.Entry("vendor")
	equal(t, "mode", entry.Mode, filetree.Submodule)
	equal(t, "uncommitted", w.Uncommitted([]string{"large.bin", "vendor"}), nil)
	f.merges("created")
	kept := []string{"large.bin", "vendor", "link", "bin/run"}
	equal(t, "entries", f.project.Git(append([]string{"ls-tree", branch}, kept...)...), f.project.Git(append([]string{"ls-tree", "main"}, kept...)...))
}

func TestUnreadableCheckoutsNameAWayRound(t *testing.T) {
	for name, test := range map[string]struct {
		arrange func(*fixture)
		says    string
	}{
		"reftable": {func(f *fixture) { f.git("config", "extensions.refStorage", "reftable") }, "Git URL"},
		"SHA-256": {func(f *fixture) {
			f.use(f.TempDir())
			f.git("init", "--object-format=sha256")
		}, "git archive"},
		"no commits": {func(f *fixture) { f.git("switch", "--orphan", "empty") }, "commit them"},
		"lost worktree": {func(f *fixture) {
			f.repo = f.TempDir()
			write(f.T, f.repo, ".git", "gitdir: gone\n")
		}, "Git URL"},
		"lost lender": {func(f *fixture) {
			f.use(f.project.Clone("--reference", f.project.Dir))
			write(f.T, f.checkout, ".git/objects/info/alternates", "/moved/objects\n")
		}, "borrows objects from /moved/objects"},
		"blobs not fetched": {func(f *fixture) {
			f.repo, f.opts.Out = f.project.Clone("--filter=blob:none", "--no-checkout"), f.TempDir()
		}, "Git URL"},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t)
			test.arrange(f)
			w, err := deliver.Open(t.Context(), f.repo, f.opts)
			if err == nil {
				defer w.Close()
				_, err = w.Base().Tree.ReadFile(oldPath)
			}
			says(t, err, test.says)
		})
	}
}

func TestRevisions(t *testing.T) {
	f := setUp(t)
	start := f.project.Git("rev-parse", "main")
	f.project.Git("tag", "--annotate", "--message", "v1", "v1", "main")
	f.project.Git("branch", "release", "main")
	release := f.project.Commit("release", "Release", map[string]string{"new.txt": "new\n"})
	f.opts.DryRun = true
	for _, f.repo = range []string{f.project.Clone(), f.project.URL()} {
		w := f.open()
		for revision, want := range map[string][2]string{
			"HEAD": {start, "main"}, "release": {release, "release"}, "origin/release": {release, "release"},
			"v1": {start, ""}, release[:10]: {release, ""}, "origin/release~1": {start, ""},
		} {
			at, err := w.At(t.Context(), revision)
			must(t, err)
			equal(t, revision, [2]string{at.Commit, at.Branch}, want)
			equal(t, revision+" has the new file", at.Tree.IsFile("new.txt"), want[0] == release)
		}
		for _, revision := range []string{"nope", "", "main@{1}", "main:bin", "../config", "HEAD~5"} {
			if _, err := w.At(t.Context(), revision); !errors.Is(err, workspace.ErrNoRevision) {
				t.Errorf("%q: got %v", revision, err)
			}
		}
	}
}

func TestUncommitted(t *testing.T) {
	f := setUp(t)
	f.opts.DryRun = true
	gitlabtest.Commit(t, f.checkout, "Second", nil)
	write(t, f.checkout, oldPath, strings.ReplaceAll(service, "\n", "\r\n"))
	write(t, f.checkout, "config.yaml", "edited\n")
	write(t, f.checkout, "new.yaml", "untracked\n")
	must(t, os.Remove(filepath.Join(f.checkout, "obsolete.txt")))
	paths := []string{oldPath, "config.yaml", "new.yaml", "obsolete.txt", "link", "nowhere"}
	w := f.open()
	equal(t, "edited", w.Uncommitted(paths), []string{"config.yaml", "new.yaml", "obsolete.txt"})
	equal(t, "what is read", listing(t, w.Base().Tree), listing(t, legacyFiles().(*filetree.Tree)))
	f.opts.Base = "HEAD~1"
	equal(t, "edited, for another base", f.open().Uncommitted(paths), nil)
}

func TestIdentity(t *testing.T) {
	const global = "[user]\n\tname = Global\n\temail = global@example.com\n"
	for name, test := range map[string]struct {
		author, want string
		env, home    map[string]string
	}{
		"flag alone": {author: "bot[1] <bot@example.com>", want: "bot[1] bot@example.com, bot[1]"},
		"flag first": {author: "Bot <bot@example.com>", home: map[string]string{".gitconfig": global}, want: "Bot bot@example.com, Global"},
		"variables": {
			env: map[string]string{"GIT_AUTHOR_NAME": "A", "GIT_COMMITTER_NAME": "C"}, home: map[string]string{".gitconfig": global}, want: "A global@example.com, C",
		},
		"XDG, not CI": {env: map[string]string{"GITLAB_USER_NAME": "CI"}, home: map[string]string{".config/git/config": global}, want: "Global global@example.com, Global"},
		"by remote and branch": {home: map[string]string{
			".gitconfig": global + "[includeIf \"hasconfig:remote.*.url:http://**/platform/**\"]\npath = work\n[includeIf \"onbranch:main\"]\npath = main\n",
			"work":       "[user]\n\temail = work@example.com\n",
			"main":       "\ufeff[user] name = Main\r\n",
		}, want: "Main work@example.com, Main"},
		"config in variables": {
			env:  map[string]string{"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "User.Name", "GIT_CONFIG_VALUE_0": "Env"},
			home: map[string]string{".gitconfig": global}, want: "Env global@example.com, Env",
		},
		"includeIf": {home: map[string]string{
			".gitconfig": global + "[includeIf \"gitdir:checkout/\"]\n\tpath = ~/work\n[includeIf \"gitdir:~/play/\"]\n\tpath = play\n",
			"work":       "[user]\n\temail = work@example.com\n",
			"play":       "[user]\n\temail = play@example.com\n",
		}, want: "Global work@example.com, Global"},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t)
			delete(f.env, "GIT_AUTHOR_NAME")
			delete(f.env, "GIT_AUTHOR_EMAIL")
			maps.Copy(f.env, test.env)
			for file, text := range test.home {
				write(t, f.env["HOME"], file, text)
			}
			f.opts.NoPush, f.opts.Author = true, test.author
			f.succeeds("created")
			equal(t, "identity", f.git("log", "-1", "--format=%an %ae, %cn", branch), test.want)
		})
	}
}

func manyFiles(count int) map[string]string {
	files := map[string]string{}
	for i := range count {
		files[fmt.Sprintf("apps/%d/%d.yaml", i/20, i)] = strings.Repeat(service, 10) + strconv.Itoa(i)
	}
	return files
}

// readAll reads every file from each of three goroutines.
func readAll(tb testing.TB, checkout string, files map[string]string) {
	w, err := deliver.Open(tb.Context(), checkout, deliver.Options{DryRun: true, Options: workspace.Options{Getenv: func(string) string { return "" }}})
	if err != nil {
		tb.Fatal(err)
	}
	defer w.Close()
	var readers sync.WaitGroup
	for range 3 {
		readers.Go(func() {
			for name, want := range files {
				if got, err := w.Base().Tree.ReadFile(name); string(got) != want {
					tb.Errorf("%s: got %q, %v", name, got, err)
				}
			}
		})
	}
	readers.Wait()
}

func TestConcurrentReadsOfAPack(t *testing.T) {
	t.Parallel()
	files := manyFiles(500)
	readAll(t, gitlabtest.New(t, gitlabtest.Options{}).AddProject(projectPath, gitlabtest.Files(files)).Dir, files)
}

func BenchmarkRead10000Files(b *testing.B) {
	files := manyFiles(10_000)
	project := gitlabtest.New(b, gitlabtest.Options{}).AddProject(projectPath, gitlabtest.Files(files))
	project.Git("repack", "-adf")
	for b.Loop() {
		readAll(b, project.Dir, files)
	}
}
