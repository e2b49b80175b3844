package gitlab

import (
	"context"
	"fmt"
	"slices"
	"strings"

	api "github.com/xanzy/go-gitlab"
)

// Project is a GitLab project under its present name.
type Project struct {
	ID                  int
	Path, DefaultBranch string
	Archived            bool
	MergeRequestsOff    bool

	removesSourceBranch bool
	emptyRepository     bool
	isPersonal          bool
	role                api.AccessLevelValue
}

// Project looks up a project by its path, its former path or its numeric id.
func (c *Client) Project(ctx context.Context, pathOrID string) (Project, error) {
	found, _, err := c.api.Projects.GetProject(pathOrID, nil, api.WithContext(ctx))
	if err := one(found, err, isProject); err != nil {
		return Project{}, c.explain("read the project "+pathOrID, err)
	}
	return projectOf(found), nil
}

func projectOf(found *api.Project) Project {
	return Project{
		ID:                  found.ID,
		Path:                found.PathWithNamespace,
		DefaultBranch:       found.DefaultBranch,
		Archived:            found.Archived,
		MergeRequestsOff:    found.MergeRequestsAccessLevel == api.DisabledAccessControl,
		removesSourceBranch: found.RemoveSourceBranchAfterMerge,
		emptyRepository:     found.EmptyRepo,
		isPersonal:          found.Namespace != nil && found.Namespace.Kind == "user",
		role:                roleIn(found),
	}
}

// CheckWriteScope fails if the token is known to be one that reads the API but cannot write to it.
func (c *Client) CheckWriteScope(ctx context.Context) error {
	// An old GitLab does not tell, and fine-grained tokens have other scopes. Both get the benefit of the doubt.
	token, _, err := c.api.PersonalAccessTokens.GetSinglePersonalAccessToken(api.WithContext(ctx))
	if err == nil && token != nil && slices.Contains(token.Scopes, "read_api") &&
		!slices.Contains(token.Scopes, "api") {
		return fmt.Errorf("GITLAB_TOKEN has the scopes %s, which cannot open a merge request; "+
			"create a token with the scope api",
			strings.Join(token.Scopes, ", "))
	}
	return nil
}

// UserID looks up a username, with or without its @.
func (c *Client) UserID(ctx context.Context, username string) (int, error) {
	username = strings.TrimPrefix(username, "@")
	users, _, err := c.api.Users.ListUsers(&api.ListUsersOptions{Username: &username}, api.WithContext(ctx))
	if err := list(users, err, isUser); err != nil {
		return 0, c.explain("look up the user "+username, err)
	}
	for _, user := range users {
		if strings.EqualFold(user.Username, username) {
			return user.ID, nil
		}
	}
	return 0, fmt.Errorf("%s has no user %q; give --reviewer a username, as in @name", c.url, username)
}
