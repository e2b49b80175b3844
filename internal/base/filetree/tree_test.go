package filetree_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
)

func sample() *filetree.Tree {
	return filetree.New(map[string]filetree.Entry{
		"a/b/é.yaml": filetree.Bytes(0o644, []byte("text")),
		"a/run":      filetree.Bytes(0o755, nil),
		"a.yaml":     filetree.Bytes(0o644, nil),
		"a0":         filetree.Bytes(fs.ModeSymlink, []byte("a")),
		"vendor":     {Mode: filetree.Submodule},
	})
}

func TestACopyKeepsNothingAndHasTheBytesThatWereRead(t *testing.T) {
	disk := fstest.MapFS{"a": {Data: []byte("first")}}
	tree, err := filetree.Of(disk)
	if err != nil {
		t.Fatal(err)
	}
	var seen strings.Builder
	copyErr := tree.CopyFile(&seen, "a")
	disk["a"].Data = []byte(" second")
	read, readErr := tree.ReadFile("a")
	seen.Write(read)
	disk["a"].Data = []byte(" third")
	if err := errors.Join(copyErr, readErr, tree.CopyFile(&seen, "a")); err != nil || seen.String() != "first second second" {
		t.Errorf("got %q, %v", seen.String(), err)
	}
}

func TestTreeIsAFileSystem(t *testing.T) {
	if err := fstest.TestFS(sample(), "a/b/é.yaml", "a/run", "a.yaml", "a0", "vendor"); err != nil {
		t.Error(err)
	}
	if err := fstest.TestFS(filetree.New(nil)); err != nil {
		t.Error(err)
	}
}

func TestListings(t *testing.T) {
	tree := sample()
	files := tree.Filter(func(name string, _ filetree.Entry) bool { return tree.IsFile(name) })
	for name, c := range map[string]struct{ got, want []string }{
		"Git's order":  {tree.Under("."), []string{"a.yaml", "a/b/é.yaml", "a/run", "a0", "vendor"}},
		"a folder":     {tree.Under("a"), []string{"a/b/é.yaml", "a/run"}},
		"a link":       {tree.Under("a0"), nil},
		"only regular": {files.Paths(), []string{"a.yaml", "a/b/é.yaml", "a/run"}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s: got %q, want %q", name, c.got, c.want)
		}
	}
}

func TestLinksAreNeverFollowed(t *testing.T) {
	tree := sample()
	if _, err := tree.ReadFile("a0/run"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("reading through a link gives %v", err)
	}
	if target, err := tree.ReadLink("a0"); err != nil || target != "a" {
		t.Errorf("the target is %q (error: %v)", target, err)
	}
	for name, want := range map[string]error{"a": fs.ErrInvalid, "a.yaml": fs.ErrInvalid, "missing": fs.ErrNotExist} {
		if _, err := tree.ReadLink(name); !errors.Is(err, want) {
			t.Errorf("%s: error is %v, want %v", name, err, want)
		}
	}
}

func TestOf(t *testing.T) {
	source := fstest.MapFS{
		".git/HEAD": {}, "sub/.git": {}, "pipe": {Mode: fs.ModeNamedPipe},
		"link": {Mode: fs.ModeSymlink, Data: []byte("../outside")},
		"run":  {Mode: 0o700}, "secret": {Mode: 0o600, Data: []byte("first")},
	}
	tree, err := filetree.Of(source)
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]fs.FileMode{"link": fs.ModeSymlink, "run": 0o755, "secret": 0o644}
	if len(tree.Paths()) != len(want) {
		t.Errorf("paths are %q", tree.Paths())
	}
	for name, mode := range want {
		if entry, _ := tree.Entry(name); entry.Mode != mode {
			t.Errorf("%s has mode %v, want %v", name, entry.Mode, mode)
		}
	}
	for range 2 {
		if data, err := tree.ReadFile("secret"); err != nil || string(data) != "first" {
			t.Errorf("read %q (error: %v)", data, err)
		}
		source["secret"].Data = []byte("saved meanwhile")
	}
}

func TestOversizedFileIsRefused(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "huge")
	if err := errors.Join(os.WriteFile(name, nil, 0o600), os.Truncate(name, filetree.MaxFileSize+1)); err != nil {
		t.Fatal(err)
	}
	tree, err := filetree.Of(os.DirFS(dir))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := tree.ReadFile("huge"); !errors.Is(err, filetree.ErrTooLarge) {
		t.Errorf("error is %v", err)
	}
}

func TestWithinAndRel(t *testing.T) {
	for _, c := range []struct {
		dir, name, rel string
		within         bool
	}{
		{".", "a/b", "a/b", true},
		{"a", "a", ".", true},
		{"a", "a/b", "b", true},
		{"a", "ab", "../ab", false},
		{"a/b/c", "a/d", "../../d", false},
		{"a/b", ".", "../..", false},
		{"/a/", "b", "../b", false},
	} {
		if rel, within := filetree.Rel(c.dir, c.name), filetree.Within(c.name, c.dir); rel != c.rel || within != c.within {
			t.Errorf("from %s to %s: got %s, %t; want %s, %t", c.dir, c.name, rel, within, c.rel, c.within)
		}
	}
}

func TestASearchKeepsOnlySmallFiles(t *testing.T) {
	for size, wantLoads := range map[int]int{1 << 10: 1, 1 << 20: 2} {
		loads := 0
		tree := filetree.New(map[string]filetree.Entry{"a": filetree.Lazy(0o644, func() ([]byte, error) {
			loads++
			return make([]byte, size), nil
		}, nil)})
		peeked := tree.Peek("a")
		read, err := tree.ReadFile("a")
		if again := tree.Peek("a"); err != nil || len(peeked)+len(read)+len(again) != 3*size || loads != wantLoads {
			t.Errorf("%d bytes: loaded %d times, want %d: %v", size, loads, wantLoads, err)
		}
	}
}
