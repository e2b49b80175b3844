package edit

import (
	"strconv"

	"go.yaml.in/yaml/v3"
)

// Line returns the line of the key or item at path, or of as much of the path as exists.
func Line(root *yaml.Node, path ...string) int {
	line, _ := Find(root, path...)
	return line
}

// Find is Line, and also returns the value's node if the whole path exists.
func Find(node *yaml.Node, path ...string) (int, *yaml.Node) {
	if node == nil {
		return 1, nil
	}
	line := node.Line
	for _, step := range path {
		label, child := childAt(node, step)
		if child == nil {
			return line, nil
		}
		line, node = label.Line, child
	}
	return line, node
}

// childAt returns a key and its value, or a list item twice.
func childAt(node *yaml.Node, step string) (label, child *yaml.Node) {
	if index, err := strconv.Atoi(step); err == nil && node.Kind == yaml.SequenceNode && index >= 0 &&
		index < len(node.Content) {
		return node.Content[index], node.Content[index]
	}
	// Of two equal keys the last counts.
	for i := len(node.Content) - 2; i >= 0 && node.Kind == yaml.MappingNode; i -= 2 {
		if node.Content[i].Value == step {
			return node.Content[i], node.Content[i+1]
		}
	}
	return nil, nil
}
