package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
)

// fluxReleases has a row for each minor version of Flux 2: its number, and the versions of the controllers in the first row.
const fluxReleases = `minor source kustomize helm notification image-reflector image-automation
3  1.3.0  1.3.0  1.0.1 1.3.0  0.32.0 0.38.0
4  1.4.1  1.4.0  1.1.0 1.4.0  0.33.0 0.39.0
5  1.5.0  1.5.1  1.2.0 1.5.0  0.34.0 0.40.0
6  1.6.2  1.6.1  1.3.0 1.6.0  0.35.2 0.41.2
7  1.7.4  1.7.3  1.4.5 1.7.5  1.0.4  1.0.4
8  1.8.5  1.8.5  1.5.5 1.8.4  1.1.2  1.1.4
9  1.9.6  1.9.6  1.6.5 1.9.4  1.2.5  1.2.5
10 1.10.3 1.10.3 1.7.3 1.10.2 1.3.0  1.3.0`

// TestFluxSchemasAreCurrent generates Flux's CRDs as its own projects do. UPDATE=1 renews the validator's copy.
func TestFluxSchemasAreCurrent(t *testing.T) {
	t.Parallel()
	generator := strings.TrimSpace(goOutput(t, filepath.Join(lab.Root(), "e2e", "crdgen"), "go", "tool", "-n", "controller-gen"))
	rows := strings.Split(fluxReleases, "\n")
	minors := map[string][]string{}
	for _, row := range rows[1:] {
		release := strings.Fields(row)
		for _, crd := range generateCRDs(t, generator, strings.Fields(rows[0])[1:], release[1:]) {
			for _, version := range crd.Spec.Versions {
				if version.Served {
					line := fmt.Sprintf("%s\t%s\t%s", crd.Spec.Group, crd.Spec.Names.Kind, withoutStatus(t, version))
					minors[line] = append(minors[line], release[0])
				}
			}
		}
	}
	var want strings.Builder
	for _, line := range slices.Sorted(maps.Keys(minors)) {
		fmt.Fprintf(&want, "%s\t%s\n", strings.Join(minors[line], " "), line)
	}
	file := filepath.Join(lab.Root(), "internal", "kube", "validate", "flux-crds.tsv")
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(file, []byte(want.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if readText(t, file) != want.String() {
		t.Errorf("%s is not what Flux's API types give; run this test with UPDATE=1", file)
	}
}

// generateCRDs works in a module of its own, so that the types build with the libraries of their day.
func generateCRDs(t *testing.T, generator string, controllers, versions []string) []apiextensionsv1.CustomResourceDefinition {
	t.Helper()
	module, get, generate := t.TempDir(), []string{"get"}, []string{"crd:maxDescLen=0", "output:stdout"}
	for i, controller := range controllers {
		packages := "github.com/fluxcd/" + controller + "-controller/api/..."
		get = append(get, packages+"@v"+versions[i])
		generate = append(generate, "paths="+packages)
	}
	goOutput(t, module, "go", "mod", "init", "release")
	goOutput(t, module, "go", get...)
	var crds []apiextensionsv1.CustomResourceDefinition
	for document := range strings.SplitSeq(strings.TrimPrefix(goOutput(t, module, generator, generate...), "---\n"), "\n---\n") {
		var crd apiextensionsv1.CustomResourceDefinition
		if err := yaml.Unmarshal([]byte(document), &crd); err != nil {
			t.Fatal(err)
		}
		crds = append(crds, crd)
	}
	return crds
}

// withoutStatus returns a version's name and, after a tab, the schema of all that people write.
func withoutStatus(t *testing.T, version apiextensionsv1.CustomResourceDefinitionVersion) string {
	t.Helper()
	schema := version.Schema.OpenAPIV3Schema
	if _, hasStatus := schema.Properties["status"]; hasStatus {
		schema.Properties["status"] = apiextensionsv1.JSONSchemaProps{Type: "object"}
	}
	text, err := json.Marshal(schema)
	if err != nil {
		t.Fatal(err)
	}
	// A repository without the CRDs is likely to use Flux Operator, which adds its kinds to those that events come from.
	const sources = `"ImageUpdateAutomation","OCIRepository"`
	return version.Name + "\t" + strings.ReplaceAll(string(text), sources, sources+`,"FluxInstance","ResourceSet","ResourceSetInputProvider"`)
}

func goOutput(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr, cmd.Env = dir, &stderr, append(os.Environ(), "GOTOOLCHAIN="+lab.FluxToolchain)
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, stderr.String())
	}
	return string(output)
}
