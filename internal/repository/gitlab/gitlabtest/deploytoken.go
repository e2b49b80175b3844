package gitlabtest

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
)

// deployToken gives access to one project, without a user.
type deployToken struct {
	ID       int      `json:"-"`
	Name     string   `json:"name"`
	Username string   `json:"username"`
	Scopes   []string `json:"scopes"`
	secret   string
}

func (s *Server) routeDeployTokens(mux *http.ServeMux) {
	const tokens = "/api/v4/projects/{project}/deploy_tokens"
	mux.HandleFunc("GET "+tokens, s.asMaintainer((*Project).listDeployTokens))
	mux.HandleFunc("POST "+tokens, s.asMaintainer((*Project).createDeployToken))
	mux.HandleFunc("DELETE "+tokens+"/{token}", s.asMaintainer((*Project).deleteDeployToken))
}

func (s *Server) asMaintainer(handle func(*Project, http.ResponseWriter, *http.Request)) http.HandlerFunc {
	return s.inProject(func(p *Project, w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("PRIVATE-TOKEN") == ReporterToken {
			refuse(w, http.StatusForbidden, "Forbidden")
			return
		}
		handle(p, w, r)
	})
}

func (p *Project) listDeployTokens(w http.ResponseWriter, r *http.Request) {
	tokens := []object{}
	for _, token := range p.deployTokens {
		tokens = append(tokens, token.describe())
	}
	p.server.answerPage(w, r, tokens)
}

func (p *Project) createDeployToken(w http.ResponseWriter, r *http.Request) {
	var token deployToken
	if err := json.NewDecoder(r.Body).Decode(&token); err != nil || token.Name == "" || len(token.Scopes) == 0 {
		refuse(w, http.StatusBadRequest, "name and scopes are required")
		return
	}
	p.server.lastDeployToken++
	token.ID, token.secret = p.server.lastDeployToken, rand.Text()
	token.Username = cmp.Or(token.Username, fmt.Sprint("gitlab+deploy-token-", token.ID))
	p.deployTokens = append(p.deployTokens, token)

	// Only this answer shows the secret.
	created := token.describe()
	created["token"] = token.secret
	answer(w, http.StatusCreated, created)
}

func (p *Project) deleteDeployToken(w http.ResponseWriter, r *http.Request) {
	at := slices.IndexFunc(p.deployTokens, func(token deployToken) bool { return strconv.Itoa(token.ID) == r.PathValue("token") })
	if at < 0 {
		refuse(w, http.StatusNotFound, "Not found")
		return
	}
	p.deployTokens = slices.Delete(p.deployTokens, at, at+1)
	w.WriteHeader(http.StatusNoContent)
}

func (t deployToken) describe() object {
	return object{
		"id": t.ID, "name": t.Name, "username": t.Username, "scopes": t.Scopes,
		"expires_at": nil, "revoked": false, "expired": false,
	}
}

// letsClone reports whether these are the credentials of a deploy token that may read the repository. The caller holds the lock.
func (p *Project) letsClone(username, secret string) bool {
	return slices.ContainsFunc(p.deployTokens, func(token deployToken) bool {
		return token.Username == username && token.secret == secret && slices.Contains(token.Scopes, "read_repository")
	})
}
