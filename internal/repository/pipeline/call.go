package pipeline

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

func (s *shell) call(call *syntax.CallExpr) status {
	if len(call.Args) == 0 {
		for _, assignment := range call.Assigns {
			s.assign(assignment)
		}
		return ordinary()
	}
	words := s.words(call.Args)
	if len(call.Assigns) == 0 {
		return s.dispatch(call, words)
	}
	inner := s.subshell()
	for _, assignment := range call.Assigns {
		inner.variables[assignment.Name.Value] = variable{value: s.word(assignment.Value), isExported: true}
	}
	return inner.dispatch(call, words)
}

func (s *shell) dispatch(at syntax.Node, words []string) status {
	if len(words) == 0 {
		return ordinary()
	}
	if f, isFunction := s.functions[words[0]]; isFunction {
		defer func(wasOwn bool) { s.isOwn = wasOwn }(s.isOwn)
		s.isOwn = false
		return s.within(f.locate, slices.Concat(s.arguments[:1], words[1:]), []*syntax.Stmt{f.body})
	}
	program, arguments := path.Base(s.Holes.Show(words[0])), words[1:]
	switch program {
	case "sudo", "exec", "nohup":
		return s.dispatch(at, arguments)
	case "timeout":
		return s.dispatch(at, arguments[min(1, len(arguments)):])
	case "[", "test":
		return status{truth: s.test(slices.DeleteFunc(arguments, func(word string) bool { return word == "]" }))}
	case "true", ":":
		return status{yes, true}
	case "exit", "return":
		s.leave(arguments)
		return ordinary()
	case "shift":
		s.arguments = slices.Concat(s.arguments[:1], s.arguments[min(2, len(s.arguments)):])
		return ordinary()
	}
	command := s.note(at, program, Looks)
	if ended, isScript := s.runScript(command, words); isScript {
		return ended
	}
	ended := s.runProgram(command, arguments)
	if s.isSubstitution && command.Role != Deploys {
		command.Role = Looks // It only computes a value.
	}
	return ended
}

// leave ends the shell. Where a script may or may not end with success, all that follows is in doubt.
func (s *shell) leave(arguments []string) {
	switch {
	case s.doubts == 0:
		s.hasEnded = true
	case s.depth > 0 && (len(arguments) == 0 || arguments[0] == "0"):
		s.doubts++
	}
}

// within runs the statements of a function or a file in this shell.
func (s *shell) within(locate func(syntax.Pos) finding.Position, arguments []string, body []*syntax.Stmt) status {
	outer, doubts := *s, s.doubts
	s.locate, s.arguments = locate, arguments
	s.depth++
	ended := s.runAll(body)
	s.locate, s.arguments, s.depth, s.hasEnded, s.doubts = outer.locate, outer.arguments, outer.depth, false, doubts
	return ended
}

// runScript follows a command that runs a shell script of the repository, and reports whether it is one.
func (s *shell) runScript(command *Command, words []string) (_ status, isScript bool) {
	isSourced := words[0] == "." || words[0] == "source"
	isShell := slices.Contains([]string{"sh", "bash", "ash", "dash"}, command.Program)
	if isShell && len(words) > 2 && strings.HasPrefix(words[1], "-") && strings.HasSuffix(words[1], "c") {
		inner := s.program()
		inner.locate = func(syntax.Pos) finding.Position { return command.Position }
		return inner.runAll(inner.parse([]byte(words[2]))), true
	}
	if isSourced || isShell {
		words = slices.DeleteFunc(slices.Clone(words[1:]), isShellOption)
	} else if !strings.Contains(words[0], "/") {
		return status{}, false
	}
	if len(words) == 0 {
		return status{}, false
	}
	name := shorten(s.absolute(words[0]))
	text, err := s.tree.ReadFile(name)
	if err != nil {
		s.Missing = append(s.Missing, name)
		return status{}, false
	}
	if s.Supplier(name) != nil {
		return status{}, false
	}
	first, _, _ := bytes.Cut(text, []byte("\n"))
	if !isSourced && !isShell && !shellHeader.Match(first) && path.Ext(name) != ".sh" {
		return status{}, false
	}
	s.Scripts = lists.AppendNew(s.Scripts, name)
	inner := s
	if !isSourced {
		inner = s.program()
	}
	locate := func(at syntax.Pos) finding.Position { return finding.Position{File: name, Line: int(at.Line())} }
	parser := *inner
	parser.locate = locate
	return inner.within(locate, words, parser.parse(text)), true
}

func isShellOption(word string) bool { return shellOption.MatchString(word) }

// program returns the shell of a script that is run as a program. It has only the variables that are exported.
func (s *shell) program() *shell {
	inner := s.subshell()
	maps.DeleteFunc(inner.variables, func(_ string, v variable) bool { return !v.isExported })
	clear(inner.functions)
	return inner
}
