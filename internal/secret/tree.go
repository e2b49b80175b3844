package secret

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// InTree returns a function that takes the values of a tree's Secrets out of a text. It is the net below the code that
// takes care not to quote them, for what a library does quote. It leaves a value that is also in a path, in what the
// user typed, or in a name that a manifest gives, so that no name is altered.
func InTree(tree *filetree.Tree, typed []string) func(string) string {
	open := map[string]bool{}
	isOpen := func(val string) bool {
		if _, isKnown := open[val]; !isKnown {
			open[val] = strings.Contains(strings.Join(typed, " "), val) || hasInTheOpen(tree, val)
		}
		return open[val]
	}
	mask := sync.OnceValue(func() func(string) string { return quotesIn(tree).masker(isOpen) })
	return func(text string) string { return mask()(text) }
}

var hasSecret = regexp.MustCompile(`kind\W+Secret|stringData|[sS]ecretGenerator`)

// readManifest returns nothing for a file of another sort. A chart's template is no YAML, and holds no values.
func readManifest(tree *filetree.Tree, name string) []byte {
	if !kube.IsYAML(name) && path.Ext(name) != ".json" || kube.IsChartTemplate(tree, name) {
		return nil
	}
	data := tree.Peek(name)
	return yamledit.AsUTF8(data)
}

func quotesIn(tree *filetree.Tree) quotes {
	found := quotes{}
	for _, name := range tree.Paths() {
		data := readManifest(tree, name)
		if !bytes.Contains(data, []byte("ecret")) && !bytes.Contains(data, []byte("stringData")) ||
			!hasSecret.Match(data) {
			continue
		}
		for _, l := range InFile(data).values() {
			found.add(l)
		}
		for _, file := range GeneratorInputs(name, data) {
			text, _ := tree.ReadFile(file) // The build reports a missing one.
			found.add(leaf{named(path.Base(file)), string(text)})
		}
	}
	return found
}

func hasInTheOpen(tree *filetree.Tree, val string) bool {
	return slices.ContainsFunc(tree.Paths(), func(name string) bool {
		data := readManifest(tree, name)
		if strings.Contains(name, val) || !bytes.Contains(data, []byte(val)) {
			return strings.Contains(name, val)
		}
		hidden := InFile(data)
		for i, line := range strings.Split(string(data), "\n") {
			if nameLine.MatchString(line) && strings.Contains(line[:min(len(line), hidden.Visible(i))], val) {
				return true
			}
		}
		return false
	})
}

// nameLine names an object, a project, a path or an image.
var nameLine = regexp.MustCompile(
	`\b(?:name|namespace|kind|apiVersion|image|id|path|glob|branch)["']? *:|^ *- +\S+\s*$`)

// GeneratorInputs returns the paths of the files from which a kustomization generates Secrets.
func GeneratorInputs(name string, data []byte) []string {
	if !bytes.Contains(data, []byte("secretGenerator")) {
		return nil
	}
	k, _, _ := yamledit.Decode(data) // kustomize reads none of the files of one that does not decode.
	var files []string
	for _, generator := range value.At[value.List](k, "secretGenerator") {
		for _, item := range slices.Concat(value.At[value.List](generator, "envs"),
			value.At[value.List](generator, "files"),
			value.List{value.Get(generator, "env")}) {
			text := value.At[string](item)
			if text != "" {
				files = append(files, path.Join(path.Dir(name), text[strings.IndexByte(text, '=')+1:]))
			}
		}
	}
	return files
}
