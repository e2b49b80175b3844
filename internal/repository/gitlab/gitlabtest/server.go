// Package gitlabtest is a GitLab on the loopback interface, for tests. Git's own
// http-backend serves the repositories, and the REST API is faked after GitLab's
// documentation. It needs the git binary, and ignores the user's Git configuration.
package gitlabtest

import (
	"encoding/pem"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

// The tokens that a Server knows.
const (
	// Token has the scope api and may push.
	Token = "test-token-with-scope-api"
	// ReadToken has the scopes read_api and read_repository.
	ReadToken = "test-token-that-only-reads"
	// ReporterToken has the scope api, but its user may not push.
	ReporterToken = "test-token-of-a-reporter"
	// OAuthToken is as good as Token, but only as a bearer token.
	OAuthToken = "test-token-from-oauth"
	// JobToken is a CI job's, of the kind without a prefix. The REST API takes its caller for nobody.
	JobToken = "test-token-of-a-job"
)

// Options shape a Server. The zero value is plain HTTP at the root of a free port on 127.0.0.1.
type Options struct {
	// URLPath puts GitLab under a path, such as "/gitlab".
	URLPath string
	TLS     bool
	// Listen is another address to serve on, such as one that a cluster's pods can reach.
	Listen string
	// Users are the usernames that can review.
	Users []string
	// OneReviewer keeps only the first, as GitLab Free does.
	OneReviewer bool
	// MissingTreeIsEmpty answers as GitLab did before 17.7: with an empty list in place of 404.
	MissingTreeIsEmpty bool
	// LinkPagingOnly leaves X-Next-Page out, so that only Link leads to the next page.
	LinkPagingOnly bool
}

// Server is a running GitLab. It stops when the test ends.
type Server struct {
	// URL is the web root.
	URL string
	// CAFile holds the certificate of a TLS server.
	CAFile string

	t    testing.TB
	opts Options
	dir  string
	api  *http.ServeMux

	mu       sync.Mutex
	projects []*Project
	faults   []*Fault
	requests []string
	// lastDeployToken is an id. They count through all projects.
	lastDeployToken int
}

// Fault answers some requests in GitLab's place.
type Fault struct {
	// Request selects the requests whose "METHOD path?query" holds each of its words, as "POST merge_requests" does.
	Request string
	// Times is how many it answers. 0 means all, until it is lifted.
	Times  int
	Status int
	Header http.Header
	Body   string
	// After lets GitLab carry out the request first, as when only the answer is lost.
	After bool
	// Do runs when a request matches. If Status is 0, GitLab then answers as usual.
	Do func()

	used int
}

// New starts a GitLab without projects.
func New(t testing.TB, opts Options) *Server {
	t.Helper()
	s := &Server{t: t, opts: opts, dir: t.TempDir()}
	s.api = s.routes()
	server := httptest.NewUnstartedServer(s)
	if opts.Listen != "" {
		must(t, server.Listener.Close())
		listener, err := net.Listen("tcp", opts.Listen)
		must(t, err)
		server.Listener = listener
	}
	if opts.TLS {
		server.StartTLS()
		s.CAFile = filepath.Join(s.dir, "ca.pem")
		must(t, os.WriteFile(s.CAFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
	} else {
		server.Start()
	}
	t.Cleanup(server.Close)
	s.URL = server.URL + opts.URLPath
	return s
}

// Inject adds a fault, and returns the function that lifts it.
func (s *Server) Inject(fault Fault) (lift func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, &fault)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.faults = slices.DeleteFunc(s.faults, func(f *Fault) bool { return f == &fault })
	}
}

// Requests lists the requests so far that hold each word of filter, as "METHOD path?query".
func (s *Server) Requests(filter string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return lists.Filter(s.requests, func(line string) bool { return holdsWords(line, filter) })
}

// ServeHTTP makes a Server usable behind a test's own proxy.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	fault := s.record(r.Method + " " + r.URL.RequestURI())
	if fault.Do != nil {
		fault.Do()
	}
	gitLab := http.StripPrefix(s.opts.URLPath, http.HandlerFunc(s.serve))
	if fault.Status == 0 {
		gitLab.ServeHTTP(w, r)
		return
	}
	if fault.After {
		gitLab.ServeHTTP(httptest.NewRecorder(), r)
	}
	maps.Copy(w.Header(), fault.Header)
	w.WriteHeader(fault.Status)
	_, _ = w.Write([]byte(fault.Body))
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	if strings.HasPrefix(r.URL.Path, "/api/v4/") {
		s.serveAPI(w, r)
	} else {
		s.serveGit(w, r)
	}
}

// record logs a request, and returns the fault that applies to it, or the zero one.
func (s *Server) record(line string) Fault {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, line)
	for _, fault := range s.faults {
		if holdsWords(line, fault.Request) && (fault.Times == 0 || fault.used < fault.Times) {
			fault.used++
			return *fault
		}
	}
	return Fault{}
}

func holdsWords(line, words string) bool {
	return !slices.ContainsFunc(strings.Fields(words), func(word string) bool { return !strings.Contains(line, word) })
}

func knownToken(token string) bool {
	return token == Token || token == ReadToken || token == ReporterToken
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// UserEmail is the address of the tokens' user.
const UserEmail = "bot@example.com"
