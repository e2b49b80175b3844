package validate

import (
	"cmp"
	"slices"
	"strings"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	fielderrors "k8s.io/apimachinery/pkg/util/validation/field"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// report puts what the server says of a custom resource into words that quote no value.
func (s *customSchema) report(root *node, refusal *fielderrors.Error) {
	written, demand := refusal.Field, ""
	if subject, rest, isComposite := strings.Cut(refusal.Detail, `" must `); isComposite && written == noField {
		written, demand = strings.TrimPrefix(subject, `"`), "must "+rest
	} else if _, rest, found := strings.Cut(refusal.Detail, " in body "); found {
		demand = strings.Replace(rest, "should", "must", 1)
	}
	n, schema := s.find(root, written)
	if n.isCiphertext() || n.encrypted && strings.Contains(value.JSON(n.val), "ENC[") {
		return
	}
	switch refusal.Type {
	case fielderrors.ErrorTypeRequired:
		if s.requires(root, n) { // Otherwise one branch of a oneOf or anyOf does, which has its own refusal.
			n.report(Missing, Required)
		}
	case fielderrors.ErrorTypeTypeInvalid:
		reportType(n, schema)
	case fielderrors.ErrorTypeNotSupported:
		choices := strings.Split(strings.TrimPrefix(refusal.Detail, "supported values: "), ", ")
		unquoted := lists.Map(choices, func(choice string) string { return strings.Trim(choice, `"`) })
		n.invalid("must be " + cmp.Or(anyOf(unquoted), "empty") + ".")
	case fielderrors.ErrorTypeDuplicate:
		n.invalid("repeats an earlier item of the list, or its keys.")
	case fielderrors.ErrorTypeTooLong, fielderrors.ErrorTypeTooMany:
		n.invalid(refusal.Detail + ".")
	default:
		n.invalid(cmp.Or(demand, "does not fit the CRD's schema") + ".")
	}
}

// noField is how the library spells the whole object.
const noField = "<nil>"

func reportType(n *node, schema *structuralschema.Structural) {
	_, isText := n.val.(string)
	switch {
	case n.val == nil:
		n.invalid("has no value, so it must be left out.")
	case schema != nil && schema.XIntOrString:
		n.wrongType(describeType("int-or-string"))
	case schema == nil || schema.Type == "":
		n.invalid("is not of the type that the CRD's schema has.")
	case isText && schema.Type == "string" && schema.ValueValidation != nil:
		n.invalid("must be of the format " + schema.ValueValidation.Format + ".")
	default:
		n.wrongType(describeType(schema.Type))
	}
}

// reportRule tells of a CEL rule. One that this library cannot compile may be fine for the cluster's.
func (s *customSchema) reportRule(root *node, refusal *fielderrors.Error) {
	message := refusal.Detail
	if strings.HasPrefix(message, "rule compile") {
		return
	}
	if _, rule, hasFailed := strings.Cut(message, " evaluating rule: "); hasFailed {
		message = rule
	}
	n, _ := s.find(root, refusal.Field)
	n.report(Invalid, "breaks a rule of the CRD's: "+strings.TrimRight(message, ". \n")+".")
	n.faults[len(n.faults)-1].Relative = true
}

func (s *customSchema) requires(root, n *node) bool {
	if n.parent == nil {
		return false
	}
	_, holder := s.find(root, strings.Join(n.parent.path(), "."))
	return holder != nil && holder.ValueValidation != nil && slices.Contains(holder.ValueValidation.Required, n.step)
}

// find follows a field as the library spells it, such as spec.items[0].labels.a.b, in which a key may have dots.
func (s *customSchema) find(n *node, written string) (*node, *structuralschema.Structural) {
	dotted, schema := strings.NewReplacer("[", ".", "]", "").Replace, s.structural
	for rest := strings.Trim(dotted(written), "."); rest != "" && rest != noField; {
		step, _, _ := strings.Cut(rest, ".")
		for key := range n.fields() {
			if len(key) > len(step) && strings.HasPrefix(rest+".", dotted(key)+".") {
				step = key
			}
		}
		n, schema = n.at(step), below(schema, step)
		rest = strings.TrimPrefix(rest[len(dotted(step)):], ".")
	}
	return n, schema
}
