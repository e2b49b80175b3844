package mention

import (
	"cmp"
	"slices"
	"strings"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// document is a text that is being edited. Its offsets and line numbers are those before any edit.
type document struct {
	name, text string
	edits      []edit
	// handled are the parts that need no warning, and left what needs one.
	handled []span
	left    []remark
}

type span struct{ start, end int }

type edit struct {
	span
	text string
	// says is a sentence for the report.
	says string
}

func (d *document) lineAt(offset int) int { return 1 + strings.Count(d.text[:offset], "\n") }

func (d *document) lineStart(offset int) int { return strings.LastIndexByte(d.text[:offset], '\n') + 1 }

func (d *document) newline() string { return yamledit.Newline([]byte(d.text)) }

// replace ignores a second edit of one place, as comes of a YAML anchor.
func (d *document) replace(at span, text, says string) {
	if !slices.ContainsFunc(d.edits, func(e edit) bool { return e.overlaps(at) }) {
		d.edits = append(d.edits, edit{at, text, says})
		d.handled = append(d.handled, at)
	}
}

func (s span) overlaps(other span) bool { return s.start < other.end && other.start < s.end }

// unhandled returns the text with its handled parts blanked.
func (d *document) unhandled() string {
	text := []byte(d.text)
	for _, at := range d.handled {
		for i := at.start; i < at.end; i++ {
			if text[i] != '\n' {
				text[i] = ' '
			}
		}
	}
	return string(text)
}

func (d *document) edited() []byte {
	slices.SortStableFunc(d.edits, func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var out []byte
	at := 0
	for _, e := range d.edits {
		out = append(append(out, d.text[at:e.start]...), e.text...)
		at = e.end
	}
	return append(out, d.text[at:]...)
}

func (d *document) findings() finding.List {
	var findings finding.List
	for _, e := range d.edits {
		findings.Add(finding.PathUpdated.At(finding.Position{File: d.name, Line: d.lineAt(min(e.start, len(d.text)-1))},
			"%s", e.says))
	}
	return findings
}

// insertLine adds a line after the one that ends at an offset, and after others that were added there.
func (d *document) insertLine(at int, line, says string) {
	if at > 0 && d.text[at-1] != '\n' {
		d.replace(span{at, at}, d.newline()+line, says)
	} else {
		d.replace(span{at, at}, line+d.newline(), says)
	}
}
