package edit

import (
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// Plain returns a tree's value if it holds only what every parser and encoder
// agrees on. That is true of nearly all manifests, and saves taking them through
// text and JSON. Where it is false, the caller takes the long way.
func Plain(node *yaml.Node) (value.Value, bool) {
	if node.Style&yaml.TaggedStyle != 0 {
		return nil, false
	}
	switch node.Kind {
	case yaml.MappingNode:
		return plainMapping(node.Content)
	case yaml.SequenceNode:
		list := make(value.List, len(node.Content))
		for i, item := range node.Content {
			var ok bool
			list[i], ok = Plain(item)
			if !ok {
				return nil, false
			}
		}
		return list, true
	case yaml.ScalarNode:
		return plainScalar(node)
	default:
		return nil, false
	}
}

func plainMapping(content []*yaml.Node) (value.Value, bool) {
	fields := make(value.Map, len(content)/2)
	for i := 0; i+1 < len(content); i += 2 {
		key := content[i]
		val, ok := Plain(content[i+1])
		if !ok || !isPlainText(key) || key.Value == "<<" || strings.Contains(key.Value, "\n") {
			return nil, false
		}
		fields[key.Value] = val
	}
	return fields, 2*len(fields) == len(content)
}

func plainScalar(node *yaml.Node) (value.Value, bool) {
	if isPlainText(node) {
		return node.Value, true
	}
	switch text := node.Value; {
	case node.Style != 0:
	case node.Tag == "!!bool":
		return text == "true", text == "true" || text == "false"
	case node.Tag == "!!null":
		return nil, text == "null"
	case node.Tag == "!!int":
		number, err := strconv.ParseInt(text, 10, 53)
		return number, err == nil && strconv.FormatInt(number, 10) == text
	}
	return nil, false
}

func isPlainText(node *yaml.Node) bool {
	text := node.Value
	if node.Kind != yaml.ScalarNode || node.Tag != "!!str" {
		return false
	}
	switch node.Style {
	case yaml.LiteralStyle:
		return fitsABlock(text)
	case yaml.SingleQuotedStyle, yaml.DoubleQuotedStyle:
	case 0:
		if text == "" || len(text) <= len("false") && keyword.MatchString(text) || mayBeANumber(text) {
			return false
		}
	default:
		return false
	}
	return !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' && !unicode.IsPrint(r) })
}

// mayBeANumber is generous: it also holds for dates, and for what only YAML 1.1 takes for a number.
func mayBeANumber(text string) bool {
	return strings.IndexByte("0123456789+-.~", text[0]) >= 0 && strings.Count(text, ".") < 2 &&
		strings.Trim(text, "0123456789abcdefABCDEFxXoO_+-.: TZtinIN~") == ""
}
