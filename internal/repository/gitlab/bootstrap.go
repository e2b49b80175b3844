package gitlab

import (
	"context"
	"regexp"

	api "github.com/xanzy/go-gitlab"
)

// BootstrapObstacles says what would stop flux bootstrap with this token, a clause each.
// What GitLab does not tell counts as fine.
func (c *Client) BootstrapObstacles(ctx context.Context, project Project, branch, email string) []string {
	var obstacles []string
	if project.role > 0 && project.role < api.MaintainerPermissions {
		obstacles = append(obstacles, "this token's user is no Maintainer")
	}
	if found, _, err := c.api.Branches.GetBranch(project.ID, branch, api.WithContext(ctx)); err == nil &&
		found != nil && !found.CanPush {
		obstacles = append(obstacles, "this token's user may not push to "+branch)
	}
	rules, _, err := c.api.Projects.GetProjectPushRules(project.ID, api.WithContext(ctx))
	if err != nil || rules == nil {
		return obstacles
	}
	if rules.RejectUnsignedCommits {
		obstacles = append(obstacles, "a push rule refuses unsigned commits")
	}
	if matches, err := regexp.MatchString(rules.AuthorEmailRegex, email); err == nil && !matches {
		obstacles = append(obstacles, "a push rule refuses the author's address")
	}
	if matches, err := regexp.MatchString(rules.CommitMessageRegex, "Add Flux sync manifests"); err == nil && !matches {
		obstacles = append(obstacles, "a push rule refuses its commit messages")
	}
	return obstacles
}

// roleIn returns the higher of the user's roles in a project and in its group, or 0 if GitLab names neither.
func roleIn(project *api.Project) api.AccessLevelValue {
	var role api.AccessLevelValue
	if given := project.Permissions; given != nil && given.ProjectAccess != nil {
		role = given.ProjectAccess.AccessLevel
	}
	if given := project.Permissions; given != nil && given.GroupAccess != nil {
		role = max(role, given.GroupAccess.AccessLevel)
	}
	return role
}
