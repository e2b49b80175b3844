package edit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// Literal is YAML text that stands for a new value in what is passed to Conform
// or Encode, and keeps its comments and the order of its keys.
type Literal string

var (
	plainText     = regexp.MustCompile(`^(?:[A-Za-z_/]|\.{1,2}/)[A-Za-z0-9_./@+=-]*(?::[A-Za-z0-9_./@+=-]+)*$`)
	plainDuration = regexp.MustCompile(`^(?:\d+[hms])+$`)
	plainVersion  = regexp.MustCompile(`^\d+\.\d+\.\d+[A-Za-z0-9.+-]*$`)
	keyword       = regexp.MustCompile(`^(?i:y|n|yes|no|on|off|true|false|null)$`)
)

// Quote writes text as a scalar that every YAML parser reads as that text.
func Quote(text string) string {
	if plainText.MatchString(text) && !keyword.MatchString(text) || plainDuration.MatchString(text) ||
		plainVersion.MatchString(text) {
		return text
	}
	return strconv.Quote(text) // Go's escapes are a subset of YAML's.
}

// scalarText returns the one-line form of a value that is not a collection.
func scalarText(val value.Value) (string, bool) {
	switch val := val.(type) {
	case value.Map, value.List, Literal:
		return "", false
	case string:
		return Quote(val), true
	default:
		text, err := json.Marshal(val)
		return string(text), err == nil
	}
}

// Encode writes a value as a block-style document.
func Encode(val value.Value) ([]byte, error) {
	node, err := nodeOf(val)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(node); err != nil {
		return nil, err
	}
	err = encoder.Close()
	return out.Bytes(), err
}

// Indented is Encode with each line moved to the right.
func Indented(val value.Value, spaces int) (string, error) {
	encoded, err := Encode(val)
	var out strings.Builder
	for line := range strings.Lines(string(encoded)) {
		if line != "\n" {
			out.WriteString(strings.Repeat(" ", spaces))
		}
		out.WriteString(line)
	}
	return out.String(), err
}

func nodeOf(val value.Value) (*yaml.Node, error) {
	node := &yaml.Node{Kind: yaml.ScalarNode}
	var children value.List
	switch val := val.(type) {
	case Literal:
		root, err := new(Decoder).parse([]byte(val))
		if err != nil {
			return nil, err
		}
		return cmp.Or(root, &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}), nil
	case value.Map:
		node.Kind = yaml.MappingNode
		for _, key := range orderedKeys(val) {
			children = append(children, key, val[key])
		}
	case value.List:
		node.Kind, children = yaml.SequenceNode, val
	case string:
		node.Tag, node.Value = "!!str", val
		if fitsABlock(val) {
			node.Style = yaml.LiteralStyle
		} else if Quote(val) != val {
			node.Style = yaml.DoubleQuotedStyle
		}
	default:
		var ok bool
		node.Value, ok = scalarText(val)
		if !ok {
			return nil, fmt.Errorf("a %T has no YAML form", val)
		}
	}
	for _, child := range children {
		childNode, err := nodeOf(child)
		if err != nil {
			return nil, err
		}
		node.Content = append(node.Content, childNode)
	}
	return node, nil
}

// fitsABlock leaves out the texts that block scalars, or the encoder's, do not keep exactly.
func fitsABlock(text string) bool {
	return strings.Contains(text, "\n") && !strings.HasSuffix(text, "\n\n") &&
		strings.TrimLeftFunc(text, unicode.IsSpace) == text &&
		!strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) })
}

// orderedKeys puts the keys that identify an object first, as people do.
func orderedKeys(m value.Map) []string {
	rank := func(key string) int {
		return -slices.Index([]string{"target", "namespace", "name", "metadata", "kind", "apiVersion"}, key)
	}
	return slices.SortedFunc(maps.Keys(m), func(a, b string) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b))
	})
}

// resolve replaces each Literal by what it says.
func resolve(val value.Value) (value.Value, error) {
	var err error
	switch val := val.(type) {
	case Literal:
		return decodeAsAgent([]byte(val))
	case value.Map:
		resolved := make(value.Map, len(val))
		for key, child := range val {
			if resolved[key], err = resolve(child); err != nil {
				return nil, err
			}
		}
		return resolved, nil
	case value.List:
		resolved := make(value.List, len(val))
		for i, child := range val {
			if resolved[i], err = resolve(child); err != nil {
				return nil, err
			}
		}
		return resolved, nil
	default:
		return val, nil
	}
}
