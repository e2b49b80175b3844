package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/object"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

// maxPathLength is Linux's limit. It also bounds how deep trees nest.
const maxPathLength = 4096

// Tree is the files of one commit.
type Tree struct {
	Files  *filetree.Tree
	Commit Hash

	repo    *Repo
	leaves  map[string]object.TreeEntry
	folders map[string]Hash
	// missed has the names of the files that were asked for and are not in this clone.
	missed sync.Map
}

// Tree indexes a commit's files. Their contents load on first use.
func (r *Repo) Tree(ctx context.Context, hash Hash) (*Tree, error) {
	if known, isKnown := r.trees.Get(hash); isKnown {
		return known.(*Tree), nil
	}
	commit, err := r.Commit(hash)
	if err != nil {
		return nil, err
	}
	t := &Tree{Commit: hash, repo: r, leaves: map[string]object.TreeEntry{}, folders: map[string]Hash{}}
	if err := t.index(ctx, ".", commit.object.TreeHash); err != nil {
		return nil, err
	}
	entries := make(map[string]filetree.Entry, len(t.leaves))
	for name, leaf := range t.leaves {
		load := func() ([]byte, error) {
			data, err := r.readBlob(leaf.Hash)
			if errors.Is(err, plumbing.ErrObjectNotFound) {
				t.missed.Store(name, true)
			}
			return data, err
		}
		entries[name] = filetree.Lazy(fileMode(leaf.Mode), load, func(to io.Writer) error {
			return r.withObject(leaf.Hash, anySize, func(blob plumbing.EncodedObject) error {
				return copyObject(to, blob)
			})
		})
	}
	t.Files = r.emptyTree.Sibling(entries)
	r.trees.Add(hash, t)
	return t, nil
}

func (t *Tree) index(ctx context.Context, dir string, hash Hash) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	t.folders[dir] = hash
	var tree object.Tree
	if err := t.repo.withObject(hash, filetree.MaxFileSize, tree.Decode); err != nil {
		return fmt.Errorf("cannot read the folder %q: %w", dir, err)
	}
	for _, entry := range tree.Entries {
		name := path.Join(dir, entry.Name)
		_, isLeaf := t.leaves[name]
		_, isFolder := t.folders[name]
		switch {
		case !SafeName(entry.Name) || isLeaf || isFolder || len(name) > maxPathLength:
			return fmt.Errorf("commit %.8s has an entry %q in %q that Git would refuse to check out; "+
				"remove it, or choose another commit with --base", t.Commit, entry.Name, dir)
		case len(t.leaves) >= filetree.MaxFiles && entry.Mode != filemode.Dir, len(t.folders) > filetree.MaxFiles:
			return filetree.ErrTooManyFiles
		case entry.Mode != filemode.Dir:
			t.leaves[name] = entry
		default:
			if err := t.index(ctx, name, entry.Hash); err != nil {
				return err
			}
		}
	}
	return nil
}

// Missed returns the files that were asked for and are not in this clone.
func (t *Tree) Missed() []string {
	return lists.Reject(t.Files.Paths(), func(name string) bool {
		_, missed := t.missed.Load(name)
		return !missed
	})
}

// SafeName reports whether name is one step down, and not to what some file system reads as .git.
func SafeName(name string) bool {
	visible := strings.Map(func(r rune) rune {
		if r >= 0x200c && r <= 0x206f || r == 0xfeff { // HFS+ ignores some of these.
			return -1
		}
		return r
	}, strings.ToLower(name))
	for part := range strings.SplitSeq(visible, `\`) {
		part, _, _ = strings.Cut(part, ":")
		if stem := strings.TrimRight(part, ". "); stem == ".git" || stem == "git~1" || part == ".." {
			return false
		}
	}
	return name != "" && name != "." && !strings.Contains(name, "/")
}

func fileMode(mode filemode.FileMode) fs.FileMode {
	switch mode {
	case filemode.Executable:
		return 0o755
	case filemode.Symlink:
		return fs.ModeSymlink
	case filemode.Submodule:
		return filetree.Submodule
	default:
		return 0o644
	}
}

func (r *Repo) readBlob(hash Hash) ([]byte, error) {
	if known, isKnown := r.blobs.Load(hash); isKnown {
		return known.([]byte), nil
	}
	var data bytes.Buffer
	err := r.withObject(hash, filetree.MaxFileSize, func(blob plumbing.EncodedObject) error {
		return copyObject(&data, blob)
	})
	if err != nil {
		return nil, err
	}
	kept := bytes.Clone(data.Bytes()) // Buffers grow in steps, and thousands of small files are kept.
	r.blobs.Store(hash, kept)
	return kept, nil
}

const anySize = 1<<63 - 1

// withObject lends an object to use, unless its header says that it is larger than limit.
func (r *Repo) withObject(hash Hash, limit int64, use func(plumbing.EncodedObject) error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, store := range r.readable {
		found, err := store.EncodedObject(plumbing.AnyObject, hash) // It loads a large one only when that is read.
		switch {
		case errors.Is(err, plumbing.ErrObjectNotFound):
			continue
		case err != nil:
			return unreadable(hash, err)
		case found.Size() > limit:
			return filetree.ErrTooLarge
		}
		return use(found)
	}
	return r.notFound(hash)
}

func copyObject(to io.Writer, from plumbing.EncodedObject) error {
	contents, err := from.Reader()
	if err != nil {
		return err
	}
	defer contents.Close()
	_, err = io.Copy(to, contents)
	return err
}

func unreadable(hash Hash, err error) error {
	return fmt.Errorf("cannot read Git object %.8s: %w; run `git fsck`, or %s", hash, err, wayRound)
}
