// Package mention finds the files that name a path which is about to move.
package mention

import (
	"bytes"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

const mostBytes = 1 << 20

var (
	// tooling matches the files that act on paths. Prose and source code would only add noise.
	tooling = regexp.MustCompile(
		`(?i)(?:\.(?:ya?ml|sh|bash|zsh|ps1|py|rb|mk|tf|hcl|toml|jsonnet)|renovate[^/]*|` +
			`(?:^|/)(?:codeowners|makefile|dockerfile|justfile|jenkinsfile|tiltfile|\.gitattributes|\.sourceignore))$`)
	// candidate is a run of path characters, with what makes a bare word a path if that comes before it.
	candidate = regexp.MustCompile(`((?:\s-[fkC]|--filename|\bcd|(?i:path|dir|directory)"?:)[ =]+["']?)?([\pL\pN_.@/+*-]+)`)
)

// Search says where to look.
type Search struct {
	Tree *filetree.Tree
	// Moves maps each old path to its new one.
	Moves map[string]string
	// Manifests are searched only if they hold an object that names paths. Skip leaves other files out.
	Manifests map[string]bool
	Skip      func(name string) bool
	// FilesOnly is set when the folders stay in use.
	FilesOnly bool
}

// Find returns a warning for each line that names a moved file, or a folder that files leave.
func Find(s Search) finding.List {
	destinations := map[string]map[string]bool{}
	for from, to := range s.Moves {
		destinations[from] = map[string]bool{to: true}
		for dir := path.Dir(from); !s.FilesOnly && dir != "." && !filetree.Within(to, dir); dir = path.Dir(dir) {
			if destinations[dir] == nil {
				destinations[dir] = map[string]bool{}
			}
			destinations[dir][path.Dir(to)] = true
		}
	}
	var findings finding.List
	for _, name := range s.Tree.Paths() {
		number := 0
		for line := range strings.Lines(s.text(name)) {
			number++
			if moved := movedPathIn(line, path.Dir(name), destinations); moved != "" {
				shown := moved
				if s.Tree.IsDir(moved) {
					shown += "/"
				}
				findings.Add(finding.PathMoves.At(finding.Position{File: name, Line: number}, "This mentions %s, which moves to %s.",
					shown, words.List(slices.Sorted(maps.Keys(destinations[moved])))))
			}
		}
	}
	return findings
}

func (s Search) text(name string) string {
	entry, _ := s.Tree.Entry(name)
	if !entry.Mode.IsRegular() || !s.Manifests[name] && entry.Mode&0o100 == 0 && !tooling.MatchString(name) || s.Skip(name) {
		return ""
	}
	data, err := s.Tree.ReadFile(name)
	if err != nil || len(data) > mostBytes || bytes.IndexByte(data, 0) >= 0 || s.Manifests[name] && !namesPaths(data) {
		return ""
	}
	return string(data)
}

// namesPaths looks for the objects whose fields can name a folder of their own repository.
func namesPaths(manifests []byte) bool {
	return bytes.Contains(manifests, []byte("argoproj.io/")) || bytes.Contains(manifests, []byte("toolkit.fluxcd.io/"))
}

func movedPathIn(line, dir string, destinations map[string]map[string]bool) string {
	if strings.HasPrefix(strings.TrimSpace(line), "#") {
		return ""
	}
	// Renovate's and SOPS's rules are regular expressions, with escaped dots and slashes.
	for _, match := range candidate.FindAllStringSubmatch(strings.ReplaceAll(line, `\`, ""), -1) {
		word := match[2]
		if match[1] == "" && !strings.Contains(word, "/") && path.Ext(word) == "" || strings.HasPrefix(word, "//") {
			continue
		}
		word = strings.TrimPrefix(strings.TrimPrefix(word, "**/"), ".*/")
		if wildcard := strings.IndexAny(word, "*+"); wildcard >= 0 {
			word = path.Dir(word[:wildcard] + "x")
		}
		// The last form drops a variable such as $CI_PROJECT_DIR.
		for _, name := range []string{path.Clean("/" + word)[1:], path.Join(dir, word), path.Clean(variable.ReplaceAllString(word, ""))} {
			if destinations[name] != nil {
				return name
			}
		}
	}
	return ""
}

var variable = regexp.MustCompile(`^[A-Z][A-Z0-9_]*/`)
