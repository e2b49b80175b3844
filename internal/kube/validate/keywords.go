package validate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	openapi "k8s.io/kube-openapi/pkg/validation/validate"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// serverFormats are those that every supported version checks. The server ignores any other.
const serverFormats = " bsonobjectid uri email hostname ipv4 ipv6 cidr mac uuid uuid3 uuid4 uuid5 isbn isbn10 isbn13 " +
	"creditcard ssn" +
	" hexcolor rgbcolor byte date duration datetime "

// checkValue applies a schema's keywords to one value.
// kube-openapi's messages quote values, so only its verdicts are used.
func checkValue(n *node, schema value.Map) {
	switch val := n.val.(type) {
	case string:
		checkText(n, schema)
		checkSize(n, schema, "Length", utf8.RuneCountInString(val), "character")
	case int64:
		checkNumber(n, schema, float64(val))
	case float64:
		checkNumber(n, schema, val)
	case value.List:
		checkSize(n, schema, "Items", len(val), "item")
	case value.Map:
		checkSize(n, schema, "Properties", len(val), "field")
	}
	choices := value.At[value.List](schema, "enum")
	if len(choices) > 0 &&
		!slices.ContainsFunc(choices, func(choice value.Value) bool { return value.Equal(choice, n.val) }) {
		names := lists.Map(choices, asText)
		n.invalid("must be " + cmp.Or(anyOf(names), "empty") + ".")
	}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf", "not"} {
		if schema[keyword] != nil && !satisfies(n.val, value.Map{keyword: schema[keyword]}) {
			n.invalid("must satisfy the " + keyword + " of the CRD's schema.")
		}
	}
}

func checkText(n *node, schema value.Map) {
	pattern, format := value.At[string](schema, "pattern"), value.At[string](schema, "format")
	if pattern != "" && openapi.Pattern("", "", n.text(), pattern) != nil {
		n.invalid("must match the pattern " + pattern + " of the CRD's schema.")
	}
	if isChecked(format) && !strfmt.Default.Validates(format, n.text()) {
		n.invalid("must be of the format " + format + ".")
	}
}

func isChecked(format string) bool {
	return format != "" && strings.Contains(serverFormats, " "+strings.ReplaceAll(format, "-", "")+" ")
}

func checkSize(n *node, schema value.Map, keyword string, size int, noun string) {
	if least, given := schema["min"+keyword].(int64); given && int64(size) < least {
		n.invalid("must have at least " + words.Count(int(least), noun) + ".")
	}
	if most, given := schema["max"+keyword].(int64); given && int64(size) > most {
		n.invalid("must have at most " + words.Count(int(most), noun) + ".")
	}
}

func checkNumber(n *node, schema value.Map, number float64) {
	above, below := schema["exclusiveMinimum"] == true, schema["exclusiveMaximum"] == true
	if least, given := asFloat(schema["minimum"]); given && openapi.Minimum("", "", number, least, above) != nil {
		bound := "at least"
		if above {
			bound = "more than"
		}
		n.invalid(fmt.Sprintf("must be %s %v.", bound, schema["minimum"]))
	}
	if most, given := asFloat(schema["maximum"]); given && openapi.Maximum("", "", number, most, below) != nil {
		bound := "at most"
		if below {
			bound = "less than"
		}
		n.invalid(fmt.Sprintf("must be %s %v.", bound, schema["maximum"]))
	}
	if factor, given := asFloat(schema["multipleOf"]); given && factor > 0 &&
		openapi.MultipleOf("", "", number, factor) != nil {
		n.invalid(fmt.Sprintf("must be a multiple of %v.", schema["multipleOf"]))
	}
}

func asFloat(val value.Value) (float64, bool) {
	if whole, isWhole := val.(int64); isWhole {
		return float64(whole), true
	}
	number, isNumber := val.(float64)
	return number, isNumber
}

// satisfies runs kube-openapi's whole validator. A schema that it cannot use is the CRD's fault, so the value passes.
func satisfies(val value.Value, schema value.Map) bool {
	text, err := json.Marshal(withoutUncheckedFormats(clone(schema)))
	var parsed spec.Schema
	// The validator panics on a reference, which no CRD may have.
	if err != nil || strings.Contains(string(text), `"$ref"`) || json.Unmarshal(text, &parsed) != nil {
		return true
	}
	return openapi.AgainstSchema(&parsed, val, strfmt.Default) == nil
}

func withoutUncheckedFormats(schema value.Value) value.Value {
	fields := value.At[value.Map](schema)
	if format, isText := fields["format"].(string); isText && !isChecked(format) {
		delete(fields, "format")
	}
	for _, inner := range fields {
		withoutUncheckedFormats(inner)
	}
	for _, inner := range value.At[value.List](schema) {
		withoutUncheckedFormats(inner)
	}
	return schema
}
