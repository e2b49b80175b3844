package deliver

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
)

// checkOut also removes what a run that was killed has left.
func checkOut(out string) error {
	staging, err := stagingFor(out)
	if err == nil {
		err = os.RemoveAll(staging)
	}
	var entries []fs.DirEntry
	if err == nil {
		entries, err = os.ReadDir(out)
	}
	switch {
	case len(entries) > 0:
		return fmt.Errorf("--out %s is not empty; name a new or empty folder", out)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("cannot use --out: %w; name a new or empty folder", err)
	}
	return nil
}

// stagingFor names a folder in the nearest one that exists, and so on the same file system as out.
func stagingFor(out string) (string, error) {
	out, err := filepath.Abs(out)
	nearest := out
	for !isDir(nearest) && nearest != filepath.Dir(nearest) {
		nearest = filepath.Dir(nearest)
	}
	return filepath.Join(nearest, fmt.Sprintf(".agent2flux-%08x", crc32.ChecksumIEEE([]byte(out)))), err
}

// writeFolder writes the proposal's whole tree to a staging folder, and renames it to out.
func writeFolder(ctx context.Context, out string, p Proposal) error {
	if err := checkOut(out); err != nil {
		return err
	}
	staging, err := stagingFor(out)
	if err == nil {
		err = os.Mkdir(staging, 0o700)
	}
	if err != nil {
		return fmt.Errorf("cannot write to --out: %w; name a folder that you can write to", err)
	}
	defer os.RemoveAll(staging)
	staged := filepath.Join(staging, "tree") // Unlike staging, it gets the user's usual permissions.
	if err := stage(ctx, staged, p); err != nil {
		return fmt.Errorf("nothing was written to %s: %w", out, err)
	}
	if isDir(out) {
		return moveContents(staged, out)
	}
	if err := os.MkdirAll(filepath.Dir(filepath.Clean(out)), 0o755); err != nil {
		return err
	}
	return os.Rename(staged, out)
}

// moveContents fills a folder that cannot be replaced, because it may be a mount point or a shell's current folder.
func moveContents(from, to string) error {
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	for i, entry := range entries {
		if err := os.Rename(filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())); err != nil {
			for _, moved := range entries[:i] {
				err = errors.Join(err, os.RemoveAll(filepath.Join(to, moved.Name())))
			}
			return err
		}
	}
	return nil
}

// outFile is one entry of the resulting tree.
type outFile struct {
	mode  fs.FileMode
	write func(to io.Writer) error
}

func stage(ctx context.Context, dir string, p Proposal) error {
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	files := resultingFiles(p)
	// Every folder exists before any link does, so no write can pass through a link.
	for name := range files {
		if slices.ContainsFunc(strings.Split(name, "/"), func(step string) bool { return !git.SafeName(step) }) {
			return fmt.Errorf("%q is not a path inside a repository; rename or remove it", name)
		}
		if err := errors.Join(ctx.Err(), root.MkdirAll(path.Dir(name), 0o755)); err != nil {
			return err
		}
	}
	for name, file := range files {
		if err := errors.Join(ctx.Err(), create(root, name, file)); err != nil {
			return err
		}
	}
	return nil
}

func resultingFiles(p Proposal) map[string]outFile {
	files := map[string]outFile{}
	for _, name := range p.On.Tree.Paths() {
		entry, _ := p.On.Tree.Entry(name)
		files[name] = outFile{entry.Mode, func(to io.Writer) error { return p.On.Tree.CopyFile(to, name) }}
	}
	for _, c := range p.Changes {
		delete(files, c.From)
		delete(files, c.Path)
	}
	for _, c := range p.Changes {
		if c.Action != change.Delete {
			files[c.Path] = outFile{c.Mode, func(to io.Writer) error {
				_, err := to.Write(c.New)
				return err
			}}
		}
	}
	return files
}

func create(root *os.Root, name string, file outFile) error {
	switch file.mode {
	case filetree.Submodule: // An empty folder, as after git clone.
		return root.Mkdir(name, 0o755)
	case fs.ModeSymlink:
		var target strings.Builder
		if err := file.write(&target); err != nil {
			return err
		}
		return root.Symlink(target.String(), name)
	}
	created, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, file.mode.Perm()|0o644)
	if err != nil {
		return err
	}
	return errors.Join(file.write(created), created.Close())
}

func isDir(name string) bool {
	stat, err := os.Stat(name)
	return err == nil && stat.IsDir()
}
