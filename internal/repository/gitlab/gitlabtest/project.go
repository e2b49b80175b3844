package gitlabtest

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
)

// DefaultBranch is every project's default branch.
const DefaultBranch = "main"

// repositoryConfig makes a repository check what it is sent and allow filters, as GitLab's do.
const repositoryConfig = `[core]
	repositoryformatversion = 0
	bare = true
[receive]
	fsckObjects = true
	autogc = false
[uploadpack]
	allowFilter = true
	allowAnySHA1InWant = true
`

// Project is a GitLab project.
type Project struct {
	ID int
	// Dir is its bare repository.
	Dir string

	server *Server
	// files are what the REST API shows of the repository: its first commit.
	files *filetree.Tree
	// The server's lock guards the rest. paths ends with the present one.
	paths         []string
	settings      Settings
	mergeRequests []MergeRequest
	deployTokens  []deployToken
	environments  []Environment
	statuses      []CommitStatus
}

// Settings are a project's. The zero value is a private project that takes merge requests.
type Settings struct {
	// Public lets anyone clone.
	Public           bool
	Archived         bool
	MergeRequestsOff bool
	// SharedWith is another group that lists the project.
	SharedWith string
	// RepositoryRefusal is the status with which the REST API hides the repository, if it does.
	RepositoryRefusal int
	// Developer gives Token's user that role in place of Maintainer, and Protected keeps them from pushing to a branch.
	Developer, Protected bool
	// Agent is the name of the one that is registered, with the id 1.
	Agent string
	// EnvironmentsOff turns that feature off. Before175 drops an environment's agent, as an older GitLab does.
	EnvironmentsOff, Before175 bool
	// The rest are push rules. The REST API tells them, and Git does not enforce them.
	SignedCommitsOnly, OwnCommitsOnly, OwnNameOnly, SignOffNeeded bool
	AuthorEmailRegex                                              string
}

// Files makes a file system of paths and contents, for AddProject.
func Files(files map[string]string) fs.FS { return filetree.FromStrings(files) }

// AddProject creates a project at a path such as "group/name", with one commit of files.
func (s *Server) AddProject(path string, files fs.FS) *Project {
	s.t.Helper()
	p := &Project{server: s, paths: []string{path}, Dir: filepath.Join(s.t.TempDir(), "repository.git")}
	Git(s.t, s.dir, "init", "--quiet", "--bare", "--template=", "--initial-branch", DefaultBranch, p.Dir)
	must(s.t, os.WriteFile(filepath.Join(p.Dir, "config"), []byte(repositoryConfig), 0o644))

	tree, err := filetree.Of(files)
	must(s.t, err)
	var stream strings.Builder
	fmt.Fprintf(&stream, "commit refs/heads/%s\ncommitter Tess Tester <tess@example.com> 1700000000 +0000\ndata 6\nStart\n", DefaultBranch)
	modes := map[fs.FileMode]string{0o644: "100644", 0o755: "100755", fs.ModeSymlink: "120000"}
	for _, name := range tree.Paths() {
		entry, _ := tree.Entry(name)
		data, err := tree.ReadFile(name)
		must(s.t, err)
		quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(name)
		fmt.Fprintf(&stream, "M %s inline \"%s\"\ndata %d\n%s\n", modes[entry.Mode], quoted, len(data), data)
	}
	GitWithInput(s.t, p.Dir, stream.String(), "fast-import", "--quiet")
	p.files = tree
	return s.register(p)
}

// AddAPIProject creates a project that only the REST API serves. It runs no Git, so hundreds are cheap.
func (s *Server) AddAPIProject(path string, files map[string]string) *Project {
	return s.register(&Project{server: s, paths: []string{path}, files: filetree.FromStrings(files)})
}

func (s *Server) register(p *Project) *Project {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.projects = append(s.projects, p)
	p.ID = 100 + len(s.projects)
	return p
}

// find looks a project up by id, path or former path. The caller holds the lock.
func (s *Server) find(name string) *Project {
	for _, p := range s.projects {
		if name == strconv.Itoa(p.ID) || slices.Contains(p.paths, name) {
			return p
		}
	}
	return nil
}

// Path returns the project's present path.
func (p *Project) Path() string {
	p.server.mu.Lock()
	defer p.server.mu.Unlock()
	return p.path()
}

func (p *Project) path() string { return p.paths[len(p.paths)-1] }

// URL returns the address to clone from. Any user name goes with a token as the password.
func (p *Project) URL() string { return p.server.URL + "/" + p.Path() + ".git" }

// Clone returns a new checkout whose origin is URL. Flags go to git clone, as "--depth=1" does.
// To push or fetch there without credentials, name Dir in place of origin.
func (p *Project) Clone(flags ...string) string {
	t := p.server.t
	t.Helper()
	checkout := filepath.Join(t.TempDir(), "checkout")
	url := "file://" + filepath.ToSlash(p.Dir)
	Git(t, p.Dir, slices.Concat([]string{"clone", "--quiet", "--template="}, flags, []string{url, checkout})...)
	Git(t, checkout, "remote", "set-url", "origin", p.URL())
	return checkout
}

// Git runs git in the project's repository.
func (p *Project) Git(args ...string) string {
	p.server.t.Helper()
	return Git(p.server.t, p.Dir, args...)
}

// Commit adds a commit to an existing branch, as a colleague would, and returns it.
func (p *Project) Commit(branch, message string, files map[string]string) string {
	t := p.server.t
	t.Helper()
	checkout := p.Clone("--branch", branch)
	commit := Commit(t, checkout, message, files)
	Git(t, checkout, "push", "--quiet", p.Dir, branch)
	return commit
}

// Configure replaces the project's settings.
func (p *Project) Configure(settings Settings) {
	p.server.mu.Lock()
	defer p.server.mu.Unlock()
	p.settings = settings
}

// Move gives the project a new path. The old one redirects.
func (p *Project) Move(path string) {
	p.server.mu.Lock()
	defer p.server.mu.Unlock()
	p.paths = append(p.paths, path)
}

// RefusePushes makes the project refuse every push with these words, as a push
// rule does, and returns the function that lifts the rule.
func (p *Project) RefusePushes(words string) (lift func()) {
	t := p.server.t
	t.Helper()
	hook := filepath.Join(p.Dir, "hooks", "pre-receive")
	must(t, os.MkdirAll(filepath.Dir(hook), 0o755))
	must(t, os.WriteFile(hook, []byte("#!/bin/sh\ncat >&2 <<'END'\nGitLab: "+words+"\nEND\nexit 1\n"), 0o755))
	return func() { must(t, os.Remove(hook)) }
}
