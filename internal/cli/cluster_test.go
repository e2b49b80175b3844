package cli_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/cli"
	"gitlab.com/agent2flux/agent2flux/internal/kube/kubetest"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// These tests run against what e2e/recordings_test.go recorded, which tells how each moment came about.
// The exact findings at each are in testdata/findings.

const (
	restartField = "spec.template.metadata.annotations.kubectl.kubernetes.io/restartedAt"
	byChance     = "The chart renders it differently each time, as with a random value."
	debugField   = `spec.template.spec.containers[name="web"].env[name="DEBUG"]`
)

// liveOnlyFields is what Git lacks, and finalize keeps. The cluster has more that Git lacks, which must not be reported: kubectl's
// revisionHistoryLimit is the default, its replicas came through a subresource, and another controller owns or shares two labels.
func liveOnlyFields() []string {
	return []string{
		"ConfigMap settings data.obsolete by agentk",
		"Deployment web " + restartField + " by kubectl-rollout",
		"Deployment web " + debugField + " by kubectl-set",
		"Secret login data.token by kubectl-patch",
	}
}

func TestStatusBeforeTheMerge(t *testing.T) {
	t.Parallel()
	status := playRecording(t, "before-merge").report(1, "status")
	if !status.Planned {
		t.Error("the migration is not taken to be planned")
	}
	wantLines(t, "the objects", status.states(),
		"ConfigMap banner foreign", "ConfigMap invoices missing", "ConfigMap rates not-adopted, not compared",
		"ConfigMap settings not-adopted", "Deployment web not-adopted", "HelmRelease cache missing",
		"Secret licence not-adopted, not compared", "Secret login not-adopted")
	wantLines(t, "the changes", status.changes(),
		"ConfigMap banner data.key", "Deployment web spec.template.spec.containers[0].image", "Secret login data.password")
	wantLines(t, "the live fields", status.liveFields(), liveOnlyFields()...)
	wantLines(t, "the leftovers", asLines(status.Leftovers), "{ConfigMap default retired ConfigMap default/inventory-1-101}")
	wantLines(t, "the releases", asLines(status.Releases), "{default cache false}")
	wantLines(t, "the ready Kustomizations", status.ready())

	status.wantFinding(t, finding.WouldCreate, "ConfigMap default/invoices")
	status.wantFinding(t, finding.WouldChange, "Deployment default/web",
		`live: "registry.example.com/web:hotfix", Git: "registry.example.com/web:1.0.0", set by kubectl-set`)
	status.wantFinding(t, finding.ForeignObject, "ConfigMap default/banner", "agentk")
	status.wantFinding(t, finding.DryRunFailed, "ConfigMap default/rates", "field is immutable")
	status.wantFinding(t, finding.LeftoverObject, "ConfigMap default/retired")
	status.wantFinding(t, finding.ReleaseMissing, "default/cache", "HelmRelease flux-system/cache")
	rejected := status.wantFinding(t, finding.DryRunFailed, "Secret default/licence", "Invalid")
	if strings.Contains(rejected, "immutable") {
		t.Errorf("the server's words about a Secret are shown: %s", rejected)
	}
}

func TestStatusWhileAnAppFails(t *testing.T) {
	t.Parallel()
	status := playRecording(t, "stalled").report(1, "status")
	if status.Planned {
		t.Error("the migration is taken to be planned")
	}
	wantLines(t, "the objects", status.states(),
		"ConfigMap banner adopted", "ConfigMap invoices missing", "ConfigMap rates not-adopted, not compared",
		"ConfigMap settings adopted", "Deployment web adopted", "HelmRelease cache adopted",
		"Secret licence not-adopted", "Secret login adopted")
	wantLines(t, "the changes", status.changes())
	wantLines(t, "the live fields", status.liveFields(), liveOnlyFields()...)
	wantLines(t, "the ready Kustomizations", status.ready(), "cache", "flux-system", "shop")
	status.wantFinding(t, finding.NotReady, "billing", "ConfigMap/default/rates dry-run failed")
	status.wantFinding(t, finding.NotAdopted, "billing", "ConfigMap default/rates", "Secret default/licence")
}

