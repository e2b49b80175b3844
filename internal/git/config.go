package git

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v2"
	"github.com/go-git/gcfg"
)

// maxIncludeDepth is Git's own limit.
const maxIncludeDepth = 10

// Config is Git's settings in the order that Git reads them. go-git's own
// reader knows neither includes nor the environment.
type Config []setting

// A setting's key is spelt as by `git config --list`.
type setting struct{ key, value string }

// Get returns the last value of a key, such as "user.name".
func (c Config) Get(key string) string {
	for _, s := range slices.Backward(c) {
		if s.key == key {
			return s.value
		}
	}
	return ""
}

func (c Config) isTrue(key string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(c.Get(key)))
}

// Origin returns the URL that origin is pushed to, after insteadOf, or "".
func (c Config) Origin() string {
	url := cmp.Or(c.Get("remote.origin.pushurl"), c.Get("remote.origin.url"))
	rewritten, longest := url, 0
	for _, s := range c {
		base, isURL := strings.CutPrefix(s.key, "url.")
		base, isRewrite := strings.CutSuffix(base, ".insteadof")
		if rest, matches := strings.CutPrefix(url, s.value); isURL && isRewrite && matches && len(s.value) > longest {
			rewritten, longest = base+rest, len(s.value)
		}
	}
	return rewritten
}

// home returns the user's home folder, or "".
func home(getenv func(string) string) string {
	return cmp.Or(getenv("HOME"), getenv("USERPROFILE"))
}

func expandHome(name, home string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok && home != "" {
		return filepath.ToSlash(home) + "/" + rest
	}
	return name
}

type configLoader struct {
	gitDir, home string
	config       Config
}

func loadConfig(gitDir, commonDir string, getenv func(string) string) (Config, error) {
	l := configLoader{gitDir: gitDir, home: home(getenv)}
	var files []string
	if getenv("GIT_CONFIG_NOSYSTEM") == "" {
		files = append(files, cmp.Or(getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig"))
	}
	if global := getenv("GIT_CONFIG_GLOBAL"); global != "" {
		files = append(files, global)
	} else if l.home != "" {
		xdg := cmp.Or(getenv("XDG_CONFIG_HOME"), filepath.Join(l.home, ".config"))
		files = append(files, filepath.Join(xdg, "git", "config"), filepath.Join(l.home, ".gitconfig"))
	}
	for _, file := range files {
		// gcfg is stricter than Git, and an odd alias must not stop a run. At worst the identity is missed.
		_ = l.read(file, 0)
	}
	err := errors.Join(l.read(filepath.Join(commonDir, "config"), 0), l.read(filepath.Join(gitDir, "config.worktree"), 0))
	if err != nil {
		return nil, fmt.Errorf("%w; fix it, or %s", err, wayRound)
	}
	return l.config, nil
}

func (l *configLoader) read(file string, depth int) error {
	if !exists(file) || depth > maxIncludeDepth {
		return nil
	}
	text, err := os.Open(file)
	if err != nil {
		return err
	}
	defer text.Close()
	err = gcfg.ReadWithCallback(text, func(section, subsection, name, value string, bare bool) error {
		if name == "" {
			return nil
		}
		if bare {
			value = "true"
		}
		section, name = strings.ToLower(section), strings.ToLower(name)
		if name == "path" && (section == "include" || section == "includeif" && l.holds(subsection, file)) {
			return l.read(join(filepath.Dir(file), expandHome(value, l.home)), depth+1)
		}
		if subsection != "" {
			section += "." + subsection
		}
		l.config = append(l.config, setting{section + "." + name, value})
		return nil
	})
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", file, err)
	}
	return nil
}

// holds evaluates an includeIf condition on the repository's place, which is
// how people keep a second identity for work.
func (l *configLoader) holds(condition, file string) bool {
	kind, pattern, _ := strings.Cut(condition, ":")
	pattern = expandHome(pattern, l.home)
	if rest, ok := strings.CutPrefix(pattern, "./"); ok {
		pattern = filepath.ToSlash(filepath.Dir(file)) + "/" + rest
	} else if !filepath.IsAbs(pattern) {
		pattern = "**/" + pattern
	}
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	gitDir := filepath.ToSlash(l.gitDir)
	if kind == "gitdir/i" {
		kind, pattern, gitDir = "gitdir", strings.ToLower(pattern), strings.ToLower(gitDir)
	}
	matches, _ := doublestar.Match(pattern, gitDir) // Git takes a bad pattern as no match.
	return kind == "gitdir" && matches
}
