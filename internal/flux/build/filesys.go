package build

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
)

// mount is where kustomize sees the tree, so that a path which climbs out of it finds nothing.
const mount = "/repository"

// buildFS shows kustomize a tree, with the kustomization that Flux generates laid over it.
type buildFS struct {
	tree          *filetree.Tree
	kustomization string
	generated     []byte
	// others are the files that may hold a patch within a string. refused is the first file that was past the limits.
	others  []string
	refused *Error
	// size is that of the files that were read, each counted once.
	size     atomic.Uint64
	read     sync.Map
	repeated int
}

// inTree maps kustomize's path to the tree's. Outside the mount it gives a path that no tree has.
func inTree(name string) string {
	return filetree.Rel(mount[1:], path.Clean("/" + filepath.ToSlash(name))[1:])
}

// ReadFile is the one way by which bytes reach kustomize, so the limits are here.
func (b *buildFS) ReadFile(name string) (data []byte, err error) {
	switch name = inTree(name); {
	case name == b.kustomization:
		data = b.generated
	case b.tree.IsDir(name):
		return nil, errors.New("it is a folder")
	default:
		data, err = b.tree.ReadFile(name)
	}
	if _, again := b.read.LoadOrStore(name, true); !again {
		b.size.Add(uint64(len(data)))
	} else if refusal := b.repeat(len(data)); refusal != nil {
		b.refused = cmp.Or(b.refused, refusal)
		return nil, refusal
	}
	if err == nil {
		isListing := slices.Contains(konfig.RecognizedKustomizationFileNames(), path.Base(name))
		err = yamledit.CheckLimits(data, isListing || slices.Contains(b.others, name))
	}
	if errors.Is(err, ErrLimit) || errors.Is(err, filetree.ErrTooLarge) {
		b.refused = cmp.Or(b.refused, errorIn(name, err))
		return nil, err
	}
	return data, err
}

func (b *buildFS) IsDir(name string) bool { return b.tree.IsDir(inTree(name)) }

func (b *buildFS) Exists(name string) bool {
	return b.IsDir(name) || b.tree.IsFile(inTree(name)) || inTree(name) == b.kustomization
}

func (b *buildFS) CleanedAbs(name string) (filesys.ConfirmedDir, string, error) {
	name = filepath.Clean(name)
	switch {
	case b.IsDir(name):
		return filesys.ConfirmedDir(name), "", nil
	case b.Exists(name):
		return filesys.ConfirmedDir(filepath.Dir(name)), filepath.Base(name), nil
	default:
		return "", "", &fs.PathError{
			Op: "open", Path: strings.TrimPrefix(filepath.ToSlash(name), mount+"/"), Err: fs.ErrNotExist,
		}
	}
}

// A build with plugins off calls none of these.

func (*buildFS) Create(string) (filesys.File, error)  { return nil, errors.ErrUnsupported }
func (*buildFS) Open(string) (filesys.File, error)    { return nil, errors.ErrUnsupported }
func (*buildFS) Mkdir(string) error                   { return errors.ErrUnsupported }
func (*buildFS) MkdirAll(string) error                { return errors.ErrUnsupported }
func (*buildFS) RemoveAll(string) error               { return errors.ErrUnsupported }
func (*buildFS) ReadDir(string) ([]string, error)     { return nil, errors.ErrUnsupported }
func (*buildFS) Glob(string) ([]string, error)        { return nil, errors.ErrUnsupported }
func (*buildFS) WriteFile(string, []byte) error       { return errors.ErrUnsupported }
func (*buildFS) Walk(string, filepath.WalkFunc) error { return errors.ErrUnsupported }
