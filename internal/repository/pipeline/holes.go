package pipeline

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

// Hole is a value that the pipeline's files do not settle for good. In every text that this package returns,
// a token stands in its place: one plain word, which passes unchanged through a shell, sed and YAML.
type Hole struct {
	// Name is that of its variable, or else the text that computes it.
	Name   string
	Change Change
	// Value counts only if IsKnown. It may have holes of its own.
	Value   string
	IsKnown bool
	// IsGiven is set when the user has supplied the value, and IsWritten when the repository has it.
	IsGiven, IsWritten bool
	// IsPublic is set when its name or its origin shows that it is no credential, as with a version or a date.
	IsPublic bool

	// shell gives the value in the job's own script. It is empty for one that only another script has.
	shell string
}

// Change is how often a hole's value changes.
type Change int

// A value is fixed until someone edits a setting, is named like a version, or differs from one pipeline to the next.
const (
	Fixed Change = iota
	WithReleases
	WithPipelines
)

// Holes are those of one job.
type Holes struct{ all []*Hole }

var token = regexp.MustCompile(`zqv(\d{1,6})vqz`)

func (h *Holes) add(hole Hole) string {
	h.all = append(h.all, &hole)
	return fmt.Sprintf("zqv%dvqz", len(h.all)-1)
}

// of returns the hole of a token, or nil for any other text.
func (h *Holes) of(text string) *Hole {
	if match := token.FindStringSubmatch(text); match != nil && match[0] == text {
		if index, _ := strconv.Atoi(match[1]); index < len(h.all) {
			return h.all[index]
		}
	}
	return nil
}

func (h *Holes) replace(text string, with func(hole *Hole, token string) string) string {
	return token.ReplaceAllStringFunc(text, func(found string) string {
		if hole := h.of(found); hole != nil {
			return with(hole, found)
		}
		return found
	})
}

// All returns every hole of the job.
func (h *Holes) All() []*Hole { return h.all }

// In returns the holes of a text, and those within them.
func (h *Holes) In(text string) []*Hole {
	var found []*Hole
	for _, hole := range lists.Map(token.FindAllString(text, -1), h.of) {
		if hole != nil && !slices.Contains(found, hole) {
			found = append(append(found, hole), h.In(hole.Value)...)
		}
	}
	return found
}

// Unknown returns the holes of a text that have no value.
func (h *Holes) Unknown(text string) []*Hole {
	return lists.Reject(h.In(text), func(hole *Hole) bool { return hole.IsKnown })
}

// Change returns how often a text changes.
func (h *Holes) Change(text string) Change {
	change := Fixed
	for _, hole := range h.In(text) {
		change = max(change, hole.Change)
	}
	return change
}

// Fill puts in the values that are known.
func (h *Holes) Fill(text string) string {
	return h.replace(text, func(hole *Hole, token string) string {
		if hole.IsKnown {
			return h.Fill(hole.Value)
		}
		return token
	})
}

// settled returns the one value that a text has in every pipeline, if that is known.
func (h *Holes) settled(text string) (string, bool) {
	return h.Fill(text), len(h.Unknown(text)) == 0 && h.Change(text) < WithPipelines
}

// Show writes a text for a person: with the values that are known, and the names of the others.
func (h *Holes) Show(text string) string {
	return h.replace(h.Fill(text), func(hole *Hole, _ string) string {
		return "$" + strings.TrimPrefix(hole.Name, "$")
	})
}

// Word writes a text as one word for the job's own script. It fails if that cannot get at a value.
func (h *Holes) Word(text string) (string, bool) {
	isWritten := true
	var spell func(string) string
	spell = func(text string) string {
		escaped := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `\$`, "`", "\\`").Replace(text)
		return h.replace(escaped, func(hole *Hole, _ string) string {
			if hole.shell != "" {
				return hole.shell
			}
			isWritten = isWritten && hole.IsKnown && !hole.IsGiven && hole.Change < WithPipelines
			return spell(hole.Value)
		})
	}
	if bareWord.MatchString(text) && !token.MatchString(text) {
		return text, true
	}
	word := `"` + spell(text) + `"`
	return word, isWritten
}

var bareWord = regexp.MustCompile(`^[\w./:=@,+-]+$`)

// Solve returns the values with which a text would be the same as another. There are none if no values would do.
// Holes for which isFixed is true keep the values that they have.
func (h *Holes) Solve(text, actual string, isFixed func(*Hole) bool) map[*Hole]string {
	var open []*Hole
	var pattern func(string) string
	pattern = func(text string) string {
		return h.replace(regexp.QuoteMeta(text), func(hole *Hole, _ string) string {
			if hole.IsKnown && isFixed(hole) || token.MatchString(hole.Value) {
				return pattern(hole.Value)
			}
			open = append(open, hole)
			return "(.*)"
		})
	}
	compiled, err := regexp.Compile("^" + pattern(text) + "$")
	if err != nil || !compiled.MatchString(actual) {
		return nil
	}
	values := map[*Hole]string{}
	for i, value := range compiled.FindStringSubmatch(actual)[1:] {
		values[open[i]] = value
	}
	return values
}
