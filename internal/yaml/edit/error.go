package edit

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"sort"
	"strconv"
	"strings"
)

// Kinds of Error that are not mistakes of syntax.
var (
	// ErrLimit marks a document that is refused for its shape alone.
	ErrLimit = errors.New("past the limits")
	// ErrUTF16 marks a document that some YAML readers take, but no tool that works by line.
	ErrUTF16 = errors.New("it is saved as UTF-16, and must be UTF-8")
)

// Error says why a document cannot be read. It never quotes the document, which may be a Secret.
type Error struct {
	// Line counts from the document's start.
	Line   int
	Reason string
	kind   error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

func (e *Error) Unwrap() error { return e.kind }

var (
	parserMessage = regexp.MustCompile(`(?s)^(?:yaml: |json: )?(?:line (\d+): )?(.*)$`)
	// The parsers count lines from zero in these messages.
	flowMessage = regexp.MustCompile(`^did not find expected (?:',' or|node content)`)
)

func explain(err error) *Error {
	parts := parserMessage.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1]) // No line number means the first line.
	if flowMessage.MatchString(parts[2]) {
		line++
	}
	if strings.Contains(parts[2], "exceeded max depth") {
		return tooDeep(max(line, 1))
	}
	return &Error{Line: max(line, 1), Reason: plainWords(parts[2])}
}

// plainWords replaces the messages that quote the document, or that hide a common mistake.
func plainWords(message string) string {
	for _, known := range []struct{ starts, reason string }{
		{`(invalid|unsupported) map key`, `a key is not text; a value that starts with "{" needs quotes`},
		{`cannot decode`, `a value does not fit its "!!" tag`},
		{`unknown anchor|did not find expected alphabetic`,
			`a value that starts with "*" or "&" needs quotes, unless it names an anchor`},
		{`unsupported value|cannot unmarshal number`, `a number is infinite, too large or NaN, and needs quotes`},
		{`(invalid|incomplete).* (UTF-8|Unicode character$)`, `it is not saved as UTF-8`},
		{`found character that cannot start`,
			`a line is indented with a tab, or a value that starts with "@", "%" or a backtick lacks quotes`},
		{`did not find expected (key|'-')`, `this line does not fit the indentation or the quotes before it`},
		{`mapping values are not allowed`, `a key is wrongly indented, or a value that holds ": " lacks quotes`},
		{`found unexpected end of stream`, `a quote is not closed`},
	} {
		if regexp.MustCompile(`^(?:` + known.starts + `)`).MatchString(message) {
			return known.reason
		}
	}
	return message
}

// locate corrects an error's line. The parsers often give none, or one nearby,
// so it looks for the shortest start of the document that fails in the same way.
func locate(doc []byte, failure *Error) *Error {
	const mostSearched = 256 << 10
	lines := newText(doc)
	failure.Line = min(failure.Line, lines.lineCount())
	// Cutting a flow collection short would cause such a message in itself.
	if failure.kind != nil || flowMessage.MatchString(failure.Reason) || len(doc) > mostSearched {
		return failure
	}
	failure.Line = 1 + sort.Search(lines.lineCount()-1, func(i int) bool {
		_, _, err := new(Decoder).decode(lines.data[:lines.start(i+2)])
		return err != nil && err.Reason == failure.Reason
	})
	// Text pasted from a web page looks right, so say what cannot be seen.
	if bytes.ContainsRune(lines.between(lines.start(failure.Line-1), lines.start(failure.Line+1)), '\u00a0') {
		failure.Reason += "; a no-break space on or above this line may be the cause"
	}
	return failure
}
