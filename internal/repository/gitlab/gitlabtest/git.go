package gitlabtest

import (
	"bytes"
	"io"
	"net/http"
	"net/http/cgi"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// GitEnv returns the variables under which Git has an identity, and no configuration from this machine.
func GitEnv() []string {
	return []string{
		"PATH=" + os.Getenv("PATH"),
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_TERMINAL_PROMPT=0", "LC_ALL=C",
		"GIT_AUTHOR_NAME=Tess Tester", "GIT_AUTHOR_EMAIL=tess@example.com",
		"GIT_COMMITTER_NAME=Tess Tester", "GIT_COMMITTER_EMAIL=tess@example.com",
	}
}

// Git runs git in dir and returns its output, trimmed. It ends the test if git fails.
func Git(t testing.TB, dir string, args ...string) string {
	t.Helper()
	return GitWithInput(t, dir, "", args...)
}

// GitWithInput is Git with something on standard input.
func GitWithInput(t testing.TB, dir, input string, args ...string) string {
	t.Helper()
	// Housekeeping in the background would outlive the test's folders.
	command := exec.Command("git", append([]string{"-c", "gc.auto=0", "-c", "maintenance.auto=false"}, args...)...)
	var problems bytes.Buffer
	command.Dir = dir
	command.Env = GitEnv()
	command.Stdin = strings.NewReader(input)
	command.Stderr = &problems
	output, err := command.Output()
	if err != nil {
		t.Fatalf("git %s: %v\n%s%s", strings.Join(args, " "), err, output, &problems)
	}
	return strings.TrimSpace(string(output))
}

// Commit writes files into a checkout, commits all that has changed there, and returns the commit.
func Commit(t testing.TB, checkout, message string, files map[string]string) string {
	t.Helper()
	for name, text := range files {
		file := filepath.Join(checkout, filepath.FromSlash(name))
		must(t, os.MkdirAll(filepath.Dir(file), 0o755))
		must(t, os.WriteFile(file, []byte(text), 0o644))
	}
	Git(t, checkout, "add", "--all")
	Git(t, checkout, "commit", "--quiet", "--allow-empty", "--message", message)
	return Git(t, checkout, "rev-parse", "HEAD")
}

func (s *Server) serveGit(w http.ResponseWriter, r *http.Request) {
	path, rest, isGit := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), ".git/")
	if !isGit {
		http.NotFound(w, r)
		return
	}
	username, token, hasCredentials := r.BasicAuth()
	if token == OAuthToken && username == "oauth2" {
		token = Token
	}
	s.mu.Lock()
	project := s.find(path)
	public := project != nil && project.settings.Public
	known := knownToken(token) || project != nil && project.letsClone(username, token)
	s.mu.Unlock()
	pushing := strings.Contains(r.URL.RequestURI(), "git-receive-pack")
	switch {
	case !known && (hasCredentials || pushing || !public):
		w.Header().Set("WWW-Authenticate", `Basic realm="GitLab"`)
		http.Error(w, "HTTP Basic: Access denied.", http.StatusUnauthorized)
	case project == nil:
		http.Error(w, "The project you were looking for could not be found.", http.StatusNotFound)
	case pushing && token != Token:
		http.Error(w, "You are not allowed to push code to this project.", http.StatusForbidden)
	default:
		if err := runBackend(w, r, project.Dir, rest); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	}
}

func runBackend(w http.ResponseWriter, r *http.Request, repository, rest string) error {
	git, err := exec.LookPath("git")
	if err != nil {
		return err
	}
	body, err := io.ReadAll(r.Body) // CGI takes no chunked requests.
	if err != nil {
		return err
	}
	r = r.Clone(r.Context())
	r.Body = io.NopCloser(bytes.NewReader(body))
	r.ContentLength = int64(len(body))
	r.TransferEncoding = nil
	r.URL.Path = "/" + filepath.Base(repository) + "/" + rest
	backend := cgi.Handler{
		Path: git,
		Args: []string{"http-backend"},
		Dir:  repository,
		Env:  append(GitEnv(), "GIT_PROJECT_ROOT="+filepath.Dir(repository), "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=tester"),
	}
	backend.ServeHTTP(w, r)
	return nil
}
