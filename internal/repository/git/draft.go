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

// Draft is a commit in memory, with every object that its parent lacks.
type Draft struct {
	// Commit may be replaced by another that makes the same change.
	Commit *Commit

	objects *memory.Storage
	inBase  sets.Set[Hash]
}

// Draft builds the commit that makes changes to t. It writes nothing.
func (t *Tree) Draft(ctx context.Context, changes []change.Change, who Identity, message string) (*Draft, error) {
	d := &Draft{objects: memory.NewStorage(), inBase: sets.Set[Hash]{}}
	for _, leaf := range t.leaves {
		d.inBase.Insert(leaf.Hash)
	}
	for _, folder := range t.folders {
		d.inBase.Insert(folder)
	}
	leaves := maps.Clone(t.leaves)
	for _, c := range changes {
		delete(leaves, c.From)
		delete(leaves, c.Path)
	}
	for _, c := range changes {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if c.Action != change.Delete {
			blob := &plumbing.MemoryObject{}
			blob.SetType(plumbing.BlobObject)
			_, _ = blob.Write(c.New) // It appends to a slice.
			leaves[c.Path] = object.TreeEntry{Mode: gitMode(c.Mode), Hash: d.add(blob)}
		}
	}
	root, err := d.addTree("", slices.Sorted(maps.Keys(leaves)), leaves)
	if err != nil {
		return nil, err
	}
	now := time.Now()
	commit := object.Commit{
		Author:       object.Signature{Name: who.Author.Name, Email: who.Author.Email, When: now},
		Committer:    object.Signature{Name: who.Committer.Name, Email: who.Committer.Email, When: now},
		Message:      strings.ReplaceAll(message, "\x00", ""),
		TreeHash:     root,
		ParentHashes: []Hash{t.Commit},
	}
	commit.Message = sealedMessage(commit)
	raw := &plumbing.MemoryObject{}
	if err := commit.Encode(raw); err != nil {
		return nil, err
	}
	d.Commit, err = decodeCommit(raw)
	return d, err
}

// addTree builds the folder prefix from the sorted paths below it.
func (d *Draft) addTree(prefix string, paths []string, leaves map[string]object.TreeEntry) (Hash, error) {
	var tree object.Tree
	for len(paths) > 0 {
		name, _, isFolder := strings.Cut(paths[0][len(prefix):], "/")
		entry, isLeaf := leaves[prefix+name]
		if !SafeName(name) || isFolder && isLeaf {
			return Hash{}, fmt.Errorf("cannot commit %q: Git would refuse to check it out", paths[0])
		}
		count := 1
		if isFolder {
			count, _ = slices.BinarySearch(paths, prefix+name+"0") // '0' is the byte after '/'.
			hash, err := d.addTree(prefix+name+"/", paths[:count], leaves)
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

// pack encodes the draft for a repository that has its parent.
func (d *Draft) pack() (*bytes.Buffer, error) {
	d.add(d.Commit.raw)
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
