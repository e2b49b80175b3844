package migrationtest

import (
	"maps"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
)

// Corruption is an edit of a migrated tree, and a part of the failure that the proof must then have.
type Corruption struct {
	// File has its first Old replaced by With. An empty Old appends, and both empty deletes the file.
	File, Old, With string
	Want            string
}

// Of returns a tree with the edit.
func (c Corruption) Of(t *testing.T, sound Files) Files {
	t.Helper()
	tree := maps.Clone(sound)
	switch {
	case !strings.Contains(tree[c.File], c.Old):
		t.Fatalf("%s has no %q:\n%s", c.File, c.Old, tree[c.File])
	case c.Old == "" && c.With == "":
		delete(tree, c.File)
	case c.Old == "":
		tree[c.File] += c.With
	default:
		tree[c.File] = strings.Replace(tree[c.File], c.Old, c.With, 1)
	}
	return tree
}

// RequireCaught migrates a repository, and tries each corruption of the result.
func RequireCaught(t *testing.T, repo Files, options migration.Options, corruptions map[string]Corruption) {
	t.Helper()
	sound := FilesOf(t, Migrated(t, repo, options).Tree)
	for name, c := range corruptions {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			verdict, findings := ProveAgainst(t, c.Of(t, sound), repo, options)
			if verdict.Result != proof.Failed || !findings.Blocked() || !strings.Contains(Describe(findings), c.Want) {
				t.Errorf("the proof %s, want a failure with %q:\n%s", verdict.Result, c.Want, Describe(findings))
			}
		})
	}
}
