package edit

import (
	"bytes"
	"errors"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// ErrNoSafeEdit means that no change to single lines gives the wanted value.
var ErrNoSafeEdit = errors.New("it cannot be edited line by line")

// Conform edits one document so that both parsers read want from it. It touches
// only the lines concerned, and checks its result by decoding it.
func Conform(doc []byte, want value.Value) ([]byte, error) {
	return conform(doc, want, true)
}

// Edit is Conform for a file that kustomize never reads: what already means the right thing to the agent stays.
func Edit(doc []byte, want value.Value) ([]byte, error) {
	return conform(doc, want, false)
}

func conform(doc []byte, want value.Value, forKustomize bool) ([]byte, error) {
	resolved, err := resolve(want)
	if err != nil {
		return nil, err
	}
	body, hasBOM := bytes.CutPrefix(doc, []byte(words.BOM))
	e := editor{text: newText(body), forKustomize: forKustomize}
	have, root, failure := new(Decoder).decode(e.data)
	if failure != nil || root == nil || !e.value(root, have, want, e.documentEnd(root.Line)) {
		return nil, ErrNoSafeEdit
	}
	edited := e.result()
	if hasBOM {
		edited = append([]byte(words.BOM), edited...)
	}
	candidates := [][]byte{edited}
	if !bytes.HasSuffix(doc, []byte("\n")) {
		candidates = [][]byte{bytes.TrimSuffix(edited, []byte(e.newline)), edited}
	}
	for _, candidate := range candidates {
		got, gotRoot, failure := new(Decoder).decode(candidate)
		if got == nil {
			got = value.Map{} // A file of comments is what remains of a mapping with no keys.
		}
		if failure == nil && value.Equal(got, resolved) && (!forKustomize || Unambiguous(candidate, got, gotRoot)) {
			return candidate, nil
		}
	}
	return nil, ErrNoSafeEdit
}
