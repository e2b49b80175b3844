// Package change describes edits to a repository tree without making them.
package change

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
)

// Action is what a Change does to its path.
type Action string

// The actions, as the JSON report spells them.
const (
	Add    Action = "add"
	Modify Action = "modify"
	Move   Action = "move"
	Delete Action = "delete"
)

// Change is one file's difference between two trees.
type Change struct {
	Action Action
	Path   string
	// From is the old path of a move.
	From string
	// Old and New are the contents before and after. They are equal for a pure move.
	Old, New []byte
	// Mode is 0o644 or 0o755, or fs.ModeSymlink for a deleted link.
	Mode fs.FileMode
}

// Set collects changes. The zero value is empty, and the last call for a path wins.
type Set struct {
	writes  map[string]write
	deletes sets.Set[string]
}

type write struct {
	data []byte
	from string
	// replaces is set when the file that was at the path counts as gone.
	replaces bool
}

// Write gives name these contents.
func (s *Set) Write(name string, data []byte) { s.Derive("", name, data) }

// Derive writes a file that stems from another and keeps its mode. If the set
// also deletes from, the two show as a move.
func (s *Set) Derive(from, name string, data []byte) {
	if s.writes == nil {
		s.writes = map[string]write{}
	}
	s.writes[name] = write{data: data, from: from}
	delete(s.deletes, name)
}

// Replace puts an unrelated file in the place of name. If another file is derived from name, the
// two show as a move from name and an add at name. So apply all moves before any add.
func (s *Set) Replace(name string, data []byte) {
	s.Write(name, data)
	s.writes[name] = write{data: data, replaces: true}
}

// Delete removes name.
func (s *Set) Delete(name string) {
	if s.deletes == nil {
		s.deletes = sets.Set[string]{}
	}
	s.deletes.Insert(name)
	delete(s.writes, name)
}

// Diff lists what the set really changes in base, sorted by path.
func (s *Set) Diff(base fs.FS) ([]Change, error) {
	tree, err := filetree.Of(base)
	if err != nil {
		return nil, err
	}
	var changes []Change
	gone := maps.Clone(s.deletes)
	movedTo := s.moves(tree)
	for _, name := range slices.Sorted(maps.Keys(s.writes)) {
		w := s.writes[name]
		c := Change{Action: Add, Path: name, New: w.data, Mode: s.mode(tree, name)}
		old, exists := tree.Entry(name)
		if exists && movedTo[name] == "" {
			c.Action = Modify
			c.Old, err = tree.View(name)
		} else if movedTo[w.from] == name {
			c.Action, c.From = Move, w.from
			c.Old, err = tree.View(w.from)
			delete(gone, w.from)
		}
		if err != nil {
			return nil, err
		}
		if c.Action != Modify || c.Mode != old.Mode || !bytes.Equal(c.Old, c.New) {
			changes = append(changes, c)
		}
	}
	for name := range gone {
		if entry, exists := tree.Entry(name); exists {
			old, err := tree.View(name)
			if err != nil {
				return nil, err
			}
			changes = append(changes, Change{Action: Delete, Path: name, Old: old, Mode: entry.Mode})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return changes, nil
}

// moves maps the old path of each file that moves to its new path.
func (s *Set) moves(tree *filetree.Tree) map[string]string {
	movedTo := map[string]string{}
	for _, name := range s.writeOrder() {
		from := s.writes[name].from
		_, isTaken := tree.Entry(name)
		_, wasThere := tree.Entry(from)
		isGone := s.deletes.Has(from) || s.writes[from].replaces
		if wasThere && isGone && !isTaken && movedTo[from] == "" {
			movedTo[from] = name
		}
	}
	return movedTo
}

// writeOrder puts larger files first, so that of a split file's parts the largest counts as the move.
func (s *Set) writeOrder() []string {
	names := slices.Sorted(maps.Keys(s.writes))
	slices.SortStableFunc(names, func(a, b string) int { return len(s.writes[b].data) - len(s.writes[a].data) })
	return names
}

func (s *Set) mode(tree *filetree.Tree, name string) fs.FileMode {
	for _, origin := range []string{name, s.writes[name].from} {
		if entry, _ := tree.Entry(origin); tree.IsFile(origin) {
			return entry.Mode
		}
	}
	return 0o644
}

// Apply returns base with the changes laid over it. It fails if a path would
// leave the repository, or be both a file and a folder.
func (s *Set) Apply(base fs.FS) (fs.FS, error) {
	tree, err := filetree.Of(base)
	if err != nil {
		return nil, err
	}
	entries := make(map[string]filetree.Entry, len(tree.Paths())+len(s.writes))
	for _, name := range tree.Paths() {
		if !s.deletes.Has(name) {
			entries[name], _ = tree.Entry(name)
		}
	}
	names := slices.Sorted(maps.Keys(s.writes))
	for _, name := range names {
		if !fs.ValidPath(name) || name == "." || slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git") {
			return nil, fmt.Errorf("cannot write %q: not a path inside the repository", name)
		}
		entries[name] = filetree.Bytes(s.mode(tree, name), s.writes[name].data)
	}
	result := tree.Sibling(entries)
	for _, name := range names {
		for at := name; at != "."; at = path.Dir(at) {
			if _, isEntry := result.Entry(at); isEntry && result.IsDir(at) {
				return nil, fmt.Errorf("cannot write %q: %q would be both a file and a folder", name, at)
			}
		}
	}
	return result, nil
}

// Then returns a copy of the set that goes on to make later changes. A file that it moves still shows as moved.
func (s *Set) Then(later []Change) *Set {
	both := &Set{writes: maps.Clone(s.writes), deletes: maps.Clone(s.deletes)}
	for _, c := range later {
		if c.Action == Move {
			both.Delete(c.From)
		}
		switch earlier, isWritten := both.writes[c.Path]; {
		case c.Action == Delete:
			both.Delete(c.Path)
		case isWritten:
			earlier.data = c.New
			both.writes[c.Path] = earlier
		default:
			both.Write(c.Path, c.New)
		}
	}
	return both
}
