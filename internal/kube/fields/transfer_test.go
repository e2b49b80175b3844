package fields_test

import (
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const adoptedConfigMap = `
apiVersion: v1
kind: ConfigMap
metadata:
  name: page
  uid: first
  resourceVersion: "1"
  annotations: {config.k8s.io/owning-inventory: agent}
  managedFields:
    - manager: agentk
      operation: Apply
      fieldsV1: {"f:data": {"f:inGit": {}}, "f:metadata": {"f:annotations": {"f:config.k8s.io/owning-inventory": {}}}}
    - {manager: kustomize-controller, operation: Apply, fieldsV1: {"f:data": {"f:inGit": {}}}}
    - {manager: kubectl-patch, operation: Update, fieldsV1: {"f:data": {"f:byHand": {}}}}
    - {manager: operator, operation: Update, fieldsV1: {"f:data": {"f:byOperator": {}}}}
data: {inGit: a, byHand: b, byOperator: c}
`

func TestTransferPatchesTheObjectAsItIsNow(t *testing.T) {
	t.Parallel()
	object := func(replacements ...string) manifest.Object {
		text := strings.NewReplacer(replacements...).Replace(adoptedConfigMap)
		return manifest.Object{Fields: value.At[value.Map](decode(t, text))}
	}
	transfer := fields.Transfer{
		Live:  object(),
		Drops: func(manager string) bool { return manager == kube.AgentManager || fields.FluxTakesOver(manager) },
	}

	patch, err := transfer.Patch(object(`"1"`, `"2"`, "manager: operator", "manager: newcomer"))
	if err != nil {
		t.Fatal(err)
	}
	var managers []string
	for _, entry := range fields.Entries(manifest.Object{Fields: patch}) {
		managers = append(managers, value.At[string](entry, "manager"))
	}
	if want := []string{kube.FluxManager, "newcomer"}; !slices.Equal(managers, want) {
		t.Errorf("the managers are %q, want %q", managers, want)
	}
	rest := value.Without(patch, "metadata", "managedFields")
	want := decode(t, `{metadata: {resourceVersion: "2", annotations: {config.k8s.io/owning-inventory: null}}}`)
	if !value.Equal(rest, want) {
		t.Errorf("the rest of the patch is %v, want %v", rest, want)
	}

	for what, changed := range map[string]manifest.Object{
		"kubectl has set another field": object(`"f:byHand": {}`, `"f:byHand": {}, "f:later": {}`),
		"the object was made again":     object("uid: first", "uid: second"),
	} {
		if _, err := transfer.Patch(changed); err == nil {
			t.Errorf("there is a patch, although %s", what)
		}
	}
}
