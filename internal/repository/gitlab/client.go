// Package gitlab is the part of GitLab's REST API that agent2flux uses. No
// other package imports go-gitlab, so that its successor can replace it here.
package gitlab

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	api "github.com/xanzy/go-gitlab"

	"gitlab.com/agent2flux/agent2flux/internal/repository/web"
)

const (
	retries   = 3
	firstWait = 250 * time.Millisecond
	// longestWait covers GitLab's per-minute limits. Past it, failing is kinder than seeming to hang.
	longestWait = time.Minute
)

// Client talks to one GitLab as one user.
type Client struct {
	url  string
	user user
	api  *api.Client //nolint:staticcheck // The module is frozen, which is why it stays inside this package.
}

// newClient returns a client for the GitLab whose web root is url.
func newClient(url, token string, kind api.AuthType, httpClient *http.Client) (*Client, error) {
	connect := api.NewClient //nolint:staticcheck // See Client.
	if kind == api.OAuthToken {
		connect = api.NewOAuthClient //nolint:staticcheck // See Client.
	}
	client, err := connect(token,
		api.WithBaseURL(url),
		api.WithHTTPClient(httpClient),
		api.WithCustomRetry(worthRetrying),
		api.WithCustomRetryMax(retries),
		api.WithCustomRetryWaitMinMax(firstWait, longestWait),
		api.WithCustomBackoff(retryablehttp.DefaultBackoff), // go-gitlab's own ignores Retry-After.
	)
	if err != nil {
		return nil, err
	}
	client.UserAgent = "agent2flux"
	return &Client{url: url, api: client}, nil
}

// CheckURL fails unless address can be the web root of a GitLab.
func CheckURL(address string) error {
	root, err := url.Parse(address)
	if err != nil || root.Host == "" || root.User != nil || root.RawQuery+root.Fragment != "" ||
		root.Scheme != "https" && root.Scheme != "http" {
		return errors.New(
			"--gitlab-url must be GitLab's web address without credentials, such as https://gitlab.example.com")
	}
	return nil
}

// Locate returns the first of the web roots where a GitLab answers. It sends
// no token, so a guess that turns out to be some other server learns nothing.
func Locate(ctx context.Context, roots []string, httpClient *http.Client) (string, error) {
	for _, root := range roots {
		client, err := newClient(root, "", api.PrivateToken, httpClient)
		if err != nil {
			return "", err
		}
		_, response, err := client.api.Version.GetVersion(api.WithContext(ctx))
		switch {
		case isGitLabsChallenge(err):
			return root, nil
		case response == nil && !web.IsRedirect(err), response != nil && isPassing(response.StatusCode):
			return "", client.explain("find GitLab", err)
		}
	}
	return "", fmt.Errorf(
		"found no GitLab at %s, so GITLAB_TOKEN was not sent there; pass GitLab's address with --gitlab-url", roots[0])
}

func isGitLabsChallenge(err error) bool {
	var refusal *api.ErrorResponse
	var body struct{ Message string }
	return errors.As(err, &refusal) && json.Unmarshal(refusal.Body, &body) == nil && body.Message == "401 Unauthorized"
}

// worthRetrying is safe for creating a merge request too: if the first try got through, the second gets 409.
func worthRetrying(ctx context.Context, response *http.Response, err error) (bool, error) {
	if err != nil || ctx.Err() != nil {
		return false, ctx.Err()
	}
	seconds, _ := strconv.Atoi(response.Header.Get("Retry-After")) // 0 when absent.
	return isPassing(response.StatusCode) && seconds <= int(longestWait.Seconds()), nil
}

func isPassing(status int) bool {
	return status == http.StatusTooManyRequests || status >= http.StatusInternalServerError
}

// statusOf returns the HTTP status behind an error, or 0.
func statusOf(err error) int {
	var refusal *api.ErrorResponse
	switch {
	case errors.Is(err, api.ErrNotFound):
		return http.StatusNotFound
	case errors.As(err, &refusal):
		return refusal.Response.StatusCode
	}
	return 0
}

// explain adds the fix to a failure to do something, such as "read the project x".
func (c *Client) explain(doing string, err error) error {
	return c.explainFor(access{
		scope: "api",
		role:  "the Developer role or higher in the project",
		notFound: "check --project and --gitlab-url, and that GITLAB_TOKEN's user is a member of the project; " +
			"behind a proxy that decodes %2F, give --project the numeric id",
	}, doing, err)
}

// access is what a request needs of the token, in the words of the fixes.
type access struct{ scope, role, notFound, invalid string }

func (c *Client) explainFor(needs access, doing string, err error) error {
	status := statusOf(err)
	fix := web.StatusFix(status)
	switch status {
	case 0:
		fix = web.Fix(err)
		if errors.Is(err, errOddAnswer) {
			fix = "check --gitlab-url, and any proxy in front of GitLab"
		}
	case http.StatusUnauthorized:
		fix = "GITLAB_TOKEN is wrong, expired or revoked; create a token with the scope " + needs.scope +
			" (CI_JOB_TOKEN will not do)"
	case http.StatusForbidden:
		fix = "GITLAB_TOKEN needs the scope " + needs.scope + ", and " + needs.role
	case http.StatusBadRequest:
		fix = cmp.Or(needs.invalid, fix)
	case http.StatusNotFound:
		fix = needs.notFound
	}
	if refusal := (*api.ErrorResponse)(nil); errors.As(err, &refusal) {
		words := http.StatusText(status)
		if json.Valid(refusal.Body) { // Anything else is some proxy's error page.
			words = refusal.Message
			if message, ok := strings.CutPrefix(words, "{message: "); ok {
				words = strings.TrimPrefix(strings.TrimSuffix(message, "}"), strconv.Itoa(status)+" ")
			}
		}
		err = fmt.Errorf("%d %s", status, words)
	}
	return fmt.Errorf("cannot %s at %s: %w; %s", doing, c.url, web.Brief(err), fix)
}
