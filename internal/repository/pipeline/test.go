package pipeline

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// test decides the simple forms of the command of that name. Any other is undecided.
func (s *shell) test(arguments []string) truth {
	words := make([]string, len(arguments))
	for i, argument := range arguments {
		var isSettled bool
		if words[i], isSettled = s.Holes.settled(argument); !isSettled {
			return maybe
		}
	}
	switch {
	case len(words) > 1 && words[0] == "!":
		return s.test(words[1:]).not()
	case len(words) == 2 && (words[0] == "-z" || words[0] == "-n"):
		return truthOf((words[1] == "") == (words[0] == "-z"))
	case len(words) == 2 && slices.Contains([]string{"-e", "-f", "-d"}, words[0]):
		return s.testFile(words[0], s.absolute(words[1]))
	case len(words) == 3 && slices.Contains([]string{"=", "==", "!="}, words[1]):
		matches, _ := path.Match(words[2], words[0]) // A malformed pattern matches nothing.
		return truthOf((matches || words[0] == words[2] || words[2] == "*") == (words[1] != "!="))
	default:
		return maybe
	}
}

// testFile is undecided for a path that is not there, which an artifact or the image may bring.
func (s *shell) testFile(operator, name string) truth {
	isFolder := len(s.filesUnder(name)) > 0
	if !isFolder && !s.isFile(name) {
		return maybe
	}
	return truthOf(operator == "-e" || isFolder == (operator == "-d"))
}

// wordsOfTest spells the expression of [[ ]] as the arguments of test.
func (s *shell) wordsOfTest(expression syntax.TestExpr) []string {
	switch e := expression.(type) {
	case *syntax.Word:
		return []string{s.word(e)}
	case *syntax.UnaryTest:
		return append([]string{e.Op.String()}, s.wordsOfTest(e.X)...)
	case *syntax.BinaryTest:
		return slices.Concat(s.wordsOfTest(e.X), []string{e.Op.String()}, s.wordsOfTest(e.Y))
	default:
		return strings.Fields("( )")
	}
}
