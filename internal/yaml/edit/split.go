package edit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"unicode"
)

// Document is one part of a file. Joining each Separator and Text gives the file again.
type Document struct {
	// Separator is the "---" line that ends the document before. One that ends
	// nothing, as at the top of a file, is part of Text.
	Separator []byte
	Text      []byte
	// Line is where Text starts in the file.
	Line int
	// JSON marks a value of a JSON stream, which the agent read with a JSON parser.
	JSON bool
}

// Split cuts a file into documents where kubectl and the agent do.
func Split(data []byte) ([]Document, error) {
	if failure := tooManyDocuments(data); failure != nil {
		return nil, failure
	}
	values, size, failure := splitJSON(data)
	if len(values) > 0 && failure == nil {
		return values, nil
	}
	docs, err := splitYAML(data)
	if len(values) == 0 {
		return docs, err
	}
	// One JSON value may also be the first document of a YAML file.
	if len(values) > 1 || err != nil || len(docs[0].Text) < size || !onlyComments.Match(docs[0].Text[size:]) {
		return nil, cmp.Or(err, failure)
	}
	docs[0].JSON = len(docs[0].Text) == size
	return docs, nil
}

var onlyComments = regexp.MustCompile(`^(?:\s|#[^\r\n\x{85}\x{2028}\x{2029}]*)*$`)

func splitYAML(data []byte) ([]Document, error) {
	docs := []Document{{Line: 1}}
	start, offset, number := 0, 0, 0
	for line := range bytes.Lines(data) {
		number++
		rest, isSeparator := bytes.CutPrefix(line, []byte("---"))
		rest = bytes.TrimSpace(rest)
		if isSeparator && len(rest) > 0 && rest[0] != '#' {
			return nil, &Error{Line: number, Reason: `only a comment may follow "---" on its line`}
		}
		if isSeparator && offset > start {
			docs[len(docs)-1].Text = data[start:offset]
			docs = append(docs, Document{Separator: line, Line: number + 1})
			start = offset + len(line)
		}
		offset += len(line)
	}
	docs[len(docs)-1].Text = data[start:]
	return docs, nil
}

// splitJSON returns the JSON values that data starts with, their size, and an error if more follows.
func splitJSON(data []byte) (docs []Document, size int, failure error) {
	if !StartsAsJSON(data) {
		return nil, 0, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	for line := 1; size < len(data); {
		if decoder.Decode(new(json.RawMessage)) != nil {
			return docs, size, &Error{Line: line, Reason: "what follows the JSON object is not valid JSON"}
		}
		end := len(data) - len(bytes.TrimLeft(data[decoder.InputOffset():], " \t\r\n"))
		docs = append(docs, Document{Text: data[size:end], Line: line, JSON: true})
		line += bytes.Count(data[size:end], []byte("\n"))
		size = end
	}
	return docs, size, nil
}

// StartsAsJSON reports whether the agent tries a JSON parser on a file that starts with text.
func StartsAsJSON(text []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeftFunc(text, unicode.IsSpace), []byte("{"))
}
