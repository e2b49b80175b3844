package gitlab

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	api "github.com/xanzy/go-gitlab"
)

// user is whom a token belongs to.
type user struct {
	Name        string `json:"name"`
	Email       string `json:"email"`
	CommitEmail string `json:"commit_email"`
}

// Token returns GITLAB_TOKEN.
func Token(getenv func(string) string) string { return strings.TrimSpace(getenv("GITLAB_TOKEN")) }

// Host returns GITLAB_HOST as a web root, or "". As for glab, it may lack its scheme.
func Host(getenv func(string) string) string {
	host := strings.TrimRight(strings.TrimSpace(getenv("GITLAB_HOST")), "/")
	if host != "" && !strings.Contains(host, "://") {
		host = "https://" + host
	}
	if CheckURL(host) != nil {
		return ""
	}
	return host
}

// SignIn returns a client that GitLab knows as the user of GITLAB_TOKEN, which is an access token or an OAuth token.
// It has to ask: GitLab takes a job token for no token at all, and then shows only what is public.
// scope goes into the fix.
func SignIn(
	ctx context.Context, url, scope string, getenv func(string) string, httpClient *http.Client,
) (*Client, error) {
	token := Token(getenv)
	if token != "" && (strings.HasPrefix(token, "glcbt-") || token == getenv("CI_JOB_TOKEN")) {
		return nil, errors.New("GITLAB_TOKEN is a CI job's token, which cannot use this part of the API; " +
			"set it to a personal, project or group access token")
	}
	var refusal error
	for _, kind := range []api.AuthType{api.PrivateToken, api.OAuthToken} {
		client, err := newClient(url, token, kind, httpClient)
		if err != nil || token == "" {
			return client, err
		}
		request, err := client.api.NewRequest(http.MethodGet, "user",
			nil, []api.RequestOptionFunc{api.WithContext(ctx)})
		if err != nil {
			return nil, err
		}
		_, err = client.api.Do(request, &client.user)
		// A token may be too narrow to ask for its user. Each later request speaks for itself.
		status := statusOf(err)
		if err == nil || status == http.StatusForbidden || status == http.StatusNotFound {
			return client, nil
		}
		refusal = cmp.Or(refusal, client.explainFor(access{scope: scope}, "sign in", err))
		if status != http.StatusUnauthorized {
			break
		}
	}
	return nil, refusal
}

// RequiredCommitter returns the token's user if a push rule takes only their commits.
func (c *Client) RequiredCommitter(ctx context.Context, project Project) (name, email string, required bool) {
	rules, _, err := c.api.Projects.GetProjectPushRules(project.ID, api.WithContext(ctx))
	email = cmp.Or(c.user.CommitEmail, c.user.Email)
	return c.user.Name, email, err == nil && rules != nil && rules.CommitCommitterCheck &&
		c.user.Name != "" && email != ""
}
