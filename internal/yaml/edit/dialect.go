package edit

import (
	"encoding/json"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// Unambiguous reports whether kustomize reads doc as value too. value and root are Decode's results.
func Unambiguous(doc []byte, val value.Value, root *yaml.Node) bool {
	if root == nil {
		return val == nil
	}
	if hasNullCollection(root) {
		return false
	}
	if isOrdinary(root, val) {
		return true
	}
	other, err := decodeAsKustomize(doc)
	return err == nil && value.Equal(val, other)
}

// hasNullCollection finds "!!null {...}", which kustomize takes for missing and the agent for its contents.
func hasNullCollection(node *yaml.Node) bool {
	return node.Kind != yaml.ScalarNode && node.Tag == "!!null" || slices.ContainsFunc(node.Content, hasNullCollection)
}

// isOrdinary recognises the documents that need no second parse, which is nearly all.
func isOrdinary(node *yaml.Node, val value.Value) bool {
	if hasBlankInFlow(node) {
		return false
	}
	switch val := val.(type) {
	case value.Map:
		if node.Kind != yaml.MappingNode || len(node.Content) != 2*len(val) {
			return false
		}
		for pair := range slices.Chunk(node.Content, 2) {
			child, ok := val[pair[0].Value]
			// kustomize drops a key "<<" even if it is in quotes.
			if !ok || pair[0].Value == "<<" || !isPlainString(pair[0]) || !isOrdinary(pair[1], child) {
				return false
			}
		}
		return true
	case value.List:
		return node.Kind == yaml.SequenceNode && slices.EqualFunc(node.Content, val, isOrdinary)
	default:
		return node.Kind == yaml.ScalarNode && scalarReadsAs(node, val)
	}
}

// hasBlankInFlow finds "{key: }", which kustomize turns from null into an empty string.
func hasBlankInFlow(node *yaml.Node) bool {
	return isFlow(node) && slices.ContainsFunc(node.Content, func(child *yaml.Node) bool {
		return child.Tag == "!!null" && child.Value == ""
	})
}

func isPlainString(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.Tag == "!!str" && node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) == 0
}

// scalarReadsAs reports whether kustomize gets value from a scalar.
func scalarReadsAs(node *yaml.Node, val value.Value) bool {
	if isPlainString(node) || isPlainText(node) {
		return val == node.Value
	}
	var read value.Value
	if node.Tag == "!!str" {
		if strings.HasSuffix(node.Value, "\n\n") {
			return false // kustomize adds a blank line if a comment follows, so only the whole document tells.
		}
		// kustomize writes a block scalar out and reads it again, which does not always give the same text.
		text, err := yaml.Marshal(map[string]*yaml.Node{
			"key": {Kind: node.Kind, Style: node.Style, Tag: node.Tag, Value: node.Value},
		})
		var again map[string]string
		return err == nil && yaml.Unmarshal(text, &again) == nil && val == again["key"]
	}
	if node.Decode(&read) != nil {
		return false
	}
	text, err := json.Marshal(read)
	if err != nil {
		return false
	}
	read, err = DecodeJSON(text)
	return err == nil && value.Equal(read, val)
}

// keyAsAgent returns the text that the agent made of a key: 5432 is "5432" and on is "true".
func keyAsAgent(key *yaml.Node) string {
	if key.Style != 0 || key.Tag == "!!str" && !keyword.MatchString(key.Value) {
		return key.Value
	}
	val, _ := decodeAsAgent([]byte(key.Value + ": 0")) // What is no key on its own keeps its text.
	for text := range value.At[value.Map](val) {
		return text
	}
	return key.Value
}
