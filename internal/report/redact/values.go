package redact

import (
	"bytes"
	"encoding/base64"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

var (
	word = regexp.MustCompile(`[\w+-]{6,}`)
	// ordinary is what a sentence of ours may have too.
	ordinary  = regexp.MustCompile(`^(?:[A-Z]?[a-z]{2,}-?){1,4}$|agent2flux`)
	hasSecret = regexp.MustCompile(`kind\W+Secret|stringData|[sS]ecretGenerator`)
)

// Values returns a function that masks the words of a tree's Secret values in any text. It is the net below the code that takes care
// not to quote them, for what a library or a server does quote. It leaves plain words, and those that also name something,
// in the tree or in what the user typed.
func Values(tree *filetree.Tree, typed []string) func(string) string {
	secret := sync.OnceValue(func() map[string]bool { return secretWords(tree) })
	isName := map[string]bool{}
	return func(text string) string {
		return word.ReplaceAllStringFunc(text, func(found string) string {
			if ordinary.MatchString(found) || !secret()[found] {
				return found
			}
			if _, known := isName[found]; !known {
				isName[found] = strings.Contains(strings.Join(typed, " "), found) || namesSomething(tree, found)
			}
			if isName[found] {
				return found
			}
			return Masked
		})
	}
}

// TellingWords returns the words of a text that another is unlikely to have by chance.
func TellingWords(text string) []string {
	return slices.DeleteFunc(word.FindAllString(text, -1), ordinary.MatchString)
}

func isManifest(name string) bool { return kube.IsYAML(name) || path.Ext(name) == ".json" }

func secretWords(tree *filetree.Tree) map[string]bool {
	words := map[string]bool{}
	add := func(text string) {
		for _, found := range word.FindAllString(text, -1) {
			words[found] = true
		}
	}
	for _, name := range tree.Paths() {
		if !isManifest(name) || kube.IsChartTemplate(tree, name) {
			continue
		}
		data, _ := tree.ReadFile(name) // What cannot be read cannot be quoted.
		data = yamledit.AsUTF8(data)
		if !bytes.Contains(data, []byte("ecret")) && !bytes.Contains(data, []byte("stringData")) || !hasSecret.Match(data) {
			continue
		}
		mask := Secrets(data)
		for line, cut := range mask.cuts {
			hidden := mask.lines[line][min(cut, len(mask.lines[line])):]
			add(hidden)
			for field := range strings.FieldsSeq(hidden) {
				if decoded, err := base64.StdEncoding.DecodeString(strings.Trim(field, `"',}`)); err == nil {
					add(string(decoded))
				}
			}
		}
		for _, file := range generatorFiles(data) {
			text, _ := tree.ReadFile(path.Join(path.Dir(name), file)) // The build reports a missing one.
			add(string(text))
		}
	}
	return words
}

// generatorFiles lists the files from which a kustomization generates Secrets.
func generatorFiles(data []byte) []string {
	if !bytes.Contains(data, []byte("secretGenerator")) {
		return nil
	}
	k, _, _ := yamledit.Decode(data) // kustomize reads none of the files of one that does not decode.
	var files []string
	for _, generator := range value.At[value.List](k, "secretGenerator") {
		for _, item := range slices.Concat(value.At[value.List](generator, "envs"), value.At[value.List](generator, "files"),
			value.List{value.Get(generator, "env")}) {
			text := value.At[string](item)
			files = append(files, text[strings.IndexByte(text, '=')+1:])
		}
	}
	return files
}

func namesSomething(tree *filetree.Tree, text string) bool {
	asName := regexp.MustCompile(`(?m)^[ -]*(?:name|namespace|kind|apiVersion|image): *\S*` + regexp.QuoteMeta(text))
	return slices.ContainsFunc(tree.Paths(), func(name string) bool {
		if strings.Contains(name, text) || !isManifest(name) {
			return strings.Contains(name, text)
		}
		data, _ := tree.ReadFile(name) // What cannot be read names nothing.
		return bytes.Contains(data, []byte(text)) && asName.Match(data)
	})
}
