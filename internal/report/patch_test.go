package report

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"gitlab.com/agent2flux/agent2flux/pkg/change"
)

func file(contents string, mode fs.FileMode) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(contents), Mode: mode}
}

func snapshot(t failer, tree fs.FS) map[string]string {
	files := map[string]string{}
	must(t, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if entry.Type() == fs.ModeSymlink {
			files[name], err = fs.ReadLink(tree, name)
			return err
		}
		info, err := entry.Info()
		must(t, err)
		data, err := fs.ReadFile(tree, name)
		files[name] = fmt.Sprintf("%o %q", info.Mode()&0o100, data)
		return err
	}))
	return files
}

// checkWithGit applies the set's patch to a copy of base in the empty folder dir.
func checkWithGit(t failer, dir string, base fstest.MapFS, set *change.Set) {
	changes, err := set.Diff(base)
	must(t, err)
	want, err := set.Apply(base)
	must(t, err)
	var patch bytes.Buffer
	must(t, WritePatch(&patch, changes))
	must(t, os.CopyFS(dir, base))
	if len(changes) > 0 {
		git := exec.Command("git", "apply", "--whitespace=nowarn")
		git.Dir, git.Stdin = dir, bytes.NewReader(patch.Bytes())
		git.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES="+filepath.Dir(dir))
		if output, err := git.CombinedOutput(); err != nil {
			t.Fatal(err, string(output), patch.String())
		}
	}
	if got, want := snapshot(t, os.DirFS(dir)), snapshot(t, want); !maps.Equal(got, want) {
		t.Fatal("got", got, "\nwant", want, "\n", patch.String())
	}
}

func TestGitAppliesEveryKindOfChange(t *testing.T) {
	base := fstest.MapFS{"link": file("target", fs.ModeSymlink), "becomes-folder": file("a\n", 0o644), "becomes-file/x": file("b\n", 0o644)}
	var set change.Set
	for name := range base {
		set.Delete(name)
	}
	set.Derive("becomes-folder", "becomes-folder/x", []byte("a\n"))
	set.Write("becomes-file", []byte("c\n"))
	contents := []string{"", "a\nb\n", "a\r\nb\r\n", "a\nb", "\n", "-- a\n++ b\n\\ c\n", "\xff\n", "\x00\x01" + strings.Join(oddNames(), "")}
	for i, before := range contents {
		for j, after := range contents {
			name := fmt.Sprintf("%d-%d", i, j)
			for _, dir := range []string{"edited/", "from/", "deleted/"} {
				base[dir+name] = file(before, []fs.FileMode{0o644, 0o755}[j%2])
			}
			set.Write("edited/"+name, []byte(after))
			set.Derive("from/"+name, "to/"+name, []byte(after))
			set.Derive("edited/"+name, "added/"+name, []byte(after))
			set.Delete("from/" + name)
			set.Delete("deleted/" + name)
			// The file that replaces one of these comes before its move in the patch, and the other after.
			for _, dir := range []string{"a-replaced/", "z-replaced/"} {
				base[dir+name] = base["from/"+name]
				set.Derive(dir+name, "to/"+dir+name, []byte(after))
				set.Replace(dir+name, []byte("other\n"))
			}
		}
	}
	for _, name := range oddNames() {
		name = "x" + strings.ToValidUTF8(name, "?")
		base["odd/"+name], base["odd-edited/"+name] = file("a\n", 0o644), file("a\n", 0o644)
		set.Delete("odd/" + name)
		set.Derive("odd/"+name, "moved/"+name, []byte("a\n"))
		set.Write("odd-edited/"+name, []byte("b\n"))
		set.Write("odd-empty/"+name, nil)
	}
	checkWithGit(t, t.TempDir(), base, &set)
}

func TestGitAppliesRandomChanges(t *testing.T) {
	names := rapid.StringMatching(`([de] ?/)?[fg][ "\\é\t\n\x1b]?`)
	lines := rapid.SampledFrom([]string{"a\n", "b\n", "c\n", "a\r\n", "\n", "--- x\n", "@@\n", "end", "\xff\n"})
	edit := func(t *rapid.T, before []byte) []byte {
		text := splitLines(string(before))
		for range rapid.IntRange(0, 4).Draw(t, "edits") {
			start := rapid.IntRange(0, len(text)).Draw(t, "start")
			end := min(len(text), start+rapid.IntRange(0, 3).Draw(t, "length"))
			text = slices.Replace(text, start, end, rapid.SliceOfN(lines, 0, 3).Draw(t, "lines")...)
		}
		return []byte(strings.Join(text, ""))
	}
	contents := rapid.OneOf(rapid.SliceOf(rapid.Byte()), rapid.Map(rapid.SliceOfN(lines, 30, 300), func(text []string) []byte {
		return []byte(strings.Join(text, ""))
	}))
	newDir := t.TempDir
	rapid.Check(t, func(t *rapid.T) {
		base := fstest.MapFS{}
		var set change.Set
		for _, name := range rapid.SliceOfNDistinct(names, 1, 6, rapid.ID).Draw(t, "names") {
			before := contents.Draw(t, "contents")
			base[name] = file(string(before), rapid.SampledFrom([]fs.FileMode{0o644, 0o755}).Draw(t, "mode"))
			if rapid.Bool().Draw(t, "delete") {
				set.Delete(name)
			} else {
				set.Write(name, edit(t, before))
			}
			if rapid.Bool().Draw(t, "derive") {
				set.Derive(name, names.Draw(t, "to"), edit(t, before))
			}
		}
		checkWithGit(t, newDir(), base, &set)
	})
}

// manyObjects returns a file before and after a line is added to every stride-th object.
func manyObjects(count, stride int) (before, after []byte) {
	for i := range count {
		object := fmt.Sprintf("---\napiVersion: v1\nkind: Secret\ndata:\n  key: dmFsdWU=\nmetadata:\n  name: object-%d\n", i)
		before, after = append(before, object...), append(after, object...)
		if i%stride == 0 {
			after = append(after, "  namespace: www\n"...)
		}
	}
	return before, after
}

func TestHundredsOfEditsStayApart(t *testing.T) {
	before, after := manyObjects(600, 2)
	if hunks := diffHunks(before, after); len(hunks) != 300 {
		t.Errorf("got %d hunks, want one for each edit", len(hunks))
	}
	var set change.Set
	set.Write("all.yaml", after)
	checkWithGit(t, t.TempDir(), fstest.MapFS{"all.yaml": file(string(before), 0o644)}, &set)
}
