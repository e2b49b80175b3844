package lab

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
)

// runFlux runs the real flux CLI.
func (l *Lab) runFlux(cmd *exec.Cmd) error {
	l.t.Helper()
	cmd.Env = append(cmd.Env, l.fenceEnv()...)
	if !slices.Contains(cmd.Args, "bootstrap") {
		return cmd.Run()
	}
	// Left out, the host would be gitlab.com.
	if !slices.Contains(cmd.Args, "--hostname="+l.Hostname()) {
		l.t.Fatalf("%q does not name the lab's GitLab, %s", cmd.Args, l.Hostname())
	}
	cmd.Args = withoutVersion(cmd.Args)
	ended := make(chan error, 1)
	go func() { ended <- cmd.Run() }()

	// Bootstrap waits for the controllers, which cannot start without their CRDs. It applies those before the Deployments.
	l.Eventually(func() error {
		if len(ended) > 0 {
			return nil
		}
		if _, err := l.deployedOverrides(l.t.Context()); err != nil {
			return errors.Join(errors.New("bootstrap has not installed Flux"), err)
		}
		l.startControllers()
		return nil
	})
	return <-ended
}

// withoutVersion drops the flag that makes flux download its manifests. It then installs those that it was built with.
func withoutVersion(args []string) []string {
	if at := slices.Index(args, "--version"); at >= 0 {
		args = slices.Concat(args[:at], args[min(at+2, len(args)):])
	}
	return slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return strings.HasPrefix(arg, "--version=") })
}

// Hostname returns GitLab's address as flux bootstrap takes it.
func (l *Lab) Hostname() string { return strings.TrimPrefix(l.GitLab.URL, "https://") }

// startFence starts a proxy that forwards nothing, and fails the test if it is asked to.
func (l *Lab) startFence() {
	fence := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		l.t.Errorf("Flux tried to reach %s, which is outside the lab", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	l.t.Cleanup(fence.Close)
	l.fenceURL = fence.URL
}

// fenceEnv sends a Go program to the fence for every host but loopback, which Go never proxies.
func (l *Lab) fenceEnv() []string {
	return []string{"HTTP_PROXY=" + l.fenceURL, "HTTPS_PROXY=" + l.fenceURL}
}

// UsePrivateCA takes GitLab's certificate out of the system's trust for all but Git, so that --ca-file is needed.
// Call it before Flux starts.
func (l *Lab) UsePrivateCA() { l.privateCA = true }

func (l *Lab) trustEnv() []string {
	env := []string{"GIT_SSL_CAINFO=" + l.GitLab.CAFile}
	if !l.privateCA {
		env = append(env, "SSL_CERT_FILE="+l.GitLab.CAFile)
	}
	return env
}
