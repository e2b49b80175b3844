// Package web is the HTTP client that Git and API traffic share, and the fixes for its failures.
package web

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"golang.org/x/net/http/httpproxy"
)

const (
	connectTimeout = 30 * time.Second
	// A push is answered only after the server's hooks have run.
	answerTimeout = 5 * time.Minute
	// Git sends a sign of life every few seconds, even while it packs.
	stallTimeout = time.Minute
	maxRedirects = 10
	maxQuoted    = 1500
)

var errOtherOrigin = errors.New("redirected to another server or scheme, where credentials do not follow")

// NewClient returns a client that also trusts the certificates in caFile, if
// given, uses the environment's proxies, and follows only same-origin redirects.
func NewClient(caFile string, getenv func(string) string) (*http.Client, error) {
	// A runner names its GitLab's CA in this variable. A stale one must not stop a run that has no need of it.
	roots, _ := rootCAs(getenv("CI_SERVER_TLS_CA_FILE"))
	var err error
	if caFile != "" {
		roots, err = rootCAs(caFile)
	}
	if err != nil {
		return nil, err
	}
	either := func(name string) string { return cmp.Or(getenv(name), getenv(strings.ToLower(name))) }
	proxy := (&httpproxy.Config{
		HTTPProxy: either("HTTP_PROXY"), HTTPSProxy: either("HTTPS_PROXY"), NoProxy: either("NO_PROXY"),
	}).ProxyFunc()
	return &http.Client{
		Transport: watchedTransport{stallTimeout, &http.Transport{
			Proxy:                 func(request *http.Request) (*url.URL, error) { return proxy(request.URL) },
			DialContext:           (&net.Dialer{Timeout: connectTimeout}).DialContext,
			TLSClientConfig:       &tls.Config{RootCAs: roots},
			TLSHandshakeTimeout:   connectTimeout,
			ResponseHeaderTimeout: answerTimeout,
			ForceAttemptHTTP2:     true,
		}},
		CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
			switch first := earlier[0].URL; {
			case next.URL.Scheme != first.Scheme || !strings.EqualFold(next.URL.Host, first.Host):
				return errOtherOrigin
			case len(earlier) >= maxRedirects:
				return errors.New("too many redirects")
			}
			return nil
		},
	}, nil
}

func rootCAs(caFile string) (*x509.CertPool, error) {
	if caFile == "" {
		return nil, nil // The system's, loaded on first use.
	}
	pem, err := os.ReadFile(caFile)
	if err != nil {
		return nil, fmt.Errorf("cannot read --ca-file: %w", err)
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	if !roots.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("--ca-file %s holds no certificate; it must be in PEM format", caFile)
	}
	return roots, nil
}

// IsRedirect reports whether err is a refusal to follow a redirect to another origin.
func IsRedirect(err error) bool { return errors.Is(err, errOtherOrigin) }

// Fix says what to do about a request that got no usable answer.
func Fix(err error) string {
	var untrusted *tls.CertificateVerificationError
	switch {
	case errors.As(err, &untrusted):
		return "if GitLab uses a private CA, pass its certificate with --ca-file"
	case IsRedirect(err):
		return "if GitLab is really there, pass that address with --gitlab-url"
	}
	return "check the network and HTTPS_PROXY, or pass GitLab's address with --gitlab-url"
}

// StatusFix says what to do about a status that says nothing of the user's rights.
func StatusFix(status int) string {
	switch {
	case status == http.StatusTooManyRequests:
		return "GitLab is limiting requests, so wait a few minutes and run the command again"
	case status >= http.StatusInternalServerError:
		return "GitLab is in trouble, so run the command again later; it resumes where it stopped"
	}
	return "correct what GitLab names, and run the command again"
}

// Brief shortens an error that quotes a server, which may have sent a whole page, to one line.
func Brief(err error) error { return brief{err} }

type brief struct{ error }

func (b brief) Unwrap() error { return b.error }

func (b brief) Error() string {
	text := strings.Join(strings.Fields(b.error.Error()), " ")
	if len(text) > maxQuoted {
		// Cutting between words keeps a secret whole, so that it can still be masked.
		text = text[:max(0, strings.LastIndexByte(text[:maxQuoted], ' '))] + " ..."
	}
	return strings.TrimRight(text, ":. ")
}
