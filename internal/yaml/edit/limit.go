package edit

import (
	"fmt"

	"go.yaml.in/yaml/v3"
)

// The API server takes 3 MiB an object, so real files stay far below these.
const (
	maxDepth      = 200
	maxAliasBytes = 8 << 20
)

// extent is what a node would grow to with its aliases expanded.
type extent struct{ bytes, levels int }

// measure checks a node against the limits without expanding it.
func (d *Decoder) measure(node *yaml.Node, depth int, anchored map[*yaml.Node]extent) (extent, *Error) {
	const costOfANode = 32
	size := extent{bytes: costOfANode + len(node.Value)}
	if node.Kind == yaml.AliasNode {
		var complete bool
		size, complete = anchored[node.Alias]
		d.aliasBytes += size.bytes
		if !complete || d.aliasBytes > maxAliasBytes {
			return extent{}, &Error{node.Line, fmt.Sprintf("its aliases expand to more than %d MiB", maxAliasBytes>>20), ErrLimit}
		}
	}
	if depth+size.levels > maxDepth {
		return extent{}, tooDeep(node.Line)
	}
	for _, child := range node.Content {
		inner, err := d.measure(child, depth+1, anchored)
		if err != nil {
			return extent{}, err
		}
		size = extent{size.bytes + inner.bytes, max(size.levels, inner.levels+1)}
	}
	if node.Anchor != "" {
		anchored[node] = size
	}
	return size, nil
}

func tooDeep(line int) *Error {
	return &Error{line, fmt.Sprintf("it nests more than %d levels deep", maxDepth), ErrLimit}
}
