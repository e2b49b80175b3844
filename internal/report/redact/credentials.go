package redact

import (
	"regexp"
	"strings"
)

// Masked stands for what is not shown.
const Masked = "[masked]"

var (
	// userInfo ends at the last @, since people leave one in a password unescaped. A port is no password.
	userInfo    = regexp.MustCompile(`(://)(?:[^\s"'/@:]*:(?:\d*[^\s"'/\d][^\s"']*|\d+)|[^\s"'/@:]{16,})@`)
	queryToken  = regexp.MustCompile(`(?i)([?&](?:\w*token|password|sig)=)[^\s"'&\\]+`)
	forgesToken = regexp.MustCompile(`\b(?:gl(?:pat|dt|ptt|rt|cbt|agent|oas)-|gh[pousr]_|github_pat_)[\w.-]{15,}\w`)
)

// Credentials masks these tokens, and whatever has the form of one.
func Credentials(text string, tokens ...string) string {
	// Anything shorter is no token, and masking it would garble the text.
	const shortest = 6
	for _, token := range tokens {
		if len(token) >= shortest {
			text = strings.ReplaceAll(text, token, Masked)
		}
	}
	if strings.Contains(text, "://") {
		text = queryToken.ReplaceAllString(userInfo.ReplaceAllString(text, "${1}"+Masked+"@"), "${1}"+Masked)
	}
	if strings.Contains(text, "gl") || strings.Contains(text, "gh") || strings.Contains(text, "github_") {
		text = forgesToken.ReplaceAllString(text, Masked)
	}
	return text
}
