// Package naming makes names that Kubernetes accepts, and that are not taken.
package naming

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

const maxLabel = 63

var (
	accents  = regexp.MustCompile(`\p{Mn}`)
	notLabel = regexp.MustCompile(`[^a-z0-9]+`)
)

// Label turns any text into a DNS label.
func Label(text string) string {
	text = notLabel.ReplaceAllString(accents.ReplaceAllString(norm.NFD.String(strings.ToLower(text)), ""), "-")
	text = strings.Trim(text, "-")
	return cmp.Or(strings.TrimRight(text[:min(len(text), maxLabel)], "-"), "app")
}

// Free returns the first of name, name-2, name-3 and so on that is free. The result is a label if name is one.
func Free(name string, free func(string) bool) string {
	candidate := name
	for n := 2; !free(candidate); n++ {
		suffix := fmt.Sprintf("-%d", n)
		candidate = name + suffix
		if len(name) <= maxLabel && len(candidate) > maxLabel {
			candidate = Label(name[:maxLabel-len(suffix)]) + suffix
		}
	}
	return candidate
}
