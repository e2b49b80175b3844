package secret

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// shortestTelling is the length from which another text is unlikely to have a value by chance.
const shortestTelling = 6

// setting is a line of an env file or of YAML, also with a space in place of its =.
var setting = regexp.MustCompile(`^(?:(?:- )?["']?([\w.-]+)["']? *[:=]|([A-Z][A-Z\d_]*)\s)(.*)$`)

// quotes holds the values that no message may quote.
type quotes map[string]bool

// add takes a value unless it is harmless. It also takes what that decodes to, and the values on its lines.
func (q quotes) add(l leaf) {
	if l.isHarmless() {
		return
	}
	q.addText(l.text)
	if decoded, err := base64.StdEncoding.DecodeString(l.text); err == nil && utf8.Valid(decoded) {
		if inner := (leaf{l.place, string(decoded)}); !inner.isHarmless() {
			q.addText(inner.text)
		}
	}
}

func (q quotes) addText(text string) {
	q[text] = true
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		name, assigned := "", line
		if parts := setting.FindStringSubmatch(line); parts != nil && !scheme.MatchString(line) {
			name, assigned = parts[1]+parts[2], parts[3]
		}
		// YAML reads some first characters as syntax, and its errors quote the rest.
		assigned = strings.TrimRight(strings.TrimLeft(assigned, " \t\"'*&!"), `"',`)
		switch {
		case strings.HasPrefix(line, "#"):
		case name != "" && isMistypedLine(name, strings.Trim(assigned, "=")):
			q[name] = true
		case !(leaf{named(name), assigned}).isHarmless():
			q[assigned] = true
		}
	}
}

// addSecrets takes the values of each Secret, at any depth.
func (q quotes) addSecrets(val value.Value) {
	for _, l := range valuesOfSecrets(val) {
		q.add(l)
	}
}

// overlaps reports whether a leaf is one of the values, has one in it, or is cut out of one.
func (q quotes) overlaps(l leaf) bool {
	if q[l.text] {
		return true
	}
	mayBePart := len(l.text) >= shortestTelling && !l.isHarmless()
	for text := range q {
		if mayBePart && strings.Contains(text, l.text) || strings.Contains(l.text, text) && isDistinctive(text) {
			return true
		}
	}
	return false
}

func isDistinctive(text string) bool { return len(text) >= shortestTelling && !hasHarmlessForm(text) }

// masker returns a function that replaces each whole value in a text, unless it is open to all anyway.
// A value that is short or a plain word counts only between quotation marks.
func (q quotes) masker(isOpen func(value string) bool) func(string) string {
	type quote struct{ val, form, replacement string }
	var all []quote
	for val := range q {
		marks := []string{""}
		if !isDistinctive(val) {
			marks = []string{`"`, `\"`, "'", "`"}
		}
		for _, form := range quotedForms(val) {
			for _, mark := range marks {
				all = append(all, quote{val, mark + form + mark, mark + Masked + mark})
			}
		}
	}
	// The longest comes first, since one value may be a part of another.
	slices.SortFunc(all, func(a, b quote) int { return cmp.Or(len(b.form)-len(a.form), cmp.Compare(a.form, b.form)) })
	return func(text string) string {
		for _, one := range all {
			if strings.Contains(text, one.form) && !isOpen(one.val) {
				text = strings.ReplaceAll(text, one.form, one.replacement)
			}
		}
		return text
	}
}

// quotedForms returns a value as it is, and as Go, JSON and the YAML parser's errors write it.
func quotedForms(val string) []string {
	const yamlPrefix = 7
	forms := []string{val, "`" + val[:min(len(val), yamlPrefix)] + "...`"}
	inJSON, _ := json.Marshal(val) // Text always encodes.
	for _, quoted := range []string{strconv.Quote(val), string(inJSON)} {
		if inner := quoted[1 : len(quoted)-1]; inner != val {
			again := strconv.Quote(inner)
			forms = append(forms, inner, again[1:len(again)-1])
		}
	}
	return forms
}