func TestStatusAfterAdoption(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		code       int
		liveFields []string
		leftovers  int
	}{
		"adopted": {1, liveOnlyFields(), 1},
		// The inventory still lists the deleted leftover, and kubectl shares the restart's annotation with Git.
		"tidied": {0, nil, 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			status := playRecording(t, name).report(test.code, "status")
			wantLines(t, "the objects", status.states(),
				"ConfigMap banner adopted", "ConfigMap invoices adopted", "ConfigMap rates adopted", "ConfigMap settings adopted",
				"Deployment web adopted", "HelmRelease cache adopted", "Secret licence adopted", "Secret login adopted")
			wantLines(t, "the changes", status.changes())
			wantLines(t, "the live fields", status.liveFields(), test.liveFields...)
			wantLines(t, "the ready Kustomizations", status.ready(), "billing", "cache", "flux-system", "shop")
			wantLines(t, "the releases", asLines(status.Releases), "{default cache true}")
			if len(status.Leftovers) != test.leftovers {
				t.Errorf("the leftovers are %v, want %d", status.Leftovers, test.leftovers)
			}
		})
	}
}

func TestStatusPredictsWhatFluxReallySends(t *testing.T) {
	t.Parallel()
	status := playRecording(t, "variables").report(1, "status")
	// The image's tag is a variable with the live value, and minReadySeconds is one with a default.
	wantLines(t, "the changes", status.changes(), "ConfigMap settings metadata.labels.tier", "Deployment web spec.minReadySeconds")
	if !slices.Contains(status.states(), "ConfigMap rates adopted, not compared") {
		t.Errorf("an object whose variables are missing is compared: %q", status.states())
	}
	status.wantFinding(t, finding.NotChecked, "billing", "ConfigMap flux-system/absent")
	status.wantFinding(t, finding.UnknownField, "Deployment default/web", "spec.replcas")
	if shown := strings.Join(status.messages(), "\n"); strings.Contains(shown, "s3cret") {
		t.Errorf("a variable from a Secret is shown: %s", shown)
	}
}

func TestTheObjectsOfAnAppThatDoesNotBuildAreNoLeftovers(t *testing.T) {
	t.Parallel()
	cluster := playRecording(t, "tidied")
	if err := os.Remove(filepath.Join(cluster.repo, "apps/prod/shop/web.yaml")); err != nil {
		t.Fatal(err)
	}
	status := cluster.report(1, "status")
	status.wantFinding(t, finding.NotChecked, "shop")
	wantLines(t, "the leftovers", asLines(status.Leftovers))
}

func TestStatusReadsTheReleases(t *testing.T) {
	t.Parallel()
	cluster := playRecording(t, "releases")
	status := cluster.report(1, "status")
	wantLines(t, "the findings", status.messages(),
		"would-create: Adopting shop/behind creates ConfigMap shop/behind.",
		"would-delete: Adopting shop/behind deletes PersistentVolumeClaim shop/behind, which its chart and values in Git no longer give.",
		`would-change: Adopting shop/behind changes spec.template.spec.containers[0].env (drops [{"name":"DEBUG","value":"1"}]) `+
			"in Deployment shop/behind.",
		"would-change: Adopting shop/nulled changes "+restartField+` (live: "2026-01-01T00:00:00Z") in Deployment shop/nulled.`,
		"would-restart: Adopting shop/nulled restarts the pods of Deployment shop/nulled.",
		"would-restart: Adopting shop/behind restarts the pods of Deployment shop/behind.",
		"chart-hook: Adopting shop/hooked runs its hook Job shop/hooked.",
		"would-change: Adopting shop/random changes data.password in Secret shop/random. "+byChance,
		"would-change: Adopting shop/random changes spec.template.metadata.annotations.checksum in Deployment shop/random. "+byChance,
		"would-restart: Adopting shop/random restarts the pods of Deployment shop/random.",
		"workload-not-ready: Deployment shop/unready is not ready. Flux waits for it, so adopting shop/unready would stall.")
	text := cluster.run("status").stdout
	for _, line := range []string{"shop/behind: adoption would create 1, change 1, delete 1 and restart 1", "shop/kept: adoption would change none"} {
		if !strings.Contains(text, line) {
			t.Errorf("%q is missing from:\n%s", line, text)
		}
	}
}

