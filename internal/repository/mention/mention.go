// Package mention finds the files that name a path which is about to move, and updates them where that is certain.
package mention

import (
	"bytes"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/parallel"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

const mostBytes = 1 << 20

var (
	// tooling matches the files that act on paths. Prose and source code would only add noise.
	tooling = regexp.MustCompile(
		`(?i)(?:\.(?:ya?ml|sh|bash|zsh|ps1|py|rb|mk|tf|hcl|toml|jsonnet)|renovate[^/]*|` +
			`(?:^|/)(?:codeowners|makefile|dockerfile|justfile|jenkinsfile|tiltfile|\.gitattributes|\.sourceignore))$`)
	// command matches a line that runs one, whose last word is likely a path.
	command = regexp.MustCompile(`^[\s-]*(?:\w*script: *)?[\w./-]*\w +\S`)
	// candidate is a run of path characters, with what makes a bare word a path if that comes before it.
	candidate = regexp.MustCompile(
		`((?:\s-[fkC]|--filename|\bcd|\w*(?i:paths?|dir|directory|folder)"?:)[ =]+\[?["']?)?([\pL\pN_.@/+*-]+)`)
)

// Search says where to look.
type Search struct {
	Tree *filetree.Tree
	// Moves maps each old path to its new one.
	Moves map[string]string
	// Deleted are the files that held only duplicates.
	Deleted sets.Set[string]
	// Manifests are searched only if they hold an object that names paths. Skip leaves other files out.
	Manifests sets.Set[string]
	Skip      func(name string) bool
	// FilesOnly is set when the folders stay in use.
	FilesOnly bool
}

// Find returns a warning for each file that names a moved file, or a folder that files leave.
func Find(s Search) finding.List { return s.find(nil) }

// find leaves out the lines that a rewrite has dealt with, and adds those that it could not.
func (s Search) find(rewritten map[string]*document) finding.List {
	destinations := s.destinations()
	return slices.Concat(parallel.Map(s.Tree.Paths(), func(name string) finding.List {
		text, number := s.text(name), 0
		var left []remark
		if d := rewritten[name]; d != nil {
			left = d.left
			if text != "" {
				text = d.unhandled()
			}
		}
		for line := range strings.Lines(text) {
			number++
			if moved := movedPathIn(line, path.Dir(name), destinations); moved != "" && !s.isStillStaged(line, moved) {
				left = append(left, remark{number, "mentions " + s.fate(moved, destinations[moved])})
			}
		}
		if len(left) == 0 {
			return nil
		}
		return finding.List{warning(name, left)}
	})...)
}

// isStillStaged reports whether a line stages a folder in which files stay, as those do that a job commits.
func (s Search) isStillStaged(line, folder string) bool {
	return strings.Contains(line, "git add") &&
		slices.ContainsFunc(s.Tree.Under(folder), func(name string) bool { return s.Moves[name] == "" })
}

func (s Search) fate(name string, places sets.Set[string]) string {
	if s.Deleted.Has(name) {
		return name + ", which is deleted as a duplicate"
	}
	if s.Tree.IsDir(name) {
		name += "/"
	}
	return name + ", which moves to " + words.List(sets.List(places))
}

// destinations maps each moved file, and each folder that files leave, to where they go.
func (s Search) destinations() map[string]sets.Set[string] {
	destinations := map[string]sets.Set[string]{}
	for name := range s.Deleted {
		destinations[name] = sets.Set[string]{}
	}
	for from, to := range s.Moves {
		destinations[from] = sets.New(to)
		for dir := path.Dir(from); !s.FilesOnly && dir != "." && !filetree.Within(to, dir); dir = path.Dir(dir) {
			if destinations[dir] == nil {
				destinations[dir] = sets.Set[string]{}
			}
			destinations[dir].Insert(path.Dir(to))
		}
	}
	maps.DeleteFunc(destinations, func(name string, _ sets.Set[string]) bool { return s.holdsMostlyCode(name) })
	return destinations
}

// holdsMostlyCode reports whether a folder is about something else than the manifests that leave it.
func (s Search) holdsMostlyCode(dir string) bool {
	balance := 0
	for _, name := range s.Tree.Under(dir) {
		if s.Moves[name] != "" {
			balance--
		} else if !kube.IsYAML(name) && !isMarkdown(name) {
			balance++
		}
	}
	return s.Tree.IsDir(dir) && balance > 0
}

// remark completes a sentence about a line.
type remark struct {
	line int
	says string
}

func warning(name string, left []remark) finding.Finding {
	slices.SortStableFunc(left, func(a, b remark) int { return a.line - b.line })
	var others []string
	for _, r := range slices.CompactFunc(slices.Clone(left), func(a, b remark) bool { return a.line == b.line })[1:] {
		others = append(others, strconv.Itoa(r.line))
	}
	found := finding.PathMoves.At(finding.Position{File: name, Line: left[0].line}, "This %s.", left[0].says)
	if len(others) > 0 {
		found = found.WithSentence("See also line %s.", words.List(others))
	}
	return found
}

func (s Search) text(name string) string {
	entry, _ := s.Tree.Entry(name)
	actsOnPaths := s.Manifests.Has(name) || entry.Mode&0o100 != 0 || tooling.MatchString(name)
	if len(s.Moves)+len(s.Deleted) == 0 || !entry.Mode.IsRegular() || !actsOnPaths || s.Skip(name) {
		return ""
	}
	data, err := s.Tree.ReadFile(name)
	if err != nil || len(data) > mostBytes || bytes.IndexByte(data, 0) >= 0 ||
		s.Manifests.Has(name) && !namesPaths(data) {
		return ""
	}
	return string(data)
}

// namesPaths looks for the objects whose fields can name a folder of their own repository.
func namesPaths(manifests []byte) bool {
	return bytes.Contains(manifests, []byte("argoproj.io/")) || bytes.Contains(manifests, []byte("toolkit.fluxcd.io/"))
}

func movedPathIn(line, dir string, destinations map[string]sets.Set[string]) string {
	if text := strings.TrimSpace(line); strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//") {
		return ""
	}
	// Renovate's and SOPS's rules are regular expressions, with escaped dots and slashes.
	line = strings.ReplaceAll(line, `\`, "")
	for _, match := range candidate.FindAllStringSubmatch(line, -1) {
		word := match[2]
		isArgument := strings.HasSuffix(strings.TrimSpace(line), " "+word) && command.MatchString(line)
		if match[1] == "" && !isArgument && !strings.Contains(word, "/") && path.Ext(word) == "" ||
			strings.HasPrefix(word, "//") {
			continue
		}
		word = strings.TrimPrefix(strings.TrimPrefix(word, "**/"), ".*/")
		if wildcard := strings.IndexAny(word, "*+"); wildcard >= 0 {
			word = path.Dir(word[:wildcard] + "x")
		}
		// The last form drops a variable such as $CI_PROJECT_DIR.
		forms := []string{
			path.Clean("/" + word)[1:], path.Join(dir, word), path.Clean(variable.ReplaceAllString(word, "")),
		}
		for _, name := range forms {
			if destinations[name] != nil {
				return name
			}
		}
	}
	return ""
}

var variable = regexp.MustCompile(`^[A-Z][A-Z0-9_]*/`)
