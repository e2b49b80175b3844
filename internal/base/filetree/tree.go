// Package filetree is the one fs.FS behind every repository tree: a commit, a
// folder, or either with changes laid over it. It indexes paths up front, reads
// contents on demand, and enforces the size limits.
package filetree

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math"
	"path"
	"slices"
	"strings"
	"sync"
)

// Limits on a repository, far above what the agent itself accepted.
const (
	MaxFiles    = 200_000
	MaxFileSize = 50 << 20
)

// Submodule is the mode of a Git submodule, which has a path but no contents.
const Submodule = fs.ModeIrregular

// Errors for input past the limits.
var (
	ErrTooManyFiles = fmt.Errorf("the repository has more than %d files; "+
		"run agent2flux on one that holds only the agent configs and manifests", MaxFiles)
	ErrTooLarge = fmt.Errorf("the file is larger than %d MiB; split it, or leave it out with --exclude",
		MaxFileSize>>20)
)

// Entry is anything in a tree but a folder.
type Entry struct {
	// Mode is 0o644, 0o755, fs.ModeSymlink or Submodule.
	Mode fs.FileMode
	// Read returns the contents, or a link's target. It must be safe for
	// concurrent use, and fail with ErrTooLarge before loading a file past
	// MaxFileSize. Nobody modifies the result.
	Read func() ([]byte, error)

	// peek is Read, but does not keep a large file.
	peek func() ([]byte, error)
	// stream writes contents that Read has not kept. It reports whether it did.
	stream func(to io.Writer) (bool, error)
}

// Lazy returns an entry that is loaded on first use, and kept. So the plan and the proof see the same bytes, even if
// someone saves the file meanwhile. stream serves a copy of one that nothing has loaded, whatever its size.
func Lazy(mode fs.FileMode, load func() ([]byte, error), stream func(to io.Writer) error) Entry {
	var (
		turn   sync.Mutex
		isKept bool
		kept   []byte
		failed error
	)
	read := func(mostKept int) ([]byte, error) {
		turn.Lock()
		defer turn.Unlock()
		if isKept {
			return kept, failed
		}
		data, err := load()
		if len(data) <= mostKept {
			isKept, kept, failed = true, data, err
		}
		return data, err
	}
	return Entry{
		Mode: mode,
		Read: func() ([]byte, error) { return read(math.MaxInt) },
		peek: func() ([]byte, error) { return read(mostPeeked) },
		stream: func(to io.Writer) (bool, error) {
			turn.Lock()
			isAtHand := isKept && failed == nil
			turn.Unlock()
			if isAtHand {
				return false, nil
			}
			return true, stream(to)
		},
	}
}

// mostPeeked is the size of the largest file that a search keeps in memory.
const mostPeeked = 256 << 10

// Bytes returns an entry with fixed contents.
func Bytes(mode fs.FileMode, data []byte) Entry {
	return Entry{Mode: mode, Read: func() ([]byte, error) { return data, nil }}
}

// Tree is an immutable file system. It never follows links, so nothing outside
// the repository can be reached through it.
type Tree struct {
	entries map[string]Entry
	folders map[string][]string
	paths   []string
	derived sync.Map
	// family is what it shares with the trees that it was made from, and those made from it.
	family *sync.Map
}

// New indexes entries by their slash-separated paths, and keeps the map.
func New(entries map[string]Entry) *Tree { return newTree(entries, &sync.Map{}) }

// Sibling is New for a tree that has much in common with this one, such as another commit's. See Shared.
func (t *Tree) Sibling(entries map[string]Entry) *Tree { return newTree(entries, t.family) }

func newTree(entries map[string]Entry, family *sync.Map) *Tree {
	t := &Tree{
		entries: entries, folders: map[string][]string{".": nil}, paths: make([]string, 0, len(entries)),
		family: family,
	}
	for name := range entries {
		t.paths = append(t.paths, name)
	}
	slices.Sort(t.paths)
	for _, name := range t.paths {
		for known := false; !known; name = path.Dir(name) {
			parent := path.Dir(name)
			_, known = t.folders[parent]
			t.folders[parent] = append(t.folders[parent], path.Base(name))
		}
	}
	for _, names := range t.folders {
		slices.Sort(names)
	}
	return t
}

// Paths lists every entry in Git's tree order. The caller must not modify it.
func (t *Tree) Paths() []string { return t.paths }

