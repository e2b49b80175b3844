package build_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
)

func TestOnlyReplacementsThatFeedEachOtherAreRefused(t *testing.T) {
	t.Parallel()
	const (
		joins = "options: {delimiter: '-', index: -1}"
		step  = "- {source: {kind: ConfigMap, name: a, fieldPath: data.%s}, targets: [{select: {%s}, fieldPaths: [data.%s], %s}]}\n"
	)
	for name, test := range map[string]struct {
		steps string
		// want is how many values data.x of the ConfigMap b ends with, or 0 for a refusal.
		want int
	}{
		"many into another object": {strings.Repeat(fmt.Sprintf(step, "x", "name: b", "x", joins), 200), 201},
		"many into another field":  {strings.Repeat(fmt.Sprintf(step, "z", "", "x", joins), 200), 201},
		"many plain copies":        {strings.Repeat(fmt.Sprintf(step, "x", "", "x", ""), 200), 1},
		"one piece, many times":    {strings.Repeat(fmt.Sprintf(step, "x, options: {delimiter: '-'}", "", "x", joins), 200), 201},
		"seven doublings":          {strings.Repeat(fmt.Sprintf(step, "x", "", "x", joins), 7), 255},
		"one path, many times":     {fmt.Sprintf(step, "x", "", "x"+strings.Repeat(", data.x", 12), joins), 0},
		"eight doublings":          {strings.Repeat(fmt.Sprintf(step, "x", "", "x", joins), 8), 0},
		"by way of another field":  {strings.Repeat(fmt.Sprintf(step, "x", "name: a", "z", "")+fmt.Sprintf(step, "z", "name: a", "x", joins), 12), 0},
	} {
		objects, _, err := build.Run(filetree.FromStrings(map[string]string{
			"kustomization.yaml": "resources: [a.yaml, b.yaml]\nreplacements:\n" + test.steps,
			"a.yaml":             "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {x: v, z: v}}",
			"b.yaml":             "{apiVersion: v1, kind: ConfigMap, metadata: {name: b}, data: {x: v}}",
		}), kustomizev1.KustomizationSpec{})
		got := 0
		if err == nil {
			got = strings.Count(objects[1].Text("data", "x"), "v")
		} else if !errors.Is(err, build.ErrLimit) {
			t.Fatalf("%s: %v", name, err)
		}
		if got != test.want {
			t.Errorf("%s: got %d values, want %d: %v", name, got, test.want, err)
		}
	}
}
