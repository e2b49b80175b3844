package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Portable reports whether kustomize reads the same objects from the file as the agent did.
func (f *File) Portable() bool {
	return !f.isJSONStream() && !slices.ContainsFunc(f.docs, func(doc *document) bool {
		return !doc.portable || !doc.separatorIsPortable()
	})
}

func (f *File) isJSONStream() bool { return len(f.docs) > 1 && f.docs[1].JSON }

// Rewrite returns the file's bytes with only the given objects, which are some
// of f.Objects or changed copies of them. The agent and kustomize both read
// exactly those from the result. Findings tell of documents that had to change
// for kustomize's sake, or could not keep their form.
func (f *File) Rewrite(objects []Object) ([]byte, finding.List, error) {
	return f.compose(objects, true)
}

// Extract is Rewrite for a new file: it leaves behind the comments that belong to no given object.
func (f *File) Extract(objects []Object) ([]byte, finding.List, error) {
	return f.compose(objects, false)
}

func (f *File) compose(objects []Object, keepComments bool) ([]byte, finding.List, error) {
	wanted, err := f.byDocument(objects)
	if err != nil {
		return nil, nil, err
	}
	if f.isJSONStream() {
		return f.composeJSONStream(wanted)
	}
	var out []byte
	var findings finding.List
	for i, doc := range f.docs {
		text := doc.Text
		switch items := wanted[doc]; {
		case len(items) > 0:
			if text, err = doc.rewrite(items, &findings); err != nil {
				return nil, nil, err
			}
		case len(doc.objects) > 0 || !doc.portable || !keepComments:
			if i == 0 && keepComments && !doc.JSON {
				out = header(doc.Text)
			}
			continue
		}
		out = append(out, doc.separatorAfter(out, text)...)
		out = append(out, text...)
	}
	return out, findings, nil
}

// byDocument returns the fields of each document's objects, in the order written.
func (f *File) byDocument(objects []Object) (map[*document]value.List, error) {
	wanted := make(map[*document]value.List, len(f.docs))
	for _, doc := range f.docs {
		wanted[doc] = make(value.List, len(doc.objects))
	}
	for _, object := range objects {
		items, ours := wanted[object.doc]
		if !ours || items[object.index] != nil {
			return nil, fmt.Errorf("%s: %s is not from this file, or is given twice", f.Path, object.ID())
		}
		items[object.index] = object.Fields
	}
	for doc, items := range wanted {
		wanted[doc] = slices.DeleteFunc(items, func(item value.Value) bool { return item == nil })
	}
	return wanted, nil
}

// Between documents both tools cut the "---" line out. At either end of a file it
// reaches their parsers, which take less.
var yamlSeparator = regexp.MustCompile(`^---(?: +(?:#[\pL\pN\pP\pS ]*)?)?\r?\n?$`)

func (d *document) separatorIsPortable() bool {
	return d.Separator == nil || bytes.HasSuffix(d.Separator, []byte("\n")) || yamlSeparator.Match(d.Separator)
}

// separatorAfter returns what goes between the output so far and the document's text.
func (d *document) separatorAfter(out, text []byte) []byte {
	switch {
	case d.Separator == nil || len(out) > 0 && d.separatorIsPortable():
		return d.Separator
	case bytes.ContainsRune(d.Separator, '#') && yamlSeparator.Match(d.Separator):
		return d.Separator
	case yamledit.StartsAsJSON(text):
		return []byte("---" + yamledit.Newline(d.Separator)) // Or the agent would change parsers.
	default:
		return nil
	}
}

// header returns the comments at the top of a file, which are about more than its first object.
func header(text []byte) []byte {
	size := 0
	for line := range bytes.Lines(text) {
		trimmed := bytes.TrimSpace(bytes.TrimPrefix(line, []byte(words.BOM)))
		if len(trimmed) > 0 && trimmed[0] != '#' {
			break
		}
		size += len(line)
	}
	return bytes.Clone(text[:size])
}

func (d *document) rewrite(items value.List, findings *finding.List) ([]byte, error) {
	if d.portable && d.holds(items) {
		return d.Text, nil
	}
	want, first := items[0], d.objects[0]
	if d.list != nil {
		want = listOf(d.list, items)
	}
	if !d.portable {
		findings.Add(finding.YAMLDialect.At(first.Position,
			"kustomize would read %s differently from the agent, so the text now says what the agent understood.",
			first.ID()))
	}
	text, err := yamledit.Conform(d.Text, want)
	// Conform has checked all but what is particular to JSON and to lists.
	if err == nil && (!d.JSON && d.list == nil || bothRead(yamledit.Document{Text: text, JSON: d.JSON}, items)) {
		return text, nil
	}
	if err != nil && !errors.Is(err, yamledit.ErrNoSafeEdit) {
		return nil, err
	}
	findings.Add(finding.DocumentRewritten.At(first.Position,
		"%s could not be edited line by line, so it is written afresh, without its comments, "+
			"anchors and key order.", first.ID()))
	if d.list != nil {
		want = newList(items)
	}
	return d.afresh(want, items, first.Position)
}

func (d *document) holds(items value.List) bool {
	return slices.EqualFunc(items, d.objects, func(item value.Value, object Object) bool {
		return value.Equal(item, object.Fields)
	})
}

// bothRead reports whether the agent and kustomize get exactly items from a document.
func bothRead(part yamledit.Document, items value.List) bool {
	doc, err := decode(new(yamledit.Decoder), "", part)
	return err == nil && doc.portable && doc.holds(items)
}

func (f *File) composeJSONStream(wanted map[*document]value.List) ([]byte, finding.List, error) {
	items := value.List{}
	for _, doc := range f.docs {
		items = append(items, wanted[doc]...)
	}
	at := finding.Position{File: f.Path, Line: 1}
	text, err := f.docs[0].afresh(newList(items), items, at)
	return text, finding.List{finding.DocumentRewritten.At(at,
		"kustomize reads only the first of several JSON objects in a file, so they become one List.")}, err
}

func newList(items value.List) value.Map {
	return value.Map{"apiVersion": "v1", "kind": "List", "items": items}
}

// afresh keeps JSON as JSON where kustomize can read that.
func (d *document) afresh(want value.Value, items value.List, at finding.Position) ([]byte, error) {
	for _, asJSON := range slices.Compact([]bool{d.JSON, false}) {
		encode := yamledit.Encode
		if asJSON {
			encode = encodeJSON
		}
		text, err := encode(want)
		text = bytes.ReplaceAll(text, []byte("\n"), []byte(yamledit.Newline(d.Text)))
		if err == nil && bothRead(yamledit.Document{Text: text, JSON: asJSON}, items) {
			return text, nil
		}
	}
	return nil,
		fmt.Errorf("%s: no YAML gives kustomize this object unchanged; look for unusual keys or characters in it", at)
}

func encodeJSON(val value.Value) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(val)
	return out.Bytes(), err
}
