package gitlab

import (
	"cmp"
	"context"
	"regexp"

	api "github.com/xanzy/go-gitlab"
)

// Bootstrap is how flux bootstrap must commit to a project.
type Bootstrap struct {
	// AuthorName is empty where Flux's own will do.
	AuthorName, AuthorEmail string
	SignsOff                bool
	// IsPersonal is set for a project in a user's namespace.
	IsPersonal bool
	// Obstacles would stop it whatever its flags, a clause each.
	Obstacles []string
}

// Bootstrap fits flux bootstrap to the project's push rules, for this token. What GitLab does not tell counts as fine.
func (c *Client) Bootstrap(ctx context.Context, project Project, branch, email string) Bootstrap {
	b := Bootstrap{AuthorEmail: email, IsPersonal: project.isPersonal}
	stopIf := func(condition bool, obstacle string) {
		if condition {
			b.Obstacles = append(b.Obstacles, obstacle)
		}
	}
	stopIf(project.role > 0 && project.role < api.MaintainerPermissions, "this token's user is no Maintainer")
	found, _, err := c.api.Branches.GetBranch(project.ID, branch, api.WithContext(ctx))
	stopIf(err == nil && found != nil && !found.CanPush, "this token's user may not push to "+branch)
	rules, _, err := c.api.Projects.GetProjectPushRules(project.ID, api.WithContext(ctx))
	if err != nil || rules == nil {
		return b
	}
	b.SignsOff = rules.RejectNonDCOCommits
	if rules.CommitCommitterCheck || rules.CommitCommitterNameCheck || rules.MemberCheck || b.SignsOff ||
		refuses(rules.AuthorEmailRegex, email) {
		b.AuthorName, b.AuthorEmail = c.user.Name, cmp.Or(c.user.CommitEmail, c.user.Email, email)
		stopIf(b.AuthorName == "", "a push rule needs the name of the token's user, which GitLab does not tell")
	}
	const message = "Add Flux sync manifests"
	stopIf(rules.RejectUnsignedCommits, "a push rule refuses unsigned commits")
	stopIf(refuses(rules.AuthorEmailRegex, b.AuthorEmail), "a push rule refuses the author's address")
	isForbidden, _ := regexp.MatchString(rules.CommitMessageNegativeRegex, message) // As in refuses.
	isForbidden = isForbidden && rules.CommitMessageNegativeRegex != ""
	stopIf(refuses(rules.CommitMessageRegex, message) || isForbidden, "a push rule refuses its commit messages")
	return b
}

// refuses is false for a pattern that Go cannot read.
func refuses(pattern, text string) bool {
	matches, err := regexp.MatchString(pattern, text)
	return err == nil && !matches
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
