package report

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

var bareShellWord = regexp.MustCompile(`^[\w./:,+-][\w./:,+=-]*$`)

// A command substitution drops final newlines, so a newline comes from a variable.
const (
	defineNewline = `nl=$(printf '\nx')`
	useNewline    = `"${nl%x}"`
)

// shellLines writes the command for a POSIX shell, in printable characters
// only. No quote spans two lines, so the lines may be indented.
func (c Command) shellLines() []string {
	words := mapped(c, shellWord)
	var lines []string
	if strings.Contains(strings.Join(c, ""), "\n") {
		lines = append(lines, defineNewline)
	}
	line := strings.Join(words, " ")
	if utf8.RuneCountInString(line) <= textWidth {
		return append(lines, line)
	}
	line = words[0]
	for _, word := range words[1:] {
		if strings.HasPrefix(strings.TrimPrefix(word, "'"), "--") {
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
	quoted := replaceUnprintable(strings.ReplaceAll(word, "'", `'\''`), func(char string) string {
		if char == "\n" {
			return "'" + useNewline + "'"
		}
		return `'"$(printf '` + escapeBytes(`\%03o`, char) + `')"'`
	})
	// An empty pair of quotes parts "Closes" from "#1" and leaves the word as it is.
	return "'" + partClosingKeywords(quoted, "'' ") + "'"
}

func (s Step) shellLines() []string { return slices.Concat(mapped(s.Commands, Command.shellLines)...) }

// String gives the command on one line, quoted for a shell.
func (c Command) String() string { return strings.Join(mapped(c, shellWord), " ") }

func (c Command) oneLine() string {
	if strings.Contains(strings.Join(c, ""), "\n") {
		return defineNewline + "; " + c.String()
	}
	return c.String()
}
