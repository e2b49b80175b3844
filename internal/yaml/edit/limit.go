package edit

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"
)

// The API server takes 3 MiB an object, so real files stay far below these.
const (
	maxDepth      = 200
	maxAliasBytes = 8 << 20
	maxItems      = 1_000_000
	maxDocuments  = 100_000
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
			return extent{}, &Error{
				node.Line, fmt.Sprintf("its aliases expand to more than %d MiB", maxAliasBytes>>20), ErrLimit,
			}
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

// tooLong refuses a document before the parser, which takes some hundred bytes for each item, has filled the memory.
func tooLong(doc []byte) *Error {
	if len(doc) > maxItems && bytes.Count(doc, []byte("\n"))+bytes.Count(doc, []byte(",")) > maxItems {
		return &Error{1, fmt.Sprintf("a document has more than %d lines or items", maxItems), ErrLimit}
	}
	return nil
}

// tooManyDocuments counts the empty ones too, as a parser sets itself up anew for each.
func tooManyDocuments(data []byte) *Error {
	if bytes.Count(data, []byte("\n---")) > maxDocuments {
		return &Error{1, fmt.Sprintf(`it has more than %d lines of "---"`, maxDocuments), ErrLimit}
	}
	return nil
}

// CheckLength is all that a reader needs which follows no alias.
func CheckLength(data []byte) error {
	if failure := tooManyDocuments(data); failure != nil {
		return failure
	}
	for doc := range bytes.SplitSeq(data, []byte("\n---")) {
		if failure := tooLong(doc); failure != nil {
			return failure
		}
	}
	return nil
}

// CheckLimits is for bytes that go to another program's parser, which has no limits. It takes UTF-16, as those do, and
// leaves mistakes of syntax to them. With embedded, a string that is YAML itself counts too, as an inline patch does.
func CheckLimits(data []byte, embedded bool) error {
	if !mayPassLimits(data) {
		return nil
	}
	data = AsUTF8(data)
	if err := CheckLength(data); err != nil {
		return err
	}
	if failure := new(Decoder).checkStream(data, embedded); failure != nil {
		return failure
	}
	return nil
}

func (d *Decoder) checkStream(data []byte, embedded bool) *Error {
	anchored := map[*yaml.Node]extent{} // The parser lets an alias name an anchor of an earlier document.
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); err != nil {
			if failure := explain(err); errors.Is(failure, ErrLimit) {
				return failure
			}
			return nil
		}
		if _, failure := d.measure(&document, -1, anchored); failure != nil {
			return failure
		}
		for queue := slices.Clone(document.Content); embedded &&
			len(queue) > 0; queue = append(queue[1:], queue[0].Content...) {
			if text := []byte(queue[0].Value); len(text) < len(data)-2 && mayPassLimits(text) {
				if failure := d.checkStream(text, true); failure != nil {
					return &Error{queue[0].Line, failure.Reason, ErrLimit}
				}
			}
		}
	}
}

// mayPassLimits spares most files a second parse. It errs on the side of true.
func mayPassLimits(data []byte) bool {
	has := func(char byte) bool { return bytes.IndexByte(data, char) >= 0 }
	isEscaped := bytes.Contains(data, []byte(`\u00`)) || bytes.Contains(data, []byte(`\x`)) ||
		bytes.Contains(data, []byte(`\U`))
	if has('&') && has('*') || isEscaped || IsUTF16(data) || len(data) > maxDocuments*len("\n---") ||
		bytes.Count(data, []byte("["))+bytes.Count(data, []byte("{")) > maxDepth/4 {
		return true
	}
	run := 0
	for _, char := range data {
		run++
		if char != ' ' && char != '-' && char != '?' && char != ':' && char != '\t' {
			run = 0
		} else if run > maxDepth/4 {
			return true
		}
	}
	return false
}
