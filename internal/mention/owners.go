package mention

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// updateOwners gives each placed file the owners that it had in each section, and each
// generated file and new folder the owners of most of the manifests that it stands for.
func (r rewriter) updateOwners(d *document) {
	for line := range d.lineAt(len(d.text)) {
		d.settled[line+1] = true
	}
	for _, s := range parseOwners(d.text) {
		wanted := r.wantedOwners(s)
		written := len(s.rules)
		r.addFolderRules(s, wanted)
		for _, name := range slices.Sorted(maps.Keys(wanted)) {
			if s.ownersOf(name) != wanted[name] {
				s.add(name, wanted[name])
			}
			if s.ownersOf(name) != wanted[name] {
				d.left = append(d.left, remark{d.lineAt(s.end - 1), "section excludes " + name + ", which " + wanted[name] + " should own"})
			}
		}
		s.writeNew(d, s.rules[written:])
		for _, rule := range s.rules[:written] {
			// An older GitLab leaves a repeated pattern at its first place, where later rules beat it.
			isRepeated := slices.ContainsFunc(s.rules[written:], func(added ownerRule) bool { return added.pattern == rule.pattern })
			if isRepeated || slices.ContainsFunc(r.Tree.Paths(), rule.matches) && !slices.ContainsFunc(r.After.Paths(), rule.matches) {
				d.replace(rule.line, "", "The rule for "+rule.pattern+" is no longer needed, and is removed.")
			}
		}
	}
}

func (r rewriter) wantedOwners(s *section) map[string]string {
	wanted := map[string]string{}
	for to, from := range r.Placed {
		wanted[to] = s.ownersOf(from)
	}
	for name, sources := range r.Made {
		votes := map[string]int{}
		for _, source := range sources {
			votes[s.ownersOf(source)]++
		}
		if owners := commonest(votes); owners != "" && !r.Tree.IsFile(name) {
			wanted[name] = owners
		}
	}
	return wanted
}

// commonest ignores the votes for nobody.
func commonest(votes map[string]int) string {
	best := ""
	for _, owners := range slices.Sorted(maps.Keys(votes)) {
		if best == "" || votes[owners] > votes[best] {
			best = owners
		}
	}
	return best
}

// addFolderRules covers the files that are added later, too. It takes no file from the owners that it has.
func (r rewriter) addFolderRules(s *section, wanted map[string]string) {
	for _, dir := range slices.Compact(slices.Sorted(slices.Values(r.Folders))) {
		votes, others := map[string]int{}, map[string]bool{}
		for _, name := range r.After.Under(dir) {
			if owners, isOurs := wanted[name]; isOurs {
				votes[owners] += max(1, len(r.Made[name]))
			} else if r.Tree.IsFile(name) {
				others[s.ownersOf(name)] = true
			}
		}
		owners := commonest(votes)
		delete(others, "")
		delete(others, owners)
		lacksThem := func(name string) bool { return wanted[name] == owners && s.ownersOf(name) != owners }
		if owners != "" && len(others) == 0 && slices.ContainsFunc(r.After.Under(dir), lacksThem) {
			s.add(dir+"/", owners)
		}
	}
}

func (s *section) add(name, owners string) {
	pattern := "/" + strings.ReplaceAll(escapeGlob(name), " ", `\ `)
	if owners == "" {
		pattern = "!" + pattern
	}
	s.rules = append(s.rules, newOwnerRule(pattern, owners))
}

func (s *section) writeNew(d *document, rules []ownerRule) {
	lead := ""
	if s.end > 0 && d.text[s.end-1] != '\n' {
		lead = d.newline()
	}
	for _, rule := range rules {
		line := rule.pattern
		if !rule.excludes && rule.owners != s.defaults {
			line += " " + rule.owners
		}
		d.replace(span{s.end, s.end}, lead+line+d.newline(), "A new rule gives "+strings.TrimPrefix(rule.pattern, "!")+" to "+
			cmp.Or(rule.owners, "nobody")+".")
		lead = ""
	}
}
