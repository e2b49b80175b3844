// Package bench measures the whole binary against checking a migration by hand. docs/performance.md has the method.
package bench

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"gitlab.com/agent2flux/agent2flux/internal/gitlab/gitlabtest"
)

// programs are built from the versions in go.mod, so both sides use the same kustomize.
type programs struct{ agent2flux, kustomize string }

func build(b *testing.B) programs {
	b.Helper()
	dir := b.TempDir()
	run(b, "go", "build", "-o", dir, "gitlab.com/agent2flux/agent2flux/cmd/agent2flux", "sigs.k8s.io/kustomize/kustomize/v5")
	return programs{filepath.Join(dir, "agent2flux"), filepath.Join(dir, "kustomize")}
}

func run(b *testing.B, program string, args ...string) (time.Duration, *os.ProcessState) {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), program, args...)
	start := time.Now()
	if err := cmd.Run(); err != nil {
		b.Fatalf("%s: %v", cmd, err)
	}
	return time.Since(start), cmd.ProcessState
}

// byHand times kustomize build on each folder that a migration generates.
func (p programs) byHand(b *testing.B, dir string) (total time.Duration) {
	b.Helper()
	out := filepath.Join(b.TempDir(), "migrated")
	run(b, p.agent2flux, "migrate", "--out", out, dir)
	err := filepath.WalkDir(out, func(name string, d fs.DirEntry, err error) error {
		if err == nil && d.Name() == "kustomization.yaml" {
			took, _ := run(b, p.kustomize, "build", filepath.Dir(name))
			total += took
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	return total
}

// measure reports the median of three previews, against the baseline.
func (p programs) measure(b *testing.B, name, dir string, baseline time.Duration) {
	b.Helper()
	var times []time.Duration
	var peak float64
	for range 3 {
		took, state := run(b, p.agent2flux, "migrate", "--dry-run", dir)
		times, peak = append(times, took), max(peak, peakMiB(state))
	}
	slices.Sort(times)
	b.ReportMetric(times[1].Seconds(), name+"-s")
	b.ReportMetric(float64(times[1])/float64(baseline), name+"-ratio")
	b.ReportMetric(peak, name+"-MiB")
}

func BenchmarkPreview(b *testing.B) {
	p := build(b)
	for _, shape := range []struct {
		name   string
		files  func() files
		packed bool
	}{
		{"1000-files", func() files { return apps(2, 50) }, true},
		{"10000-files", func() files { return apps(4, 250) }, true},
		{"flat-250", func() files { return flat(250) }, false},
		{"flat-1000", func() files { return flat(1000) }, false},
		{"bundle-1MiB", func() files { return bundle(1 << 20) }, false},
		{"bundle-5MiB", func() files { return bundle(5 << 20) }, false},
	} {
		b.Run(shape.name, func(b *testing.B) {
			dir := b.TempDir()
			if err := os.CopyFS(dir, gitlabtest.Files(shape.files())); err != nil {
				b.Fatal(err)
			}
			baseline := p.byHand(b, dir)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(baseline.Seconds(), "baseline-s")
			p.measure(b, "folder", dir, baseline)
			if shape.packed {
				gitlabtest.Git(b, dir, "init", "--quiet")
				gitlabtest.Git(b, dir, "config", "gc.auto", "0")
				gitlabtest.Commit(b, dir, "Add manifests", nil)
				gitlabtest.Git(b, dir, "gc", "--quiet")
				p.measure(b, "git", dir, baseline)
			}
		})
	}
}