// Under lists the entries at any depth below dir, in Git's tree order.
func (t *Tree) Under(dir string) []string {
	if dir == "." {
		return t.paths
	}
	// '0' is the byte after '/'.
	from, _ := slices.BinarySearch(t.paths, dir+"/")
	to, _ := slices.BinarySearch(t.paths, dir+"0")
	return t.paths[from:to:to]
}

// Entry looks up one path.
func (t *Tree) Entry(name string) (Entry, bool) {
	entry, ok := t.entries[name]
	return entry, ok
}

// IsFile reports whether name is a regular file.
func (t *Tree) IsFile(name string) bool {
	entry, ok := t.entries[name]
	return ok && entry.Mode.IsRegular()
}

// IsDir reports whether name is a folder.
func (t *Tree) IsDir(name string) bool {
	_, ok := t.folders[name]
	return ok
}

// Filter returns the tree of the entries that keep accepts.
func (t *Tree) Filter(keep func(name string, entry Entry) bool) *Tree {
	kept := make(map[string]Entry, len(t.entries))
	for name, entry := range t.entries {
		if keep(name, entry) {
			kept[name] = entry
		}
	}
	if len(kept) == len(t.entries) {
		return t
	}
	return t.Sibling(kept)
}

// With returns a tree that has these files too, in the place of any at their paths.
func (t *Tree) With(files map[string][]byte) *Tree {
	entries := maps.Clone(t.entries)
	for name, data := range files {
		entries[name] = Bytes(0o644, data)
	}
	return t.Sibling(entries)
}

// ReadFile implements fs.ReadFileFS. A link reads as its target's name, as it does in Git.
func (t *Tree) ReadFile(name string) ([]byte, error) {
	data, err := t.View(name)
	return bytes.Clone(data), err
}

// View is ReadFile without the copy, for code that reads very many files. The caller must not modify the result.
func (t *Tree) View(name string) ([]byte, error) {
	entry, ok := t.entries[name]
	if !ok {
		return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
	}
	if entry.Mode == Submodule {
		return nil, nil
	}
	data, err := entry.Read()
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: err}
	}
	return slices.Clip(data), nil
}

// Peek is View for a search through files of which most are of no interest. It keeps no large one in memory,
// and returns nothing for one that cannot be read: whatever needs that file reports it.
func (t *Tree) Peek(name string) []byte {
	read := t.entries[name].peek
	if read == nil {
		read = func() ([]byte, error) { return t.View(name) }
	}
	data, _ := read()
	return slices.Clip(data)
}

// CopyFile writes out a file, and keeps none in memory for that.
func (t *Tree) CopyFile(to io.Writer, name string) error {
	if stream := t.entries[name].stream; stream != nil {
		if streamed, err := stream(to); err != nil {
			return &fs.PathError{Op: "copy", Path: name, Err: err}
		} else if streamed {
			return nil
		}
	}
	data, err := t.ReadFile(name)
	if err == nil {
		_, err = to.Write(data)
	}
	return err
}

// ReadSmall returns a file of at most so many bytes, and nil for any other. It keeps none in memory.
func (t *Tree) ReadSmall(name string, most int) []byte {
	small := &cappedBuffer{most: most}
	if t.CopyFile(small, name) != nil {
		return nil
	}
	return small.data
}

type cappedBuffer struct {
	data []byte
	most int
}

func (b *cappedBuffer) Write(more []byte) (int, error) {
	if len(b.data)+len(more) > b.most {
		return 0, ErrTooLarge
	}
	b.data = append(b.data, more...)
	return len(more), nil
}

// ReadLink implements fs.ReadLinkFS.
func (t *Tree) ReadLink(name string) (string, error) {
	if stat, err := t.Stat(name); err == nil && stat.Mode().Type() != fs.ModeSymlink {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: fs.ErrInvalid}
	}
	target, err := t.ReadFile(name)
	return string(target), err
}

// Within reports whether name is dir or lies below it.
func Within(name, dir string) bool {
	return dir == "." || name == dir || strings.HasPrefix(name, dir+"/")
}

// Rel returns the slash-separated path that leads from dir to name. Both count from the tree's root.
func Rel(dir, name string) string {
	dir, name = path.Join(".", dir), path.Join(".", name)
	up := ""
	for !Within(name, dir) {
		dir, up = path.Dir(dir), up+"../"
	}
	if dir != "." {
		name = strings.TrimPrefix(name[len(dir):], "/")
	}
	return path.Clean(up + name)
}
