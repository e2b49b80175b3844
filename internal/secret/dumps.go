package secret

import (
	"regexp"
	"strings"
)

// rewrite replaces one part of a message.
type rewrite struct {
	part        *regexp.Regexp
	replacement string
}

// dumps are the ways in which kustomize and Flux print an object, a patch or a generator's input. The order counts.
//
//nolint:gochecknoglobals // The patterns are compiled once, and never change.
var dumps = []rewrite{
	{regexp.MustCompile(`(kustomization file under \S+:)\n`), "$1 "},
	{regexp.MustCompile("(?s) with config: `\n.*`: "), ": "},
	{regexp.MustCompile(`(?s)(?: from)? ?(?:\[patch: |: ---| in object ).*`), ""},
	{regexp.MustCompile(`(?s)unknown anchor.*`),
		`a value that starts with "*" needs quotes, unless it names an anchor`},
	{regexp.MustCompile(`(?s)loading KV pairs: literal sources.*`), "a generator has a literal that is not KEY=VALUE"},
	{regexp.MustCompile(`(?s)loading KV pairs: env source files: \[([^\]=]*)\]: line \d+ has invalid utf8.*`),
		"$1 has a line that is not UTF-8"},
	{regexp.MustCompile(`(?s)loading KV pairs.*`), "a generator's env file or file is not valid"},
	{regexp.MustCompile("repeats the key `([A-Z][A-Z\\d_]*|[a-z][a-z_.-]*)`"), "repeats the key $1"},
	{regexp.MustCompile(`(?s)(?:[\w.\[\]]+ ?)?\{.*\}(: [a-z])`), "…$1"},
	{regexp.MustCompile("(?s)[\n{`].*"), ""},
}

// WithoutDumps takes the objects, which may be Secrets, out of a message of kustomize's or Flux's, and keeps its cause.
func WithoutDumps(message string) string {
	for _, dump := range dumps {
		message = dump.part.ReplaceAllString(message, dump.replacement)
	}
	return strings.TrimRight(message, " :")
}

var refusedValue = regexp.MustCompile(`Invalid value: [\w.\[\]]*\{.*\}: `)

// WithoutRefusedValue takes a whole part of an object out of the API server's refusal of it.
func WithoutRefusedValue(message string) string { return refusedValue.ReplaceAllString(message, "") }
