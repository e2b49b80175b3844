package validate

import (
	"maps"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const (
	preserveUnknown = "x-kubernetes-preserve-unknown-fields"
	intOrString     = "x-kubernetes-int-or-string"
)

// checkCustom reads the CRD's schema where it lies, so a CRD of megabytes costs only the parts that the object uses.
func checkCustom(root *node, crd manifest.Object) {
	var served []string
	for _, version := range value.At[value.List](crd.Fields, "spec", "versions") {
		name := crd.Text("spec", "group") + "/" + value.At[string](version, "name")
		if !value.At[bool](version, "served") {
			continue
		}
		served = append(served, name)
		if name == root.object.APIVersion() {
			checkVersion(root, value.At[value.Map](version))
			return
		}
	}
	// A CRD without versions is a partial object, or of the old v1beta1.
	if len(served) > 0 {
		root.at("apiVersion").invalid("must be a version that the CRD serves: " + anyOf(served) + ".")
	}
}

func checkVersion(root *node, version value.Map) {
	schema := value.At[value.Map](version, "schema", "openAPIV3Schema")
	if schema == nil {
		return
	}
	sent := maps.Clone(root.fields())
	if root.encrypted {
		delete(sent, "sops")
	}
	if holdsField(schema, "status") {
		delete(sent, "status")
		status := root.at("status")
		if status.isSet() && !value.Equal(status.val, value.Map{}) &&
			value.Get(version, "subresources", "status") == nil {
			status.report(Stripped, "is stripped by Flux, though this kind stores it like any other field.")
		}
	}
	walkSchema(&node{inspection: root.inspection, val: withDefaults(sent, schema)}, schema)
}

func holdsField(schema value.Map, key string) bool {
	return fieldSchema(schema, key) != nil || schema[preserveUnknown] == true || schema["additionalProperties"] == true
}

func fieldSchema(schema value.Map, key string) value.Map {
	if declared, found := value.At[value.Map](schema, "properties")[key]; found {
		return value.At[value.Map](declared)
	}
	return value.At[value.Map](schema, "additionalProperties")
}

// withDefaults returns a copy as the server validates it: with defaults filled in. Server-side apply keeps nulls.
func withDefaults(val value.Value, schema value.Map) value.Value {
	if val == nil && schema["nullable"] != true {
		val = schema["default"]
	}
	if schema == nil {
		return val
	}
	switch val := val.(type) {
	case value.Map:
		filled := make(value.Map, len(val))
		for key, child := range val {
			filled[key] = withDefaults(child, fieldSchema(schema, key))
		}
		for key, inner := range value.At[value.Map](schema, "properties") {
			if _, given := filled[key]; !given && value.Get(inner, "default") != nil {
				filled[key] = withDefaults(value.Get(inner, "default"), value.At[value.Map](inner))
			}
		}
		return filled
	case value.List:
		filled := make(value.List, len(val))
		for i, item := range val {
			filled[i] = withDefaults(item, value.At[value.Map](schema, "items"))
		}
		return filled
	default:
		return val
	}
}

func walkSchema(n *node, schema value.Map) {
	want := value.At[string](schema, "type")
	if schema[intOrString] == true {
		want = "int-or-string"
	}
	switch {
	case n.isCiphertext():
		n.unreadable++
		return
	case n.val == nil && schema["nullable"] == true:
		return
	case n.val == nil && want != "":
		n.unreadable++
		n.invalid("has no value, so it must be left out.")
		return
	case !isOfType(n, want) && describeType(want) != "":
		n.wrongType(describeType(want))
		return
	}
	unreadable := n.unreadable
	n.takesUnknown = n.takesUnknown || schema["x-kubernetes-preserve-unknown-fields"] == true
	switch n.val.(type) {
	case value.Map:
		walkProperties(n, schema)
	case value.List:
		walkItems(n, schema)
	}
	if n.unreadable == unreadable {
		checkValue(n, schema)
	}
}

func isOfType(n *node, want string) bool {
	_, isWhole := n.number()
	switch n.val.(type) {
	case string:
		return want == "string" || want == "int-or-string"
	case int64, float64:
		return want == "number" || isWhole && (want == "integer" || want == "int-or-string")
	case bool:
		return want == "boolean"
	case value.Map:
		return want == "object"
	case value.List:
		return want == "array"
	default:
		return false
	}
}

func walkProperties(n *node, schema value.Map) {
	isResource := n.parent == nil || schema["x-kubernetes-embedded-resource"] == true
	for _, child := range n.items() {
		switch inner := fieldSchema(schema, child.step); {
		case isResource && child.step == "metadata":
			if n.parent == nil && child.has("name") {
				walkSchema(child.at("name"), value.At[value.Map](inner, "properties", "name"))
			}
		case inner != nil:
			walkSchema(child, inner)
		case isResource && (child.step == "apiVersion" || child.step == "kind"), holdsField(schema, child.step):
		case n.takesUnknown || n.parent != nil && schema["properties"] == nil:
			// The server prunes the field without a word, whoever sends it.
		default:
			known := slices.Sorted(maps.Keys(value.At[value.Map](schema, "properties")))
			child.report(Unknown, "is not a field in the CRD's schema."+words.DidYouMean(child.step, known))
		}
	}
	for _, key := range value.At[value.List](schema, "required") {
		if _, given := n.fields()[asText(key)]; !given {
			n.at(asText(key)).report(Missing, Required)
		}
	}
}

func walkItems(n *node, schema value.Map) {
	if inner := value.At[value.Map](schema, "items"); inner != nil {
		for _, item := range n.items() {
			walkSchema(item, inner)
		}
	}
	var keys []listKey
	for _, key := range value.At[value.List](schema, "x-kubernetes-list-map-keys") {
		keys = append(keys, listKey{name: asText(key)})
	}
	if len(keys) > 0 || schema["x-kubernetes-list-type"] == "set" {
		requireUnique(n, keys...)
	}
}
