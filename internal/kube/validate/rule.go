package validate

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

// rule judges a value that is of the right type.
type rule func(*node)

// rules is what only the API server's own code knows, which no module offers as a library.
// A key names a type, as "core/v1.Probe", a field, as "core/v1.Probe.grpc", or several, as "core/v1.Probe: exec grpc".
// A field's rule runs only if it is set.
type rules map[string]rule

func allRules() rules {
	merged := rules{}
	for _, some := range []rules{
		metadataRules(), containerRules(), podRules(), volumeRules(), workloadRules(), scalingRules(),
		networkRules(), configRules(), accessRules(), crdRules(),
	} {
		for names, r := range some {
			typeName, fields, hasFields := strings.Cut(names, ":")
			if !hasFields {
				merged[names] = r
			}
			for field := range strings.FieldsSeq(fields) {
				merged[typeName+"."+field] = r
			}
		}
	}
	return merged
}

func all(parts ...rule) rule {
	return func(n *node) {
		for _, part := range parts {
			part(n)
		}
	}
}

// each applies a rule to the items of a list, or the values of a map.
func each(r rule) rule {
	return func(n *node) {
		for _, item := range n.items() {
			r(item)
		}
	}
}

func eachKey(r rule) rule {
	return func(n *node) {
		for key := range n.fields() {
			r(n.child(key, key))
		}
	}
}

// on applies a rule to a field, if that is set.
func on(key string, r rule) rule {
	return func(n *node) {
		if n.has(key) {
			r(n.at(key))
		}
	}
}

func unlessEmpty(r rule) rule {
	return func(n *node) {
		if n.isSet() {
			r(n)
		}
	}
}

// enum is for a set of values that a later version may add to.
func enum(choices ...string) rule {
	return func(n *node) {
		if !slices.Contains(choices, n.text()) {
			n.report(Unknown, "must be "+anyOf(choices)+".")
		}
	}
}

func only(choices ...string) rule {
	return func(n *node) {
		if !slices.Contains(choices, n.text()) {
			n.invalid("must be " + anyOf(choices) + ".")
		}
	}
}

func between(least, most int64) rule {
	return func(n *node) {
		switch number, isNumber := n.number(); {
		case !isNumber || least <= number && number <= most:
		case most == math.MaxInt64:
			n.invalid(fmt.Sprintf("must be at least %d.", least))
		default:
			n.invalid(fmt.Sprintf("must be between %d and %d.", least, most))
		}
	}
}

func atLeast(least int64) rule { return between(least, math.MaxInt64) }

func atMostOne(keys ...string) rule {
	return func(n *node) {
		given := lists.Filter(keys, func(key string) bool { return n.has(key) })
		if len(given) > 1 {
			n.at(given[1]).invalid("cannot be given together with " + given[0] + ".")
		}
	}
}

func atLeastOne(keys ...string) rule {
	return func(n *node) {
		if !slices.ContainsFunc(keys, func(key string) bool { return n.has(key) }) {
			n.report(Missing, "must have "+anyOf(keys)+".")
		}
	}
}

func exactlyOne(keys ...string) rule { return all(atLeastOne(keys...), atMostOne(keys...)) }

// uniqueBy is for a field that need not be given, but must differ among the items that give it.
func uniqueBy(key string) rule {
	return func(list *node) {
		seen := sets.Set[string]{}
		for _, item := range list.items() {
			text := asText(item.fields()[key])
			if seen.Has(text) && text != "" && text != "0" {
				item.at(key).invalid("must differ from that of every other item.")
			}
			seen.Insert(text)
		}
	}
}

func (n *node) quantity() (resource.Quantity, bool) {
	amount, err := resource.ParseQuantity(strings.TrimSpace(asText(n.val)))
	return amount, err == nil
}

func notNegative(n *node) {
	if amount, ok := n.quantity(); ok && amount.Sign() < 0 {
		n.invalid("must not be negative.")
	}
}

func positive(n *node) {
	if amount, ok := n.quantity(); ok && amount.Sign() <= 0 {
		n.invalid("must be more than zero.")
	}
}

// notAbove compares two numbers or quantities, or two maps of them key by key.
func notAbove(lower, upper string) rule {
	compare := func(low, high *node) {
		a, hasLow := low.quantity()
		b, hasHigh := high.quantity()
		// The server rounds resources up to thousandths.
		a.RoundUp(resource.Milli)
		b.RoundUp(resource.Milli)
		if hasLow && hasHigh && a.Cmp(b) > 0 {
			low.invalid(
				"must not be more than " + strings.TrimSuffix(upper+"."+strings.TrimPrefix(low.step, lower), ".") + ".")
		}
	}
	return func(n *node) {
		low := n.at(lower)
		if low.fields() == nil {
			compare(low, n.at(upper))
		}
		for _, item := range low.items() {
			compare(item, n.at(upper, item.step))
		}
	}
}
