package gitlabtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"strconv"
	"strings"
)

// object is a JSON object in an answer.
type object map[string]any

func (s *Server) routes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /api/v4/version", func(w http.ResponseWriter, _ *http.Request) {
		answer(w, http.StatusOK, object{"version": "17.11.0"})
	})
	mux.HandleFunc("GET /api/v4/personal_access_tokens/self", getToken)
	mux.HandleFunc("GET /api/v4/user", func(w http.ResponseWriter, _ *http.Request) {
		answer(w, http.StatusOK, object{"id": 1000, "username": "bot", "name": "Bot", "email": "old@example.com", "commit_email": UserEmail})
	})
	mux.HandleFunc("GET /api/v4/users", s.listUsers)
	mux.HandleFunc("GET /api/v4/projects/{project}", s.inProject((*Project).get))
	mux.HandleFunc("GET /api/v4/projects/{project}/merge_requests", s.inProject((*Project).listMergeRequests))
	mux.HandleFunc("POST /api/v4/projects/{project}/merge_requests", s.inProject((*Project).createMergeRequest))
	mux.HandleFunc("PUT /api/v4/projects/{project}/merge_requests/{iid}", s.inProject((*Project).updateMergeRequest))
	mux.HandleFunc("GET /api/v4/groups/{group}/projects", s.listGroupProjects)
	mux.HandleFunc("GET /api/v4/projects/{project}/repository/tree", s.inRepository((*Project).listTree))
	mux.HandleFunc("GET /api/v4/projects/{project}/repository/blobs/{blob}/raw", s.inRepository((*Project).getBlob))
	mux.HandleFunc("GET /api/v4/projects/{project}/repository/files/{file}/raw", s.inRepository((*Project).getFile))
	mux.HandleFunc("GET /api/v4/projects/{project}/repository/branches/{branch}", s.inProject((*Project).getBranch))
	mux.HandleFunc("GET /api/v4/projects/{project}/push_rule", s.inProject((*Project).getPushRule))
	s.routeDeployTokens(mux)
	s.routeEnvironments(mux)
	s.routeStatuses(mux)
	return mux
}

func (s *Server) serveAPI(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	token := r.Header.Get("PRIVATE-TOKEN")
	if r.Header.Get("Authorization") == "Bearer "+OAuthToken {
		token = Token
	}
	switch {
	case token == JobToken && strings.HasPrefix(r.URL.Path, "/api/v4/groups/"):
		answer(w, http.StatusOK, []object{})
	case !knownToken(token):
		refuse(w, http.StatusUnauthorized, "Unauthorized")
	case token != Token && r.Method != http.MethodGet:
		refuse(w, http.StatusForbidden, "Forbidden")
	default:
		s.api.ServeHTTP(w, r)
	}
}

func (s *Server) inProject(handle func(*Project, http.ResponseWriter, *http.Request)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		name := r.PathValue("project")
		switch p := s.find(name); {
		case p == nil:
			refuse(w, http.StatusNotFound, "Project Not Found")
		case name == p.path() || name == strconv.Itoa(p.ID):
			handle(p, w, r)
		case r.Method == http.MethodGet:
			http.Redirect(w, r, s.URL+strings.Replace(r.URL.Path, name, strconv.Itoa(p.ID), 1)+"?"+r.URL.RawQuery, http.StatusMovedPermanently)
		default:
			refuse(w, http.StatusMethodNotAllowed, "Method Not Allowed")
		}
	}
}

func getToken(w http.ResponseWriter, r *http.Request) {
	scopes := []string{"api"}
	if r.Header.Get("PRIVATE-TOKEN") == ReadToken {
		scopes = []string{"read_api", "read_repository"}
	}
	answer(w, http.StatusOK, object{"id": 1, "active": true, "scopes": scopes})
}

// A user's id is one more than their index in Options.Users.
func (s *Server) listUsers(w http.ResponseWriter, r *http.Request) {
	users := []object{}
	for i, name := range s.opts.Users {
		if strings.EqualFold(name, r.URL.Query().Get("username")) {
			users = append(users, object{"id": i + 1, "username": name})
		}
	}
	answer(w, http.StatusOK, users)
}

func (p *Project) get(w http.ResponseWriter, _ *http.Request) {
	answer(w, http.StatusOK, p.describe())
}

func (p *Project) getBranch(w http.ResponseWriter, r *http.Request) {
	answer(w, http.StatusOK, object{"name": r.PathValue("branch"), "protected": p.settings.Protected, "can_push": !p.settings.Protected})
}

func (p *Project) getPushRule(w http.ResponseWriter, _ *http.Request) {
	answer(w, http.StatusOK, object{
		"reject_unsigned_commits": p.settings.SignedCommitsOnly, "author_email_regex": p.settings.AuthorEmailRegex,
		"commit_committer_check": p.settings.OwnCommitsOnly, "commit_committer_name_check": p.settings.OwnNameOnly,
		"reject_non_dco_commits": p.settings.SignOffNeeded,
	})
}

func (p *Project) describe() object {
	role := 40
	if p.settings.Developer {
		role = 30
	}
	access := "enabled"
	if p.settings.MergeRequestsOff {
		access = "disabled"
	}
	visibility := "private"
	if p.settings.Public {
		visibility = "public"
	}
	return object{
		"name":                        path.Base(p.path()),
		"path":                        path.Base(p.path()),
		"permissions":                 object{"project_access": nil, "group_access": object{"access_level": role}},
		"visibility":                  visibility,
		"empty_repo":                  len(p.files.Paths()) == 0,
		"id":                          p.ID,
		"path_with_namespace":         p.path(),
		"default_branch":              DefaultBranch,
		"archived":                    p.settings.Archived,
		"merge_requests_access_level": access,
		"web_url":                     p.server.URL + "/" + p.path(),
		"http_url_to_repo":            p.server.URL + "/" + p.path() + ".git",
	}
}

func answer[T object | []object](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func refuse(w http.ResponseWriter, status int, words string) {
	answer(w, status, object{"message": fmt.Sprint(status, " ", words)})
}
