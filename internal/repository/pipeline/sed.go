package pipeline

import (
	"regexp"
	"strings"
)

// substitution is one s command of sed.
type substitution struct {
	pattern *regexp.Regexp
	// replacement is a template for the regexp package.
	replacement string
	isGlobal    bool
}

// compileSed understands a script of s commands without addresses. settle fills the holes of a pattern.
func compileSed(script string, isExtended bool, settle func(string) (string, bool)) (func(string) string, bool) {
	var all []substitution
	for script = strings.TrimLeft(script, "; \n"); script != ""; script = strings.TrimLeft(script, "; \n") {
		if len(script) < 2 || script[0] != 's' {
			return nil, false
		}
		pattern, rest, hasPattern := cutDelimited(script[2:], script[1])
		replacement, rest, hasReplacement := cutDelimited(rest, script[1])
		script = strings.TrimLeft(rest, "gIi")
		flags := strings.TrimSuffix(rest, script)
		pattern, isSettled := settle(pattern)
		translated := translatePattern(pattern, isExtended)
		if strings.ContainsAny(flags, "Ii") {
			translated = "(?i)" + translated
		}
		compiled, err := regexp.Compile(translated)
		if !hasPattern || !hasReplacement || !isSettled || pattern == "" || err != nil ||
			caseEscape.MatchString(replacement) {
			return nil, false
		}
		compiled.Longest()
		all = append(all, substitution{compiled, translateReplacement(replacement), strings.Contains(flags, "g")})
	}
	return func(text string) string {
		var out strings.Builder
		for line := range strings.Lines(text) {
			body := strings.TrimSuffix(line, "\n")
			ending := line[len(body):]
			for _, s := range all {
				body = s.apply(body)
			}
			out.WriteString(body + ending)
		}
		return out.String()
	}, true
}

func (s substitution) apply(line string) string {
	if s.isGlobal {
		return s.pattern.ReplaceAllString(line, s.replacement)
	}
	match := s.pattern.FindStringSubmatchIndex(line)
	if match == nil {
		return line
	}
	return line[:match[0]] + string(s.pattern.ExpandString(nil, s.replacement, line, match)) + line[match[1]:]
}

// cutDelimited returns the text up to a delimiter, in which an escaped delimiter stands for itself.
func cutDelimited(text string, delimiter byte) (part, rest string, found bool) {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == delimiter:
			return out.String(), text[i+1:], true
		case text[i] == '\\' && i+1 < len(text):
			i++
			if text[i] != delimiter {
				out.WriteByte('\\')
			}
		}
		out.WriteByte(text[i])
	}
	return "", "", false
}

var (
	// patternPart is a bracket expression, an escape or one character.
	patternPart      = regexp.MustCompile(`(?s)\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\.|.`)
	replacementPart  = regexp.MustCompile(`(?s)\\.|[&$]`)
	extendedOperator = regexp.MustCompile(`^\\?[(){}+?|]$`)
	caseEscape       = regexp.MustCompile(`\\[ULEul]`)
)

// translatePattern turns a POSIX regular expression, as GNU sed reads it, into Go's.
func translatePattern(pattern string, isExtended bool) string {
	parts := patternPart.FindAllString(pattern, -1)
	translated := make([]string, len(parts))
	for i, part := range parts {
		atStart := i == 0 || parts[i-1] == `\(` || parts[i-1] == `\|`
		atEnd := i == len(parts)-1 || parts[i+1] == `\)` || parts[i+1] == `\|`
		isOperator := extendedOperator.MatchString(part)
		switch {
		case part[0] == '[':
			part = strings.ReplaceAll(part, `\`, `\\`)
		case part == `\<` || part == `\>`:
			part = `\b`
		case isExtended:
		case isOperator && part[0] == '\\':
			part = part[1:]
		case isOperator, part == "$" && !atEnd, part == "^" && !atStart, part == "*" && atStart:
			part = `\` + part
		}
		translated[i] = part
	}
	return strings.Join(translated, "")
}

func translateReplacement(replacement string) string {
	return replacementPart.ReplaceAllStringFunc(replacement, func(part string) string {
		switch last := part[len(part)-1:]; {
		case part == "&":
			return "${0}"
		case last == "$":
			return "$$"
		case last >= "0" && last <= "9":
			return "${" + last + "}"
		case last == "n":
			return "\n"
		case last == "t":
			return "\t"
		default:
			return part[1:]
		}
	})
}
