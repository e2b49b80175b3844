package client

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/kube/kubetest"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

// answering connects to a server that has ConfigMaps, and gives one answer about any of them.
func answering(t *testing.T, status int, reason, message string) *Client {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		switch {
		case r.URL.Path == "/api/v1":
			fmt.Fprint(w, `{"resources": [{"name": "configmaps", "kind": "ConfigMap", "namespaced": true}]}`)
		case r.Method != http.MethodGet && r.URL.Query().Get("dryRun") != "All":
			t.Errorf("%s %s is no dry run", r.Method, r.URL)
		default:
			w.WriteHeader(status)
			fmt.Fprintf(w, `{"apiVersion": "v1", "kind": "Status", "status": "Failure", "code": %d, "reason": %q, "message": %q}`, status, reason, message)
		}
	}))
	t.Cleanup(server.Close)
	kubeconfig := filepath.Join(t.TempDir(), "config")
	text := "{current-context: a, contexts: [{name: a, context: {cluster: a}}], clusters: [{name: a, cluster: {server: '" + server.URL + "'}}]}"
	if err := os.WriteFile(kubeconfig, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	c, err := Connect(t.Context(), runbook.Cluster{Kubeconfig: kubeconfig})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

const configMap = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}}"

func TestOnlyARefusalOfTheObjectIsARejection(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		status          int
		reason, message string
		isRejection     bool
	}{
		"an invalid object": {http.StatusUnprocessableEntity, "Invalid", "data is wrong", true},
		"a policy":          {http.StatusForbidden, "Forbidden", "the webhook denied the request", true},
		"too few rights":    {http.StatusForbidden, "Forbidden", `User "a" cannot patch resource "configmaps"`, false},
		"a busy server":     {http.StatusTooManyRequests, "TooManyRequests", "", false},
		"a restarting one":  {http.StatusServiceUnavailable, "ServiceUnavailable", "", false},
		"a slow etcd":       {http.StatusInternalServerError, "", "etcdserver: leader changed", false},
		"a mistyped field":  {http.StatusInternalServerError, "", "failed to create typed patch object", true},
		"an expired login":  {http.StatusUnauthorized, "Unauthorized", "", false},
	} {
		_, err := answering(t, test.status, test.reason, test.message).TryApply(t.Context(), kubetest.Object(t, configMap))
		if _, isRejection := errors.AsType[*Rejection](err); err == nil || isRejection != test.isRejection {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestWhatIsNotThereIsNoError(t *testing.T) {
	t.Parallel()
	c := answering(t, http.StatusNotFound, "NotFound", "")
	for _, text := range []string{configMap, "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}}"} {
		if live, err := c.Get(t.Context(), "", kubetest.Object(t, text).ID()); err != nil || live.Exists() {
			t.Errorf("%s: got %v: %v", text, live, err)
		}
	}
}

func TestAKubeconfigWithAnAuthProviderSendsItsToken(t *testing.T) {
	t.Parallel()
	token := "e30." + base64.RawURLEncoding.EncodeToString([]byte(`{"exp": 99999999999}`)) + ".x"
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+token {
			w.WriteHeader(http.StatusUnauthorized)
		}
		fmt.Fprint(w, "{}")
	}))
	defer server.Close()
	kubeconfig := filepath.Join(t.TempDir(), "config")
	text := fmt.Sprintf(`{current-context: a, contexts: [{name: a, context: {cluster: a, user: a}}],
  clusters: [{name: a, cluster: {server: %q, insecure-skip-tls-verify: true}}],
  users: [{name: a, user: {auth-provider: {name: oidc, config: {idp-issuer-url: %[1]q, client-id: a, id-token: %q}}}}]}`, server.URL, token)
	if err := os.WriteFile(kubeconfig, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Connect(t.Context(), runbook.Cluster{Kubeconfig: kubeconfig}); err != nil {
		t.Error(err)
	}
}

func TestACancelledDryRunIsAnError(t *testing.T) {
	t.Parallel()
	c := answering(t, http.StatusNotFound, "NotFound", "")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := c.TryApply(ctx, kubetest.Object(t, configMap)); err == nil {
		t.Error("it succeeds")
	}
}
