// Package bench measures the whole binary against checking a migration by hand. docs/reference/performance.md has the method.
package bench

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"sigs.k8s.io/yaml"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

// programs but flux are built from the versions in go.mod, so both sides use the same kustomize.
type programs struct{ agent2flux, kustomize, flux string }

func build(b *testing.B) programs {
	b.Helper()
	dir := b.TempDir()
	run(b, "go", "build", "-o", dir, "gitlab.com/agent2flux/agent2flux/cmd/agent2flux", "sigs.k8s.io/kustomize/kustomize/v5")
	return programs{filepath.Join(dir, "agent2flux"), filepath.Join(dir, "kustomize"), cmp.Or(os.Getenv("FLUX"), "flux")}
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

// byHand times two checks of a migration's result: kustomize build on each folder, and flux build on each Kustomization.
func (p programs) byHand(b *testing.B, dir string) (kustomize, flux time.Duration) {
	b.Helper()
	out := p.migrated(b, dir)
	err := filepath.WalkDir(out, func(name string, d fs.DirEntry, err error) error {
		if err == nil && d.Name() == "kustomization.yaml" {
			took, _ := run(b, p.kustomize, "build", filepath.Dir(name))
			kustomize += took
		}
		return err
	})
	definitions, globErr := filepath.Glob(filepath.Join(out, "clusters", "*", "*.yaml"))
	if err := errors.Join(err, globErr); err != nil {
		b.Fatal(err)
	}
	for _, name := range definitions {
		var ks kustomizev1.Kustomization
		text, err := os.ReadFile(name)
		if err := errors.Join(err, yaml.Unmarshal(text, &ks)); err != nil {
			b.Fatal(err)
		}
		took, _ := run(b, p.flux, "build", "kustomization", ks.Name, "--dry-run", "--kustomization-file", name, "--path", filepath.Join(out, ks.Spec.Path))
		flux += took
	}
	return kustomize, flux
}

func (p programs) migrated(b *testing.B, dir string) string {
	b.Helper()
	out := filepath.Join(b.TempDir(), "migrated")
	run(b, p.agent2flux, "migrate", "--out", out, dir)
	return out
}

func written(b *testing.B, repo files) string {
	b.Helper()
	dir := b.TempDir()
	if err := os.CopyFS(dir, gitlabtest.Files(repo)); err != nil {
		b.Fatal(err)
	}
	return dir
}

// measure reports the median of three previews, against both baselines.
func (p programs) measure(b *testing.B, name, dir string, kustomize, flux time.Duration) {
	b.Helper()
	var times []time.Duration
	var peak float64
	for range 3 {
		took, state := run(b, p.agent2flux, "migrate", "--dry-run", dir)
		times, peak = append(times, took), max(peak, peakMiB(state))
	}
	slices.Sort(times)
	b.ReportMetric(times[1].Seconds(), name+"-s")
	b.ReportMetric(float64(times[1])/float64(kustomize), name+"/kustomize")
	b.ReportMetric(float64(times[1])/float64(flux), name+"/flux")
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
		{"flat-1000", func() files { return flat(1000) }, false},
		{"bundle-5MiB", func() files { return bundle(5 << 20) }, false},
	} {
		b.Run(shape.name, func(b *testing.B) {
			dir := written(b, shape.files())
			kustomize, flux := p.byHand(b, dir)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(kustomize.Seconds(), "kustomize-s")
			b.ReportMetric(flux.Seconds(), "flux-s")
			p.measure(b, "folder", dir, kustomize, flux)
			if shape.packed {
				gitlabtest.Git(b, dir, "init", "--quiet")
				gitlabtest.Git(b, dir, "config", "gc.auto", "0")
				gitlabtest.Commit(b, dir, "Add manifests", nil)
				gitlabtest.Git(b, dir, "gc", "--quiet")
				p.measure(b, "git", dir, kustomize, flux)
			}
		})
	}
}
