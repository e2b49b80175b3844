package report

import (
	"regexp"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
)

const noBreakSpace = "\u00a0"

var (
	backtickRun  = regexp.MustCompile("`+")
	ordinaryWord = regexp.MustCompile(`^\(?[\pL\pN]+(['-][\pL\pN]+)*\)?[.,;:]?$`)
)

// backticksAround returns a run of backticks that nothing in text can close.
func backticksAround(text string, atLeast int) string {
	for _, run := range backtickRun.FindAllString(text, -1) {
		atLeast = max(atLeast, len(run)+1)
	}
	return strings.Repeat("`", atLeast)
}

func codeSpan(value string) string {
	if value == "" {
		return "`\"\"`"
	}
	text := words.PartClosingKeywords(words.Plain(value), noBreakSpace)
	ticks := backticksAround(text, 1)
	if strings.Trim(text, "` ") != text {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// codeCell is a code span for a table. Renderers disagree on a backslash
// before an escaped pipe, so that backslash is spelt out.
func codeCell(value string) string {
	return strings.NewReplacer(`\|`, `\x5c\|`, "|", `\|`).Replace(codeSpan(value))
}

// fence takes printable lines.
func fence(language string, lines []string) string {
	text := strings.Join(lines, "\n")
	ticks := backticksAround(text, 3)
	return ticks + language + "\n" + text + "\n" + ticks
}

func textFence(lines []string) string {
	return fence("text", lists.Map(lines, func(line string) string {
		return words.PartClosingKeywords(line, noBreakSpace)
	}))
}

// escapeOddWords leaves the ordinary words of a sentence of ours as they are,
// and passes any other through escape.
func escapeOddWords(sentence string, escape func(string) string) string {
	escaped := lists.Map(strings.Fields(sentence), func(word string) string {
		if ordinaryWord.MatchString(word) {
			return word
		}
		return escape(word)
	})
	return words.PartClosingKeywords(strings.Join(escaped, " "), noBreakSpace)
}

func markdownSentence(sentence string) string { return escapeOddWords(sentence, codeSpan) }
