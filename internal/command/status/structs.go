package status

import (
	"slices"
	"strings"

	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// withEmptyStructs adds the empty fields that Flux owns although Git lacks them. Flux passes Kubernetes' own kinds
// through their Go types, which always write these. A dry run without one would drop it, and with it whatever the
// API server put there, such as the labels of a Job's pod template.
func withEmptyStructs(desired, live manifest.Object) (manifest.Object, error) {
	if group := desired.ID().Group; strings.Contains(group, ".") && !strings.HasSuffix(group, ".k8s.io") {
		return desired, nil
	}
	alwaysWritten := []string{"metadata", "resources", "spec", "strategy", "updateStrategy"}
	for _, entry := range managedFields(live) {
		if value.At[string](entry, "manager") != kubeclient.FluxManager {
			continue
		}
		owned, err := ownedFields(entry)
		if err != nil {
			return desired, err
		}
		for leaf := range owned.Leaves().All() {
			name := leaf[len(leaf)-1].FieldName
			if _, isStruct := valueAt(live.Fields, leaf).(value.Map); !isStruct || name == nil || !slices.Contains(alwaysWritten, *name) {
				continue
			}
			if steps, parent := resolve(desired.Fields, leaf[:len(leaf)-1]); parent != nil && value.Get(parent, *name) == nil {
				desired = desired.With(value.Map{}, append(steps, *name)...)
			}
		}
	}
	return desired, nil
}
