package pipeline

import (
	"bytes"
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
)

// longestInstructions is the size of a file above which it is taken for data.
const longestInstructions = 256 << 10

var (
	// entryHead starts a target or a variable of a Makefile, a task of a Taskfile, or a script of package.json.
	entryHead = regexp.MustCompile(`^\s*(?:export\s+)?["']?([\w./-]+(?::[\w-]+)*)["']?\s*(?:[:?+!]*=|:)|` +
		`^@?([\w./-]+) [^:]*:`)
	includeLine = regexp.MustCompile(`(?m)^-?include\s+(\S+)`)
	// lineProgram is the first word of a line of a recipe that runs one command.
	lineProgram = regexp.MustCompile(`^[\s@-]*(#|[\w-]+\s)[^|;&>]*$`)
	// releasing programs write a version into the files that their configuration names, and commit those.
	releasing     = regexp.MustCompile(`^(?:semantic-release|release-it|standard-version|bump(?:2|-my-)?version|cz)$`)
	releaseConfig = regexp.MustCompile(`^\.(?:releaserc|release-it|versionrc|bumpversion|cz)\b|^release\.config\.`)
	plainWord     = regexp.MustCompile(`[\w./@+-]+(?::[a-zA-Z][\w-]*)*`)
)

// instructions gathers the text that tells a program which is not read what to do: its arguments, the scripts that
// they name, and the entries of its own file, such as the targets of a Makefile. It errs towards too much.
type instructions struct {
	*shell
	program string
	text    strings.Builder
	words   sets.Set[string]
	// folders are those in which a path may start, and paths the files and folders that the text names.
	folders, paths []string
	entries        map[string][]string
	isRelease      bool
}

func (s *shell) instructionsOf(program string, arguments []string) *instructions {
	in := &instructions{shell: s, program: program, words: sets.Set[string]{}, entries: map[string][]string{}}
	in.enter(shorten(s.folder))
	if len(arguments) == 0 {
		arguments = []string{"all", "default"}
	}
	line := s.Holes.Show(strings.Join(arguments, " "))
	in.text.WriteString(program + " " + line + "\n")
	in.readRelease(program)
	in.follow(line)
	return in
}

// enter loads the program's own files in a folder.
func (in *instructions) enter(folder string) {
	if slices.Contains(in.folders, folder) {
		return
	}
	in.folders = append(in.folders, folder)
	listed, _ := in.tree.ReadDir(folder) // A folder that the job has made has no instructions.
	for _, file := range listed {
		if name := path.Join(folder, file.Name()); isOwnFile(in.program, file.Name()) {
			in.load(name)
		}
	}
}

// isOwnFile reports whether a program reads a file unasked, as make does a Makefile and skaffold a skaffold.yaml.
func isOwnFile(program, name string) bool {
	if slices.Contains([]string{"npm", "yarn", "pnpm", "bun"}, program) {
		return name == "package.json"
	}
	stem := strings.ToLower(strings.TrimSuffix(name, path.Ext(name)))
	return stem == program+"file" || stem == program && deploying.MatchString(program)
}

// load splits a file into entries, each of which is a line with a name and the lines that are indented below it.
func (in *instructions) load(name string) {
	data := in.tree.ReadSmall(name, longestInstructions)
	if deploying.MatchString(in.program) {
		in.read(string(data))
		return
	}
	for _, match := range includeLine.FindAllSubmatch(data, -1) {
		included := in.tree.ReadSmall(path.Join(path.Dir(name), string(match[1])), longestInstructions)
		data = slices.Concat(data, []byte("\n"), included)
	}
	if indented := new(bytes.Buffer); json.Indent(indented, data, "", " ") == nil {
		data = indented.Bytes()
	}
	lines := strings.Split(strings.TrimPrefix(string(data), "\uFEFF"), "\n")
	for i, line := range lines {
		head := entryHead.FindStringSubmatch(line)
		if head == nil {
			continue
		}
		end := i + 1
		for end < len(lines) && isBelow(lines[end], line) {
			end++
		}
		key, body := head[1]+head[2], strings.Join(lines[i:end], "\n")[len(head[0]):]
		in.entries[key] = append(in.entries[key], body)
		if in.words.Has(key) {
			in.read(body)
		}
	}
}

var conditional = regexp.MustCompile(`^(?:#|ifn?(?:eq|def)\b|else\b|endif\b|\s*$)`)

func isBelow(line, head string) bool {
	margin := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	return margin(line) > margin(head) || conditional.MatchString(line)
}

var yamlKey = regexp.MustCompile(`^[\s-]*[\w-]+:(?:\s|$)`)

// read adds the lines of a text that may change something.
func (in *instructions) read(text string) {
	for line := range strings.Lines(text) {
		if first := lineProgram.FindStringSubmatch(line); first != nil {
			program := strings.TrimSpace(first[1])
			if program == "#" || program == "echo" || looking.MatchString(program) || linting.MatchString(program) {
				continue
			}
		}
		line, _, _ = strings.Cut(line, " ## ")
		in.text.WriteString(line + "\n")
		in.follow(yamlKey.ReplaceAllString(line, ""))
	}
}

// follow adds what the words of a line lead to: entries, the values of variables, and files.
func (in *instructions) follow(line string) {
	for _, word := range plainWord.FindAllString(line, -1) {
		if in.words.Has(word) {
			continue
		}
		in.words.Insert(word)
		for _, body := range in.entries[strings.TrimPrefix(word, ".")] {
			in.read(body)
		}
		if _, isSet := in.variables[word]; isSet || in.ofGitLab.written[word] != "" {
			in.read(in.Holes.Show(in.value(word)))
		}
		in.readRelease(word)
		for _, folder := range in.folders {
			in.reach(path.Join(folder, word))
			in.reach(path.Join(folder, strings.ReplaceAll(word, ".", "/")+".py"))
		}
		in.reach(strings.TrimPrefix(path.Clean(strings.TrimPrefix(word, checkout)), "/"))
	}
}

// readRelease adds the configuration of a program that makes releases.
func (in *instructions) readRelease(program string) {
	if !releasing.MatchString(program) {
		return
	}
	in.isRelease = true
	listed, _ := in.tree.ReadDir(".") // Every tree has a root.
	for _, file := range listed {
		if releaseConfig.MatchString(file.Name()) {
			// Its files may stand in a line such as [bumpversion:file:k8s/web.yaml].
			in.follow(strings.ReplaceAll(string(in.tree.ReadSmall(file.Name(), longestInstructions)), ":", " "))
		}
	}
}

// reach notes a path that the text names.
func (in *instructions) reach(name string) {
	if name == "." || slices.Contains(in.paths, name) || !in.tree.IsFile(name) && !in.tree.IsDir(name) {
		return
	}
	in.paths = append(in.paths, name)
	switch {
	case in.tree.IsDir(name):
		in.enter(name)
	case isOwnFile(in.program, path.Base(name)) || path.Ext(name) == ".mk":
		in.load(name)
	case !in.isManifest(name) && !slices.Contains([]string{".md", ".txt", ".json"}, path.Ext(name)):
		in.enter(path.Dir(name))
		in.read(string(in.tree.ReadSmall(name, longestInstructions)))
	}
}
