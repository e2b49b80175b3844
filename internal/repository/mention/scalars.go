package mention

import (
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
)

// walkYAML calls visit with each key and its value, in all documents. It follows no alias.
func (d *document) walkYAML(visit func(key string, value *yaml.Node)) {
	var walk func(*yaml.Node)
	walk = func(node *yaml.Node) {
		for i, child := range node.Content {
			if node.Kind == yaml.MappingNode && i%2 == 1 {
				visit(node.Content[i-1].Value, child)
			}
			walk(child)
		}
	}
	if yamledit.CheckLength([]byte(d.text)) != nil {
		return
	}
	decoder := yaml.NewDecoder(strings.NewReader(d.text))
	for root := new(yaml.Node); decoder.Decode(root) == nil; root = new(yaml.Node) {
		walk(root)
	}
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// scalar finds a text that stands on one line, and returns a function that writes another in the same style.
func (d *document) scalar(node *yaml.Node) (at span, quote func(string) string, found bool) {
	if node.Kind != yaml.ScalarNode || node.Value == "" {
		return span{}, nil, false
	}
	quote = yamledit.Quote
	written := node.Value
	switch node.Style {
	case yaml.SingleQuotedStyle:
		quote = func(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
		written = quote(node.Value)
	case yaml.DoubleQuotedStyle:
		quote = strconv.Quote
		written = quote(node.Value)
	}
	start := d.offsetOf(node)
	line, _, _ := strings.Cut(d.text[start:], "\n")
	offset := strings.Index(line, written)
	return span{start + offset, start + offset + len(written)}, quote, offset >= 0
}

// offsetOf returns where a node starts.
func (d *document) offsetOf(node *yaml.Node) int {
	start, number := 0, 0
	for line := range strings.Lines(d.text) {
		number++
		if number == node.Line {
			return start + len(string([]rune(line)[:min(node.Column-1, len([]rune(line)))]))
		}
		start += len(line)
	}
	return start
}
