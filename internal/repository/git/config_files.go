package git

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v2"
)

// maxIncludeDepth is Git's own limit.
const maxIncludeDepth = 10

type configLoader struct {
	gitDir, commonDir string
	getenv            func(string) string
	// remotes are the remotes' URLs, as a first reading found them.
	remotes Config
}

func loadConfig(gitDir, commonDir string, getenv func(string) string) (Config, error) {
	l := configLoader{gitDir: gitDir, commonDir: commonDir, getenv: getenv}
	first, err := l.load()
	if err != nil {
		return nil, fmt.Errorf("%w; fix it, or %s", err, wayRound)
	}
	l.remotes = first.within("remote", "url")
	return l.load()
}

func (l configLoader) load() (Config, error) {
	var files []string
	if l.getenv("GIT_CONFIG_NOSYSTEM") == "" {
		files = append(files, cmp.Or(l.getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig"))
	}
	if global, home := l.getenv("GIT_CONFIG_GLOBAL"), home(l.getenv); global != "" {
		files = append(files, global)
	} else if home != "" {
		xdg := cmp.Or(l.getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config"))
		files = append(files, filepath.Join(xdg, "git", "config"), filepath.Join(home, ".gitconfig"))
	}
	var user Config
	for _, file := range files {
		// Git too goes on without a file that this user may not read.
		settings, _ := l.read(file, 0)
		user = append(user, settings...)
	}
	local, localErr := l.read(filepath.Join(l.commonDir, "config"), 0)
	worktree, worktreeErr := l.read(filepath.Join(l.gitDir, "config.worktree"), 0)
	return slices.Concat(user, local, worktree, l.fromEnvironment()), errors.Join(localErr, worktreeErr)
}

func (l configLoader) fromEnvironment() Config {
	var config Config
	count, _ := strconv.Atoi(l.getenv("GIT_CONFIG_COUNT")) // 0 when unset.
	for i := range count {
		key := l.getenv(fmt.Sprint("GIT_CONFIG_KEY_", i))
		first, last := strings.IndexByte(key, '.'), strings.LastIndexByte(key, '.')
		if first < 0 {
			break
		}
		key = strings.ToLower(key[:first]) + key[first:last] + strings.ToLower(key[last:])
		config = append(config, setting{key, l.getenv(fmt.Sprint("GIT_CONFIG_VALUE_", i))})
	}
	return config
}

func (l configLoader) read(file string, depth int) (Config, error) {
	if !exists(file) || depth > maxIncludeDepth {
		return nil, nil
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	settings, err := parseConfig(file, string(text))
	var config Config
	for _, s := range settings {
		config = append(config, s)
		condition := Config{s}.within("includeif", "path")
		if s.key == "include.path" || len(condition) > 0 && l.holds(condition[0].key, file) {
			included, includeErr := l.read(join(filepath.Dir(file), expandHome(s.value, home(l.getenv))), depth+1)
			config = append(config, included...)
			err = errors.Join(err, includeErr)
		}
	}
	return config, err
}

// holds evaluates an includeIf condition, which is how people keep a second identity for work.
func (l configLoader) holds(condition, file string) bool {
	if pattern, ok := strings.CutPrefix(condition, "hasconfig:remote.*.url:"); ok {
		return slices.ContainsFunc(l.remotes, func(url setting) bool { return matches(pattern, url.value) })
	}
	kind, pattern, _ := strings.Cut(condition, ":")
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	if kind == "onbranch" {
		branch, ok := strings.CutPrefix(readText(filepath.Join(l.gitDir, "HEAD")), "ref: "+localBranches)
		return ok && matches(pattern, branch)
	}
	pattern = expandHome(pattern, home(l.getenv))
	if rest, ok := strings.CutPrefix(pattern, "./"); ok {
		pattern = filepath.ToSlash(filepath.Dir(file)) + "/" + rest
	} else if !filepath.IsAbs(pattern) {
		pattern = "**/" + pattern
	}
	gitDir := filepath.ToSlash(l.gitDir)
	if kind == "gitdir/i" {
		kind, pattern, gitDir = "gitdir", strings.ToLower(pattern), strings.ToLower(gitDir)
	}
	return kind == "gitdir" && matches(pattern, gitDir)
}

func matches(pattern, text string) bool {
	found, _ := doublestar.Match(pattern, text) // Git takes a bad pattern as no match.
	return found
}
