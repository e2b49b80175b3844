package git

import (
	"fmt"
	"regexp"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
)

// The parts of a config file, after `git help config`. The parser behind go-git refuses much that Git takes.
var (
	configFiller  = regexp.MustCompile(`^(?:\s|[#;].*)*`)
	configSection = regexp.MustCompile(`^\[([A-Za-z0-9.-]+)(?:[ \t]+"((?:[^"\\\n]|\\.)*)")?\]`)
	configName    = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9-]*)[ \t]*(=|\n)`)
	configEscape  = regexp.MustCompile(`\\(.)`)
)

// parseConfig returns the settings of one file. It follows no include.
func parseConfig(file, text string) (Config, error) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, words.BOM), "\r\n", "\n") + "\n"
	var config Config
	section, rest := "", text
	for {
		rest = rest[len(configFiller.FindString(rest)):]
		if rest == "" {
			return config, nil
		}
		if at := configSection.FindStringSubmatchIndex(rest); at != nil {
			section = strings.ToLower(rest[at[2]:at[3]]) + "."
			if hasSubsection := at[4] >= 0; hasSubsection {
				section += configEscape.ReplaceAllString(rest[at[4]:at[5]], "$1") + "."
			}
			rest = rest[at[1]:]
			continue
		}
		name := configName.FindStringSubmatch(rest)
		value, after, ok := "true", rest, name != nil
		if ok {
			after = rest[len(name[0]):]
		}
		if ok && name[2] == "=" {
			value, after, ok = cutConfigValue(after)
		}
		if !ok {
			return config, fmt.Errorf("%s:%d is neither a section nor a setting that Git reads", file,
				1+strings.Count(text[:len(text)-len(rest)], "\n"))
		}
		config = append(config, setting{section + strings.ToLower(name[1]), value})
		rest = after
	}
}

// cutConfigValue reads a value up to its comment or the end of its last line. The text ends with a newline.
func cutConfigValue(text string) (value, rest string, ok bool) {
	var read []byte
	quoted, kept := false, 0 // kept leaves out trailing spaces.
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\n', !quoted && (c == '#' || c == ';'):
			return string(read[:kept]), text[i:], !quoted
		case !quoted && (c == ' ' || c == '\t' || c == '\r'):
			if len(read) > 0 {
				read = append(read, c)
			}
			continue
		case c == '"':
			quoted = !quoted
		case c != '\\':
			read = append(read, c)
		default:
			i++
			escape := strings.IndexByte("\nntb\\\"", text[i])
			if escape < 0 {
				return "", "", false
			}
			read = append(read, []string{"", "\n", "\t", "\b", `\`, `"`}[escape]...)
		}
		kept = len(read)
	}
	return string(read[:kept]), "", !quoted
}
