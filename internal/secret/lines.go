package secret

import (
	"math"
	"regexp"
	"strings"
)

// leadingKey matches a key that is plainly a name, and its colon.
var leadingKey = regexp.MustCompile(`^["']?[\w./-]+["']? *:`)

// Lines says how much of each line may be shown. The zero value hides nothing.
type Lines struct {
	lines []string
	// cuts holds, by line index, the offset from which a line is hidden.
	cuts map[int]int
	// held are the values that are hidden, where the file could be parsed.
	held       *[]leaf
	isUnparsed bool
}

// Visible returns how many bytes at the start of a line may be shown. Lines count from 0.
func (m Lines) Visible(line int) int {
	if cut, hidden := m.cuts[line]; hidden {
		return cut
	}
	return math.MaxInt
}

func newLines(text string) Lines {
	return Lines{lines: strings.Split(text, "\n"), cuts: map[int]int{}, held: new([]leaf)}
}

func (m Lines) hidesAnything() bool { return len(m.cuts) > 0 }

func (m Lines) cut(line, offset int) { m.cuts[line] = min(offset, m.Visible(line)) }

func (m Lines) indent(line int) int {
	return len(m.lines[line]) - len(strings.TrimLeft(m.lines[line], " \t"))
}

func (m Lines) hideEverything() Lines {
	for line := range m.lines {
		m.cut(line, m.indent(line))
	}
	return m
}

// cutAt hides a line from a column on, which counts characters from 0. With
// keepKey, a key that starts there stays in view.
func (m Lines) cutAt(line, column int, keepKey bool) {
	// This also spares a walk along a long line for each Secret on it.
	if line >= len(m.lines) || m.Visible(line) <= column {
		return
	}
	for offset := range m.lines[line] {
		if column == 0 {
			if keepKey {
				offset += len(leadingKey.FindString(m.lines[line][offset:]))
			}
			m.cut(line, offset)
			return
		}
		column--
	}
}

// hideComments hides the comment lines of a file that holds a Secret, even a
// commented-out one: old and decoded values are often kept there.
func (m Lines) hideComments() {
	var lines []int
	var comments strings.Builder
	for line, text := range m.lines {
		if strings.HasPrefix(text[m.indent(line):], "#") {
			lines = append(lines, line)
			comments.WriteString(text + "\n")
		}
	}
	if m.hidesAnything() || declaresSecret.MatchString(comments.String()) {
		for _, line := range lines {
			m.cut(line, m.indent(line))
		}
	}
}

// values returns what is hidden. Of a file that does not parse, that is each line.
func (m Lines) values() []leaf {
	if !m.isUnparsed {
		return *m.held
	}
	return []leaf{{text: strings.Join(m.lines, "\n")}}
}
