package git

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/parallel"
)

// Uncommitted returns those of paths that the work tree has otherwise than t.
// It finds none unless t is HEAD's. go-git's Status would report every file
// under autocrlf, and hashes the whole work tree.
func (t *Tree) Uncommitted(paths []string) []string {
	if head, err := t.repo.Resolve("HEAD"); err != nil || head.Commit != t.Commit || t.repo.workTree == "" {
		return nil
	}
	leftOut := sync.OnceValue(t.repo.leftOut)
	isEdited := parallel.Map(paths, func(name string) bool {
		entry, committed := t.Files.Entry(name)
		file := filepath.Join(t.repo.workTree, filepath.FromSlash(name))
		stat, err := os.Lstat(file)
		switch {
		case entry.Mode == filetree.Submodule:
			return false
		case err != nil:
			return committed && !leftOut()(name)
		case !committed:
			return !stat.IsDir()
		default:
			return !sameContents(entry, file, stat)
		}
	})
	var edited []string
	for i, name := range paths {
		if isEdited[i] {
			edited = append(edited, name)
		}
	}
	return edited
}

// leftOut returns a test for the paths that a sparse checkout omits on purpose.
func (r *Repo) leftOut() func(name string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	index, err := r.storage.Index()
	if err != nil { // go-git cannot read a sparse or a split index.
		return func(string) bool { return r.Config.isTrue("core.sparsecheckout") }
	}
	skipped := sets.Set[string]{}
	for _, entry := range index.Entries {
		if entry.SkipWorktree {
			skipped.Insert(entry.Name)
		}
	}
	return skipped.Has
}

func sameContents(entry filetree.Entry, file string, stat fs.FileInfo) bool {
	committed, err := entry.Read()
	if err != nil {
		return true // Nothing was made of a file that cannot be read.
	}
	if stat.Mode()&fs.ModeSymlink != 0 {
		target, err := os.Readlink(file)
		return err == nil && filepath.ToSlash(target) == string(committed)
	}
	if !stat.Mode().IsRegular() || stat.Size() > 2*filetree.MaxFileSize {
		return false
	}
	current, err := os.ReadFile(file)
	return err == nil &&
		(bytes.Equal(unixLineEnds(current), unixLineEnds(committed)) || isLFSPointerTo(committed, current))
}

func unixLineEnds(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }

func isLFSPointerTo(pointer, contents []byte) bool {
	return bytes.Contains(pointer, fmt.Appendf(nil, "\noid sha256:%x\n", sha256.Sum256(contents)))
}

// WorkTree returns the checkout's root, or "" for a bare repository.
func (r *Repo) WorkTree() string { return r.workTree }

// ToCommit returns what `git commit` would hold after `git add --all`, given the files on disk and those of HEAD,
// if there is one.
func (r *Repo) ToCommit(onDisk, head *filetree.Tree) *filetree.Tree {
	var patterns []gitignore.Pattern
	addRules := func(text string, dir []string) {
		for line := range strings.Lines(text) {
			line = strings.TrimSpace(line)
			if line != "" && line[0] != '#' {
				patterns = append(patterns, gitignore.ParsePattern(line, dir))
			}
		}
	}
	addRules(readText(filepath.Join(r.commonDir, "info", "exclude")), nil)
	for _, name := range onDisk.Paths() {
		if steps := strings.Split(name, "/"); path.Base(name) == ".gitignore" {
			text, _ := onDisk.ReadFile(name) // Git too goes on without one that it cannot read.
			addRules(string(text), steps[:len(steps)-1])
		}
	}
	ignored, entries := gitignore.NewMatcher(patterns), map[string]filetree.Entry{}
	head = cmp.Or(head, filetree.New(nil))
	for _, name := range onDisk.Paths() {
		if head.IsFile(name) || !ignored.Match(strings.Split(name, "/"), false) {
			entries[name], _ = onDisk.Entry(name)
		}
	}
	leftOut := r.leftOut()
	for _, name := range head.Paths() {
		if _, isOnDisk := entries[name]; !isOnDisk && leftOut(name) {
			entries[name], _ = head.Entry(name)
		}
	}
	return head.Sibling(entries)
}
