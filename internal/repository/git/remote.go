package git

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/protocol/packp"
	"github.com/go-git/go-git/v5/plumbing/transport"
	gitdaemon "github.com/go-git/go-git/v5/plumbing/transport/git"
	githttp "github.com/go-git/go-git/v5/plumbing/transport/http"
	gitssh "github.com/go-git/go-git/v5/plumbing/transport/ssh"

	"gitlab.com/agent2flux/agent2flux/internal/repository/web"
)

// Remote is a repository on a server.
//
// It speaks the wire protocol through go-git's sessions. git.Remote would take
// its HTTP client from a global table, and walks off the end of a shallow clone.
type Remote struct {
	Address Address
	HTTP    *http.Client
	// Token, if set, takes the place of any credentials in an HTTP address.
	Token  string
	Getenv func(string) string
}

// A connection is what go-git needs to open a session.
type connection struct {
	transport transport.Transport
	endpoint  transport.Endpoint
	auth      transport.AuthMethod
	release   func()
}

func (r Remote) connection() (connection, error) {
	c := connection{transport: gitdaemon.DefaultClient, endpoint: r.Address.endpoint, release: func() {}}
	switch {
	case r.Address.IsSSH():
		c.transport = gitssh.NewClient(nil)
		return c, c.useSSH(r.Address.user, r.Getenv)
	case !r.Address.IsHTTP():
		return c, nil
	case r.Token != "":
		c.auth = &githttp.BasicAuth{Username: "oauth2", Password: r.Token}
	case r.Address.user != "":
		c.auth = &githttp.BasicAuth{Username: r.Address.user, Password: r.Address.password}
	}
	c.transport = githttp.NewClient(r.HTTP)
	return c, nil
}

// converse opens a session and hands it to talk, with the refs that the server advertises.
func converse[S transport.Session](
	ctx context.Context,
	r Remote,
	open func(transport.Transport, *transport.Endpoint, transport.AuthMethod) (S, error),
	talk func(S, *packp.AdvRefs) error,
) error {
	c, err := r.connection()
	if err != nil {
		return err
	}
	defer c.release()
	// go-git's SSH handshake and greeting ignore the context, so Ctrl-C must not wait for them.
	type greeting struct {
		session S
		refs    *packp.AdvRefs
		err     error
	}
	greeted := make(chan greeting)
	go func() {
		var g greeting
		if g.session, g.err = open(c.transport, &c.endpoint, c.auth); g.err == nil {
			if g.refs, g.err = g.session.AdvertisedReferencesContext(ctx); g.err != nil || ctx.Err() != nil {
				_ = g.session.Close()
			}
		}
		select {
		case greeted <- g:
		case <-ctx.Done():
		}
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case g := <-greeted:
		if g.err != nil {
			return g.err
		}
		defer g.session.Close()
		return talk(g.session, g.refs)
	}
}

func branchesOf(refs *packp.AdvRefs) Branches {
	branches := Branches{}
	for ref, hash := range refs.References {
		if name, ok := strings.CutPrefix(ref, localBranches); ok {
			branches[name] = hash
		}
	}
	return branches
}

// explain adds the fix to a failure to do something, such as "push to", with the remote.
func (r Remote) explain(doing string, err error) error {
	if err == nil {
		return nil
	}
	var unexpected *plumbing.UnexpectedError
	if errors.As(err, &unexpected) { // It has no Unwrap.
		err = unexpected.Err
	}
	return fmt.Errorf("cannot %s %s: %w; %s", doing, r.Address, web.Brief(err), r.fixFor(err))
}

func (r Remote) fixFor(err error) string {
	var status *githttp.Err
	denied := errors.Is(err, transport.ErrAuthenticationRequired) || errors.Is(err, transport.ErrAuthorizationFailed)
	missing := errors.Is(err, transport.ErrRepositoryNotFound)
	switch {
	case errors.Is(err, transport.ErrEmptyRemoteRepository):
		return "push the agent configs and manifests to it first"
	case r.Address.IsSSH():
		return sshFix(err)
	case (denied || missing) && r.Token == "":
		return "check the URL, and for a private project set GITLAB_TOKEN, " +
			"which goes only to the GitLab that --gitlab-url or the URL names"
	case denied:
		return "GITLAB_TOKEN needs the scopes api and write_repository, and the Developer role or higher in the project"
	case missing:
		return "check the project's path, and that GITLAB_TOKEN's user is a member"
	case errors.As(err, &status):
		return web.StatusFix(status.StatusCode())
	}
	return web.Fix(err)
}
