package gitlabagent

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// explain says why a glob matches nothing, by trying the usual mistakes until one matches.
func (g Glob) explain(tree *filetree.Tree, entry Entry) finding.Finding {
	dead := func(format string, args ...any) finding.Finding {
		return finding.GlobMatchesNothing.At(g.Position, "%s matches nothing: %s.",
			g.Pattern, fmt.Sprintf(format, args...))
	}
	if strings.Count(g.Pattern, "{") != strings.Count(g.Pattern, "}") ||
		strings.Count(g.Pattern, "[") != strings.Count(g.Pattern, "]") {
		return dead("a bracket or brace is not closed")
	}
	for at := g.Prefix(); at != "."; at = path.Dir(at) {
		if entry, ok := tree.Entry(at); ok && !entry.Mode.IsRegular() {
			return dead("%s is a submodule or a symbolic link, which the agent does not enter", at)
		}
	}
	clean := Glob{Pattern: path.Clean("/" + g.Pattern)}
	for _, mistake := range likelyMistakes(tree, clean.relative()) {
		names := Glob{Pattern: mistake.fixed}.matches(tree)
		if len(names) == 0 {
			continue
		}
		causes := slices.DeleteFunc([]string{g.slashMistake(clean), mistake.cause},
			func(cause string) bool { return cause == "" })
		return advise(dead("%s", strings.Join(causes, "; also, ")), tree, entry, mistake.fixed)
	}
	lower := Glob{Pattern: strings.ToLower(clean.Pattern)}
	for _, name := range tree.Paths() {
		switch {
		case isConfigPath(name):
		case inDotFolder(name) && clean.matchAnywhere(name):
			return dead("the agent skips folders that start with a dot, such as the one that holds %s", name).
				WithFix("move the files to a folder without the dot, and change the glob to match")
		case !clean.matchAnywhere(name) && lower.Match(strings.ToLower(name)):
			return dead("letter case counts, so it misses %s", name)
		}
	}
	if !tree.IsDir(g.Prefix()) {
		return dead("there is no folder %s", g.Prefix())
	}
	return dead("no file has such a name")
}

// advise offers a corrected glob only if that would not block: it may select no file twice, and only manifests.
func advise(dead finding.Finding, tree *filetree.Tree, entry Entry, corrected string) finding.Finding {
	names := Glob{Pattern: corrected}.matches(tree)
	missed := lists.Filter(names, func(name string) bool {
		_, err := kube.ReadFile(tree, name)
		return err == nil && !entry.Match(name)
	})
	switch {
	case !slices.ContainsFunc(names, func(name string) bool { return !entry.Match(name) }):
		return dead.WithSentence("Another glob selects those.").WithoutFix()
	case len(missed) == 0:
		return dead
	case len(missed) < len(names):
		return dead.WithFix("name %s in a glob that selects nothing else; Flux would deploy that for the first time",
			words.List(missed))
	default:
		return dead.WithFix("write '/%s', which selects %s; Flux would deploy that for the first time",
			corrected, words.List(names))
	}
}

// slashMistake says what keeps the glob from being read as its clean form.
func (g Glob) slashMistake(clean Glob) string {
	if strings.TrimSuffix(g.relative(), "/") != clean.relative() {
		return `the agent strips one leading "/", but takes "./" and further slashes literally`
	}
	if strings.HasSuffix(g.relative(), "/") && path.Ext(clean.Pattern) != "" {
		return `it ends in "/"`
	}
	return ""
}

type mistake struct{ fixed, cause string }

func likelyMistakes(tree *filetree.Tree, pattern string) []mistake {
	const anyManifest = ".{yaml,yml,json}"
	found := []mistake{
		{pattern, ""},
		{strings.ReplaceAll(strings.TrimSpace(pattern), ", ", ","), "spaces count as part of a name"},
		{strings.ReplaceAll(pattern, `\`, "/"), `folders are separated by "/"`},
		{path.Join(pattern, "**/*"+anyManifest), "it names a folder, and a glob must match files"},
	}
	if extension := path.Ext(pattern); extension != "" {
		otherEndings := strings.TrimSuffix(pattern, extension) + anyManifest
		endings := lists.Map((Glob{Pattern: otherEndings}).matches(tree), path.Ext)
		slices.Sort(endings)
		found = append(found, mistake{
			otherEndings,
			fmt.Sprintf("the files there end in %s, not %s", words.List(slices.Compact(endings)), extension),
		})
	}
	found = append(found,
		mistake{path.Join(path.Dir(pattern), "**", path.Base(pattern)), `only "**/" reaches into subfolders`})
	return append(found, misspelling(tree, pattern)...)
}

// misspelling fixes the first literal step of a pattern that does not exist.
func misspelling(tree *filetree.Tree, pattern string) []mistake {
	steps, dir := strings.Split(pattern, "/"), "."
	for len(steps) > 0 && tree.IsDir(path.Join(dir, steps[0])) {
		dir, steps = path.Join(dir, steps[0]), steps[1:]
	}
	if len(steps) == 0 || strings.ContainsAny(steps[0], wildcards) {
		return nil
	}
	children, _ := tree.ReadDir(dir) // It is a folder.
	names := lists.Map(children, fs.DirEntry.Name)
	meant, ok := words.Closest(steps[0], names)
	if !ok {
		return nil
	}
	meant, kind := path.Join(dir, meant), "folder"
	if len(steps) == 1 {
		kind = "file"
	}
	return []mistake{
		{path.Join(meant, path.Join(steps[1:]...)),
			fmt.Sprintf("the %s is called %s, not %s", kind, meant, path.Join(dir, steps[0]))},
	}
}
