package validate

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	schemavalidation "k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// customKind has the versions that a CRD serves. Each is compiled when an object first needs it.
type customKind map[string]func() *customSchema

func newCustomKind(crd manifest.Object) customKind {
	kind := customKind{}
	for _, version := range value.At[value.List](crd.Fields, "spec", "versions") {
		if value.At[bool](version, "served") {
			apiVersion := crd.Text("spec", "group") + "/" + value.At[string](version, "name")
			kind[apiVersion] = sync.OnceValue(func() *customSchema {
				text := value.JSON(value.Get(version, "schema", "openAPIV3Schema"))
				return compile([]byte(text), value.Get(version, "subresources", "status") != nil)
			})
		}
	}
	return kind
}

func (k customKind) check(root *node) {
	if compiled, isServed := k[root.object.APIVersion()]; isServed {
		compiled().check(root)
	} else if len(k) > 0 { // A CRD without versions is a partial object, or of the old v1beta1.
		root.at("apiVersion").invalid(
			"must be a version that the CRD serves: " + anyOf(slices.Sorted(maps.Keys(k))) + ".")
	}
}

// customSchema is one version of a CRD, in the forms that the API server's own validators take.
type customSchema struct {
	structural *structuralschema.Structural
	keywords   schemavalidation.SchemaValidator
	// rules is nil for a schema without CEL.
	rules                *cel.Validator
	hasStatusSubresource bool
}

// compile returns nil for a schema that the server would not take. That is the CRD's fault, so its objects pass.
func compile(openAPI []byte, hasStatusSubresource bool) *customSchema {
	var versioned *apiextensionsv1.JSONSchemaProps
	var props apiextensions.JSONSchemaProps
	if json.Unmarshal(openAPI, &versioned) != nil || versioned == nil ||
		apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(versioned, &props, nil) != nil {
		return nil
	}
	structural, err := structuralschema.NewStructural(&props)
	if err != nil {
		return nil
	}
	keywords, _, err := schemavalidation.NewSchemaValidator(&props)
	if err != nil {
		return nil
	}
	(&structuralschema.Visitor{Structural: withPlainMessages}).Visit(structural)
	rules := cel.NewValidator(structural, true, celconfig.PerCallLimit)
	return &customSchema{structural, keywords, rules, hasStatusSubresource}
}

// withPlainMessages takes out the messages that are made from an object's values, which may be secret.
func withPlainMessages(s *structuralschema.Structural) (isChanged bool) {
	for i := range s.XValidations {
		s.XValidations[i].MessageExpression = ""
	}
	return false // The rules are shared with the original.
}

func (s *customSchema) check(root *node) {
	if s == nil {
		return
	}
	decoded, _ := yamledit.DecodeJSON([]byte(value.JSON(root.val))) // It is a copy, with numbers as Flux sends them.
	sent := &node{inspection: root.inspection, val: decoded}
	if root.encrypted {
		delete(sent.fields(), "sops")
	}
	if holdsField(s.structural, "status") {
		delete(sent.fields(), "status")
		if status := root.at("status"); status.isSet() && !value.Equal(status.val, value.Map{}) &&
			!s.hasStatusSubresource {
			status.report(Stripped, "is stripped by Flux, though this kind stores it like any other field.")
		}
	}
	defaulting.Default(sent.val, s.structural) // Server-side apply keeps nulls.
	pruneUnknown(sent, s.structural, false)
	refusals := slices.Concat(schemavalidation.ValidateCustomResource(nil, sent.val, s.keywords),
		listtype.ValidateListSetsAndMaps(nil, s.structural, sent.fields()))
	for _, refusal := range refusals {
		s.report(sent, refusal)
	}
	if len(refusals) == 0 && !root.encrypted {
		broken, _ := s.rules.Validate(context.Background(), nil, s.structural, sent.val, nil,
			celconfig.RuntimeCELCostBudget)
		for _, refusal := range broken {
			s.reportRule(sent, refusal)
		}
	}
}

// below returns the schema of a field or an item, or nil.
func below(s *structuralschema.Structural, step string) *structuralschema.Structural {
	if s == nil {
		return nil
	}
	if declared, isDeclared := s.Properties[step]; isDeclared {
		return &declared
	}
	if s.AdditionalProperties != nil {
		return s.AdditionalProperties.Structural
	}
	return s.Items
}

func holdsField(s *structuralschema.Structural, key string) bool {
	return below(s, key) != nil || s.XPreserveUnknownFields || s.AdditionalProperties != nil
}

// pruneUnknown removes the fields that a schema lacks, and reports those that server-side apply refuses.
// It refuses none below a schema that preserves unknown fields, or in an object that declares none.
func pruneUnknown(n *node, s *structuralschema.Structural, takesUnknown bool) {
	takesUnknown = takesUnknown || s.XPreserveUnknownFields
	isResource := n.parent == nil || s.XEmbeddedResource
	for _, child := range n.items() {
		switch inner := below(s, child.step); {
		case isResource && slices.Contains([]string{"apiVersion", "kind", "metadata"}, child.step):
		case inner != nil:
			pruneUnknown(child, inner, takesUnknown)
		case holdsField(s, child.step), s.Type != "object", n.fields() == nil:
		default:
			delete(n.fields(), child.step)
			if !takesUnknown && (n.parent == nil || s.Properties != nil) {
				known := slices.Sorted(maps.Keys(s.Properties))
				child.report(Unknown, "is not a field in the CRD's schema."+words.DidYouMean(child.step, known))
			}
		}
	}
}
