package pipeline

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

// filter passes contents through a command. words is nil if the job's own script cannot repeat that.
func filter(contents []Content, words []string, edit func(string) string) []Content {
	return lists.Map(contents, func(c Content) Content {
		if c.IsBuilt {
			c.Unknown = cmp.Or(c.Unknown, &Problem{Says: "edits what kustomize builds from " + c.Source})
		}
		if edited := edit(c.Text); edited != c.Text {
			c.Text, c.filters = edited, append(slices.Clip(c.filters), words)
		}
		return c
	})
}

var environmentReference = regexp.MustCompile(`\$(?:\{([A-Za-z_]\w*)\}|([A-Za-z_]\w*))`)

func nameIn(reference string) string { return strings.Trim(reference, "${}") }

// envsubst is GNU's, which takes the list of variables as its one argument.
func (s *shell) envsubst(arguments []string) {
	chosen := lists.Map(environmentReference.FindAllString(strings.Join(arguments, " "), -1), nameIn)
	isChosen := func(name string) bool { return len(arguments) == 0 || slices.Contains(chosen, name) }
	for _, content := range s.input {
		words := append([]string{"envsubst"}, arguments...)
		for _, name := range lists.Map(environmentReference.FindAllString(content.Text, -1), nameIn) {
			if isChosen(name) && !s.ownScriptHas(name) {
				words = nil
			}
		}
		s.print(filter([]Content{content}, words, func(text string) string {
			return environmentReference.ReplaceAllStringFunc(text, func(reference string) string {
				name := nameIn(reference)
				switch set, isSet := s.variables[name]; {
				case !isChosen(name):
					return reference
				case isSet && !set.isExported:
					return s.ofGitLab.get(name)
				default:
					return s.value(name)
				}
			})
		})...)
	}
}

// sedCall is sed's arguments.
type sedCall struct {
	scripts, files               []string
	isInPlace, isExtended, isOdd bool
}

func parseSed(arguments []string) sedCall {
	var call sedCall
	for i := 0; i < len(arguments); i++ {
		switch word := arguments[i]; {
		case (word == "-e" || word == "--expression") && i+1 < len(arguments):
			i++
			call.scripts = append(call.scripts, arguments[i])
		case strings.HasPrefix(word, "-i") || strings.HasPrefix(word, "--in-place"):
			call.isInPlace = true
		case word == "-E" || word == "-r" || word == "-Ei" || word == "-ri":
			call.isExtended, call.isInPlace = true, call.isInPlace || len(word) == 3
		case strings.HasPrefix(word, "-"):
			call.isOdd = true
		default:
			call.files = append(call.files, word)
		}
	}
	if len(call.scripts) == 0 && len(call.files) > 0 {
		call.scripts, call.files = call.files[:1], call.files[1:]
	}
	return call
}

func (s *shell) sed(command *Command, arguments []string) {
	call := parseSed(arguments)
	script := strings.Join(call.scripts, "\n")
	edit, isUnderstood := compileSed(script, call.isExtended, s.Holes.settled)
	words := []string{"sed"}
	if call.isExtended {
		words = append(words, "-E")
	}
	for _, part := range call.scripts {
		words = append(words, "-e", part)
	}
	pass := func(contents []Content) []Content {
		if isUnderstood && !call.isOdd {
			return filter(contents, words, edit)
		}
		return lists.Map(contents, func(c Content) Content {
			c.Unknown = cmp.Or(c.Unknown, problem(command.Position, "has a sed that is more than a substitution"))
			return c
		})
	}
	if !call.isInPlace {
		s.print(pass(s.readAll(command, call.files))...)
		return
	}
	command.Role = Edits
	for _, name := range call.files {
		s.write(command, s.absolute(name), pass(s.readAll(command, []string{name})))
	}
}
