package bench

import (
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// BenchmarkGrowth reports what ten times the input costs, and what it costs kustomize alone for the largest build in it.
func BenchmarkGrowth(b *testing.B) {
	p := build(b)
	for _, shape := range []struct {
		name  string
		size  int
		files func(size int) files
		// largest is the folder of that build.
		largest string
	}{
		{"apps", 200, func(n int) files { return small(1, n, 1) }, "clusters/env0"},
		{"environments", 20, func(n int) files { return small(n, 5, 1) }, "clusters/env0"},
		{"keys", 3000, wideMap, "apps/env0/app0"},
		{"objects", 200, longFile, "apps/env0/app0"},
		{"overlays", 20, func(n int) files { return small(2, 1, n) }, "apps/env0/app0"},
	} {
		b.Run(shape.name, func(b *testing.B) {
			var all, kustomize [2]float64
			for i, size := range []int{shape.size, 10 * shape.size} {
				dir := written(b, shape.files(size))
				out, args := p.migrated(b, dir), []string{"migrate", "--dry-run", dir}
				if shape.name == "overlays" {
					args = []string{"refactor", "overlays", "--dry-run", out}
				}
				all[i], kustomize[i] = leastCPU(b, p.agent2flux, args...), leastCPU(b, p.kustomize, "build", listed(b, filepath.Join(out, shape.largest)))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(all[1], "cpu-s")
			b.ReportMetric(all[1]/all[0], "growth")
			b.ReportMetric(kustomize[1], "kustomize-cpu-s")
			b.ReportMetric(kustomize[1]/kustomize[0], "kustomize-growth")
		})
	}
}

// listed gives a folder the kustomization.yaml that Flux would generate, if it has none.
func listed(b *testing.B, dir string) string {
	b.Helper()
	listing := filepath.Join(dir, "kustomization.yaml")
	names, err := fs.Glob(os.DirFS(dir), "*.yaml")
	if err == nil && !slices.Contains(names, filepath.Base(listing)) {
		err = os.WriteFile(listing, []byte("resources: ["+strings.Join(names, ", ")+"]\n"), 0o644)
	}
	if err != nil {
		b.Fatal(err)
	}
	return dir
}

// leastCPU is the best of five runs, in seconds. Other work on the machine only ever adds to it.
func leastCPU(b *testing.B, program string, args ...string) float64 {
	b.Helper()
	least := math.Inf(1)
	for range 5 {
		_, state := run(b, program, args...)
		least = min(least, (state.UserTime() + state.SystemTime()).Seconds())
	}
	return least
}