func TestFinalizeWaitsForAdoption(t *testing.T) {
	t.Parallel()
	blocked := playRecording(t, "stalled").report(1, "finalize", "--dry-run")
	wantLines(t, "the blockers", blocked.codes(finding.Blocker), "adoption-incomplete")
	wantLines(t, "the changed files", blocked.changedFiles())
	blocked.wantFinding(t, finding.AdoptionIncomplete, "ConfigMap default/invoices")
	blocked.wantFinding(t, finding.AdoptionIncomplete, "ConfigMap default/rates", "field is immutable")
	blocked.wantFinding(t, finding.AdoptionIncomplete, "billing", "ConfigMap/default/rates dry-run failed")
	blocked.wantFinding(t, finding.AdoptionIncomplete, "billing", "Secret default/licence")
}

func TestFinalizeKeepsTheFieldsThatGitLacks(t *testing.T) {
	t.Parallel()
	preview := playRecording(t, "adopted").report(0, "finalize", "--dry-run")
	wantLines(t, "the kept fields", preview.HandOver.Kept,
		"ConfigMap default/settings: data.obsolete", "Deployment default/web: "+debugField, "Secret default/login: data.token")
	wantLines(t, "the erased fields", preview.HandOver.Erased)
	preview.wantFinding(t, finding.GuardKept, "ConfigMap default/retired")
}

func TestFinalizeRemovesTheGuardsOnceNoAgentCanPrune(t *testing.T) {
	t.Parallel()
	preview := playRecording(t, "tidied").report(0, "finalize", "--dry-run")
	wantLines(t, "the findings", preview.messages())
	if !slices.Contains(preview.changedFiles(), "k8s/MIGRATED.yaml") {
		t.Errorf("the guard is not among %q", preview.changedFiles())
	}
}

func TestFinalizeOnlyTurnsPruningOnInAFolder(t *testing.T) {
	t.Parallel()
	out := filepath.Join(t.TempDir(), "out")
	written := playRecording(t, "tidied").report(0, "finalize", "--out", out, "--yes")
	apps := []string{"clusters/prod/billing.yaml", "clusters/prod/cache.yaml", "clusters/prod/shop.yaml"}
	wantLines(t, "the changed files", written.changedFiles(), apps...)
	for _, name := range apps {
		text, err := os.ReadFile(filepath.Join(out, name))
		if err != nil || !strings.Contains(string(text), "ssa: Merge") || !strings.Contains(string(text), "prune: true") {
			t.Errorf("%s does not both merge and prune (%v):\n%s", name, err, text)
		}
	}
}

func TestNoOutputShowsTheValueOfASecret(t *testing.T) {
	t.Parallel()
	for name, commands := range map[string][]string{
		"before-merge": {"status", "status -o json"},
		"stalled":      {"status", "status -o json"},
		"adopted":      {"finalize --dry-run", "finalize --dry-run -o json"},
	} {
		cluster := playRecording(t, name)
		for _, command := range commands {
			shown := cluster.run(strings.Fields(command)...).String()
			if !strings.Contains(shown, "data.token") {
				t.Errorf("%s in %s does not name the Secret's key: %s", command, name, shown)
			}
			for _, value := range []string{"committed-s3cret", "rotated-s3cret", "patched-s3cret", "first-s3cret", "second-s3cret"} {
				if strings.Contains(shown, value) || strings.Contains(shown, base64.StdEncoding.EncodeToString([]byte(value))) {
					t.Errorf("%s in %s shows %s: %s", command, name, value, shown)
				}
			}
		}
	}
}

// A request that is not recorded fails its test, so the recordings hold all that the commands ask.
func TestEveryRequestIsAReadOrADryRun(t *testing.T) {
	t.Parallel()
	names, err := filepath.Glob("../../testdata/recordings/*.yaml")
	if err != nil || len(names) == 0 {
		t.Fatalf("no recordings: %v", err)
	}
	for _, name := range names {
		for _, exchange := range kubetest.Load(t, name).Exchanges {
			if !strings.HasPrefix(exchange.Request, "GET ") && !strings.Contains(exchange.Request, "dryRun=All") {
				t.Errorf("in %s, this changes the cluster: %s", name, exchange.Request)
			}
		}
	}
}

func loadRecording(t *testing.T, name string) kubetest.Recording {
	t.Helper()
	return kubetest.Load(t, filepath.Join("../../testdata/recordings", name+".yaml"))
}

type cliResult struct {
	stdout, stderr string
	code           int
}

func (r cliResult) String() string {
	return fmt.Sprintf("exit code %d\n%s%s", r.code, r.stdout, r.stderr)
}

