package secret

import (
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	// number has too few digits to be a key.
	number   = `\d{1,6}0*(?:\.\d{1,6})?`
	quantity = number + `(?:%|[mk]|[KMGT]i?|[kKmMgGtT]i?[bB]|g)?`
	duration = `\d{1,4}(?:\.\d{1,3})?(?:ns|us|ms|s|m|h|d|w)|(?:\d{1,4}h)?(?:\d{1,2}m)?\d{1,2}[ms]`
	moment   = `\d{4}-\d\d-\d\d(?:T\d\d:\d\d:\d\d(?:Z|[+-]\d\d:\d\d))?`
	version  = `v?\d{1,4}(?:\.\d{1,4}){1,3}(?:-(?:alpha|beta|rc)\.?\d{0,2})?`
)

var (
	// toggle cannot be a credential, whatever its name. Nor can a reference to another variable.
	toggle  = regexp.MustCompile(`^(?:(?i:|true|false|yes|no|on|off)|\$\([A-Z_][A-Z\d_]*\))$`)
	measure = regexp.MustCompile(`^-?(?:` + quantity + `|` + duration + `|` + moment + `|` + version + `)$`)
	// wordPart is one part of a word such as us-east-1, IfNotPresent or http2.
	wordPart = regexp.MustCompile(
		`^(?:[a-z]{1,13}|[A-Z]{1,13}|[A-Z][a-z]{1,12}|(?:[a-z]{0,4}|[A-Z]{1,4})\d{1,3}|[a-z]?\d{1,2}[a-z])$`)
	// camelCase has real words for its humps. Random letters rarely fall so.
	camelCase = regexp.MustCompile(`^(?:[A-Z]?[a-z]{3,}|If|No|On)(?:[A-Z][a-z]{3,}|Not)+$`)
	hump      = regexp.MustCompile(`\B[A-Z]`)
	// unspeakable has more consonants in a row than a word does.
	unspeakable = regexp.MustCompile(`(?i)[b-df-hj-np-tv-xz]{5}[a-z]|[a-z][b-df-hj-np-tv-xz]{5}`)
	// hostEnding keeps a passphrase with dots from passing for a host.
	hostEnding = regexp.MustCompile(`\.(?:[a-z]{2,3}|cloud|example|info|internal|local|test)$`)
	port       = regexp.MustCompile(`:\d{1,5}$`)
	scheme     = regexp.MustCompile(`^[a-z][a-z\d+]{1,15}://`)
	extension  = regexp.MustCompile(`\.[a-z]{1,10}$`)
	imageTag   = regexp.MustCompile(`(?::[a-z\d][a-z\d_.-]{0,40})?(?:@sha256:[\da-f]{64})?$`)
	flag       = regexp.MustCompile(
		`^(?:--[a-z]{1,14}(?:[.-][a-z]{1,14})*|-[a-zA-Z]|-X[ms][nsx]\d{1,5}[kmgMG]|-XX:[+-][A-Z]\w+)$`)
	timeZone = regexp.MustCompile(
		`^(?:Africa|America|Asia|Atlantic|Australia|Etc|Europe|Indian|Pacific)/[A-Z][A-Za-z_]+$`)
	// wildcard is a part of an Ingress's path, or of its rewrite.
	wildcard   = regexp.MustCompile(`\([/|$.*+?]+\)|\$\d\b|\.?\*`)
	assignment = regexp.MustCompile(`^(-{0,2}[a-zA-Z][a-zA-Z_.-]{0,50})=(.+)$`)
)

// hasHarmlessForm reports whether a text is one harmless item, or a list of them.
func hasHarmlessForm(text string) bool {
	if isHarmlessItem(text) {
		return true
	}
	items := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
	words, numbers := []string{"a"}, 0
	for i, item := range items {
		namesNext := i < len(items)-1 && !assignment.MatchString(item) && SuggestsCredential(item)
		switch {
		case namesNext || !isHarmlessItem(item):
			return false
		case measure.MatchString(item):
			numbers++
		case isWord(item):
			words = append(words, item)
		}
	}
	// Together, its words could be a passphrase, and its numbers a card's.
	const mostNumbers = 3
	return len(items) > 1 && isWord(strings.Join(words, "-")) && numbers <= mostNumbers
}

// isHarmlessItem takes a count, a quantity, a duration, a word, a host, a path, an address or an image.
// It may also be a flag, or assign one of those to a name that suggests no credential.
func isHarmlessItem(text string) bool {
	if parts := assignment.FindStringSubmatch(text); parts != nil {
		name, assigned := parts[1], parts[2]
		return toggle.MatchString(assigned) || !SuggestsCredential(name) && isHarmlessItem(assigned)
	}
	return toggle.MatchString(text) || measure.MatchString(text) || flag.MatchString(text) ||
		timeZone.MatchString(text) ||
		isWord(text) || isAddress(text) || isImage(text) || isEmail(text) || isByteCount(text)
}

func isEmail(text string) bool {
	name, host, _ := strings.Cut(text, "@")
	return isWord(name) && hostEnding.MatchString(host) && isHost(host)
}

func isByteCount(text string) bool {
	const mebibyte = 1 << 20
	count, err := strconv.Atoi(text)
	return err == nil && count%mebibyte == 0
}

// isWord takes a name with up to two real words in it. Three make a passphrase.
func isWord(text string) bool {
	const mostParts, mostWords, shortestWord = 4, 2, 3
	if camelCase.MatchString(text) {
		text = hump.ReplaceAllString(text, "-$0")
	}
	parts := strings.Split(strings.ReplaceAll(text, "_", "-"), "-")
	words := 0
	for _, part := range parts {
		if !wordPart.MatchString(part) || unspeakable.MatchString(part) {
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
	labels := strings.Split(strings.TrimPrefix(text, "."), ".")
	return text == "" || allAre(isWord, labels) && (len(labels) <= 2 || hostEnding.MatchString(text))
}

// isAddress takes a host, a path, or a URL of the two. A login or a query fails it, and so does a key in the path.
func isAddress(text string) bool {
	if strings.HasPrefix(text, "/") {
		text = wildcard.ReplaceAllString(text, "")
	}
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
	if strings.Contains(repository, "/") && !strings.HasPrefix(repository, "/") && !scheme.MatchString(text) &&
		isAddress(repository) {
		return true
	}
	return allAre(isWord, strings.Split(repository, "/")) && (tag == "latest" || measure.MatchString(tag))
}
