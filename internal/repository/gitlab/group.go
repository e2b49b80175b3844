package gitlab

import (
	"context"

	api "github.com/xanzy/go-gitlab"
)

const largestPage = 100

// GroupProjects lists the projects of a group and its subgroups, without those that are only shared with it.
func (c *Client) GroupProjects(ctx context.Context, pathOrID string) ([]Project, error) {
	// By id, so that a project created meanwhile shifts no page.
	query := &api.ListGroupProjectsOptions{
		IncludeSubGroups: new(true), WithShared: new(false), OrderBy: new("id"), Sort: new("asc"),
		ListOptions: api.ListOptions{PerPage: largestPage},
	}
	found, err := everyPage(isProject, func(page api.RequestOptionFunc) ([]*api.Project, *api.Response, error) {
		return c.api.Groups.ListGroupProjects(pathOrID, query, api.WithContext(ctx), page)
	})
	if err != nil {
		return nil, c.explainFor(access{
			scope: "read_api",
			role:  "the Reporter role or higher in the group",
			notFound: "check the group's path and --gitlab-url, " +
				"and that GITLAB_TOKEN's user is a member of the group; " +
				"behind a proxy that decodes %2F, give the group's numeric id",
		}, "list the projects of the group "+pathOrID, err)
	}
	projects := make([]Project, len(found))
	for i, project := range found {
		projects[i] = projectOf(project)
	}
	return projects, nil
}
