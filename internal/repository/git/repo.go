// Package git reads commits, writes commits and pushes them, with go-git
// alone. It never writes to a work tree, an index or HEAD.
package git

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/storer"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/lru"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
)

// Hash names a Git object.
type Hash = plumbing.Hash

// ErrNotRepository means that a folder is neither the root of a checkout nor a bare repository.
var ErrNotRepository = errors.New("not a Git repository")

const wayRound = "pass the project's Git URL in place of this checkout"

// Repo is a repository on disk. It is safe for concurrent use.
type Repo struct {
	// Config is Git's configuration as it applies to this repository.
	Config Config

	workTree string // empty when bare
	// A linked worktree has a gitDir of its own, and shares commonDir.
	gitDir, commonDir string

	mu      sync.Mutex // go-git's storage is not safe for concurrent use
	storage *filesystem.Storage
	// stores is storage, then those that it borrows objects from.
	stores []*filesystem.Storage
	// readable are those, and then what has been fetched into memory.
	readable []storer.EncodedObjectStorer
	// lostLender is a place that it would borrow from, were it there.
	lostLender string

	// emptyTree makes siblings of the commits' trees, and blobs has the files that any of them has read.
	emptyTree *filetree.Tree
	blobs     sync.Map
	// trees has the last few that were indexed.
	trees *lru.Cache
}

// Around returns the root of the checkout that holds the absolute path dir, or dir if none does.
func Around(dir string) string {
	for at := dir; ; at = filepath.Dir(at) {
		if exists(filepath.Join(at, ".git")) {
			return at
		}
		if at == filepath.Dir(at) {
			return dir
		}
	}
}

// Open opens the checkout or bare repository whose root is dir.
//
// It does without git.PlainOpen, which refuses sparse and partial clones and
// opens a pack anew for each object.
func Open(dir string, getenv func(string) string) (*Repo, error) {
	r, err := locate(dir)
	if err != nil {
		return nil, err
	}
	if r.Config, err = loadConfig(r.gitDir, r.commonDir, getenv); err != nil {
		return nil, err
	}
	if err := checkFormat(r.Config); err != nil {
		return nil, err
	}
	r.storage = newStorage(dotgit.NewRepositoryFilesystem(osfs.New(r.gitDir), osfs.New(r.commonDir)))
	r.stores = []*filesystem.Storage{r.storage}
	objects := filepath.Join(r.commonDir, "objects")
	r.borrow(objects, sets.New(objects))
	for _, store := range r.stores {
		r.readable = append(r.readable, store)
	}
	return r, nil
}

// Close releases the repository's files.
func (r *Repo) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	var err error
	for _, store := range r.stores {
		err = errors.Join(err, store.Close())
	}
	return err
}

func locate(dir string) (*Repo, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	r := &Repo{workTree: dir, gitDir: filepath.Join(dir, ".git"), emptyTree: filetree.New(nil), trees: lru.New(4)}
	if link, ok := strings.CutPrefix(readText(r.gitDir), "gitdir: "); ok {
		r.gitDir = join(dir, link)
	} else if !exists(r.gitDir) {
		r.workTree, r.gitDir = "", dir
	}
	r.commonDir = join(r.gitDir, readText(filepath.Join(r.gitDir, "commondir")))
	switch {
	case exists(filepath.Join(r.gitDir, "HEAD")) && exists(filepath.Join(r.commonDir, "objects")):
		return r, nil
	case r.workTree == "":
		return nil, ErrNotRepository
	}
	return nil, fmt.Errorf("the checkout's Git data in %s is missing or unreadable; %s", r.gitDir, wayRound)
}

// checkFormat refuses the extensions that change how objects or refs are stored.
func checkFormat(config Config) error {
	for _, setting := range config {
		name, ok := strings.CutPrefix(setting.key, "extensions.")
		if !ok {
			continue
		}
		switch {
		case name == "objectformat" && setting.value != "sha1":
			return fmt.Errorf("cannot read a repository with %s object names; export it with `git archive`, "+
				"and run on that folder with --out",
				setting.value)
		case name == "objectformat", name == "refstorage" && setting.value == "files":
		case name == "noop", name == "noop-v1", name == "worktreeconfig", name == "relativeworktrees",
			name == "partialclone",
			name == "preciousobjects":
		default:
			return fmt.Errorf("cannot read a repository with %s = %s; %s", setting.key, setting.value, wayRound)
		}
	}
	return nil
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

// readText returns one of Git's small optional files, or "" if there is none.
func readText(name string) string {
	data, _ := os.ReadFile(name)
	return strings.TrimSpace(string(data))
}

// join resolves a path that Git wrote, which is absolute or relative to dir.
func join(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}
