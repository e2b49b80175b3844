package mention

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/globs"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
)

// updateOwners gives each placed file the owners that it had in each section, and each
// generated file and new folder the owners of most of the manifests that it stands for.
func (r rewriter) updateOwners(d *document) {
	d.handled = []span{{0, len(d.text)}}
	for _, s := range parseOwners(d.text) {
		wanted := r.wantedOwners(s)
		r.addVariants(d, s)
		written := len(s.rules)
		r.addFolderRules(s, wanted)
		for _, name := range slices.Sorted(maps.Keys(wanted)) {
			if s.ownersOf(name) != wanted[name] {
				s.add(name, wanted[name])
			}
			if s.ownersOf(name) != wanted[name] {
				d.left = append(d.left,
					remark{d.lineAt(s.end - 1), "section excludes " + name + ", which " + wanted[name] + " should own"})
			}
		}
		for _, rule := range s.rules[:written] {
			// An older GitLab leaves a repeated pattern at its first place, where later rules beat it.
			isRepeated := slices.ContainsFunc(s.rules[written:], func(added ownerRule) bool {
				return added.pattern == rule.pattern
			})
			isDead := slices.ContainsFunc(r.Tree.Paths(), rule.matches) &&
				!slices.ContainsFunc(r.After.Paths(), rule.matches)
			switch {
			case rule.text != "" && !isRepeated:
				d.insertLine(rule.line.end, rule.text, "A new rule gives "+rule.pattern+" the same owners.")
			case rule.text == "" && (isRepeated || isDead):
				d.replace(rule.line, "", "The rule for "+rule.pattern+" is no longer needed, and is removed.")
			}
		}
		s.writeNew(d, s.rules[written:])
	}
}

// addVariants follows each rule with the same rule for the new places, so that it covers later files as it did.
func (r rewriter) addVariants(d *document, s *section) {
	l := language{
		compile: func(pattern string) func(string) bool { return newOwnerRule(pattern, "").matches },
		literal: ownersPattern,
		folder: func(dir, extension string) string {
			if extension != "" {
				return ownersPattern(dir) + "/**/*" + extension
			}
			return ownersPattern(dir) + "/"
		},
		spellings: []func(string) string{func(dir string) string { return ownersPattern(dir)[1:] }},
	}
	var rules []ownerRule
	for _, rule := range s.rules {
		rules = append(rules, rule)
		positive := strings.TrimPrefix(rule.pattern, "!")
		line := strings.TrimRight(d.text[rule.line.start:rule.line.end], "\r\n")
		d.noteIfTooComplex(rule.line, positive)
		patterns, _ := r.variants(positive, l)
		for _, pattern := range patterns {
			variant := newOwnerRule(strings.TrimSuffix(rule.pattern, positive)+pattern, rule.owners)
			// An older GitLab would misplace a repeated pattern. The rules that are added later make up for it.
			isSame := func(other ownerRule) bool { return other.pattern == variant.pattern }
			if !slices.ContainsFunc(s.rules, isSame) && !slices.ContainsFunc(rules, isSame) {
				variant.line, variant.text = rule.line, strings.Replace(strings.TrimPrefix(line, words.BOM),
					positive, pattern, 1)
				rules = append(rules, variant)
			}
		}
	}
	s.rules = rules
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

// addFolderRules covers the files that are added later, too.
// It takes no file from its owners, and no folder with an unowned app.
func (r rewriter) addFolderRules(s *section, wanted map[string]string) {
	for _, dir := range lists.SortedSet(r.Folders) {
		votes, others := map[string]int{}, sets.Set[string]{}
		for _, name := range r.After.Under(dir) {
			if owners, isOurs := wanted[name]; isOurs {
				votes[owners] += max(1, len(r.Made[name]))
			} else if r.Tree.IsFile(name) {
				others.Insert(s.ownersOf(name))
			} else if len(r.Made[name]) > 0 {
				votes[""]++
			}
		}
		owners := cmp.Or(s.ownersOf(path.Join(r.formerFolder(dir), "any")), commonest(votes))
		delete(others, "")
		delete(others, owners)
		lacksThem := func(name string) bool { return wanted[name] == owners && s.ownersOf(name) != owners }
		if strings.Contains(owners, "@") && len(others)+votes[""] == 0 &&
			slices.ContainsFunc(r.After.Under(dir), lacksThem) {
			s.add(dir+"/", owners)
		}
	}
}

func ownersPattern(name string) string {
	return "/" + strings.ReplaceAll(globs.Escape(name), " ", `\ `)
}

func (s *section) add(name, owners string) {
	pattern := ownersPattern(name)
	if owners == "" {
		pattern = "!" + pattern
	}
	s.rules = append(s.rules, newOwnerRule(pattern, owners))
}

func (s *section) writeNew(d *document, rules []ownerRule) {
	for _, rule := range rules {
		line := rule.pattern
		if !rule.excludes && rule.owners != s.defaults {
			line += " " + rule.owners
		}
		d.insertLine(s.end, line,
			"A new rule gives "+strings.TrimPrefix(rule.pattern, "!")+" to "+cmp.Or(rule.owners, "nobody")+".")
	}
}

// formerFolder returns the one that held all the files for which a new folder stands.
func (r rewriter) formerFolder(dir string) string {
	var sources []string
	for _, name := range r.After.Under(dir) {
		sources = append(sources, r.Made[name]...)
		if from, isPlaced := r.Placed[name]; isPlaced {
			sources = append(sources, from)
		}
	}
	folder := path.Dir(cmp.Or(sources...))
	for !lists.Every(sources, func(name string) bool { return filetree.Within(name, folder) }) {
		folder = path.Dir(folder)
	}
	return folder
}