func runCLI(ctx context.Context, getenv func(string) string, args []string) cliResult {
	var stdout, stderr strings.Builder
	code := cli.Run(ctx, args, cli.System{Stdout: &stdout, Stderr: &stderr, Getenv: getenv})
	return cliResult{stdout.String(), stderr.String(), code}
}

// recordedCluster is a recording that is being played.
type recordedCluster struct {
	t                *testing.T
	repo, kubeconfig string
}

func playRecording(t *testing.T, name string) recordedCluster {
	t.Helper()
	repo, kubeconfig := loadRecording(t, name).Play(t, t.TempDir())
	return recordedCluster{t, repo, kubeconfig}
}

func (c recordedCluster) run(args ...string) cliResult {
	noEnvironment := func(string) string { return "" }
	return runCLI(c.t.Context(), noEnvironment, slices.Concat(args, []string{"--kubeconfig", c.kubeconfig, c.repo}))
}

// report runs a command with -o json. It must end with this exit code.
func (c recordedCluster) report(code int, args ...string) clusterReport {
	c.t.Helper()
	result := c.run(slices.Concat(args, []string{"-o", "json"})...)
	var report clusterReport
	if err := json.Unmarshal([]byte(result.stdout), &report); err != nil || result.code != code {
		c.t.Fatalf("%q: want JSON and exit code %d, got %s", args, code, result)
	}
	return report
}

// clusterReport is the JSON of status or finalize. It is spelt out here so that a renamed field fails the tests.
type clusterReport struct {
	Findings       finding.List
	Planned        bool
	Kustomizations []struct {
		Name  string
		Ready bool
	}
	Objects []struct {
		Kind, Name, State string
		Compared          bool
		Changes           []string
		LiveFields        []struct{ Field, Manager string }
	}
	Leftovers []struct{ Kind, Namespace, Name, Inventory string }
	Releases  []struct {
		Namespace, Name string
		Exists          bool
	}
	Changes  []struct{ Path string }
	Next     struct{ Commands [][]string }
	HandOver struct{ Kept, Erased []string }
}

func (r clusterReport) states() (lines []string) {
	for _, object := range r.Objects {
		line := object.Kind + " " + object.Name + " " + object.State
		if !object.Compared {
			line += ", not compared"
		}
		lines = append(lines, line)
	}
	return lines
}

func (r clusterReport) changes() (lines []string) {
	for _, object := range r.Objects {
		for _, field := range object.Changes {
			lines = append(lines, object.Kind+" "+object.Name+" "+field)
		}
	}
	return lines
}

func (r clusterReport) liveFields() (lines []string) {
	for _, object := range r.Objects {
		for _, live := range object.LiveFields {
			lines = append(lines, object.Kind+" "+object.Name+" "+live.Field+" by "+live.Manager)
		}
	}
	return lines
}

func (r clusterReport) ready() (names []string) {
	for _, k := range r.Kustomizations {
		if k.Ready {
			names = append(names, k.Name)
		}
	}
	return names
}

func (r clusterReport) changedFiles() (names []string) {
	for _, change := range r.Changes {
		names = append(names, change.Path)
	}
	return names
}

// codes returns the distinct codes of one severity.
func (r clusterReport) codes(severity finding.Severity) (codes []string) {
	for _, found := range r.Findings {
		if found.Severity == severity && !slices.Contains(codes, string(found.Code)) {
			codes = append(codes, string(found.Code))
		}
	}
	return codes
}

// wantFinding returns the message of a finding that has this code and all these parts.
func (r clusterReport) wantFinding(t *testing.T, code finding.Code, parts ...string) string {
	t.Helper()
	for _, found := range r.Findings {
		if found.Code == code && !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(found.Message, part) }) {
			return found.Message
		}
	}
	t.Errorf("no %s names %q among:\n%s", code, parts, strings.Join(r.messages(), "\n"))
	return ""
}

func (r clusterReport) messages() (lines []string) {
	for _, found := range r.Findings {
		lines = append(lines, string(found.Code)+": "+found.Message)
	}
	return lines
}

func asLines[T any](items []T) (lines []string) {
	for _, item := range items {
		lines = append(lines, fmt.Sprint(item))
	}
	return lines
}

// wantLines ignores the order.
func wantLines(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	got, want = slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))
	if !slices.Equal(got, want) {
		t.Errorf("%s are:\n\t%s\nwant:\n\t%s", what, strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}
