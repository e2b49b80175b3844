package tidy_test

import (
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gitlab.com/agent2flux/agent2flux/internal/flux/tidy"
)

// TestMain fixes the seed, unless -rapid.seed gives another.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // The flag exists, and the value parses.
	m.Run()
}

func TestOverlays(t *testing.T) {
	const overlay = "apps/dev/web/kustomization.yaml"
	same := configMap("same", "x", 30)
	secret := func(val string) string { return strings.Replace(configMap("s", val, 1), "ConfigMap", "Secret", 1) }
	for name, test := range map[string]struct {
		dev, prod, has, patch, finding string
	}{
		"another tag":      {dev: deployment("a", "image: web:2"), prod: deployment("a", "image: web:1"), has: "  - name: web\n    newTag: \"2\"\n"},
		"another registry": {dev: deployment("a", "image: dev/web:1"), prod: deployment("a", "image: web:1"), patch: "- name: main\n          image: dev/web:1\n"},
		"a field more": {
			dev: deployment("a", "resources: {limits: {cpu: 1, memory: 1Gi}}"), prod: deployment("a", "tty: true"),
			patch: "- name: main\n          resources:",
		},
		"one use of an image": {
			dev:  deployment("a", "image: web:2") + "---\n" + deployment("b", "image: web:1"),
			prod: deployment("a", "image: web:1") + "---\n" + deployment("b", "image: web:1"), patch: "image: web:2",
		},
		"too many differences": {dev: configMap("a", "x", 7), prod: configMap("a", "z", 7), has: "  - a.yaml\n", finding: "a.yaml differs in 7 fields of ConfigMap web/a"},
		"other comments":       {dev: "# dev\n" + configMap("a", "x", 1), prod: configMap("a", "x", 1), has: "  - a.yaml\n", finding: "comments that would be lost"},
		"secret values":        {dev: secret("x"), prod: secret("z"), has: "  - a.yaml\n", finding: "secret values that differ"},
	} {
		t.Run(name, func(t *testing.T) {
			after, findings := apply(t, twoClusters(files{"a.yaml": test.dev, "same.yaml": same}, files{"a.yaml": test.prod, "same.yaml": same}), tidy.Overlays("apps"))
			requireContains(t, after[overlay], "resources:\n  - ../../base/web\n", test.has)
			requireContains(t, after["apps/dev/web/a-patch.yaml"], test.patch)
			requireContains(t, findings, test.finding)
			if again, _ := apply(t, after, tidy.Overlays("apps")); !maps.Equal(again, after) || after["apps/base/web/same.yaml"] != same {
				t.Errorf("a second run changes something, or the base lacks same.yaml: %v", slices.Sorted(maps.Keys(after)))
			}
		})
	}
	t.Run("a base that Flux would not get", func(t *testing.T) {
		before := twoClusters(files{"a.yaml": same}, files{"a.yaml": same})
		before[".sourceignore"] = "base/\n"
		_, findings := apply(t, before, tidy.Overlays(""))
		requireContains(t, findings, "would leave apps/base/web out")
	})
	t.Run("patches longer than the copies", func(t *testing.T) {
		before := twoClusters(files{"a.yaml": configMap("a", "x", 5)}, files{"a.yaml": configMap("a", "z", 5)})
		after, findings := apply(t, before, tidy.Overlays("apps"))
		requireContains(t, findings, "web stays as it is: a base and its overlays would have")
		if !maps.Equal(before, after) {
			t.Error("something changed")
		}
	})
}

func TestTheBaseLiesBesideTheOverlays(t *testing.T) {
	app := files{"same.yaml": configMap("same", "x", 30)}
	for _, test := range []struct{ name, folder, base string }{
		{"web", "apps/ENV/web", "apps/base/web"},
		{"web", "deploy/web/overlays/ENV", "deploy/web/base"},
		{"web", "services/web/ENV", "services/web/base"},
		{"web", "infrastructure/ENV/web", "infrastructure/base/web"},
		{"cert-manager", "apps/ENV/cert-manager", "infrastructure/base/cert-manager"},
	} {
		moved := strings.NewReplacer("name: web,", "name: "+test.name+",",
			"apps/dev/web", strings.Replace(test.folder, "ENV", "dev", 1), "apps/prod/web", strings.Replace(test.folder, "ENV", "prod", 1))
		before := files{}
		for name, text := range twoClusters(app, app) {
			before[moved.Replace(name)] = moved.Replace(text)
		}
		if after, _ := apply(t, before, tidy.Overlays("")); after[test.base+"/same.yaml"] != app["same.yaml"] {
			t.Errorf("the base of %s is not %s: %v", test.folder, test.base, slices.Sorted(maps.Keys(after)))
		}
	}
}

func TestAnyTwoListsOfVariablesShareOnlyWhatBothHave(t *testing.T) {
	variables := rapid.SliceOfNDistinct(rapid.StringMatching(`\{name: [A-D], value: [uv]\}`), 1, 3, func(item string) byte { return item[7] })
	rapid.Check(t, func(r *rapid.T) {
		dev, prod := variables.Draw(r, "dev"), variables.Draw(r, "prod")
		app := func(items []string) files {
			return files{"a.yaml": deployment("a", "env:", "  - "+strings.Join(items, "\n            - ")), "same.yaml": configMap("same", "x", 40)}
		}
		after, findings := apply(t, twoClusters(app(dev), app(prod)), tidy.Overlays(""))
		base, isShared := after["apps/base/web/a.yaml"]
		if !isShared {
			r.Fatalf("the file stays a copy:\n%s", findings)
		}
		for _, item := range slices.Concat(dev, prod) {
			if inBoth := slices.Contains(dev, item) && slices.Contains(prod, item); strings.Contains(base, item) != inBoth {
				r.Fatalf("%s is in both: %t, and the base is:\n%s", item, inBoth, base)
			}
		}
	})
}
