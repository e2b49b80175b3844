package edit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// text is a document's bytes with the edits planned for them. Lines count from 1.
type text struct {
	data    []byte
	starts  []int
	newline string
	isJSON  bool
	edits   []edit
	// cursor is the place last looked up, so that edits along one long line do not each count from its start.
	cursor struct{ line, column, offset int }
}

type edit struct {
	from, to int
	with     string
}

func newText(data []byte) *text {
	t := &text{data: data, newline: Newline(data), starts: []int{0}, isJSON: json.Valid(data)}
	if !bytes.HasSuffix(data, []byte("\n")) {
		t.data = append(bytes.Clone(data), t.newline...)
	}
	for line := range bytes.Lines(t.data) {
		t.starts = append(t.starts, t.starts[len(t.starts)-1]+len(line))
	}
	return t
}

// Newline returns the line end that data starts with.
func Newline(data []byte) string {
	if first, _, _ := bytes.Cut(data, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		return "\r\n"
	}
	return "\n"
}

var otherLineEnd = regexp.MustCompile(`\r[^\n]|[\x{85}\x{2028}\x{2029}]`)

// HasOtherLineEnds reports whether data has one besides LF and CRLF.
// A YAML parser counts those too, so its line numbers are then not those of a diff or an edit.
func HasOtherLineEnds(data []byte) bool { return otherLineEnd.Match(data) }

func (t *text) lineCount() int { return len(t.starts) - 1 }

// start clamps, because the parser also counts lone CRs and Unicode line separators as line ends.
func (t *text) start(line int) int { return t.starts[min(max(line-1, 0), t.lineCount())] }

func (t *text) line(number int) []byte { return t.data[t.start(number):t.start(number+1)] }

func (t *text) indent(number int) int {
	line := t.line(number)
	return len(line) - len(bytes.TrimLeft(line, " "))
}

func (t *text) between(from, to int) []byte { return t.data[min(from, to):to] }

func (t *text) offset(node *yaml.Node) int {
	c := &t.cursor
	if c.line != node.Line {
		c.line, c.column, c.offset = node.Line, 1, t.start(node.Line)
	}
	for ; c.column < node.Column; c.column++ {
		_, size := utf8.DecodeRune(t.data[c.offset:])
		c.offset += size
	}
	for ; c.column > node.Column; c.column-- {
		_, size := utf8.DecodeLastRune(t.data[:c.offset])
		c.offset -= size
	}
	return c.offset
}

var documentMarker = regexp.MustCompile(`^(?:---|\.\.\.)\s`)

// documentEnd returns the line after the document that starts on first.
func (t *text) documentEnd(first int) int {
	line := first + 1
	for line <= t.lineCount() && !documentMarker.Match(t.line(line)) {
		line++
	}
	return line
}

// dashLine finds the "-" of a list item, which may stand above the item's first key.
func (t *text) dashLine(item *yaml.Node) int {
	line := item.Line
	for line > 1 && !bytes.HasPrefix(bytes.TrimSpace(t.line(line)), []byte("-")) {
		line--
	}
	return line
}

// end returns the line after a node that starts on first, less the blank lines and comments that lead up to limit.
func (t *text) end(first, limit, indent int) int {
	end := limit
	for ; end-1 > first; end-- {
		line := bytes.TrimSpace(t.line(end - 1))
		if len(line) > 0 && (line[0] != '#' || t.indent(end-1) > indent) {
			break
		}
	}
	return end
}

func (t *text) removeLines(first, limit, indent int) {
	t.edits = append(t.edits, edit{from: t.start(first), to: t.start(t.end(first, limit, indent))})
}

func (t *text) removePairs(entries []entry, gone []bool) {
	for i, entry := range entries {
		key, indent := entry.first, entry.first.Column-1
		if !gone[i] {
			continue
		}
		if t.indent(key.Line) == indent {
			t.removeLines(key.Line, entry.limit, indent)
			continue
		}
		// The key shares its line with a "-", which the next key takes over if it can.
		from, end := t.offset(key), t.end(key.Line, entry.limit, indent)
		if i+1 < len(entries) && !gone[i+1] && end == entry.limit {
			t.edits = append(t.edits, edit{from: from, to: t.offset(entries[i+1].first)})
		} else {
			t.edits = append(t.edits, edit{len(bytes.TrimRight(t.data[:from], " ")), t.start(end), t.newline})
		}
	}
}

