package validate

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// walker holds values against Go types.
type walker struct {
	strictness strictness
}

func checkBuiltIn(root *node, kind *shape) {
	rest := value.Map{}
	for key, val := range root.fields() {
		switch status := kind.fields["status"]; {
		case key == "metadata", key == "sops" && root.encrypted:
		case key == "status" && status != nil:
			walker{strictness: typesOnly}.walk(root.at(key), status.shape)
		default:
			rest[key] = val
		}
	}
	walker{}.walk(&node{inspection: root.inspection, val: rest}, kind)
}

func (w walker) walk(n *node, s *shape) {
	_, isMap := n.val.(value.Map)
	_, isList := n.val.(value.List)
	switch kind := s.t.Kind(); {
	case n.isCiphertext():
		n.unreadable++
	case s.fields != nil && (isMap || n.val == nil):
		w.walkStruct(n, s)
	case n.val == nil:
	case s.elem != nil && (kind == reflect.Map && isMap || kind == reflect.Slice && isList):
		for _, item := range n.items() {
			w.walk(item, s.elem)
		}
	case isMap && holdsSchema(s.t):
		walker{strictness: decodingOnly}.walk(n, n.types.of(reflect.TypeFor[apiextensionsv1.JSONSchemaProps]()))
	case !fits(n, s):
		n.wrongType(describe(s))
	case kind == reflect.Int32:
		between(math.MinInt32, math.MaxInt32)(n)
	}
}

func holdsSchema(t reflect.Type) bool {
	return t == reflect.TypeFor[apiextensionsv1.JSONSchemaPropsOrArray]() ||
		t == reflect.TypeFor[apiextensionsv1.JSONSchemaPropsOrBool]()
}

func (w walker) walkStruct(n *node, s *shape) {
	unreadable := n.unreadable
	for key, val := range n.fields() {
		if f := s.fields[key]; f != nil && val != nil {
			w.walkField(n.child(key, val), f)
		} else if f == nil && w.strictness < decodingOnly {
			n.child(key, val).report(Unknown, "is not a field that Kubernetes knows."+words.DidYouMean(key, s.names()))
		}
	}
	if w.strictness != everything {
		return
	}
	for _, key := range s.required {
		n.require(key)
	}
	if n.unreadable == unreadable {
		for _, whole := range s.rules {
			whole(n)
		}
	}
}

func (w walker) walkField(n *node, f *field) {
	unreadable := n.unreadable
	walker{max(w.strictness, f.strictness)}.walk(n, f.shape)
	if n.unreadable != unreadable {
		return
	}
	if w.strictness < decodingOnly && (f.isSet || len(f.keys) > 0) {
		requireUnique(n, f.keys...)
	}
	isLeftOut := !n.isSet() && !f.isPointer || !f.keepsZero && value.Equal(n.val, int64(0))
	if w.strictness != everything || isLeftOut {
		return
	}
	if f.enum != nil && f.shape.elem != nil {
		each(enum(f.enum...))(n)
	} else if f.enum != nil {
		enum(f.enum...)(n)
	}
	if f.rule != nil {
		f.rule(n)
	}
}

// requireUnique checks a list whose items are identified by keys, or without keys by their whole value.
func requireUnique(list *node, keys ...listKey) {
	if len(value.At[value.List](list.val)) < 2 {
		return
	}
	first := map[string]string{}
	for _, item := range list.items() {
		var identity, names []string
		for _, key := range keys {
			identity = append(identity, cmp.Or(asText(item.fields()[key.name]), key.fallback))
			names = append(names, key.name)
		}
		problem := "has the same " + strings.Join(names, " and ") + " as item "
		if len(keys) == 0 {
			identity, problem = []string{asText(item.val)}, "is the same as item "
		}
		joined := strings.Join(identity, "\x00")
		if earlier, isRepeated := first[joined]; isRepeated {
			item.invalid(problem + earlier + " of the list.")
		} else {
			first[joined] = item.step
		}
	}
}

func asText(val value.Value) string {
	if text, isText := val.(string); isText || val == nil {
		return text
	}
	return fmt.Sprint(val)
}

// fits reports whether a value decodes into a type that has no parts to walk.
func fits(n *node, s *shape) bool {
	text, isText := n.val.(string)
	_, isWhole := n.number()
	switch kind := s.t.Kind(); {
	case s.t == reflect.TypeFor[[]byte]():
		_, err := base64.StdEncoding.DecodeString(text)
		return isText && err == nil
	case kind == reflect.String:
		return isText
	case kind == reflect.Int32 || kind == reflect.Int64:
		return isWhole
	case s.elem != nil || s.fields != nil:
		return false
	default:
		encoded, err := json.Marshal(n.val)
		return err == nil && json.Unmarshal(encoded, reflect.New(s.t).Interface()) == nil
	}
}

func describe(s *shape) string {
	switch s.t {
	case reflect.TypeFor[metav1.Duration]():
		return "a duration such as 5m"
	case reflect.TypeFor[metav1.Time](), reflect.TypeFor[metav1.MicroTime]():
		return "a time such as 2024-01-02T15:04:05Z"
	case reflect.TypeFor[resource.Quantity]():
		return "a quantity such as 100m or 1Gi"
	case reflect.TypeFor[intstr.IntOrString]():
		return describeType("int-or-string")
	case reflect.TypeFor[[]byte]():
		return "a string in base64"
	}
	switch kind := s.t.Kind(); {
	case kind == reflect.String:
		return describeType("string")
	case kind == reflect.Bool:
		return describeType("boolean")
	case kind == reflect.Slice:
		return describeType("array")
	case kind == reflect.Map && s.elem != nil && s.elem.t.Kind() == reflect.String:
		return "a mapping of strings"
	case kind == reflect.Map || kind == reflect.Struct:
		return describeType("object")
	case kind == reflect.Float64:
		return describeType("number")
	default:
		return describeType("integer")
	}
}

// describeType takes a type of OpenAPI.
func describeType(name string) string {
	return map[string]string{
		"string": "a string, in quotes if it looks like a number", "boolean": "true or false", "array": "a list",
		"object": "a mapping",
		"number": "a number", "integer": "a whole number", "int-or-string": "a whole number or a string",
	}[name]
}
