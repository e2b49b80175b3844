package mention

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/globs"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
)

// language is how a tool's patterns select files.
type language struct {
	compile func(pattern string) func(name string) bool
	// literal writes a pattern for just one file.
	literal func(name string) string
	// folder, if set, writes one for all below a folder that has an extension, which may be empty.
	folder func(dir, extension string) string
	// spellings are the ways to write a folder within a pattern.
	spellings []func(dir string) string
	// shorten, if set, may write several patterns as fewer.
	shorten func(patterns []string) []string
}

// plainGlobs are those of Renovate, where ** crosses folders wherever it stands alone.
func plainGlobs() language {
	return language{
		compile: func(pattern string) func(string) bool {
			return func(name string) bool { return globs.Match(pattern, name) }
		},
		literal:   globs.Escape,
		spellings: []func(string) string{globs.Escape},
	}
}

// rubyGlobs are GitLab's, where ** crosses folders only before a slash.
func rubyGlobs() language {
	l := plainGlobs()
	l.compile = func(pattern string) func(string) bool {
		if strings.HasSuffix(pattern, "**") {
			pattern = strings.TrimSuffix(pattern, "*")
		}
		return plainGlobs().compile(strings.ReplaceAll(pattern, "[!", "[^"))
	}
	l.folder = func(dir, extension string) string { return globs.Escape(dir) + "/**/*" + extension }
	return l
}

func regexps() language {
	return language{
		compile: func(pattern string) func(string) bool {
			compiled, err := regexp.Compile(pattern)
			return func(name string) bool { return err == nil && compiled.MatchString(name) }
		},
		literal: func(name string) string { return "^" + regexp.QuoteMeta(name) + "$" },
		spellings: []func(string) string{
			regexp.QuoteMeta,
			func(dir string) string { return strings.ReplaceAll(regexp.QuoteMeta(dir), "/", `\/`) },
		},
	}
}

// variants returns the patterns that select in the new tree what this one did in the old. It returns nil if the
// pattern needs no change, and isKnown is false if it selects no placed file, so that it may mean something else.
func (r rewriter) variants(pattern string, l language) (patterns []string, isKnown bool) {
	selects := l.compile(pattern)
	var chosen []func(string) bool
	for _, to := range slices.Sorted(maps.Keys(r.Placed)) {
		from := r.Placed[to]
		if !selects(from) {
			continue
		}
		isKnown = true
		if selects(to) || slices.ContainsFunc(chosen, func(selects func(string) bool) bool { return selects(to) }) {
			continue
		}
		guesses := append(guessesFor(pattern, from, to, l), foldersFor(selects, from, to, l)...)
		at := slices.IndexFunc(guesses, func(guess string) bool {
			return r.selectsNoMore(l.compile(guess), selects, to)
		})
		variant := l.literal(to)
		if at >= 0 {
			variant = guesses[at]
		}
		patterns = append(patterns, variant)
		chosen = append(chosen, l.compile(variant))
	}
	isStillNeeded := func(name string) bool { return selects(name) && (r.Tree.IsFile(name) || r.Placed[name] != "") }
	if len(patterns) > 0 && slices.ContainsFunc(r.After.Paths(), isStillNeeded) {
		patterns = append([]string{pattern}, patterns...)
	}
	return patterns, isKnown
}

// guessesFor puts a file's new folders into a pattern in place of its old ones, the outermost first.
func guessesFor(pattern, from, to string, l language) []string {
	var guesses []string
	for from != "." && to != "." {
		for _, spell := range l.spellings {
			old := regexp.MustCompile(`(?:^|[^\w.-])(` + regexp.QuoteMeta(spell(from)) + `)(?:$|[^\w-])`)
			if at := old.FindStringSubmatchIndex(pattern); at != nil {
				guesses = append(guesses, pattern[:at[2]]+spell(to)+pattern[at[3]:])
			}
		}
		if path.Base(from) != path.Base(to) {
			break
		}
		from, to = path.Dir(from), path.Dir(to)
	}
	slices.Reverse(guesses)
	return guesses
}

// foldersFor returns a pattern for each of a file's new folders whose old one is selected whole, the outermost first.
func foldersFor(selects func(string) bool, from, to string, l language) []string {
	var patterns []string
	extensions := []string{"", path.Ext(from)}
	for l.folder != nil {
		from, to = path.Dir(from), path.Dir(to)
		extension, isWhole := lists.Find(extensions, func(end string) bool {
			return selects(path.Join(from, "any"+end))
		})
		if from == "." || to == "." || !isWhole {
			break
		}
		patterns = append(patterns, l.folder(to, extension))
	}
	slices.Reverse(patterns)
	return patterns
}

// selectsNoMore reports whether a guess selects a file, and nothing that the original left out.
// Generated files may go either way.
func (r rewriter) selectsNoMore(guess, original func(string) bool, needed string) bool {
	return guess(needed) && !slices.ContainsFunc(r.After.Paths(), func(name string) bool {
		from := cmp.Or(r.Placed[name], name)
		return r.Tree.IsFile(from) && guess(name) && !original(from)
	})
}

// noteIfTooComplex tells of a pattern that is taken to match nothing, and so is left as it is.
func (d *document) noteIfTooComplex(at span, pattern string) {
	if err := globs.Check(pattern); err != nil {
		d.left = append(d.left,
			remark{d.lineAt(at.start), "has a pattern that was not tried on the moved files, because " + err.Error()})
	}
}

// updateItem replaces an item of a list with its variants. quote writes one, and joint goes between two.
func (r rewriter) updateItem(
	d *document, at span, pattern string, l language, quote func(string) string, joint string,
) {
	positive, isNegated := strings.CutPrefix(pattern, "!")
	d.noteIfTooComplex(at, positive)
	patterns, isKnown := r.variants(positive, l)
	if l.shorten != nil {
		patterns = l.shorten(patterns)
	}
	if isKnown {
		d.handled = append(d.handled, at)
	}
	selects := l.compile(positive)
	for _, to := range slices.Sorted(maps.Keys(r.Placed)) {
		if selects(to) && !selects(r.Placed[to]) {
			d.left = append(d.left,
				remark{d.lineAt(at.start), "has the pattern " + pattern + ", which now also matches " + to})
			break
		}
	}
	var items []string
	for i := range patterns {
		if isNegated {
			patterns[i] = "!" + patterns[i]
		}
		items = append(items, quote(patterns[i]))
	}
	if len(items) > 0 {
		d.replace(at, strings.Join(items, joint), pattern+" becomes "+words.List(patterns)+".")
	}
}
