package secret

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
)

// maxEmbedding bounds how deep YAML inside a string inside YAML is read.
const maxEmbedding = 3

var (
	mentionsSecret = regexp.MustCompile(`(?i)secret|stringData`)
	declaresSecret = regexp.MustCompile(
		`(?is)kind[\\"' ]*:.*secret|(stringData|secretGenerator)[\\"' ]*:|path\W+/(string)?data\b`)
	secretPointer = regexp.MustCompile(`^/(data|stringData)(/|$)|last-applied-configuration$`)
)

// InFile finds the parts of a file that may hold the values of a Secret. When in doubt it hides more.
// The file need not be YAML.
func InFile(data []byte) Lines {
	text, marked := strings.CutPrefix(string(data), words.BOM)
	mask := scan(text, false, 0)
	if _, hidden := mask.cuts[0]; hidden && marked {
		mask.cuts[0] += len(words.BOM)
	}
	return mask
}

// scan masks a file or a string inside one. With inSecret, all of it describes a Secret.
func scan(text string, inSecret bool, depth int) Lines {
	if depth > maxEmbedding {
		return newLines(text).hideEverything()
	}
	parsed, err := parse(text)
	if err != nil {
		if inSecret || mentionsSecret.MatchString(text) || declaresSecret.MatchString(text) {
			whole := newLines(text).hideEverything()
			whole.isUnparsed = true
			return whole
		}
		return newLines("")
	}
	s := search{source: parsed, depth: depth, visited: sets.Set[visit]{}, secretKinds: map[*yaml.Node]bool{}}
	for _, document := range s.documents {
		s.walk(document, inSecret)
	}
	s.mask.hideComments()
	if (s.found || s.mask.hidesAnything()) && yamledit.HasOtherLineEnds([]byte(text)) {
		return s.mask.hideEverything()
	}
	return s.mask
}

// search walks a source for Secret values. Its maps keep aliases from multiplying the work.
type search struct {
	*source
	depth       int
	found       bool
	visited     sets.Set[visit]
	secretKinds map[*yaml.Node]bool
}

type visit struct {
	node     *yaml.Node
	inSecret bool
}

func (s *search) walk(node *yaml.Node, inSecret bool) {
	node = resolve(node)
	if node.Anchor != "" {
		if s.visited.Has(visit{node, inSecret}) {
			return
		}
		s.visited.Insert(visit{node, inSecret})
	}
	switch node.Kind {
	case yaml.MappingNode:
		s.walkMapping(node, inSecret)
	case yaml.ScalarNode:
		if isPatch := inSecret && strings.ContainsAny(node.Value, "\n{"); isPatch ||
			declaresSecret.MatchString(node.Value) {
			inner := scan(node.Value, inSecret, s.depth+1)
			s.found = s.found || inner.hidesAnything()
			s.hideWithin(node, inner)
			*s.mask.held = append(*s.mask.held, inner.values()...)
		}
	default:
		for _, child := range node.Content {
			s.walk(child, inSecret)
		}
	}
}

func (s *search) walkMapping(node *yaml.Node, inSecret bool) {
	var isObject, isOperationOnValues bool
	for key, value := range fields(node) {
		switch resolve(key).Value {
		case "metadata":
			isObject = s.hasSecretKind(node)
		case "target":
			inSecret = inSecret || s.hasSecretKind(value)
		case "path":
			isOperationOnValues = secretPointer.MatchString(resolve(value).Value)
		}
	}
	inSecret = inSecret || s.hasSecretKind(node)
	for key, value := range fields(node) {
		name := resolve(key).Value
		isLiteralAstray := name == "envs" && slices.ContainsFunc(resolve(value).Content, isAssignment)
		if name == "stringData" || inSecret && (holdsValues(name) || isLiteralAstray) ||
			isObject && !describesSecret(name) || isOperationOnValues && name == "value" {
			s.found = true
			s.hide(key, value)
			if name != "sops" { // That holds how the values are encrypted.
				s.noteValues(name, value, sets.Set[*yaml.Node]{})
			}
		} else {
			s.walk(value, inSecret || name == "secretGenerator")
		}
	}
}

// noteValues records each text below a node.
func (s *search) noteValues(name string, node *yaml.Node, seen sets.Set[*yaml.Node]) {
	node = resolve(node)
	if seen.Has(node) {
		return
	}
	seen.Insert(node)
	switch node.Kind {
	case yaml.ScalarNode:
		*s.mask.held = append(*s.mask.held, leaf{place: named(name), text: node.Value})
	case yaml.MappingNode:
		for key, value := range fields(node) {
			s.noteValues(resolve(key).Value, value, seen)
		}
	default:
		for _, item := range node.Content {
			s.noteValues(name, item, seen)
		}
	}
}

func isAssignment(node *yaml.Node) bool { return strings.Contains(node.Value, "=") }

func holdsValues(field string) bool {
	return slices.Contains([]string{"data", "literals", corev1.LastAppliedConfigAnnotation}, field)
}

// describesSecret lists the harmless fields of a Secret. Any other may be a
// misspelt data, or a value that lost its indentation.
func describesSecret(field string) bool {
	return slices.Contains([]string{"apiVersion", "kind", "metadata", "type", "immutable", "<<"}, field)
}

// hasSecretKind follows merge keys, whose value is a mapping or a list of them.
func (s *search) hasSecretKind(node *yaml.Node) bool {
	node = resolve(node)
	if known, seen := s.secretKinds[node]; seen {
		return known
	}
	s.secretKinds[node] = false // An anchor may hold an alias of itself.
	found := node.Kind == yaml.SequenceNode && slices.ContainsFunc(node.Content, s.hasSecretKind)
	for key, value := range fields(node) {
		switch strings.ToLower(resolve(key).Value) {
		case "kind":
			kind := strings.ToLower(strings.TrimSpace(resolve(value).Value))
			found = found || slices.Contains([]string{"secret", "secretlist", "secretgenerator"}, kind)
		case "<<":
			found = found || s.hasSecretKind(value)
		}
	}
	s.secretKinds[node] = found
	return found
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Alias != nil {
		return node.Alias
	}
	return node
}

// fields yields the keys and values of a mapping, and nothing for another node.
func fields(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
			if !yield(node.Content[i], node.Content[i+1]) {
				return
			}
		}
	}
}
