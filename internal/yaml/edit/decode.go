// Package edit reads YAML as Kubernetes tools do, and changes it line by line.
//
// Two parsers matter. The agent and kubectl read YAML 1.1, where a bare "no" is
// false; kustomize reads YAML 1.2. Decode is the first, and Conform edits a
// document until both read the wanted value from it.
package edit

import (
	"bytes"
	"fmt"
	"regexp"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/util/json"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
	k8syaml "sigs.k8s.io/yaml"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// Decode reads one document as the agent did. The node gives positions; it is
// nil for an empty document, and where only the agent's parser copes.
// The error is an *Error.
func Decode(doc []byte) (value.Value, *yaml.Node, error) { return new(Decoder).Decode(doc) }

// Decoder reads the documents of one file, which share the limit on aliases.
type Decoder struct {
	aliasBytes int
}

// Decode is like the function of that name.
func (d *Decoder) Decode(doc []byte) (value.Value, *yaml.Node, error) {
	val, root, err := d.decode(doc)
	if err != nil {
		return nil, nil, locate(doc, err)
	}
	return val, root, nil
}

// DecodeDocument is Decode for a part that Split returned, which may be JSON.
func (d *Decoder) DecodeDocument(part Document) (value.Value, *yaml.Node, error) {
	if !part.JSON {
		return d.Decode(part.Text)
	}
	root, failure := d.parse(part.Text)
	if failure != nil && failure.kind != nil {
		return nil, nil, failure
	}
	val, err := DecodeJSON(part.Text)
	if err != nil {
		return nil, nil, explain(err)
	}
	return val, root, nil
}

func (d *Decoder) decode(doc []byte) (value.Value, *yaml.Node, *Error) {
	root, failure := d.parse(doc)
	// Without a tree nothing bounds what aliases expand to.
	if failure != nil && (failure.kind != nil || anchor.Match(doc) && alias.Match(doc)) {
		return nil, nil, failure
	}
	// The tree does not show a bare "!", which makes a string for the agent.
	if root != nil && bytes.HasSuffix(doc, []byte("\n")) && !bytes.ContainsRune(doc, '!') {
		if val, ok := Plain(root); ok {
			return val, root, nil
		}
	}
	val, err := decodeAsAgent(doc)
	if err != nil {
		return nil, nil, explain(err)
	}
	return val, root, nil
}

var (
	anchor = regexp.MustCompile(`&[\w-]`)
	alias  = regexp.MustCompile(`\*[\w-]`)
)

// withLF does what both tools do before they parse.
func withLF(doc []byte) []byte { return bytes.ReplaceAll(doc, []byte("\r\n"), []byte("\n")) }

func decodeAsAgent(doc []byte) (value.Value, error) {
	doc = withLF(doc)
	if !bytes.HasSuffix(doc, []byte("\n")) {
		// The agent's line reader adds it, which a final block scalar shows.
		doc = append(doc, '\n')
	}
	text, err := k8syaml.YAMLToJSON(doc)
	if err != nil {
		return nil, err
	}
	return DecodeJSON(text)
}

// DecodeJSON reads JSON with whole numbers as int64.
func DecodeJSON(text []byte) (val value.Value, err error) {
	err = json.Unmarshal(text, &val)
	return val, err
}

func decodeAsKustomize(doc []byte) (val value.Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("kustomize's parser gave up: %v", cause)
		}
	}()
	node, err := kyaml.Parse(string(withLF(doc)))
	if err != nil {
		return nil, err
	}
	if err := node.DeAnchor(); err != nil {
		return nil, err
	}
	text, err := node.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return DecodeJSON(text)
}

func (d *Decoder) parse(doc []byte) (*yaml.Node, *Error) {
	if IsUTF16(doc) {
		return nil, &Error{1, ErrUTF16.Error(), ErrUTF16}
	}
	if failure := tooLong(doc); failure != nil {
		return nil, failure
	}
	var document yaml.Node
	if err := yaml.Unmarshal(withLF(doc), &document); err != nil {
		return nil, explain(err)
	}
	if len(document.Content) == 0 {
		return nil, nil
	}
	root := document.Content[0]
	if _, err := d.measure(root, 0, map[*yaml.Node]extent{}); err != nil {
		return nil, err
	}
	return root, nil
}

// IsUTF16 reports whether a file starts with a byte order mark of that encoding.
func IsUTF16(data []byte) bool {
	return bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff})
}

// AsUTF8 returns the text of a file, which is UTF-16 if its byte order mark says so.
func AsUTF8(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // It replaces what it cannot decode.
	return text
}
