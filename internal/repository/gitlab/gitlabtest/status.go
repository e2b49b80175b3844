package gitlabtest

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"os/exec"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

// CommitStatus is what an outside system has said of a commit.
type CommitStatus struct {
	Commit      string `json:"-"`
	Name        string `json:"name"`
	State       string `json:"state"`
	Description string `json:"description"`
}

// Statuses returns those of a commit, the oldest first.
func (p *Project) Statuses(commit string) []CommitStatus {
	p.server.mu.Lock()
	defer p.server.mu.Unlock()
	return lists.Filter(p.statuses, func(status CommitStatus) bool { return status.Commit == commit })
}

func (s *Server) routeStatuses(mux *http.ServeMux) {
	mux.HandleFunc("GET /api/v4/projects/{project}/repository/commits/{commit}/statuses", s.inProject((*Project).listStatuses))
	mux.HandleFunc("POST /api/v4/projects/{project}/statuses/{commit}", s.inProject((*Project).setStatus))
}

// listStatuses has only the latest of a name, as GitLab does unless it is asked for all.
func (p *Project) listStatuses(w http.ResponseWriter, r *http.Request) {
	latest, name := map[string]object{}, r.URL.Query().Get("name")
	for _, status := range p.statuses {
		if status.Commit == r.PathValue("commit") && cmp.Or(name, status.Name) == status.Name {
			latest[status.Name] = status.describe()
		}
	}
	p.server.answerPage(w, r, slices.AppendSeq([]object{}, maps.Values(latest)))
}

func (p *Project) setStatus(w http.ResponseWriter, r *http.Request) {
	status := CommitStatus{Commit: r.PathValue("commit"), Name: "default"}
	err := json.NewDecoder(r.Body).Decode(&status)
	isCommit := exec.CommandContext(r.Context(), "git", "--git-dir", p.Dir, "cat-file", "-e", status.Commit+"^{commit}").Run() == nil
	switch {
	case err != nil || !slices.Contains([]string{"pending", "running", "success", "failed", "canceled", "skipped"}, status.State):
		answer(w, http.StatusBadRequest, object{"error": "state does not have a valid value"})
	case !isCommit:
		refuse(w, http.StatusNotFound, "Commit Not Found")
	case p.settings.Protected:
		refuse(w, http.StatusForbidden, "Forbidden")
	default:
		p.statuses = append(p.statuses, status)
		answer(w, http.StatusCreated, status.describe())
	}
}

func (s CommitStatus) describe() object {
	return object{"sha": s.Commit, "name": s.Name, "status": s.State, "description": s.Description}
}
