package secret

import (
	"regexp"
	"strings"
)

// Masked stands for what is not shown.
const Masked = "[masked]"

var (
	// userInfo ends at the last @, since people leave one in a name or a password unescaped.
	// A long name alone is a token.
	userInfo = regexp.MustCompile(`(:\\?/\\?/)(?:([^\s"'/:]*:)((?:[^\s"']|'[^\s"',\])}])+)|[^\s"'/@:]{12,})@`)
	// portOrVariable is what only looks like the start of a password.
	portOrVariable = regexp.MustCompile(`^(?:\d{1,5}|\$[{(]?\w+[})]?)[/\\,;?#']`)
	queryToken     = regexp.MustCompile(`(?i)((?:[?&;]|\\u0026)` +
		`(?:[\w-]*(?:token|passw(?:or)?d|secret|signature|credential|(?:api|access)[_-]?key)|sig|key|pwd)=)[^\s"'&\\]+`)
	forgesToken = regexp.MustCompile(`\b(?:gl(?:pat|dt|ptt|rt|cbt|agent|oas)-|gh[pousr]_|github_pat_)[\w.-]{15,}\w`)
	// plainName is a folder or an object that is called after a token.
	plainName = regexp.MustCompile(`^[a-z]+(?:[-.](?:[a-z]{1,12}\d?|\d{1,4})){3,}$`)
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
	if strings.Contains(text, "://") || strings.Contains(text, `:\/\/`) {
		text = queryToken.ReplaceAllString(maskUserInfo(text), "${1}"+Masked)
	}
	if strings.Contains(text, "gl") || strings.Contains(text, "gh") || strings.Contains(text, "github_") {
		text = forgesToken.ReplaceAllStringFunc(text, func(found string) string {
			if plainName.MatchString(found) {
				return found
			}
			return Masked
		})
	}
	return text
}

func maskUserInfo(text string) string {
	return userInfo.ReplaceAllStringFunc(text, func(found string) string {
		parts := userInfo.FindStringSubmatch(found)
		if slashes, name, password := parts[1], parts[2], parts[3]; portOrVariable.MatchString(password) {
			return slashes + name + maskUserInfo(password+"@") // Another URL may follow.
		}
		return parts[1] + Masked + "@"
	})
}
