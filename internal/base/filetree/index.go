package filetree

import (
	"io"
	"io/fs"
	"path/filepath"
)

// Of indexes any file system, leaving out .git. A Tree is returned as it is.
func Of(fsys fs.FS) (*Tree, error) {
	if tree, ok := fsys.(*Tree); ok {
		return tree, nil
	}
	entries := map[string]Entry{}
	err := fs.WalkDir(fsys, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.Name() == ".git" && d.IsDir():
			return fs.SkipDir
		case d.Name() == ".git" || d.Type()&^fs.ModeSymlink != 0:
			return nil
		case len(entries) == MaxFiles:
			return ErrTooManyFiles
		}
		entries[name], err = entryOf(fsys, name, d)
		return err
	})
	if err != nil {
		return nil, err
	}
	return New(entries), nil
}

func entryOf(fsys fs.FS, name string, d fs.DirEntry) (Entry, error) {
	if d.Type() == fs.ModeSymlink {
		target, err := fs.ReadLink(fsys, name)
		return Bytes(fs.ModeSymlink, []byte(filepath.ToSlash(target))), err
	}
	stat, err := d.Info()
	if err != nil {
		return Entry{}, err
	}
	mode := fs.FileMode(0o644)
	if stat.Mode()&0o100 != 0 {
		mode = 0o755
	}
	load := func() ([]byte, error) {
		if stat.Size() > MaxFileSize {
			return nil, ErrTooLarge
		}
		return fs.ReadFile(fsys, name)
	}
	return Lazy(mode, load, func(to io.Writer) error {
		file, err := fsys.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = io.Copy(to, file)
		return err
	}), nil
}

// FromStrings builds a tree of regular files from their paths and contents.
func FromStrings(files map[string]string) *Tree {
	entries := make(map[string]Entry, len(files))
	for name, text := range files {
		entries[name] = Bytes(0o644, []byte(text))
	}
	return New(entries)
}
