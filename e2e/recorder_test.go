package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/kube/kubetest"
)

// recorder is a loopback proxy to the lab's API server. It adds the credentials itself, and notes no header.
type recorder struct {
	t          *testing.T
	lab        *lab.Lab
	proxy      *httputil.ReverseProxy
	kubeconfig string
	// varying matches what differs from run to run, and steady has the text that stands in for it.
	varying []*regexp.Regexp
	steady  []string

	mu        sync.Mutex
	exchanges map[string]kubetest.Exchange
}

func newRecorder(t *testing.T, l *lab.Lab) *recorder {
	t.Helper()
	config, err := clientcmd.BuildConfigFromFlags("", l.Kubeconfig)
	must(t, err)
	target, err := url.Parse(config.Host)
	must(t, err)
	r := &recorder{t: t, lab: l, proxy: httputil.NewSingleHostReverseProxy(target), exchanges: map[string]kubetest.Exchange{}}
	r.proxy.Transport, err = rest.TransportFor(config)
	must(t, err)
	for _, rule := range [][2]string{
		{`\d{4}-\d\d-\d\dT[\d:]{8}(Z|[+-]\d\d:\d\d)`, "2026-01-01T00:00:00Z"},
		{`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`, "00000000-0000-0000-0000-000000000000"},
		{`sha1:[0-9a-f]{40}`, "sha1:" + strings.Repeat("0", 40)},
		{`(ReplicaSet "\w+)-\w+`, "${1}-0"},
		{`passed in [\d.]+\S+`, "passed in 1s"},
		{`--kubeconfig=\S+`, "--kubeconfig=kubeconfig"},
		{`managedFields/\d+`, "managedFields/0"},
		{`http://127\.0\.0\.1:\d+$`, "http://127.0.0.1"},
		{regexp.QuoteMeta(l.GitLab.URL), "https://gitlab.example.com"},
	} {
		r.varying, r.steady = append(r.varying, regexp.MustCompile(rule[0])), append(r.steady, rule[1])
	}
	server := httptest.NewServer(r)
	t.Cleanup(server.Close)
	r.kubeconfig = kubetest.WriteKubeconfig(t, t.TempDir(), server.URL)
	return r
}

func (r *recorder) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	exchange, err := kubetest.ReadRequest(request)
	if err != nil {
		r.t.Errorf("%s: %v", exchange.Request, err)
	}
	request.Header.Del("Accept-Encoding") // The transport then decompresses.
	answer := httptest.NewRecorder()
	r.proxy.ServeHTTP(answer, request)
	if json.Unmarshal(answer.Body.Bytes(), &exchange.Response) != nil {
		exchange.Response = answer.Body.String() // The 404 for a group that is not served is plain text.
	}
	exchange.Status, exchange.Body, exchange.Response = answer.Code, r.scrub(exchange.Body), r.scrub(exchange.Response)
	r.mu.Lock()
	r.exchanges[exchange.Key()] = exchange
	r.mu.Unlock()

	maps.Copy(w.Header(), answer.Header())
	w.WriteHeader(answer.Code)
	_, _ = answer.Body.WriteTo(w) // The product reports an answer that broke off.
}

// stage requires that the commands say the same of the live cluster as of the recording. With RECORD set, it writes that first.
func (r *recorder) stage(name string, commands ...[]string) {
	r.t.Helper()
	var live []map[string]any
	r.lab.Eventually(func() error {
		r.mu.Lock()
		clear(r.exchanges)
		r.mu.Unlock()
		live = nil
		for _, command := range commands {
			live = append(live, r.report(command, r.lab.Checkout, r.kubeconfig))
		}
		if strings.Contains(fmt.Sprint(r.recorded()), "Reconciliation in progress") {
			return fmt.Errorf("the stage %s still meets a reconcile", name)
		}
		return nil
	})
	file := filepath.Join(lab.Root(), "testdata", "recordings", name+".yaml")
	if os.Getenv("RECORD") != "" {
		kubetest.Recording{Files: r.files(), Exchanges: r.recorded()}.Save(r.t, file)
	}
	repo, kubeconfig := kubetest.Load(r.t, file).Play(r.t, r.t.TempDir())
	for i, command := range commands {
		what := fmt.Sprintf("%s in the recording %s, which %s renews", command[0], name, kubetest.RecordCommand)
		requireEqual(r.t, what, r.report(command, repo, kubeconfig), live[i])
	}
}

