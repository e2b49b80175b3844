package git

import (
	"errors"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/transport"
)

// Address is the URL of a repository on a server. The zero value is none.
type Address struct {
	// endpoint holds no credentials, so that nothing made from it can show them.
	endpoint       transport.Endpoint
	user, password string
}

// ParseAddress reads an https, http, ssh or git URL, or the form git@host:path.
func ParseAddress(url string) (Address, error) {
	endpoint, err := transport.NewEndpoint(url)
	if err != nil || endpoint.Host == "" ||
		!slices.Contains([]string{"https", "http", "ssh", "git"}, endpoint.Protocol) {
		// Neither url nor err is shown, since both may hold a password.
		return Address{}, errors.New("not a Git URL of the form https://HOST/GROUP/NAME.git or git@HOST:GROUP/NAME.git")
	}
	a := Address{endpoint: *endpoint, user: endpoint.User, password: endpoint.Password}
	a.endpoint.User, a.endpoint.Password = "", ""
	a.endpoint.Path = strings.TrimRight(a.endpoint.Path, "/")
	return a, nil
}

// String returns the URL without its credentials.
func (a Address) String() string { return a.endpoint.String() }

// IsSSH reports whether the repository is reached over SSH.
func (a Address) IsSSH() bool { return a.endpoint.Protocol == "ssh" }

// IsHTTP reports whether the repository is reached over HTTP or HTTPS.
func (a Address) IsHTTP() bool { return strings.HasPrefix(a.endpoint.Protocol, "http") }

// Host returns the server's name in lower case, or "" for the zero Address.
func (a Address) Host() string { return strings.ToLower(a.endpoint.Host) }

// Path returns the repository's path without slashes or .git at its ends.
func (a Address) Path() string {
	return strings.TrimSuffix(strings.TrimLeft(a.endpoint.Path, "/"), ".git")
}

// WebOrigin returns the scheme, host and port of the server's website, which is a guess unless IsHTTP.
func (a Address) WebOrigin() string {
	origin := transport.Endpoint{Protocol: "https", Host: a.Host()}
	if a.IsHTTP() {
		origin.Protocol, origin.Port = a.endpoint.Protocol, a.endpoint.Port
	}
	return origin.String()
}

// Secret returns the credential that the URL held, or "". A token may stand in the user's place.
func (a Address) Secret() string {
	const shortestToken = 20
	if a.password == "" && a.IsHTTP() && len(a.user) >= shortestToken {
		return a.user
	}
	return a.password
}
