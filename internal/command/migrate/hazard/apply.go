package hazard

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const stopsTheApp = "Server-side apply rejects that, and in Flux one rejected object stops its whole app."

func (in *inspection) repeatedKeys(object manifest.Object) {
	if object.Is("", "Service") {
		in.requireUnique(object, []string{"spec", "ports"}, "port")
	}
	if spec := kube.PodSpec(object); spec != nil {
		for _, list := range []string{"containers", "initContainers", "volumes", "imagePullSecrets"} {
			in.requireUnique(object, kube.Below(spec, list), "name")
		}
	}
	for _, container := range kube.Containers(object) {
		in.requireUnique(object, kube.Below(container, "env"), "name")
		in.requireUnique(object, kube.Below(container, "ports"), "containerPort")
		in.requireUnique(object, kube.Below(container, "volumeMounts"), "mountPath")
	}
}

// requireUnique checks a list that the API server keys by a field, and for ports by the protocol too.
func (in *inspection) requireUnique(object manifest.Object, list []string, key string) {
	seen := map[[2]string]bool{}
	for i, item := range value.At[value.List](object.Fields, list...) {
		identity := [2]string{fmt.Sprint(value.Get(item, key)), cmp.Or(value.At[string](item, "protocol"), "TCP")}
		if seen[identity] {
			in.Add(finding.ApplyRejected.At(object.Locate(kube.Items(object, list)[i]...), "%s lists the %s %s twice under %s. %s",
				object.ID(), key, identity[0], list[len(list)-1], stopsTheApp).WithFix("remove one of the two"))
		}
		seen[identity] = true
	}
}

func (in *inspection) unquotedValues(object manifest.Object) {
	requireText := func(val value.Value, parent []string, rest ...string) {
		if _, isText := val.(string); !isText && val != nil {
			path := kube.Below(parent, rest...)
			in.Add(finding.ApplyRejected.At(object.Locate(path...), "In %s, %s is not a string. %s",
				object.ID(), strings.Join(path, "."), stopsTheApp).WithFix("put the value in quotes"))
		}
	}
	if object.Is("", "ConfigMap") || object.Is("", "Secret") {
		for _, field := range []string{"data", "stringData"} {
			values := value.At[value.Map](object.Fields, field)
			for _, key := range slices.Sorted(maps.Keys(values)) {
				requireText(values[key], nil, field, key)
			}
		}
	}
	for _, container := range kube.Containers(object) {
		for _, variable := range kube.Items(object, kube.Below(container, "env")) {
			requireText(value.Get(value.Get(object.Fields, variable...), "value"), variable, "value")
		}
	}
}

func (in *inspection) quotedPorts(object manifest.Object) {
	requireNumbers := func(list []string, key string) {
		for _, port := range kube.Items(object, list) {
			if text := object.Text(kube.Below(port, key)...); text != "" {
				in.Add(finding.ApplyRejected.At(object.Locate(kube.Below(port, key)...),
					"In %s, %s is not a number. %s", object.ID(), key, stopsTheApp).
					WithFix("write a number without quotes"))
			}
		}
	}
	if object.Is("", "Service") {
		requireNumbers([]string{"spec", "ports"}, "port")
	}
	for _, container := range kube.Containers(object) {
		requireNumbers(kube.Below(container, "ports"), "containerPort")
	}
}
