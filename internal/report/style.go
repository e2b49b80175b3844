package report

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

// paint is an ANSI "select graphic rendition" parameter.
type paint string

const (
	unpainted paint = ""
	bold      paint = "1"
	faint     paint = "2"
	red       paint = "31"
	green     paint = "32"
	yellow    paint = "33"
	cyan      paint = "36"
)

// Style is what text is written for. The zero value is a pipe.
type Style struct {
	Color bool
	// Width is the terminal's, or 0.
	Width int
}

// pipeWidth is where text wraps without a terminal, and narrowest where a terminal is too narrow to matter.
const pipeWidth, narrowest = 90, 40

func (p Style) width() int { return max(cmp.Or(p.Width, pipeWidth), narrowest) }

func (p Style) wrap(lead, text string) string { return wrap(lead, text, p.width()) }

func (p Style) fits(line string) bool { return utf8.RuneCountInString(line) <= p.width() }

// heading wraps a line whose first words are bold.
func (p Style) heading(first, rest string) string {
	wrapped := strings.ReplaceAll(wrap("", first+rest, p.width()-2), "\n", "\n  ")
	if tail, isWhole := strings.CutPrefix(wrapped, first); isWhole {
		return p.paint(bold, first) + tail
	}
	return wrapped
}

// commands writes a step's, after an indent.
func (p Style) commands(indent int, step runbook.Step) []string {
	return lists.Map(step.ShellLines(p.width()-indent), func(line string) string {
		return strings.Repeat(" ", indent) + p.paint(cyan, line)
	})
}

func (p Style) paint(s paint, text string) string {
	if !p.Color || s == unpainted {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func (p Style) success(sentence string) string { return p.marked(green, "✔", sentence) }

func (p Style) failure(sentence string) string { return p.marked(red, "✗", sentence) }

// marked adds the colour after wrapping, because an escape sequence takes no columns.
func (p Style) marked(s paint, mark, sentence string) string {
	return p.paint(s, mark) + p.wrap(mark+" ", sentence)[len(mark):]
}
