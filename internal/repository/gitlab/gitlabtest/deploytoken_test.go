package gitlabtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestADeployTokenOnlyReadsItsOwnProject(t *testing.T) {
	t.Parallel()
	s := New(t, Options{})
	for _, path := range []string{"team/own", "team/other"} {
		s.AddProject(path, Files(map[string]string{"README.md": "Hello.\n"}))
	}
	const tokens, wanted = "/api/v4/projects/team%2Fown/deploy_tokens", `{"name": "flux", "scopes": ["read_repository"]}`
	var created struct {
		ID              int
		Username, Token string
	}
	send := func(want int, method, target, token, body string) string {
		t.Helper()
		request, got := httptest.NewRequest(method, s.URL+target, strings.NewReader(body)), httptest.NewRecorder()
		request.Header.Set("PRIVATE-TOKEN", token)
		request.SetBasicAuth(created.Username, created.Token)
		s.ServeHTTP(got, request)
		if got.Code != want {
			t.Fatalf("%s %s: got %d, want %d\n%s", method, target, got.Code, want, got.Body)
		}
		return got.Body.String()
	}
	git := func(want int, project, service string) {
		t.Helper()
		send(want, http.MethodGet, "/"+project+".git/info/refs?service="+service, "", "")
	}

	send(http.StatusForbidden, http.MethodGet, tokens, ReporterToken, "")
	send(http.StatusBadRequest, http.MethodPost, tokens, Token, `{"name": "flux"}`)
	must(t, json.Unmarshal([]byte(send(http.StatusCreated, http.MethodPost, tokens, Token, wanted)), &created))
	if list := send(http.StatusOK, http.MethodGet, tokens, Token, ""); !strings.Contains(list, created.Username) || strings.Contains(list, created.Token) {
		t.Errorf("the list must name the token and hide its secret: %s", list)
	}
	git(http.StatusOK, "team/own", "git-upload-pack")
	git(http.StatusForbidden, "team/own", "git-receive-pack")
	git(http.StatusUnauthorized, "team/other", "git-upload-pack")

	send(http.StatusNoContent, http.MethodDelete, fmt.Sprint(tokens, "/", created.ID), Token, "")
	git(http.StatusUnauthorized, "team/own", "git-upload-pack")
}
