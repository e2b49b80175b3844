package secret

import (
	"regexp"
	"slices"
	"strings"
)

var (
	nameWord = regexp.MustCompile(`[A-Z]+[a-z]*|[a-z]+`)
	// credentialWord also takes the ones that are run together, as in PGPASSWORD and APIKEY.
	credentialWord = regexp.MustCompile(
		`passw|secret|token|credential|(?:pass|passphrase|passcode|pwd|keys?|creds?)$|` +
			`^(?:auth|authorization|bearer|code|community|cookie|dsn|jwt|licen[cs]e|otp|` +
			`pat|pepper|pin|pincode|private|psk|pw|salt|seed|signature)$`)
	namingWord = regexp.MustCompile(`^(?:bucket|database|host|hostname|name|namespace|queue|region|topic)$`)
	// describingWord, at the end of a name, says that the value is something else, as in TOKEN_TTL.
	describingWord = regexp.MustCompile(
		`^(?:dir|enabled|file|header|host|interval|length|level|method|mode|name|path|` +
			`port|prefix|ref|size|timeout|ttl|type|uri|url)$`)
)

// SuggestsCredential reports whether a variable, a flag or a key is named like one. A lone "key" is any key.
func SuggestsCredential(name string) bool {
	// An annotation's prefix is its owner's name.
	name = name[strings.LastIndexByte(name, '/')+1:]
	if slices.Contains([]string{"-a", "-p", "-P", "-w"}, name) { // Many clients take their password so.
		return true
	}
	words := nameWord.FindAllString(name, -1)
	if len(words) == 0 || name == "key" || describingWord.MatchString(strings.ToLower(words[len(words)-1])) {
		return false
	}
	return slices.ContainsFunc(words, func(word string) bool {
		return credentialWord.MatchString(strings.ToLower(word))
	})
}

// namesSomething reports whether a variable or a key says that its value is the name of a host, a bucket or the like.
func namesSomething(name string) bool {
	words := nameWord.FindAllString(name, -1)
	return len(words) > 0 && namingWord.MatchString(strings.ToLower(words[len(words)-1]))
}
