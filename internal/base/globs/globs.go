// Package globs matches paths as the GitLab agent did, with a bound on what a pattern may cost.
package globs

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/bmatcuk/doublestar/v2"
)

// The matcher backtracks, so its time grows with the power of each of these.
// With a fifth star, one long name takes a minute.
const (
	mostChoices     = 1000
	mostStars       = 4
	mostDoubleStars = 5
)

// Check says why a pattern is too complex to be matched.
func Check(pattern string) error {
	switch {
	case strings.Count(pattern, "**") > mostDoubleStars:
		return fmt.Errorf("it has ** more than %d times", mostDoubleStars)
	case strings.Count(pattern, "*") <= mostStars && !strings.Contains(pattern, "{"):
		return nil
	}
	// Each open brace counts the ways to get to it, and those through its alternatives so far.
	type group struct{ before, ways, starsBefore, stars int }
	var open []group
	ways, stars := 1, 0
	for i, char := range []byte(pattern) {
		switch last := len(open) - 1; {
		case char == '*' && !strings.HasSuffix(pattern[:i], "*"):
			stars++
		case char == '/' && last < 0:
			stars = 0
		case char == '{':
			open = append(open, group{before: ways, starsBefore: stars})
		case char == ',' && last >= 0:
			open[last].ways, open[last].stars = open[last].ways+ways, max(open[last].stars, stars)
			ways, stars = open[last].before, open[last].starsBefore
		case char == '}' && last >= 0:
			ways, stars, open = ways+open[last].ways, max(stars, open[last].stars), open[:last]
		}
		if ways > mostChoices {
			return fmt.Errorf("its braces give more than %d choices", mostChoices)
		}
		if stars > mostStars {
			return fmt.Errorf("it has * more than %d times in one name", mostStars)
		}
	}
	return nil
}

// Match reports whether a pattern matches a path. One that is malformed or too complex matches nothing.
func Match(pattern, name string) bool {
	if Check(pattern) != nil {
		return false
	}
	matches, _ := doublestar.Match(pattern, name)
	return matches
}

var syntax = regexp.MustCompile(`[*?\[\]{}\\]`)

// Escape returns the glob that matches just this name.
func Escape(name string) string { return syntax.ReplaceAllString(name, `\$0`) }
