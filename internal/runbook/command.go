package runbook

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
)

// Command is a program and its arguments, not yet quoted for a shell.
type Command []string

var bareShellWord = regexp.MustCompile(`^[\w./:,+-][\w./:,+=-]*$`)

// A command substitution drops final newlines, so a newline comes from a variable.
const (
	defineNewline = `nl=$(printf '\nx')`
	useNewline    = `"${nl%x}"`
)

// ShellLines writes the command for a POSIX shell, in printable characters
// only, within a width where it can.
// No quote spans two lines, so the lines may be indented.
func (c Command) ShellLines(width int) []string {
	quoted := lists.Map(c, shellWord)
	var lines []string
	if strings.Contains(strings.Join(c, ""), "\n") {
		lines = append(lines, defineNewline)
	}
	line := strings.Join(quoted, " ")
	if utf8.RuneCountInString(line) <= width {
		return append(lines, line)
	}
	line = quoted[0]
	for _, word := range quoted[1:] {
		isFull := utf8.RuneCountInString(line+" "+word+` \`) > width
		if isFull || strings.HasPrefix(strings.TrimPrefix(word, "'"), "--") {
			lines = append(lines, line+` \`)
			line = " "
		}
		line += " " + word
	}
	return append(lines, line)
}

func shellWord(word string) string {
	if bareShellWord.MatchString(word) {
		return word
	}
	quoted := words.ReplaceUnprintable(strings.ReplaceAll(word, "'", `'\''`), func(char string) string {
		if char == "\n" {
			return "'" + useNewline + "'"
		}
		return `'"$(printf '` + words.EscapeBytes(`\%03o`, char) + `')"'`
	})
	// An empty pair of quotes parts "Closes" from "#1" and leaves the word as it is.
	return "'" + words.PartClosingKeywords(quoted, "'' ") + "'"
}

// String gives the command on one line, quoted for a shell.
func (c Command) String() string { return strings.Join(lists.Map(c, shellWord), " ") }

// OneLine is String, after any definition that the command needs. It can be pasted as it is.
func (c Command) OneLine() string {
	if strings.Contains(strings.Join(c, ""), "\n") {
		return defineNewline + "; " + c.String()
	}
	return c.String()
}
