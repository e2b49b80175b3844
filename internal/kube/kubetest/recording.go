// Package kubetest plays back what a real API server answered. The cluster tests in e2e/ make the recordings.
package kubetest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// RecordCommand makes every recording again.
const RecordCommand = "RECORD=1 make e2e ARGS='-run \"Recordings|StatusPredicts|StatusExplains|CaptureAfter|OnlyInTheCluster|ErasesOnly\"'"

// Recording is a repository and its cluster at one moment.
type Recording struct {
	Files     map[string]string
	Exchanges []Exchange
	// QuotesUnknown rejects a request that is not recorded with the whole of its body, as a webhook may.
	QuotesUnknown bool `yaml:"-"`
}

// Exchange is one request and its answer. Body and Response are decoded JSON.
type Exchange struct {
	// Request is the method, the path and the query.
	Request  string
	Body     any `yaml:",omitempty"`
	Status   int
	Response any
}

// Key is the same for two exchanges that ask the same.
func (e Exchange) Key() string {
	body, _ := json.Marshal(e.Body) // Decoded JSON always encodes.
	return e.Request + " " + string(body)
}

// ReadRequest returns the asking half of an exchange. The request's body can be read again afterwards.
func ReadRequest(r *http.Request) (Exchange, error) {
	query := r.URL.Query()
	query.Del("timeout")
	exchange := Exchange{Request: r.Method + " " + r.URL.Path}
	if len(query) > 0 {
		exchange.Request += "?" + query.Encode()
	}
	body, err := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	if err == nil && len(body) > 0 {
		err = json.Unmarshal(body, &exchange.Body)
	}
	return exchange, err
}

// Load reads a recording.
func Load(t testing.TB, file string) Recording {
	t.Helper()
	var recording Recording
	text, err := os.ReadFile(file)
	if err == nil {
		err = yaml.Unmarshal(text, &recording)
	}
	if err != nil {
		t.Fatalf("%v; record it with: %s", err, RecordCommand)
	}
	return recording
}

// Save writes a recording.
func (r Recording) Save(t testing.TB, file string) {
	t.Helper()
	var document yaml.Node
	must(t, document.Encode(r))
	for _, exchange := range document.Content[3].Content {
		compact(exchange, "")
	}
	text := bytes.NewBufferString("# Recorded from a real API server. Do not edit; run: " + RecordCommand + "\n")
	encoder := yaml.NewEncoder(text)
	encoder.SetIndent(2)
	must(t, encoder.Encode(&document))
	must(t, encoder.Close())
	must(t, os.MkdirAll(filepath.Dir(file), 0o755))
	must(t, os.WriteFile(file, text.Bytes(), 0o644))
}

// compact puts on one line what is short, and what would otherwise take most of the file. It returns the node's rough width.
func compact(node *yaml.Node, key string) int {
	const short = 110
	width := len(node.Value) + 2
	for i, child := range node.Content {
		childKey := ""
		if node.Kind == yaml.MappingNode && i%2 == 1 {
			childKey = node.Content[i-1].Value
		}
		width += compact(child, childKey)
	}
	if len(node.Content) > 0 && (width < short || key == "body" || key == "fieldsV1") {
		node.Style = yaml.FlowStyle
	}
	return width
}

// Play writes the repository to dir/repo, and serves the cluster on loopback until the test ends, with dir/kubeconfig leading to it.
// A request that the recording lacks fails the test.
func (r Recording) Play(t testing.TB, dir string) (repo, kubeconfig string) {
	t.Helper()
	answers := map[string]Exchange{}
	for _, exchange := range r.Exchanges {
		answers[exchange.Key()] = exchange
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		asked, err := ReadRequest(request)
		answer, known := answers[asked.Key()]
		if !known && r.QuotesUnknown {
			answer = rejectionOf(asked)
		} else if err != nil || !known {
			t.Errorf("the recording has no answer to %s\nIf the request is meant, record again with: %s", asked.Key(), RecordCommand)
			http.Error(w, "not recorded", http.StatusNotImplemented)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(answer.Status)
		_ = json.NewEncoder(w).Encode(answer.Response) // The client may have given up.
	}))
	t.Cleanup(server.Close)

	files := fstest.MapFS{}
	for name, text := range r.Files {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	repo = filepath.Join(dir, "repo")
	must(t, os.CopyFS(repo, files))
	return repo, WriteKubeconfig(t, dir, server.URL)
}

func rejectionOf(asked Exchange) Exchange {
	status := metav1.Status{Status: metav1.StatusFailure, Code: http.StatusNotFound, Reason: metav1.StatusReasonNotFound, Message: asked.Key()}
	status.APIVersion, status.Kind = "v1", "Status"
	if asked.Body != nil {
		status.Code, status.Reason = http.StatusUnprocessableEntity, metav1.StatusReasonInvalid
	}
	return Exchange{Status: int(status.Code), Response: status}
}

// WriteKubeconfig writes dir/kubeconfig for a server that needs no credentials, and returns its path.
func WriteKubeconfig(t testing.TB, dir, serverURL string) string {
	t.Helper()
	const format = `apiVersion: v1
kind: Config
current-context: recorded
contexts: [{name: recorded, context: {cluster: recorded}}]
clusters: [{name: recorded, cluster: {server: %q}}]
`
	file := filepath.Join(dir, "kubeconfig")
	must(t, os.WriteFile(file, fmt.Appendf(nil, format, serverURL), 0o600))
	return file
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
