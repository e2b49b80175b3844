package mention

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Layout says how the files of a new tree stem from those of a Search's.
type Layout struct {
	After *filetree.Tree
	// Pinned reports the files that something deploys as they are, and which must not change.
	Pinned func(name string) bool
	// Placed maps each file that is an old one, a copy or a part of one, to that.
	Placed map[string]string
	// Made maps each generated file to the old files that it deploys.
	Made map[string][]string
	// Pipeline are the files that define the project's jobs.
	Pipeline []string
	// Folders are those of one app, or of one environment.
	Folders []string
}

// Rewrite updates the paths in the files that it knows how to read. It returns their new contents by their new
// paths, a finding for each edit, and a warning for each file in which something is left to do.
func Rewrite(s Search, l Layout) (map[string][]byte, finding.List) {
	r := rewriter{Search: s, Layout: l, places: map[string][]string{}}
	for _, to := range slices.Sorted(maps.Keys(l.Placed)) {
		r.places[l.Placed[to]] = append(r.places[l.Placed[to]], to)
	}
	files, documents := map[string][]byte{}, map[string]*document{}
	var findings finding.List
	for _, name := range s.Tree.Paths() {
		update := r.updaterFor(name)
		if update == nil || s.Skip(name) || l.Pinned(name) || s.Manifests.Has(name) && !isMarkdown(name) {
			continue
		}
		data, err := s.Tree.ReadFile(name)
		if why := whyUneditable(s.Tree, name, data); err != nil || why != "" {
			// Links in prose matter less, and a file that cannot be read has its own warning.
			if why != "" && !isMarkdown(name) && len(s.Moves)+len(s.Deleted) > 0 {
				findings.Add(warning(name, []remark{{1, "file " + why + ", so any paths in it are not updated"}}))
			}
			continue
		}
		d := &document{name: name, text: string(data)}
		update(d)
		documents[name] = d
		if len(d.edits) > 0 {
			files[r.placeOf(name)] = d.edited()
			findings.Add(d.findings()...)
		}
	}
	return files, append(findings, s.find(documents)...)
}

func whyUneditable(tree *filetree.Tree, name string, data []byte) string {
	switch {
	case !tree.IsFile(name):
		return "is a link"
	case len(data) > mostBytes:
		return fmt.Sprintf("is larger than %d MiB", mostBytes>>20)
	case bytes.IndexByte(data, 0) >= 0:
		return "is not in UTF-8"
	case yamledit.HasOtherLineEnds(data):
		return "has line ends other than LF or CRLF"
	default:
		return ""
	}
}

type rewriter struct {
	Search
	Layout
	// places is the reverse of Placed.
	places map[string][]string
}

var (
	ciFile       = regexp.MustCompile(`(?:gitlab-ci[^/]*|(?:^|/)\.?(?:gitlab-)?ci/.*|^\.gitlab/[^/]*)\.ya?ml$`)
	renovateFile = regexp.MustCompile(`^(?:\.gitlab/|\.github/)?(?:renovate\.json5?|\.renovaterc(?:\.json5?)?)$`)
)

func (r rewriter) updaterFor(name string) func(*document) {
	switch {
	case name == ownersFile(r.Tree):
		return r.updateOwners
	case len(r.Placed) == 0:
		return nil
	case ciFile.MatchString(name) || slices.Contains(r.Pipeline, name):
		return r.updateCI
	case renovateFile.MatchString(name):
		return r.updateRenovate
	case name == ".sops.yaml":
		return r.updateSOPS
	case isMarkdown(name):
		return r.updateLinks
	}
	return nil
}

// placeOf returns where a file is afterwards.
func (r rewriter) placeOf(name string) string {
	if to, moves := r.Moves[name]; moves {
		return to
	}
	return name
}

// onePlace returns where a file or a folder is afterwards, if it goes there whole, and shares it with no other's files.
func (r rewriter) onePlace(name string) (string, bool) {
	if !r.Tree.IsDir(name) {
		return r.Moves[name], r.Moves[name] != "" && len(r.places[name]) == 1
	}
	place := ""
	for _, file := range r.Tree.Under(name) {
		if r.Deleted.Has(file) {
			continue
		}
		to, whole := r.onePlace(file)
		dir, keepsShape := strings.CutSuffix(to, "/"+filetree.Rel(name, file))
		if !whole || !keepsShape || place != "" && dir != place {
			return "", false
		}
		place = dir
	}
	return place, place != "" && !slices.ContainsFunc(r.After.Under(place), func(file string) bool {
		from, placed := r.Placed[file]
		return r.Tree.IsFile(file) || placed && !filetree.Within(from, name)
	})
}

func isMarkdown(name string) bool {
	return slices.Contains([]string{".md", ".markdown"}, strings.ToLower(path.Ext(name)))
}
