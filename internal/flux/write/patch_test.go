package write_test

import (
	"testing"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube/kubetest"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// kustomize itself applies each patch.
func TestAPatchChangesItsObjectAndNoOther(t *testing.T) {
	t.Parallel()
	configMap := func(namespace, name, metadata, rest string) string {
		return "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: " + name + ", namespace: " + namespace + ", " + metadata + "}\n" + rest + "\n"
	}
	const data = "data: {k: v}"
	before, lookalikes := configMap("shop", "a.b", "", data), configMap("other", "a.b", "", data)+configMap("shop", "a-b", "", data)
	for name, after := range map[string]string{
		"a value":              configMap("shop", "a.b", "", "data: {k: w}"),
		"a key with a slash":   configMap("shop", "a.b", "labels: {example.com/team: x}", data),
		"the first annotation": configMap("shop", "a.b", "annotations: {note: x}", data),
		"a whole map goes":     configMap("shop", "a.b", "", ""),
		"a final line end":     configMap("shop", "a.b", "", `data: {k: "one\ntwo\n"}`),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			from, to := kubetest.Object(t, before), kubetest.Object(t, after)
			operations := write.Operations(from.Fields, to.Fields, value.Compare(from.Fields, to.Fields))
			patch, err := write.Patch(write.Target(from.ID(), true), operations)
			if err != nil {
				t.Fatal(err)
			}
			built, _, err := build.Run(filetree.FromStrings(map[string]string{
				"all.yaml":           before + lookalikes,
				"kustomization.yaml": value.JSON(value.Map{"resources": value.List{"all.yaml"}, "patches": value.List{patch}}),
			}), kustomizev1.KustomizationSpec{})
			if differing := proof.Diff(kubetest.Objects(t, after+lookalikes), built).Names(); err != nil || len(differing) > 0 {
				t.Errorf("%q differ after %v: %v", differing, patch, err)
			}
		})
	}
}
