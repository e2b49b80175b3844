package gitlabtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

// MergeRequest is a merge request as the server keeps it.
type MergeRequest struct {
	IID                        int
	SourceBranch, TargetBranch string
	// Title starts with "Draft: " for a draft.
	Title, Description string
	Labels, Reviewers  []string
	Closed             bool
	// FromFork says that the source branch is in another project.
	FromFork bool
}

// MergeRequests returns the project's merge requests, the oldest first.
func (p *Project) MergeRequests() []MergeRequest {
	p.server.mu.Lock()
	defer p.server.mu.Unlock()
	return slices.Clone(p.mergeRequests)
}

// PutMergeRequest replaces the merge request with this IID, or adds one if the IID is 0.
func (p *Project) PutMergeRequest(mr MergeRequest) {
	p.server.mu.Lock()
	defer p.server.mu.Unlock()
	p.put(mr)
}

func (p *Project) put(mr MergeRequest) MergeRequest {
	if mr.IID == 0 {
		p.mergeRequests = append(p.mergeRequests, mr)
		mr.IID = len(p.mergeRequests)
	}
	p.mergeRequests[mr.IID-1] = mr
	return mr
}

func (mr MergeRequest) state() string {
	if mr.Closed {
		return "closed"
	}
	return "opened"
}

func (p *Project) listMergeRequests(w http.ResponseWriter, r *http.Request) {
	found := []object{}
	for _, mr := range slices.Backward(p.mergeRequests) {
		matches := func(filter, value string) bool { return cmp.Or(r.URL.Query().Get(filter), value) == value }
		if matches("state", mr.state()) && matches("source_branch", mr.SourceBranch) && matches("target_branch", mr.TargetBranch) {
			found = append(found, p.show(mr))
		}
	}
	answer(w, http.StatusOK, found)
}

func (p *Project) createMergeRequest(w http.ResponseWriter, r *http.Request) {
	p.save(w, r, MergeRequest{}, http.StatusCreated)
}

func (p *Project) updateMergeRequest(w http.ResponseWriter, r *http.Request) {
	iid, err := strconv.Atoi(r.PathValue("iid"))
	if err != nil || iid < 1 || iid > len(p.mergeRequests) {
		refuse(w, http.StatusNotFound, "Not found")
		return
	}
	p.save(w, r, p.mergeRequests[iid-1], http.StatusOK)
}

// save lays the request's fields over mr, and keeps the result if GitLab would.
func (p *Project) save(w http.ResponseWriter, r *http.Request, mr MergeRequest, success int) {
	fields := struct {
		SourceBranch *string `json:"source_branch"`
		TargetBranch *string `json:"target_branch"`
		Title        *string `json:"title"`
		Description  *string `json:"description"`
		Labels       *string `json:"labels"`
		AddLabels    string  `json:"add_labels"`
		ReviewerIDs  []int   `json:"reviewer_ids"`
	}{SourceBranch: &mr.SourceBranch, TargetBranch: &mr.TargetBranch, Title: &mr.Title, Description: &mr.Description}
	if err := json.NewDecoder(r.Body).Decode(&fields); err != nil {
		refuse(w, http.StatusBadRequest, err.Error())
		return
	}
	mr.Description = strings.TrimSpace(mr.Description)
	split := func(list string) []string { return strings.FieldsFunc(list, func(r rune) bool { return r == ',' }) }
	if fields.Labels != nil {
		mr.Labels = split(*fields.Labels)
	}
	mr.Labels = lists.SortedSet(slices.Concat(mr.Labels, split(fields.AddLabels)))
	if fields.ReviewerIDs != nil {
		mr.Reviewers = nil
		if p.server.opts.OneReviewer {
			fields.ReviewerIDs = fields.ReviewerIDs[:min(1, len(fields.ReviewerIDs))]
		}
		for i, name := range p.server.opts.Users {
			if slices.Contains(fields.ReviewerIDs, i+1) {
				mr.Reviewers = append(mr.Reviewers, name)
			}
		}
	}
	rival := slices.IndexFunc(p.mergeRequests, func(other MergeRequest) bool {
		return other.IID != mr.IID && !other.Closed && !other.FromFork && other.SourceBranch == mr.SourceBranch &&
			other.TargetBranch == mr.TargetBranch
	})
	switch {
	case mr.Title == "" || utf8.RuneCountInString(mr.Title) > 255:
		answer(w, http.StatusBadRequest, object{"message": object{"title": []string{"is empty or too long (maximum is 255 characters)"}}})
	case len(mr.Description) > 1<<20:
		answer(w, http.StatusBadRequest, object{"message": object{"description": []string{"is too long (maximum is 1 MiB)"}}})
	case rival >= 0:
		answer(w, http.StatusConflict, object{
			"message": []string{fmt.Sprint("Another open merge request already exists for this source branch: !", rival+1)},
		})
	default:
		answer(w, success, p.show(p.put(mr)))
	}
}

func (p *Project) show(mr MergeRequest) object {
	reviewers := []object{}
	for _, name := range mr.Reviewers {
		reviewers = append(reviewers, object{"id": slices.Index(p.server.opts.Users, name) + 1, "username": name})
	}
	sourceProject := p.ID
	if mr.FromFork {
		sourceProject = p.ID + 1000
	}
	return object{
		"iid":               mr.IID,
		"state":             mr.state(),
		"source_project_id": sourceProject,
		"target_project_id": p.ID,
		"source_branch":     mr.SourceBranch,
		"target_branch":     mr.TargetBranch,
		"title":             mr.Title,
		"draft":             strings.HasPrefix(mr.Title, "Draft:"),
		"description":       mr.Description,
		"labels":            append([]string{}, mr.Labels...),
		"reviewers":         reviewers,
		"web_url":           fmt.Sprintf("%s/%s/-/merge_requests/%d", p.server.URL, p.path(), mr.IID),
	}
}
