package git

import (
	"crypto/sha256"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
)

// sealTrailer ends the message of each commit that agent2flux writes. Its value
// covers the tree, the parent, the author and the message, so amending or
// rebasing breaks it, while signing does not. It tells whose work a commit is,
// and is no defence against forgery.
const sealTrailer = SealKey + ": "

// SealKey is that trailer's name.
const SealKey = "Agent2flux-Checksum"

// Commit is a commit object, which need not be in any repository yet.
type Commit struct {
	Hash   Hash
	object object.Commit
	// raw is kept because encoding object anew can drop headers, and so change the hash.
	raw plumbing.EncodedObject
}

// Commit reads a commit of this repository.
func (r *Repo) Commit(hash Hash) (*Commit, error) {
	var commit *Commit
	err := r.withObject(hash, filetree.MaxFileSize, func(stored plumbing.EncodedObject) (err error) {
		commit, err = decodeCommit(stored)
		return err
	})
	return commit, err
}

func decodeCommit(stored plumbing.EncodedObject) (*Commit, error) {
	raw := &plumbing.MemoryObject{}
	raw.SetType(stored.Type())
	if err := copyObject(raw, stored); err != nil {
		return nil, err
	}
	commit := &Commit{Hash: raw.Hash(), raw: raw}
	return commit, commit.object.Decode(raw)
}

// Author returns who wrote the commit.
func (c *Commit) Author() Person { return Person{c.object.Author.Name, c.object.Author.Email} }

// IsOurs reports whether agent2flux wrote the commit, and nobody has changed it since.
func (c *Commit) IsOurs() bool { return sameWords(c.object.Message, sealedMessage(c.object)) }

// SameTree reports whether both commits have the same files.
func (c *Commit) SameTree(other *Commit) bool { return c.object.TreeHash == other.object.TreeHash }

// Parent returns the only parent. It is zero for a merge, and for a first commit.
func (c *Commit) Parent() Hash {
	if len(c.object.ParentHashes) != 1 {
		return Hash{}
	}
	return c.object.ParentHashes[0]
}

// Subject returns the first line of the message.
func (c *Commit) Subject() string {
	subject, _, _ := strings.Cut(strings.TrimSpace(c.object.Message), "\n")
	return subject
}

// IsBy reports whether one of an identity's addresses is the author's or the committer's.
func (c *Commit) IsBy(who Identity) bool {
	return slices.ContainsFunc([]string{c.object.Author.Email, c.object.Committer.Email}, func(email string) bool {
		return email != "" &&
			(strings.EqualFold(email, who.Author.Email) || strings.EqualFold(email, who.Committer.Email))
	})
}

// SameMessage reports whether both commits say the same.
func (c *Commit) SameMessage(other *Commit) bool {
	return sameWords(unsealed(c.object.Message), unsealed(other.object.Message))
}

// sameWords ignores white space, which `git commit --amend` tidies.
func sameWords(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }

func sealedMessage(c object.Commit) string {
	message := unsealed(c.Message)
	sum := sha256.Sum256(fmt.Appendln(nil, c.TreeHash, c.ParentHashes, c.Author.Name, c.Author.Email,
		strings.Fields(message)))
	return fmt.Sprintf("%s\n\n%s%x\n", strings.TrimSpace(message), sealTrailer, sum[:8])
}

func unsealed(message string) string {
	message, _, _ = strings.Cut(message, "\n"+sealTrailer)
	return message
}

// Contains reports whether ancestor is tip or in its history, as far as this clone has it.
func (r *Repo) Contains(tip, ancestor Hash) bool {
	for hash := range r.ancestors(tip) {
		if hash == ancestor {
			return true
		}
	}
	return false
}

// ancestors yields tip, and then its history.
func (r *Repo) ancestors(tip Hash) iter.Seq[Hash] {
	return func(yield func(Hash) bool) {
		seen := sets.Set[Hash]{}
		for queue := []Hash{tip}; len(queue) > 0; queue = queue[1:] {
			hash := queue[0]
			if seen.Has(hash) {
				continue
			}
			seen.Insert(hash)
			if !yield(hash) {
				return
			}
			if commit, err := r.Commit(hash); err == nil { // A shallow clone's history just ends.
				queue = append(queue, commit.object.ParentHashes...)
			}
		}
	}
}
