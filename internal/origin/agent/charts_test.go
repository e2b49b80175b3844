package agent_test

import (
	"path"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// unlistedChart is a chart that no agent's config names.
func unlistedChart() Files {
	return Files{
		"Chart.yaml":                    "{apiVersion: v2, name: shop, version: 1.0.0}",
		"README.md":                     "# Shop",
		"values.yaml":                   "a: b",
		"templates/plain.yaml":          ConfigMap("plain"),
		"crds/widget.yaml":              CRD("example.com", "Widget", "Cluster"),
		"charts/db/Chart.yaml":          "{apiVersion: v2, name: db, version: 1.0.0}",
		"charts/db/templates/role.yaml": ConfigMap("db"),
	}
}

func TestAChartKeepsItsFiles(t *testing.T) {
	for name, test := range map[string]struct {
		dir, glob string
		allow     finding.Code
		deployed  string
	}{
		"a broad glob":        {"k8s/web/chart", "**/*.yaml", finding.NotAManifest, "a"},
		"a chart at the root": {".", "**/*.yaml", finding.NotAManifest, "a"},
		"only its CRDs":       {"shop", "{k8s/web,shop/crds}/*.yaml", "", "a widgets.example.com"},
		"only its templates":  {"shop", "{k8s/web,shop/templates}/*.yaml", finding.ChartTemplateSelected, "a plain"},
	} {
		for _, inPlace := range []bool{false, true} {
			repo := Files{ProdConfig: Config(test.glob), "k8s/web/a.yaml": ConfigMap("a")}
			for file, text := range unlistedChart() {
				repo[path.Join(test.dir, file)] = text
			}
			options := Allow(test.allow)
			options.Layout.InPlace = inPlace
			result := Migrated(t, repo, options)
			tree := FilesOf(t, result.Tree)
			for file, text := range unlistedChart() {
				if tree[path.Join(test.dir, file)] != text {
					t.Errorf("%s (in place: %t): %s has changed or moved", name, inPlace, file)
				}
			}
			if got := deployedNames(result); got != test.deployed {
				t.Errorf("%s (in place: %t): Flux deploys %q, want %q", name, inPlace, got, test.deployed)
			}
		}
	}
}

func deployedNames(result *migration.Result) string {
	var names []string
	for _, ks := range result.Clusters[0].Build().Apps {
		for _, object := range ks.Objects {
			names = append(names, object.ID().Name)
		}
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}