// replacePair writes a key and its value afresh, unless that would lose comments on what stays.
func (t *text) replacePair(entry entry, want value.Value) bool {
	key := entry.first
	_, isLiteral := want.(Literal)
	if !isLiteral && !isEmpty(want) && slices.ContainsFunc(entry.last.Content, hasComment) {
		return false
	}
	lines, ok := t.indented(value.Map{entry.name: want}, key.Column-1)
	if comment := cmp.Or(key.LineComment, entry.last.LineComment); comment != "" {
		lines = strings.Replace(lines, t.newline, " "+comment+t.newline, 1)
	}
	end := t.start(t.end(key.Line, entry.limit, key.Column-1))
	t.edits = append(t.edits, edit{t.offset(key), end, strings.TrimLeft(lines, " ")})
	return ok
}

func hasComment(node *yaml.Node) bool {
	return cmp.Or(node.HeadComment, node.LineComment, node.FootComment) != "" ||
		slices.ContainsFunc(node.Content, hasComment)
}

func (t *text) insertBefore(line int, val value.Value) bool {
	lines, ok := t.indented(val, t.indent(line))
	t.edits = append(t.edits, edit{t.start(line), t.start(line), lines})
	return ok
}

func (t *text) insertAfter(first, limit, indent int, val value.Value) bool {
	lines, ok := t.indented(val, indent)
	at := t.start(t.end(first, limit, indent))
	t.edits = append(t.edits, edit{at, at, lines})
	return ok
}

func (t *text) indented(val value.Value, indent int) (string, bool) {
	lines, err := Indented(val, indent)
	return strings.ReplaceAll(lines, "\n", t.newline), err == nil
}

var (
	anchorOrTag  = regexp.MustCompile(`^(?:[&!]\S*[ \t]+)*`)
	quotedScalar = regexp.MustCompile(`(?s)^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')`)
)

// scalarSpan finds a scalar's token, unless that is a block or plain text over several lines.
func (t *text) scalarSpan(node *yaml.Node) (from, to int, ok bool) {
	from = t.offset(node)
	from += len(anchorOrTag.Find(t.data[from:]))
	switch {
	case node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		return from, from + len(quotedScalar.Find(t.data[from:])), true
	case node.Style != 0 || !bytes.HasPrefix(t.data[from:], []byte(node.Value)):
		return from, from, false
	default:
		return from, from + len(node.Value), true
	}
}

func (t *text) replaceScalar(node *yaml.Node, want value.Value) bool {
	token, _ := t.inline(want)
	from, to, ok := t.scalarSpan(node)
	if !ok {
		return false
	}
	if from == to {
		token = " " + token
	}
	t.edits = append(t.edits, edit{from, to, token})
	return true
}

func (t *text) result() []byte {
	slices.SortStableFunc(t.edits, func(a, b edit) int { return a.from - b.from })
	out, done := make([]byte, 0, len(t.data)), 0
	for _, e := range t.edits {
		out = append(out, t.data[done:max(done, e.from)]...)
		out = append(out, e.with...)
		done = max(done, e.from, e.to)
	}
	return append(out, t.data[done:]...)
}

// AppendLines adds lines to a text file, with the line ends that it has.
func AppendLines(data []byte, lines []string) []byte {
	text, newline := string(data), Newline(data)
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += newline
	}
	return []byte(text + strings.Join(lines, newline) + newline)
}

// Append adds top-level keys to a document after a blank line, with the line ends that the document has.
func Append(doc, keys []byte) []byte {
	lines := strings.Split(strings.TrimSuffix(string(keys), "\n"), "\n")
	if len(bytes.TrimSpace(doc)) > 0 {
		lines = slices.Insert(lines, 0, "")
	}
	return AppendLines(doc, lines)
}
