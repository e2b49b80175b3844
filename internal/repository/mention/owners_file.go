package mention

import (
	"cmp"
	"regexp"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
)

// ownersFile returns the one CODEOWNERS that GitLab reads, or "".
func ownersFile(tree *filetree.Tree) string {
	for _, name := range []string{"CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"} {
		if _, exists := tree.Entry(name); exists {
			return name
		}
	}
	return ""
}

// A section gives each file the owners of the last rule that matches it, unless any exclusion does.
// It may be written in several blocks.
type section struct {
	rules []ownerRule
	// end follows the last rule or heading of its last block, and defaults are that block's owners.
	end      int
	defaults string
}

type ownerRule struct {
	// line is where the rule stands. A variant has that of its original, and a text to put after it.
	line            span
	text            string
	pattern, owners string
	excludes        bool
	matches         func(name string) bool
}

var (
	sectionHeading = regexp.MustCompile(`^\^?\[(.*?)\](?:\[[\s\d]*\])?\s*(.*)`)
	ownerLine      = regexp.MustCompile(`^((?:\\.|\S)+)\s*(.*)`)
)

func parseOwners(text string) []*section {
	current := &section{}
	sections, byName := []*section{current}, map[string]*section{}
	start := 0
	for raw := range strings.Lines(text) {
		at := span{start, start + len(raw)}
		start = at.end
		line := strings.TrimSpace(strings.TrimPrefix(raw, words.BOM))
		if line == "" || line[0] == '#' {
			continue
		}
		if heading := sectionHeading.FindStringSubmatch(line); heading != nil {
			name := strings.ToLower(heading[1])
			if byName[name] == nil {
				byName[name] = &section{}
				sections = append(sections, byName[name])
			}
			current = byName[name]
			current.defaults = heading[2]
		} else if parts := ownerLine.FindStringSubmatch(line); parts != nil {
			rule := newOwnerRule(parts[1], cmp.Or(parts[2], current.defaults))
			rule.line = at
			current.rules = append(current.rules, rule)
		}
		current.end = at.end
	}
	return sections
}

func newOwnerRule(written, owners string) ownerRule {
	pattern, excludes := strings.CutPrefix(written, "!")
	pattern, isRooted := strings.CutPrefix(strings.NewReplacer("{", `\{`, `\{`, `\{`).Replace(pattern), "/")
	if !isRooted {
		pattern = "**/" + pattern
	}
	if pattern == "" || strings.HasSuffix(pattern, "/") {
		pattern += "**/*"
	}
	fixed, matches := pattern[:strings.IndexAny(pattern+"*", `*?[\`)], rubyGlobs().compile(pattern)
	return ownerRule{pattern: written, owners: owners, excludes: excludes, matches: func(name string) bool {
		return strings.HasPrefix(name, fixed) && matches(name)
	}}
}

// ownersOf returns the owners as they are written, or "".
func (s *section) ownersOf(name string) string {
	owners := ""
	for _, rule := range s.rules {
		if !rule.matches(name) {
			continue
		}
		if rule.excludes {
			return ""
		}
		owners = rule.owners
	}
	return owners
}
