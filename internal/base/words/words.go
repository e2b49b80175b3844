// Package words helps messages read as sentences.
package words

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Count gives "1 object" or "2 objects".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// List gives "a, b and c", and cuts a long list short with "and 7 more".
func List(items []string) string { return ListUpTo(5, items) }

// ListUpTo is List with another length.
func ListUpTo(most int, items []string) string {
	switch {
	case len(items) > most+1:
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	case len(items) > 1:
		return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
	default:
		return strings.Join(items, "")
	}
}

// Closest returns the choice that word is probably a mistake for.
func Closest(word string, choices []string) (string, bool) {
	simplify := strings.NewReplacer("_", "", "-", "", " ", "")
	best, bestDistance := "", min(len(word)/3, 3)+1
	word = simplify.Replace(strings.ToLower(word))
	for _, choice := range choices {
		simple := simplify.Replace(strings.ToLower(choice))
		if len(word) > 2*len(simple)+bestDistance {
			continue // A mistake is never that long, and the comparison would take a while.
		}
		distance := levenshtein.ComputeDistance(word, simple)
		if distance < bestDistance {
			best, bestDistance = choice, distance
		}
	}
	return best, best != ""
}

// DidYouMean gives ` Did you mean "x"?`, or nothing.
func DidYouMean(word string, choices []string) string {
	if choice, ok := Closest(word, choices); ok {
		return fmt.Sprintf(" Did you mean %q?", choice)
	}
	return ""
}

// NeverSynced ends the message of each finding that made the agent fail a revision.
const NeverSynced = " The agent applies nothing from such a revision, so Flux might deploy things for the first time."

// BOM is the mark with which some editors begin a UTF-8 file.
const BOM = "\uFEFF"
