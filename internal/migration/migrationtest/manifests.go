package migrationtest

import (
	"fmt"
	"slices"
	"strings"
)

// Config has one entry, whose further keys are given in flow style.
func Config(glob string, keys ...string) string {
	return "gitops:\n  manifest_projects:\n    - {" + strings.Join(append(keys, fmt.Sprintf("paths: [{glob: %q}]", glob)), ", ") + "}\n"
}

// Object writes a document. name may be "namespace/name", and rest follows the metadata's last line.
func Object(apiVersion, kind, name string, rest ...string) string {
	text := "apiVersion: " + apiVersion + "\nkind: " + kind + "\nmetadata:\n"
	if namespace, inner, ok := strings.Cut(name, "/"); ok {
		text += "  name: " + inner + "\n  namespace: " + namespace + "\n"
	} else {
		text += "  name: " + name + "\n"
	}
	return text + strings.Join(slices.Concat(rest, []string{""}), "\n")
}

// ConfigMap writes one, as Object does.
func ConfigMap(name string, rest ...string) string { return Object("v1", "ConfigMap", name, rest...) }

// Namespace writes one.
func Namespace(name string) string { return Object("v1", "Namespace", name) }

// Documents joins them into a file.
func Documents(texts ...string) string { return strings.Join(texts, "---\n") }

// CRD writes one with an open schema.
func CRD(group, kind, scope string) string {
	plural := strings.ToLower(kind) + "s"
	return Object("apiextensions.k8s.io/v1", "CustomResourceDefinition", plural+"."+group,
		fmt.Sprintf("spec: {group: %s, scope: %s, names: {kind: %s, plural: %s}, versions: [%s]}", group, scope, kind, plural,
			"{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}"))
}

// Deployment writes one with a container in flow style.
func Deployment(name, container string) string {
	return Object("apps/v1", "Deployment", name, "spec:", "  replicas: 2", "  selector: {matchLabels: {app: a}}",
		"  template:", "    metadata: {labels: {app: a}}", "    spec:", "      containers:", "        - "+container)
}

// ChartDefinition is the Chart.yaml of the chart shop.
const ChartDefinition = "apiVersion: v2\nname: shop\nversion: 1.0.0\n"

// VolumeJSON is a manifest that Flux skips when it scans a folder.
const VolumeJSON = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "volume", "namespace": "shop"}}`
