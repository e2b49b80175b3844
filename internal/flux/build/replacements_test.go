package build_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
)

func TestOnlyReplacementsThatFeedEachOtherAreRefused(t *testing.T) {
	t.Parallel()
	const (
		joins = "options: {delimiter: '-', index: -1}"
		step  = "- {source: {kind: ConfigMap, name: a, fieldPath: data.%s}, targets: [{select: {%s}, fieldPaths: [data.%s], %s}]}\n"
	)
	times := func(count int, from, selector, to, more string) string {
		return strings.Repeat(fmt.Sprintf(step, from, selector, to, more), count)
	}
	for name, test := range map[string]struct {
		steps string
		// want is how many values data.x of the ConfigMap b ends with, or 0 for a refusal.
		want int
	}{
		"many into another object":  {times(1200, "x", "name: b", "x", joins), 1201},
		"many into another field":   {times(1200, "z", "", "x", joins), 1201},
		"into another namespace":    {times(12, "x", "namespace: other", "x", joins), 13},
		"into objects with a label": {times(12, "x", "labelSelector: other", "x", joins), 13},
		"into all but the source":   {times(12, "x", "", "x", "reject: [{name: a}], "+joins), 13},
		"many plain copies":         {times(1200, "x", "", "x", ""), 1},
		"one piece, many times":     {times(12, "x, options: {delimiter: '-'}", "", "x", joins), 13},
		"a field that is used again": {
			strings.Repeat(times(1, "z", "", "x", "")+times(10, "z", "", "x", joins)+times(1, "x", "name: b", "x", ""), 110), 11,
		},
		"ten doublings":           {times(10, "x", "", "x", joins), 2047},
		"eleven doublings":        {times(11, "x", "", "x", joins), 0},
		"one path, many times":    {times(1, "x", "", "x"+strings.Repeat(", data.x", 12), joins), 0},
		"by way of another field": {strings.Repeat(times(1, "x", "name: a", "z", "")+times(1, "z", "name: a", "x", joins), 12), 0},
	} {
		objects, _, err := build.Run(filetree.FromStrings(map[string]string{
			"kustomization.yaml": "resources: [a.yaml, b.yaml]\nreplacements:\n" + test.steps,
			"a.yaml":             "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {x: v, z: v}}",
			"b.yaml":             "{apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: other, labels: {other: b}}, data: {x: v}}",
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
