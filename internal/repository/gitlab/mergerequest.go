package gitlab

import (
	"context"
	"net/http"
	"slices"
	"strings"

	api "github.com/xanzy/go-gitlab"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

// MaxTitle is the most characters that a title may have, with DraftPrefix.
const MaxTitle = 255

// DraftPrefix is how a title marks a draft.
const DraftPrefix = "Draft: "

// MergeRequest is what a merge request should say.
type MergeRequest struct {
	Source, Target     string
	Title, Description string
	Readiness          Readiness
	Labels             []string
	ReviewerIDs        []int
}

// Readiness says whether a merge request is a draft.
type Readiness int

const (
	// ReadyByDefault is ready, unless a person has marked it as a draft.
	ReadyByDefault Readiness = iota
	// DraftByDefault is a draft until a later run finds it ReadyByDefault.
	DraftByDefault
	// Draft is the user's choice.
	Draft
	// Ready is the user's choice, and lifts any draft mark.
	Ready
)

// draftMark, in a description, tells a draft that agent2flux may lift from one that a person made.
const draftMark = "<!-- agent2flux made this a draft -->"

// over returns the title and the description that take the place of those of an open merge request, which may be nil.
func (m MergeRequest) over(open *api.MergeRequest) (fullTitle, description string) {
	isPersonsDraft := open != nil && open.Draft && !strings.Contains(open.Description, draftMark)
	description = m.Description
	if m.Readiness == DraftByDefault && !isPersonsDraft {
		description += "\n" + draftMark + "\n"
	}
	isDraft := m.Readiness == DraftByDefault || m.Readiness == Draft || m.Readiness == ReadyByDefault && isPersonsDraft
	return title(m.Title, isDraft), description
}

// Outcome is what a run did to a merge request, a branch or a folder.
type Outcome string

// The outcomes, as the JSON report spells them.
const (
	Created   Outcome = "created"
	Updated   Outcome = "updated"
	Unchanged Outcome = "unchanged"
)

// Opened is a merge request as a run left it.
type Opened struct {
	WebURL  string
	Outcome Outcome
	// ReviewerIDs may be fewer than were asked for: GitLab Free keeps only the first.
	ReviewerIDs []int
}

// EnsureMergeRequest opens the merge request, or brings the one that is open for
// its source branch up to date. Labels, reviewers and a draft mark that people added stay.
func (c *Client) EnsureMergeRequest(ctx context.Context, project Project, want MergeRequest) (Opened, error) {
	open, err := c.findOpen(ctx, project, want)
	if err != nil {
		return Opened{}, err
	}
	if open == nil {
		created, err := c.create(ctx, project, want)
		if err == nil {
			return Opened{created.WebURL, Created, reviewersOf(created)}, nil
		}
		// Another run got there first, or a try whose answer was lost.
		if statusOf(err) == http.StatusConflict {
			open, _ = c.findOpen(ctx, project, want) // If this fails too, the conflict says more.
		}
		if open == nil {
			return Opened{}, c.explain("open the merge request", err)
		}
	}
	edit := edits(open, want)
	if edit == (api.UpdateMergeRequestOptions{}) {
		return Opened{open.WebURL, Unchanged, reviewersOf(open)}, nil
	}
	updated, _, err := c.api.MergeRequests.UpdateMergeRequest(project.ID, open.IID, &edit, api.WithContext(ctx))
	if err := one(updated, err, isMergeRequest); err != nil {
		return Opened{}, c.explain("update the merge request", err)
	}
	result := Opened{open.WebURL, Updated, reviewersOf(updated)}
	if edit == (api.UpdateMergeRequestOptions{ReviewerIDs: edit.ReviewerIDs}) &&
		slices.Equal(result.ReviewerIDs, reviewersOf(open)) {
		result.Outcome = Unchanged
	}
	return result, nil
}

// HasMergeRequest tells of a branch's open merge request. One that cannot be listed counts as none.
func (c *Client) HasMergeRequest(ctx context.Context, project Project, branch string) (isOpen, isDraft bool) {
	open, _ := c.findOpen(ctx, project, MergeRequest{Source: branch})
	return open != nil, open != nil && open.Draft
}

// findOpen returns the source branch's open merge request, by preference the one for the same target.
func (c *Client) findOpen(ctx context.Context, project Project, want MergeRequest) (*api.MergeRequest, error) {
	query := &api.ListProjectMergeRequestsOptions{
		State: new("opened"), SourceBranch: &want.Source, ListOptions: api.ListOptions{PerPage: largestPage},
	}
	all, err := everyPage(isMergeRequest, func(page api.RequestOptionFunc) ([]*api.MergeRequest, *api.Response, error) {
		return c.api.MergeRequests.ListProjectMergeRequests(project.ID, query, api.WithContext(ctx), page)
	})
	if err != nil {
		return nil, c.explain("list the merge requests", err)
	}
	var best *api.MergeRequest
	for _, open := range all {
		// A fork may have a branch of the same name.
		if open.SourceProjectID == project.ID && (best == nil || open.TargetBranch == want.Target) {
			best = open
		}
	}
	return best, nil
}

func reviewersOf(mr *api.MergeRequest) []int {
	return lists.Map(mr.Reviewers, func(reviewer *api.BasicUser) int { return reviewer.ID })
}

func (c *Client) create(ctx context.Context, project Project, want MergeRequest) (*api.MergeRequest, error) {
	fullTitle, description := want.over(nil)
	options := &api.CreateMergeRequestOptions{
		SourceBranch:       &want.Source,
		TargetBranch:       &want.Target,
		Title:              &fullTitle,
		Description:        &description,
		RemoveSourceBranch: &project.removesSourceBranch,
	}
	if len(want.Labels) > 0 {
		options.Labels = new(api.LabelOptions(want.Labels))
	}
	if len(want.ReviewerIDs) > 0 {
		options.ReviewerIDs = &want.ReviewerIDs
	}
	created, _, err := c.api.MergeRequests.CreateMergeRequest(project.ID, options, api.WithContext(ctx))
	return created, one(created, err, isMergeRequest)
}

func edits(open *api.MergeRequest, want MergeRequest) api.UpdateMergeRequestOptions {
	var edit api.UpdateMergeRequestOptions
	fullTitle, description := want.over(open)
	if fullTitle != open.Title {
		edit.Title = &fullTitle
	}
	if stored(description) != stored(open.Description) {
		edit.Description = &description
	}
	if want.Target != open.TargetBranch {
		edit.TargetBranch = &want.Target
	}
	if labels := missing(want.Labels, open.Labels); len(labels) > 0 {
		edit.AddLabels = new(api.LabelOptions(labels))
	}
	reviewers := reviewersOf(open)
	if added := missing(want.ReviewerIDs, reviewers); len(added) > 0 {
		edit.ReviewerIDs = new(append(reviewers, added...))
	}
	return edit
}

func title(text string, draft bool) string {
	text = strings.TrimSpace(text)
	if draft && !strings.HasPrefix(text, DraftPrefix) {
		text = DraftPrefix + text
	}
	characters := []rune(text)
	return string(characters[:min(len(characters), MaxTitle)])
}

// stored is a description as GitLab keeps it.
func stored(description string) string {
	return strings.TrimSpace(strings.ReplaceAll(description, "\r", ""))
}

func missing[T comparable](wanted, present []T) []T {
	return lists.Reject(wanted, func(item T) bool { return slices.Contains(present, item) })
}
