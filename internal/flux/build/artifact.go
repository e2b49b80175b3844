// Package build builds a tree as Flux does, offline and in memory.
package build

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/sourceignore"
	"github.com/fluxcd/pkg/sourceignore/gitignore"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Artifact returns what source-controller keeps of a tree: regular files, less
// what .sourceignore files and the GitRepository's ignore rules name.
func Artifact(tree *filetree.Tree, ignore string) (*filetree.Tree, error) {
	type filtered string
	return filetree.Once(tree, filtered(ignore), func() (*filetree.Tree, error) { return withoutIgnored(tree, ignore) })
}

func withoutIgnored(tree *filetree.Tree, ignore string) (*filetree.Tree, error) {
	patterns, err := ignoreRules(tree, ignore)
	if err != nil {
		return nil, err
	}
	isHidden := hiddenByDefault()
	if len(patterns) > 0 {
		matcher := sourceignore.NewMatcher(append(sourceignore.VCSPatterns(nil), patterns...))
		isHidden = func(name string) bool { return matcher.Match(strings.Split(name, "/"), false) }
	}
	return tree.Filter(func(name string, entry filetree.Entry) bool {
		return entry.Mode.IsRegular() && !isHidden(name)
	}), nil
}

// hiddenByDefault asks once about each folder and each file name, since no default rule spans both.
func hiddenByDefault() func(name string) bool {
	matcher, known := sourceignore.NewDefaultMatcher(nil, nil), map[string]bool{}
	matches := func(part string) bool {
		if _, isKnown := known[part]; !isKnown {
			known[part] = matcher.Match(strings.Split(part, "/"), false)
		}
		return known[part]
	}
	return func(name string) bool {
		dir, file := path.Split(name)
		return matches(dir) || matches(file)
	}
}

func ignoreRules(tree *filetree.Tree, ignore string) ([]gitignore.Pattern, error) {
	var ruleFiles []string
	for _, name := range tree.Paths() {
		if path.Base(name) == sourceignore.IgnoreFile && tree.IsFile(name) {
			ruleFiles = append(ruleFiles, name)
		}
	}
	// Later rules win, and a folder's come after its parent's.
	slices.SortStableFunc(ruleFiles, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	var patterns []gitignore.Pattern
	for _, name := range ruleFiles {
		rules, err := tree.ReadFile(name)
		if err != nil {
			return nil, err
		}
		folders := strings.Split(name, "/")
		patterns = append(patterns, sourceignore.ReadPatterns(bytes.NewReader(rules), folders[:len(folders)-1])...)
	}
	return append(patterns, sourceignore.ReadPatterns(strings.NewReader(ignore), nil)...), nil
}

// ArtifactFrom is Artifact for a GitRepository, which may also check out only some folders.
func ArtifactFrom(tree *filetree.Tree, repository manifest.Object) (*filetree.Tree, error) {
	if value.Get(repository.Fields, "spec", "sparseCheckout", "0") != nil {
		tree = tree.Filter(func(name string, _ filetree.Entry) bool { return IsCheckedOut(repository, name) })
	}
	return Artifact(tree, repository.Text("spec", "ignore"))
}

// IsCheckedOut reports whether a GitRepository's sparseCheckout, if it has one, includes a file.
func IsCheckedOut(repository manifest.Object, name string) bool {
	dirs := value.At[value.List](repository.Fields, "spec", "sparseCheckout")
	return len(dirs) == 0 || slices.ContainsFunc(dirs, func(dir value.Value) bool {
		return filetree.Within(name, Dir(value.At[string](dir)))
	})
}

// filters stands for all in a GitRepository that decides which files its artifact has.
func filters(repository manifest.Object) string {
	return fmt.Sprintf("%q %q",
		repository.Text("spec", "ignore"), value.At[value.List](repository.Fields, "spec", "sparseCheckout"))
}

// IgnoredBy finds a rule that hides a file, in the nearest .sourceignore that has one.
func IgnoredBy(tree *filetree.Tree, name string) (finding.Position, bool) {
	steps := strings.Split(name, "/")
	for depth := range slices.Backward(steps) {
		file := path.Join(path.Join(steps[:depth]...), sourceignore.IgnoreFile)
		rules, _ := tree.ReadFile(file) // Most folders have none.
		for i, rule := range strings.Split(string(rules), "\n") {
			if sourceignore.NewMatcher(sourceignore.ReadPatterns(strings.NewReader(rule), steps[:depth])).
				Match(steps, false) {
				return finding.Position{File: file, Line: i + 1}, true
			}
		}
	}
	return finding.Position{}, false
}

// HiddenByDefault returns a test for the names that Flux leaves out of a tree, unless it has ignore rules of its own.
func HiddenByDefault(tree *filetree.Tree, repository manifest.Object) func(name string) bool {
	if patterns, err := ignoreRules(tree, repository.Text("spec", "ignore")); err != nil || len(patterns) > 0 {
		return func(string) bool { return false }
	}
	return hiddenByDefault()
}
