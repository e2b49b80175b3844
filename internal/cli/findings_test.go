package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

const findingCases = "../../testdata/findings"

// TestEveryFindingIsReported runs the scripts in testdata/findings. Between them they must draw every code from the product.
func TestEveryFindingIsReported(t *testing.T) {
	t.Parallel()
	cases, err := filepath.Glob(filepath.Join(findingCases, "*.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	run := &caseRun{t: t}
	t.Run("cases", func(t *testing.T) {
		testscript.Run(t, testscript.Params{
			Files:               cases,
			RequireExplicitExec: true,
			UpdateScripts:       os.Getenv("UPDATE") != "",
			Setup:               run.setUp,
			Cmds: map[string]func(*testscript.TestScript, bool, []string){
				"findings": run.findings, "recording": run.recording, "commit": commitFolder, "pad": padFile, "utf16": toUTF16, "gitlab": run.gitLab,
			},
		})
	})
	// -run may have picked only some cases.
	if t.Failed() || int(run.started.Load()) < len(cases) {
		return
	}
	for _, rule := range finding.Rules() {
		if _, seen := run.codes.Load(rule.Code); !seen {
			t.Errorf("no case reports %s: add one to testdata/findings", rule.Code)
		}
	}
	run.checkExamples()
}

var ofThisRun = regexp.MustCompile(`\b[0-9a-f]{8}(?:[0-9a-f]{4}|[0-9a-f]{32})?\b|127\.0\.0\.1:\d+`)

// commitDay is in a finding on a case's commit, which is made as the test runs.
var commitDay = regexp.MustCompile(`, of \d{4}-\d\d-\d\d\b`)

// exampleOf is a finding as a line of explain's examples, without what differs from run to run.
func exampleOf(ts *testscript.TestScript, found finding.Finding) string {
	line := fmt.Sprintf("%s\t%s\t%d\t%s", found.Code, found.File, found.Line, strings.Join(strings.Fields(found.Message), " "))
	line = commitDay.ReplaceAllString(line, ", of 2026-12-31")
	return ofThisRun.ReplaceAllStringFunc(strings.ReplaceAll(line, ts.Getenv("WORK")+"/", ""), func(text string) string {
		if strings.Contains(text, ":") {
			return "example.com"
		}
		return "1a2b3c4d"
	})
}

// checkExamples holds explain's examples against the first, in sorted order, that the cases give for each code.
func (r *caseRun) checkExamples() {
	const file = "../command/explain/examples.tsv"
	var lines []string
	for line := range r.examples.Range {
		lines = append(lines, line.(string)+"\n")
	}
	slices.Sort(lines)
	want := strings.Join(slices.CompactFunc(lines, func(a, b string) bool { return strings.Fields(a)[0] == strings.Fields(b)[0] }), "")
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(file, []byte(want), 0o644); err != nil {
			r.t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(file); err != nil || string(got) != want {
		r.t.Errorf("%s is out of step with the cases; run make docs", file)
	}
}

// caseRun is what the cases share.
type caseRun struct {
	t               *testing.T
	started         atomic.Int64
	codes, examples sync.Map
}

func (r *caseRun) setUp(env *testscript.Env) error {
	r.started.Add(1)
	env.Vars = append(env.Vars, gitlabtest.GitEnv()...)
	return nil
}

// findings ARGS... runs agent2flux, and prints "severity code file:line" for each finding. With "!", the exit code must be 1.
func (r *caseRun) findings(ts *testscript.TestScript, needsAttention bool, args []string) {
	args = slices.Concat(args, []string{"-o", "json"})
	if slices.Contains([]string{"status", "capture", "finalize"}, args[0]) {
		// Never the developer's own cluster.
		args = append(args, "--kubeconfig", ts.MkAbs("kubeconfig"))
	}
	result := runCLI(r.t.Context(), ts.Getenv, args)
	var report struct{ Findings finding.List }
	if err := json.Unmarshal([]byte(result.stdout), &report); err != nil {
		ts.Fatalf("%v, after %s", err, result)
	}
	for _, found := range report.Findings {
		r.codes.Store(found.Code, true)
		r.examples.Store(exampleOf(ts, found), true)
		ts.Logf("%s: %s", found.Code, found.Message)
		fmt.Fprintln(ts.Stdout(), strings.TrimSpace(fmt.Sprintf("%s %s %s", found.Severity, found.Code, found.Position)))
		if _, known := found.Code.Rule(); !known || found.Message == "" || found.Fix == "" {
			ts.Fatalf("this finding lacks a rule, a message or a fix: %#v", found)
		}
	}
	want := 0
	if needsAttention {
		want = 1
	}
	if result.code != want {
		ts.Fatalf("exit code %d, want %d\n%s", result.code, want, result.stderr)
	}
}

// recording NAME makes repo/ and its cluster those of a recording.
func (r *caseRun) recording(ts *testscript.TestScript, _ bool, args []string) {
	loadRecording(r.t, args[0]).Play(r.t, ts.Getenv("WORK"))
}

// gitlab DIR puts a folder on a GitLab Free with two users, and sets CHECKOUT and GITLAB_TOKEN.
func (r *caseRun) gitLab(ts *testscript.TestScript, _ bool, args []string) {
	server := gitlabtest.New(r.t, gitlabtest.Options{Users: []string{"one", "two"}, OneReviewer: true})
	ts.Setenv("CHECKOUT", server.AddProject("iac/kubernetes", os.DirFS(ts.MkAbs(args[0]))).Clone())
	ts.Setenv("GITLAB_TOKEN", gitlabtest.Token)
}

// commit DIR makes a folder a Git checkout, with all its files committed on main.
func commitFolder(ts *testscript.TestScript, _ bool, args []string) {
	steps := [][]string{{"init", "--quiet", "--initial-branch=main"}, {"add", "--all"}, {"commit", "--quiet", "--message=Change"}}
	for _, git := range steps {
		ts.Check(ts.Exec("git", slices.Concat([]string{"-C", ts.MkAbs(args[0]), "-c", "maintenance.auto=false"}, git)...))
	}
}

// pad FILE BYTES appends a YAML comment of that size.
func padFile(ts *testscript.TestScript, _ bool, args []string) {
	size, err := strconv.Atoi(args[1])
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(ts.ReadFile(args[0])+strings.Repeat("#", size)+"\n"), 0o644))
}

// utf16 FILE saves a file again as Windows PowerShell would.
func toUTF16(ts *testscript.TestScript, _ bool, args []string) {
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(ts.ReadFile(args[0]), "\n", "\r\n"))
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o644))
}
