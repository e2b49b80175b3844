package bench

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

// BenchmarkCheck times check against flate, with flate's cache off, on a migrated repository of 10,000 manifests.
func BenchmarkCheck(b *testing.B) {
	const edited = "apps/env0/app7/deployment0.yaml"
	p := build(b)
	legacy := written(b, apps(4, 250))
	dir := p.migrated(b, legacy)
	gitlabtest.Git(b, dir, "init", "--quiet")
	gitlabtest.Git(b, dir, "config", "gc.auto", "0")
	gitlabtest.Commit(b, dir, "Move to Flux", nil)
	text, err := os.ReadFile(filepath.Join(dir, edited))
	if err != nil {
		b.Fatal(err)
	}
	gitlabtest.Commit(b, dir, "Scale an app", files{edited: strings.Replace(string(text), "replicas: 1", "replicas: 7", 1)})
	gitlabtest.Git(b, dir, "gc", "--quiet")

	flate := func(args ...string) []string {
		return slices.Concat([]string{cmp.Or(os.Getenv("FLATE"), "flate")}, args,
			[]string{"--path=clusters/env0", "--cache-dir=" + b.TempDir(), "--kustomize-render-cache-mb=0"})
	}
	for _, work := range []struct {
		name         string
		ours, theirs []string
		// ourResult and theirResult show that each has done the work.
		ourResult, theirResult string
	}{
		{"review", []string{p.agent2flux, "check", "--against=HEAD^"}, flate("diff", "ks", "--base=HEAD^"), "spec.replicas", "spec.replicas"},
		{
			"environment", []string{p.agent2flux, "check", "--path=clusters/env0"}, flate("build", "ks", "--skip-crds=false", "--skip-secrets=false"),
			"Built 250 of 250", "app249-2",
		},
	} {
		b.Run(work.name, func(b *testing.B) {
			var ours, theirs []time.Duration
			for range 5 {
				ours = append(ours, timeIn(b, dir, work.ours, work.ourResult))
				theirs = append(theirs, timeIn(b, dir, work.theirs, work.theirResult))
			}
			slices.Sort(ours)
			slices.Sort(theirs)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours[2].Seconds(), "check-s")
			b.ReportMetric(theirs[2].Seconds(), "flate-s")
			b.ReportMetric(float64(ours[2])/float64(theirs[2]), "check/flate")
		})
	}
}

func timeIn(b *testing.B, dir string, command []string, result string) time.Duration {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	start := time.Now()
	output, err := cmd.Output()
	took := time.Since(start)
	if err != nil || !strings.Contains(string(output), result) {
		b.Fatalf("%s did not print %q: %v", cmd, result, err)
	}
	return took
}
