package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
)

// TestFluxSchemasAreCurrent generates Flux's CRDs as its own projects do. UPDATE=1 renews the validator's copy.
func TestFluxSchemasAreCurrent(t *testing.T) {
	t.Parallel()
	args := []string{"tool", "controller-gen", "crd:maxDescLen=0", "output:stdout"}
	for _, api := range []string{
		"helm-controller/api/v2", "image-automation-controller/api/v1", "image-reflector-controller/api/v1", "kustomize-controller/api/v1",
		"notification-controller/api/v1", "notification-controller/api/v1beta3", "source-controller/api/v1",
	} {
		args = append(args, "paths=github.com/fluxcd/"+api)
	}
	generate := exec.CommandContext(t.Context(), "go", args...)
	generate.Dir, generate.Stderr = filepath.Join(lab.Root(), "e2e", "crdgen"), os.Stderr
	output, err := generate.Output()
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for document := range strings.SplitSeq(strings.TrimPrefix(string(output), "---\n"), "\n---\n") {
		var crd struct {
			Spec json.RawMessage `json:"spec"`
		}
		if err := yaml.Unmarshal([]byte(document), &crd); err != nil {
			t.Fatal(err)
		}
		// A repository without the CRDs is likely to use Flux Operator, which adds its kinds to those that events come from.
		const last = `"ArtifactGenerator","ExternalArtifact"`
		spec := strings.ReplaceAll(string(crd.Spec), last, last+`,"FluxInstance","ResourceSet","ResourceSetInputProvider"`)
		lines = append(lines, `{"spec":`+spec+`}`)
	}
	file, want := filepath.Join(lab.Root(), "internal", "kube", "validate", "flux-crds.json"), "[\n"+strings.Join(lines, ",\n")+"\n]\n"
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(file, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if readText(t, file) != want {
		t.Errorf("%s is not what Flux's API types give; run this test with UPDATE=1", file)
	}
}
