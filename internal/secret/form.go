package secret

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"
)

const (
	// number has too few digits to be a key.
	number   = `\d{1,6}0*(?:\.\d{1,6})?`
	quantity = number + `(?:%|[mk]|[KMGT]i?|[kKmMgGtT]i?[bB]|g)?`
	duration = `(?:` + number + `(?:ns|us|ms|s|m|h|d|w)){1,3}`
	moment   = `\d{4}-\d\d-\d\d(?:T\d\d:\d\d:\d\d(?:Z|[+-]\d\d:\d\d))?`
	version  = `v?\d{1,4}(?:\.\d{1,4}){1,3}(?:-(?:alpha|beta|rc)\.?\d{0,2})?`
)

var (
	// toggle cannot be a credential, whatever its name. Nor can a reference to another variable.
	toggle  = regexp.MustCompile(`^(?:(?i:|true|false|yes|no|on|off)|\$\([A-Z_][A-Z\d_]*\))$`)
	measure = regexp.MustCompile(`^-?(?:` + quantity + `|` + duration + `|` + moment + `|` + version + `)$`)
	// wordPart is one part of a word such as us-east-1, IfNotPresent or http2.
	wordPart = regexp.MustCompile(`^(?:[a-z]{1,13}|[A-Z]{1,13}|[A-Z][a-z]{1,12}|[a-zA-Z]{0,4}\d{1,3}[a-z]?)$`)
	hump     = regexp.MustCompile(`([a-z]{2}|^[A-Z][a-z])([A-Z][a-z])`)
	// hostEnding keeps a passphrase with dots from passing for a host.
	hostEnding = regexp.MustCompile(`\.(?:[a-z]{2,3}|cloud|example|info|internal|local|test)$`)
	port       = regexp.MustCompile(`:\d{1,5}$`)
	scheme     = regexp.MustCompile(`^[a-z][a-z\d+]{1,15}://`)
	extension  = regexp.MustCompile(`\.[a-z]{1,10}$`)
	imageTag   = regexp.MustCompile(`(?::\w[\w.-]*)?(?:@sha256:[\da-f]{64})?$`)
	flag       = regexp.MustCompile(`^(?:--[a-z][a-z.-]{1,50}|-[a-zA-Z])$`)
	assignment = regexp.MustCompile(`^(-{0,2}[a-zA-Z][a-zA-Z_.-]{0,50})=(.+)$`)
)

// hasHarmlessForm reports whether a text is a count, a quantity, a duration, a word, a host, a path, an address or an image.
// It may also be a flag, or assign one of those to a name that suggests no credential.
func hasHarmlessForm(text string) bool {
	if parts := assignment.FindStringSubmatch(text); parts != nil {
		name, assigned := parts[1], parts[2]
		return toggle.MatchString(assigned) || !suggestsCredential(name) && hasHarmlessForm(assigned)
	}
	return toggle.MatchString(text) || measure.MatchString(text) || flag.MatchString(text) ||
		isWord(text) || isAddress(text) || isImage(text)
}

// isWord takes a name with up to two real words in it. Three make a passphrase.
func isWord(text string) bool {
	const mostParts, mostWords, shortestWord = 4, 2, 3
	// Twice, since two humps may overlap.
	spaced := hump.ReplaceAllString(hump.ReplaceAllString(text, "$1-$2"), "$1-$2")
	parts := strings.Split(strings.ReplaceAll(spaced, "_", "-"), "-")
	words := 0
	for _, part := range parts {
		if !wordPart.MatchString(part) {
			return false
		}
		if len(part) >= shortestWord {
			words++
		}
	}
	return len(parts) <= mostParts && words <= mostWords
}

func allAre(is func(string) bool, texts []string) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return !is(text) })
}

func isHost(text string) bool {
	text = port.ReplaceAllString(text, "")
	if _, err := netip.ParseAddr(strings.Trim(text, "[]")); err == nil {
		return true
	}
	labels := strings.Split(text, ".")
	return text == "" || allAre(isWord, labels) && (len(labels) <= 2 || hostEnding.MatchString(text))
}

// isAddress takes a host, a path, or a URL of the two. A login or a query fails it, and so does a key in the path.
func isAddress(text string) bool {
	host, path, hasPath := strings.Cut(scheme.ReplaceAllString(text, ""), "/")
	// Without a scheme, a word and a path could be any text in base64.
	isMarked := !hasPath || scheme.MatchString(text) || host == "" || strings.Contains(host, ".")
	return isMarked && isHost(host) && allAre(isFileName, strings.Split(path, "/"))
}

func isFileName(text string) bool {
	return text == "" || measure.MatchString(text) || isWord(extension.ReplaceAllString(text, ""))
}

// isImage takes any tag after a registry and a path. Without those, the text could be a login such as admin:s3cret.
func isImage(text string) bool {
	at := imageTag.FindStringIndex(text)
	repository, tag := text[:at[0]], strings.TrimPrefix(text[at[0]:], ":")
	if strings.Contains(repository, "/") && !strings.HasPrefix(repository, "/") && !scheme.MatchString(text) && isAddress(repository) {
		return true
	}
	return allAre(isWord, strings.Split(repository, "/")) && (tag == "latest" || measure.MatchString(tag))
}
