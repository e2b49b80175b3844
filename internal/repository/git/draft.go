package git

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/storage/memory"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/pkg/change"
)

// Draft is a line of commits in memory, with every object that its base lacks.
type Draft struct {
	// Commits are in order. They may be replaced by others that make the same changes.
	Commits []*Commit

	base    Hash
	leaves  map[string]object.TreeEntry
	objects *memory.Storage
	inBase  sets.Set[Hash]
}

// NewDraft starts a line of commits on t. It writes nothing.
func (t *Tree) NewDraft() *Draft {
	d := &Draft{base: t.Commit, leaves: maps.Clone(t.leaves), objects: memory.NewStorage(), inBase: sets.Set[Hash]{}}
	for _, leaf := range t.leaves {
		d.inBase.Insert(leaf.Hash)
	}
	for _, folder := range t.folders {
		d.inBase.Insert(folder)
	}
	return d
}

// Tip returns the last commit, or the base while there is none.
func (d *Draft) Tip() Hash {
	if len(d.Commits) == 0 {
		return d.base
	}
	return d.Commits[len(d.Commits)-1].Hash
}

// Add makes a commit of ours.
func (d *Draft) Add(ctx context.Context, changes []change.Change, who Identity, message string) error {
	commit, err := d.next(ctx, changes, who.Committer)
	if err != nil {
		return err
	}
	commit.Author = object.Signature{Name: who.Author.Name, Email: who.Author.Email, When: commit.Committer.When}
	commit.Message = strings.ReplaceAll(message, "\x00", "")
	commit.Message = sealedMessage(commit)
	return d.append(commit)
}

// Copy makes a commit with the author and the message of someone else's.
func (d *Draft) Copy(ctx context.Context, changes []change.Change, committer Person, original *Commit) error {
	commit, err := d.next(ctx, changes, committer)
	if err != nil {
		return err
	}
	commit.Author, commit.Message = original.object.Author, original.object.Message
	return d.append(commit)
}

func (d *Draft) next(ctx context.Context, changes []change.Change, committer Person) (object.Commit, error) {
	for _, c := range changes {
		delete(d.leaves, c.From)
		delete(d.leaves, c.Path)
	}
	for _, c := range changes {
		if err := ctx.Err(); err != nil {
			return object.Commit{}, err
		}
		if c.Action != change.Delete {
			blob := &plumbing.MemoryObject{}
			blob.SetType(plumbing.BlobObject)
			_, _ = blob.Write(c.New) // It appends to a slice.
			d.leaves[c.Path] = object.TreeEntry{Mode: gitMode(c.Mode), Hash: d.add(blob)}
		}
	}
	root, err := d.addTree("", slices.Sorted(maps.Keys(d.leaves)))
	return object.Commit{
		Committer: object.Signature{Name: committer.Name, Email: committer.Email, When: time.Now()},
		TreeHash:  root, ParentHashes: []Hash{d.Tip()},
	}, err
}

func (d *Draft) append(commit object.Commit) error {
	raw := &plumbing.MemoryObject{}
	if err := commit.Encode(raw); err != nil {
		return err
	}
	decoded, err := decodeCommit(raw)
	d.Commits = append(d.Commits, decoded)
	return err
}

// addTree builds the folder prefix from the sorted paths below it.
func (d *Draft) addTree(prefix string, paths []string) (Hash, error) {
	var tree object.Tree
	for len(paths) > 0 {
		name, _, isFolder := strings.Cut(paths[0][len(prefix):], "/")
		entry, isLeaf := d.leaves[prefix+name]
		if !SafeName(name) || isFolder && isLeaf {
			return Hash{}, fmt.Errorf("cannot commit %q: Git would refuse to check it out", paths[0])
		}
		count := 1
		if isFolder {
			count, _ = slices.BinarySearch(paths, prefix+name+"0") // '0' is the byte after '/'.
			hash, err := d.addTree(prefix+name+"/", paths[:count])
			if err != nil {
				return Hash{}, err
			}
			entry = object.TreeEntry{Mode: filemode.Dir, Hash: hash}
		}
		entry.Name = name
		tree.Entries = append(tree.Entries, entry)
		paths = paths[count:]
	}
	sort.Sort(object.TreeEntrySorter(tree.Entries))
	raw := &plumbing.MemoryObject{}
	if err := tree.Encode(raw); err != nil {
		return Hash{}, err
	}
	return d.add(raw), nil
}

func (d *Draft) add(raw plumbing.EncodedObject) Hash {
	if !d.inBase.Has(raw.Hash()) {
		d.objects.Objects[raw.Hash()] = raw
	}
	return raw.Hash()
}

// pack encodes the draft for a repository that has its base.
func (d *Draft) pack() (*bytes.Buffer, error) {
	for _, commit := range d.Commits {
		d.add(commit.raw)
	}
	var pack bytes.Buffer
	const noDeltas = 0
	_, err := packfile.NewEncoder(&pack, d.objects,
		false).Encode(slices.Collect(maps.Keys(d.objects.Objects)), noDeltas)
	return &pack, err
}

func gitMode(mode fs.FileMode) filemode.FileMode {
	switch {
	case mode&fs.ModeSymlink != 0:
		return filemode.Symlink
	case mode&0o100 != 0:
		return filemode.Executable
	}
	return filemode.Regular
}
