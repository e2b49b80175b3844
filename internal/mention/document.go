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
	// settled are the lines that need no warning, and left what needs one.
	settled map[int]bool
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
	if !slices.ContainsFunc(d.edits, func(e edit) bool { return e.start < at.end && at.start < e.end }) {
		d.edits = append(d.edits, edit{at, text, says})
	}
}

func (d *document) edited() []byte {
	slices.SortStableFunc(d.edits, func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var out []byte
	at := 0
	for _, e := range d.edits {
		out, at = append(append(out, d.text[at:e.start]...), e.text...), e.end
	}
	return append(out, d.text[at:]...)
}

func (d *document) findings() finding.List {
	var findings finding.List
	for _, e := range d.edits {
		findings.Add(finding.PathUpdated.At(finding.Position{File: d.name, Line: d.lineAt(min(e.start, len(d.text)-1))}, "%s", e.says))
	}
	return findings
}
