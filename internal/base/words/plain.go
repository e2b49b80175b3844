package words

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Plain makes text safe on a terminal. Control characters (newline and tab
// too), bidi overrides and invalid UTF-8 are shown as escapes.
func Plain(text string) string {
	return ReplaceUnprintable(text, func(char string) string {
		quoted := strconv.QuoteToASCII(char)
		return quoted[1 : len(quoted)-1]
	})
}

// ReplaceUnprintable passes each invisible character and each invalid byte through escape.
func ReplaceUnprintable(text string, escape func(char string) string) string {
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if invalid := r == utf8.RuneError && size == 1; invalid || !unicode.IsGraphic(r) {
			out.WriteString(escape(text[:size]))
		} else {
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}

// EscapeBytes writes each byte of text with a format such as `\%03o`.
func EscapeBytes(format, text string) string {
	var out strings.Builder
	for i := range len(text) {
		fmt.Fprintf(&out, format, text[i])
	}
	return out.String()
}

var (
	closingKeyword = regexp.MustCompile(
		`(?i)((?:clos(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|resolv(?:e[sd]?|ing)|implement(?:s|ed|ing)?):?) `)
	issueReference = regexp.MustCompile(`#\d|[A-Z][A-Z0-9_]+-\d|\[(issue|work_item):|/(issues|work_items)/`)
)

// PartClosingKeywords replaces the space in "Closes #1" with gap. GitLab looks
// for that phrase in the raw text, where a code span is no shelter.
func PartClosingKeywords(text, gap string) string {
	if !issueReference.MatchString(text) {
		return text
	}
	return closingKeyword.ReplaceAllString(text, "${1}"+gap)
}