// report returns a command's JSON output and exit code. A recording has files and no commit.
func (r *recorder) report(command []string, repo, kubeconfig string) map[string]any {
	r.t.Helper()
	result := r.lab.Try(slices.Concat([]string{"agent2flux"}, command, []string{"-o", "json", "--kubeconfig", kubeconfig, repo})...)
	var report map[string]any
	if err := json.Unmarshal([]byte(strings.ReplaceAll(result.Stdout, repo, "REPO")), &report); err != nil {
		r.t.Fatalf("%q: %v, after %s", command, err, result)
	}
	r.scrub(report)
	delete(report, "commit")
	delete(report, "nextSteps") // It repeats the command line, with its paths.
	report["exit code"] = result.Code
	return report
}

func (r *recorder) recorded() []kubetest.Exchange {
	r.mu.Lock()
	defer r.mu.Unlock()
	// The exchanges about one object stay together.
	order := func(e kubetest.Exchange) string {
		_, target, _ := strings.Cut(e.Request, " ")
		return target + " " + e.Key()
	}
	return slices.SortedFunc(maps.Values(r.exchanges), func(a, b kubetest.Exchange) int { return cmp.Compare(order(a), order(b)) })
}

func (r *recorder) files() files {
	r.t.Helper()
	committed := files{}
	for name := range strings.FieldsSeq(r.lab.Run("git", "ls-files")) {
		text, err := os.ReadFile(filepath.Join(r.lab.Checkout, name))
		must(r.t, err)
		committed[name] = r.scrubText(string(text))
	}
	return committed
}

func (r *recorder) scrubText(text string) string {
	for i, pattern := range r.varying {
		text = pattern.ReplaceAllString(text, r.steady[i])
	}
	return text
}

// scrub makes decoded JSON the same in every run, in place. The product sends back what it read, so requests need it too.
func (r *recorder) scrub(value any) any {
	switch value := value.(type) {
	case string:
		return r.scrubText(value)
	case []any:
		for i, item := range value {
			value[i] = r.scrub(item)
		}
	case map[string]any:
		for key, item := range value {
			value[key] = r.scrub(item)
		}
		dropNoise(value)
	}
	return value
}

func dropNoise(object map[string]any) {
	delete(object, "reconcile.fluxcd.io/requestedAt")
	if _, has := object["resourceVersion"]; has {
		object["resourceVersion"] = "1"
	}
	// The server orders these by time.
	if entries, has := object["managedFields"].([]any); has {
		manager := func(entry any) string { return fmt.Sprint(child(entry, "manager"), " ", child(entry, "subresource")) }
		slices.SortStableFunc(entries, func(a, b any) int { return cmp.Compare(manager(a), manager(b)) })
	}
	switch {
	case object["kind"] == "APIResourceList":
		var served []any
		for _, resource := range object["resources"].([]any) {
			if name := child(resource, "name").(string); !strings.Contains(name, "/") {
				kind, namespaced := child(resource, "kind"), child(resource, "namespaced")
				served = append(served, map[string]any{"name": name, "kind": kind, "namespaced": namespaced, "verbs": listAndPatch(resource)})
			}
		}
		object["resources"] = served
	case (object["kind"] == "Kustomization" || object["kind"] == "HelmRelease") && object["status"] != nil:
		metadata, _ := object["metadata"].(map[string]any)
		entries, _ := metadata["managedFields"].([]any)
		metadata["managedFields"] = slices.DeleteFunc(entries, func(entry any) bool {
			return object["kind"] == "Kustomization" || child(entry, "manager") != "kustomize-controller"
		})
		remove(object["status"], "history")
		remove(object["status"], "lastHandledReconcileAt")
	case object["kind"] == "APIGroupList":
		for _, group := range object["groups"].([]any) {
			remove(group, "preferredVersion")
		}
	case object["kind"] == "PartialObjectMetadata":
		// Only the product's own requests for whole objects need more.
		entries, _ := child(object["metadata"], "managedFields").([]any)
		for _, entry := range entries {
			remove(entry, "fieldsV1")
		}
	case object["type"] == "helm.sh/release.v1":
		remove(child(object["metadata"], "labels"), "modifiedAt")
	}
}

// listAndPatch keeps the verbs that the product looks at.
func listAndPatch(resource any) []any {
	verbs, _ := child(resource, "verbs").([]any)
	return slices.DeleteFunc(verbs, func(verb any) bool { return verb != "list" && verb != "patch" })
}

func child(parent any, key string) any {
	object, _ := parent.(map[string]any)
	return object[key]
}

func remove(parent any, key string) {
	object, _ := parent.(map[string]any)
	delete(object, key)
}
