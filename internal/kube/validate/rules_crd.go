package validate

import (
	"regexp"
	"strings"
)

const (
	preserveUnknown = "x-kubernetes-preserve-unknown-fields"
	intOrString     = "x-kubernetes-int-or-string"
)

func crdRules() rules {
	anyCase := func(n *node) { dnsLabel(n.parent.child(n.step, strings.ToLower(n.text()))) }
	return rules{
		"apiextensions/v1.CustomResourceDefinitionSpec":          namedAfterResource,
		"apiextensions/v1.CustomResourceDefinitionSpec.scope":    only("Cluster", "Namespaced"),
		"apiextensions/v1.CustomResourceDefinitionSpec.versions": all(uniqueBy("name"), oneStorageVersion),

		"apiextensions/v1.CustomResourceDefinitionNames: plural singular":       dnsLabel,
		"apiextensions/v1.CustomResourceDefinitionNames: kind listKind":         anyCase,
		"apiextensions/v1.CustomResourceDefinitionNames: shortNames categories": each(dnsLabel),

		"apiextensions/v1.CustomResourceDefinitionVersion.name": dnsLabel,
		"apiextensions/v1.CustomResourceConversion.strategy":    enum("None", "Webhook"),
		"apiextensions/v1.CustomResourceColumnDefinition.type": enum("boolean", "date", "integer",
			"number", "string"),
		"apiextensions/v1.CustomResourceValidation.openAPIV3Schema": structural,
	}
}

func namedAfterResource(spec *node) {
	plural, group := spec.text("names", "plural"), spec.text("group")
	if plural != "" && group != "" && spec.id.Name != plural+"."+group {
		spec.parent.at("metadata", "name").invalid("must be spec.names.plural and spec.group, joined by a dot.")
	}
}

func oneStorageVersion(versions *node) {
	stored := 0
	for _, version := range versions.items() {
		if version.at("storage").val == true {
			stored++
		}
	}
	if stored != 1 {
		versions.invalid("must have exactly one version with storage: true.")
	}
}

// structural checks the commonest of the demands on a CRD's schema.
func structural(schema *node) {
	if schema.fields()[intOrString] != true && schema.fields()[preserveUnknown] != true {
		schema.require("type")
	}
	switch schema.text("type") {
	case "array":
		schema.require("items")
	case "", "boolean", "integer", "number", "object", "string":
	default:
		schema.at("type").invalid("must be array, boolean, integer, number, object or string.")
	}
	if schema.has("pattern") {
		if _, err := regexp.Compile(schema.text("pattern")); err != nil {
			schema.at("pattern").invalid("must be a regular expression in Go's syntax.")
		}
	}
	each(structural)(schema.at("properties"))
	for _, key := range []string{"items", "additionalProperties"} {
		if inner := schema.at(key); inner.fields() != nil {
			structural(inner)
		}
	}
}
