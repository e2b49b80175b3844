package git

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

// Git itself is the oracle, on files put together from odd pieces.
func TestConfigIsReadAsGitReadsIt(t *testing.T) {
	t.Parallel()
	pieces := []string{
		"[user]", "[Branch.Main]", `[remote "Up\"str\eam"]`, `[a ""]`, "[a  \"b\"]", "[a b]", "[", "\n", "\n", "\n", "\r\n", " ", "\t",
		"name = x", "Rebase", "key=", "a-1 = ", `"quoted ; # "`, `\n`, `\"`, "\\\n", `\q`, `"`, "Ren\xe9", "# note", "; note", " two words ", "1=2",
	}
	random, file := rand.New(rand.NewPCG(1, 2)), filepath.Join(t.TempDir(), "config")
	read := 0
	for range 400 {
		text := []string{"[core]\n", "\ufeff[core]\n"}[random.IntN(2)]
		for range random.IntN(4) {
			text += []string{"", "k = "}[random.IntN(2)] + pieces[random.IntN(len(pieces))] + pieces[random.IntN(len(pieces))] + "\n"
		}
		text = strings.TrimSuffix(text, []string{"", "\n"}[random.IntN(2)])
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		git := exec.Command("git", "config", "--file", file, "--list", "--null")
		git.Env = gitlabtest.GitEnv()
		listed, refused := git.Output()
		got, err := parseConfig(file, text)
		if (err != nil) != (refused != nil) {
			t.Errorf("%q: we say %v, and Git %v", text, err, refused)
		}
		if err != nil || refused != nil {
			continue
		}
		read++
		// Git before 2.45 turns a tab inside a value into a space.
		var want Config
		for entry := range strings.FieldsFuncSeq(strings.ReplaceAll(string(listed), "\t", " "), func(r rune) bool { return r == 0 }) {
			key, value, hasValue := strings.Cut(entry, "\n")
			want = append(want, setting{key, map[bool]string{true: value, false: "true"}[hasValue]})
		}
		for i := range got {
			got[i].value = strings.ReplaceAll(got[i].value, "\t", " ")
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
	if read < 100 {
		t.Errorf("only %d files were valid", read)
	}
}

func TestABadConfigLineIsNamed(t *testing.T) {
	t.Parallel()
	_, err := parseConfig("config", "[user]\n\tname = A\n\temail = \"open\n")
	if err == nil || !strings.HasPrefix(err.Error(), "config:3 ") {
		t.Errorf("got %v", err)
	}
}

func TestOrigin(t *testing.T) {
	t.Parallel()
	const home, mirror = "https://home.example/a/b.git", "https://mirror.example/a/b.git"
	for text, want := range map[string]string{
		"[remote \"origin\"]\nurl = HOME\nurl = MIRROR":                       home,
		"[remote \"origin\"]\nurl = MIRROR\nurl =\nurl = HOME":                home,
		"[remote \"origin\"]\nurl = MIRROR\npushurl = HOME":                   home,
		"[remote \"origin\"]\nurl = HOME\npushurl = MIRROR\npushurl = HOME":   home,
		"[remote \"origin\"]\nurl = HOME\npushurl = no_push":                  home,
		"[remote \"gitlab\"]\nurl = HOME":                                     home,
		"[remote \"a\"]\nurl = MIRROR\n[remote \"origin\"]\nurl = HOME":       home,
		"[remote \"a\"]\nurl = MIRROR\n[remote \"b\"]\nurl = HOME":            "",
		"[remote \"origin\"]\nurl = short:\n[url \"HOME\"]\ninsteadOf=short:": home,
	} {
		config, err := parseConfig("config", strings.NewReplacer("HOME", home, "MIRROR", mirror).Replace(text))
		if got := config.Origin(); err != nil || got != want {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}
