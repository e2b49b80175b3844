package gitlabagent

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/globs"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

const wildcards = `*?[{\`

// Glob is one pattern of an entry's paths.
type Glob struct {
	// Pattern is as written.
	Pattern string
	finding.Position
}

func (g Glob) relative() string { return strings.TrimPrefix(g.Pattern, "/") }

// Prefix returns the folders before the first wildcard, or ".".
func (g Glob) Prefix() string {
	literal := g.relative()
	if wildcard := strings.IndexAny(literal, wildcards); wildcard >= 0 {
		literal = literal[:wildcard]
	}
	if prefix := path.Dir(literal); fs.ValidPath(prefix) {
		return prefix
	}
	return "."
}

// Match reports whether the agent reads this path. It never enters a folder that starts with a dot.
func (g Glob) Match(name string) bool { return !inDotFolder(name) && g.matchAnywhere(name) }

func (g Glob) matchAnywhere(name string) bool {
	return globs.Match(g.relative(), name)
}

func inDotFolder(name string) bool {
	dir := path.Dir(name)
	return dir != "." && strings.Contains("/"+dir, "/.")
}

// Match reports whether any of the entry's globs reads this path.
func (e Entry) Match(name string) bool {
	return slices.ContainsFunc(e.Globs, func(g Glob) bool { return g.Match(name) })
}

// matches lists the files that the agent reads for this glob, in its order.
func (g Glob) matches(tree *filetree.Tree) []string {
	var names []string
	for _, name := range tree.Under(g.Prefix()) {
		if entry, _ := tree.Entry(name); entry.Mode != filetree.Submodule && g.Match(name) {
			names = append(names, name)
		}
	}
	return names
}
