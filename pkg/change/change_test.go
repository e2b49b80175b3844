package change_test

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"gitlab.com/agent2flux/agent2flux/pkg/change"
)

func base() fstest.MapFS {
	return fstest.MapFS{
		"a.yaml":     {Data: []byte("a")},
		"bin/run.sh": {Data: []byte("run"), Mode: 0o755},
		"link":       {Data: []byte("a.yaml"), Mode: fs.ModeSymlink},
	}
}

func TestDiff(t *testing.T) {
	for _, c := range []struct {
		name string
		edit func(*change.Set)
		want []string
	}{
		{"empty", func(*change.Set) {}, nil},
		{"no real change", func(s *change.Set) { s.Write("a.yaml", []byte("a")); s.Delete("missing") }, nil},
		{"add and modify", func(s *change.Set) { s.Write("bin/run.sh", []byte("new")); s.Write("b.yaml", []byte("b")) },
			[]string{"add >b.yaml >b -rw-r--r--", "modify >bin/run.sh run>new -rwxr-xr-x"}},
		{"copy", func(s *change.Set) { s.Derive("bin/run.sh", "run.sh", []byte("run")) }, []string{"add >run.sh >run -rwxr-xr-x"}},
		{"split", func(s *change.Set) {
			s.Derive("a.yaml", "b.yaml", []byte("b"))
			s.Derive("a.yaml", "c.yaml", []byte("larger"))
			s.Delete("a.yaml")
		}, []string{"add >b.yaml >b -rw-r--r--", "move a.yaml>c.yaml a>larger -rw-r--r--"}},
		{"move and replace", func(s *change.Set) {
			s.Derive("a.yaml", "b.yaml", []byte("a"))
			s.Replace("a.yaml", []byte("other"))
		}, []string{"add >a.yaml >other -rw-r--r--", "move a.yaml>b.yaml a>a -rw-r--r--"}},
		{"replace alone", func(s *change.Set) { s.Replace("a.yaml", []byte("other")) }, []string{"modify >a.yaml a>other -rw-r--r--"}},
		{"delete a link", func(s *change.Set) { s.Delete("link") }, []string{"delete >link a.yaml> L---------"}},
		{"a file with a link's text", func(s *change.Set) { s.Write("link", []byte("a.yaml")) }, []string{"modify >link a.yaml>a.yaml -rw-r--r--"}},
		{"the last call wins", func(s *change.Set) {
			s.Delete("a.yaml")
			s.Write("a.yaml", []byte("again"))
			s.Write("b.yaml", nil)
			s.Delete("b.yaml")
		}, []string{"modify >a.yaml a>again -rw-r--r--"}},
	} {
		var set change.Set
		c.edit(&set)
		changes, err := set.Diff(base())
		var got []string
		for _, c := range changes {
			got = append(got, fmt.Sprintf("%s %s>%s %s>%s %s", c.Action, c.From, c.Path, c.Old, c.New, c.Mode))
		}
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q (error: %v), want %q", c.name, got, err, c.want)
		}
	}
}

func TestApply(t *testing.T) {
	var set change.Set
	set.Delete("bin/run.sh")
	set.Derive("bin/run.sh", "bin", []byte("a folder became a file"))
	set.Write("new/b.yaml", []byte("b"))
	result, err := set.Apply(base())
	if err != nil {
		t.Fatal(err)
	}
	if err := fstest.TestFS(result, "a.yaml", "bin", "link", "new/b.yaml"); err != nil {
		t.Error(err)
	}
	if stat, err := fs.Stat(result, "bin"); err != nil || stat.Mode() != 0o755 {
		t.Errorf("bin is %v (error: %v)", stat, err)
	}
	if data, err := fs.ReadFile(result, "new/b.yaml"); err != nil || string(data) != "b" {
		t.Errorf("new/b.yaml holds %q (error: %v)", data, err)
	}
}

func TestApplyRefusesPaths(t *testing.T) {
	const outside, both = "not a path inside the repository", "both a file and a folder"
	for name, want := range map[string]string{
		"": outside, ".": outside, "../x": outside, "/x": outside, "a/../../x": outside, ".git/config": outside, "a/.GIT/x": outside,
		"bin": both, "a.yaml/b/c": both, "link/x": both,
	} {
		var set change.Set
		set.Write(name, nil)
		if _, err := set.Apply(base()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error is %v, want %q", name, err, want)
		}
	}
}
