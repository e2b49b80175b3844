package git

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-billy/v5"
	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
)

func newStorage(files billy.Filesystem) *filesystem.Storage {
	return filesystem.NewStorageWithOptions(anyPackName{files, map[string]string{}}, cache.NewObjectLRUDefault(),
		filesystem.Options{KeepDescriptors: true, LargeObjectThreshold: filetree.MaxFileSize})
}

// borrow adds the object folders that one names as its alternates, and theirs. seen has those that are known.
func (r *Repo) borrow(objects string, seen sets.Set[string]) {
	for line := range strings.Lines(readText(filepath.Join(objects, "info", "alternates"))) {
		line = strings.TrimSpace(line)
		lender := join(objects, line)
		switch {
		case line == "" || strings.HasPrefix(line, "#") || seen.Has(lender):
		case !exists(lender) || filepath.Base(lender) != "objects":
			r.lostLender = cmp.Or(r.lostLender, lender)
		default:
			seen.Insert(lender)
			r.stores = append(r.stores, newStorage(osfs.New(filepath.Dir(lender))))
			r.borrow(lender, seen)
		}
	}
}

// notFound says why the repository lacks an object that it refers to.
func (r *Repo) notFound(hash Hash) error {
	cause := ", so the repository is damaged; run `git fsck`, or "
	if r.lostLender != "" {
		cause = fmt.Sprintf(", since the repository borrows objects from %s, which cannot be read; "+
			"correct objects/info/alternates, or ",
			r.lostLender)
	} else if len(r.Config.within("remote", "promisor")) > 0 || r.Config.Get("extensions.partialclone") != "" {
		cause = ", since this is a partial clone; fetch the rest with `git fetch --refetch --no-filter`, or "
	}
	return fmt.Errorf("%w: %.8s%s%s", plumbing.ErrObjectNotFound, hash, cause, wayRound)
}

// allStores is a repository's storage with the objects that it borrows.
type allStores struct {
	*filesystem.Storage
	stores []*filesystem.Storage
}

func (a allStores) EncodedObject(kind plumbing.ObjectType, hash Hash) (plumbing.EncodedObject, error) {
	for _, store := range a.stores {
		if found, err := store.EncodedObject(kind, hash); !errors.Is(err, plumbing.ErrObjectNotFound) {
			return found, err
		}
	}
	return nil, plumbing.ErrObjectNotFound
}

func (a allStores) HashesWithPrefix(prefix []byte) ([]Hash, error) {
	var all []Hash
	for _, store := range a.stores {
		found, err := store.HashesWithPrefix(prefix)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

// anyPackName shows each pack as pack-CHECKSUM, the only name that go-git reads. Git takes any,
// and `git maintenance` writes loose-CHECKSUM. A pack without an index is unfinished, and is hidden.
type anyPackName struct {
	billy.Filesystem
	// actual maps the paths that go-git was shown to the real ones.
	actual map[string]string
}

type renamed struct {
	fs.FileInfo
	name string
}

func (r renamed) Name() string { return r.name }

func (a anyPackName) ReadDir(dir string) ([]fs.FileInfo, error) {
	files, err := a.Filesystem.ReadDir(dir)
	if err != nil || dir != a.Join("objects", "pack") {
		return files, err
	}
	var packs []fs.FileInfo
	for _, index := range files {
		stem, isIndex := strings.CutSuffix(index.Name(), ".idx")
		if !isIndex || !slices.ContainsFunc(files, func(file fs.FileInfo) bool { return file.Name() == stem+".pack" }) {
			continue
		}
		checksum, err := a.packChecksum(a.Join(dir, index.Name()), index.Size())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", index.Name(), err)
		}
		for _, extension := range []string{".idx", ".pack"} {
			a.actual[a.Join(dir, "pack-"+checksum+extension)] = a.Join(dir, stem+extension)
		}
		packs = append(packs, renamed{index, "pack-" + checksum + ".pack"})
	}
	return packs, nil
}

// packChecksum reads the first of the two checksums that end an index.
func (a anyPackName) packChecksum(index string, size int64) (string, error) {
	file, err := a.Filesystem.Open(index)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var checksum Hash
	_, err = file.ReadAt(checksum[:], size-2*int64(len(checksum)))
	return hex.EncodeToString(checksum[:]), err
}

func (a anyPackName) Open(name string) (billy.File, error) {
	return a.Filesystem.Open(cmp.Or(a.actual[name], name))
}
