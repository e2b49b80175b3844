package secret

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/sets"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
)

// source is parsed YAML whose nodes can be hidden. The parser says only where a
// node starts, so a node is taken to reach as far as the one that follows it.
type source struct {
	mask      Lines
	documents []*yaml.Node
	// nodes is in the order of the text, and following indexes the first node after each one's end.
	nodes     []*yaml.Node
	following map[*yaml.Node]int
	hidden    sets.Set[*yaml.Node]
}

func parse(text string) (*source, error) {
	if err := yamledit.CheckLength([]byte(text)); err != nil {
		return nil, err
	}
	s := &source{mask: newLines(text), following: map[*yaml.Node]int{}, hidden: sets.Set[*yaml.Node]{}}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		document := new(yaml.Node)
		if err := decoder.Decode(document); errors.Is(err, io.EOF) {
			return s, nil
		} else if err != nil {
			return nil, err
		}
		s.documents = append(s.documents, document)
		s.index(document)
	}
}

func (s *source) index(node *yaml.Node) {
	s.nodes = append(s.nodes, node)
	for _, child := range node.Content {
		s.index(child)
	}
	s.following[node] = len(s.nodes)
}

// lastLine returns the last line that may hold a part of node.
func (s *source) lastLine(node *yaml.Node) int {
	end := len(s.mask.lines) - 1
	if s.following[node] == len(s.nodes) {
		return end
	}
	next := s.nodes[s.following[node]]
	line := min(next.Line-1, end)
	text := s.mask.lines[line]
	if startsLine := next.Column-1 <= len(text)-len(strings.TrimLeft(text, " \t-")); startsLine {
		return line - 1
	}
	return line
}

// hide hides value and the anchors that it uses. It starts at key, if there is
// one, so that comments between the two go as well. The names of key and of the
// value's own keys stay in view.
func (s *source) hide(key, value *yaml.Node) {
	start := value
	if key != nil {
		start = key
	}
	s.mask.cutAt(start.Line-1, start.Column-1, key != nil)
	keyColumns := map[int]int{}
	for name := range fields(value) {
		keyColumns[name.Line-1] = name.Column - 1
	}
	for line, last := start.Line, s.lastLine(value); line <= last; line++ {
		indent := s.mask.indent(line)
		column, hasKey := keyColumns[line]
		s.mask.cutAt(line, indent, hasKey && column == indent)
	}
	s.hideAnchors(value)
}

func (s *source) hideAnchors(node *yaml.Node) {
	if anchor := node.Alias; anchor != nil && !s.hidden.Has(anchor) {
		s.hidden.Insert(anchor)
		s.hide(nil, anchor)
	}
	for _, child := range node.Content {
		s.hideAnchors(child)
	}
}

// hideWithin carries the mask of a string's contents over to the lines that
// spell the string. Only a literal block keeps its lines; any other string goes whole.
func (s *source) hideWithin(node *yaml.Node, inner Lines) {
	if !inner.hidesAnything() {
		return
	}
	for i, text := range inner.lines {
		line := node.Line + i
		if text == "" {
			continue
		}
		if node.Style&yaml.LiteralStyle == 0 || line >= len(s.mask.lines) {
			s.hide(nil, node)
			return
		}
		indent, matches := strings.CutSuffix(strings.TrimSuffix(s.mask.lines[line], "\r"), text)
		if !matches {
			s.hide(nil, node)
			return
		}
		if cut, hidden := inner.cuts[i]; hidden {
			s.mask.cut(line, len(indent)+cut)
		}
	}
}
