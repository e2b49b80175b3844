package pipeline

import (
	"cmp"
	"maps"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// mostStatements and deepestCall bound loops, and scripts that call themselves.
const (
	mostStatements = 20_000
	deepestCall    = 20
)

// machine is what all the shells of a job share.
type machine struct {
	*Run
	tree *filetree.Tree
	// files are those that the job has written, by their absolute paths. A deleted one has no contents.
	files map[string][]Content
	// context is kubectl's current one, and namespaces has the default of each.
	context      string
	namespaces   map[string]string
	repositories map[string]Repository
	// hasOwnCluster is set once the job has started one, as for a test.
	hasOwnCluster bool

	step       *Step
	statements int
	// doubts counts the conditions around the command at hand that cannot be decided.
	doubts int
}

// shell follows statements without running them.
type shell struct {
	*machine
	folder    string
	variables map[string]variable
	functions map[string]function
	// arguments start with the name of the script.
	arguments []string
	locate    func(syntax.Pos) finding.Position
	// depth counts the functions, scripts and subshells that lead here from the job's own script.
	depth int
	// isOwn is set while what is assigned lasts in the job's own shell, whatever becomes of other steps.
	isOwn                    bool
	isNested, isSubstitution bool
	hasEnded                 bool

	input  []Content
	output *[]Content
}

type function struct {
	body   *syntax.Stmt
	locate func(syntax.Pos) finding.Position
}

// status is how a command ends. An ordinary one may fail, but the job counts on its success.
type status struct {
	truth
	isOrdinary bool
}

func ordinary() status { return status{maybe, true} }

func (m *machine) newShell() *shell {
	return &shell{
		machine: m, folder: checkout, variables: map[string]variable{}, functions: map[string]function{},
		arguments: []string{"sh"}, output: new([]Content), isOwn: true,
	}
}

// subshell returns a copy whose changes end with it.
func (s *shell) subshell() *shell {
	inner := *s
	inner.variables, inner.functions = maps.Clone(s.variables), maps.Clone(s.functions)
	inner.depth++
	inner.isNested, inner.isOwn = true, false
	return &inner
}

// when runs something that happens under a condition.
func (s *shell) when(condition truth, do func()) {
	if condition == maybe {
		s.doubts++
		defer func() { s.doubts-- }()
	}
	if condition != no {
		do()
	}
}

func (s *shell) runAll(statements []*syntax.Stmt) status {
	last := status{truth: yes}
	for _, statement := range statements {
		last = s.run(statement)
	}
	return last
}

// runChain runs the parts of a && b. begin is told of each, also of one that is not reached.
func (s *shell) runChain(parts []*syntax.Stmt, begin func(*syntax.Stmt)) status {
	reached, result := yes, status{yes, true}
	for _, part := range parts {
		begin(part)
		s.when(reached, func() {
			ended := s.run(part)
			if !ended.isOrdinary {
				reached = min(reached, ended.truth)
			}
			result = status{min(result.truth, ended.truth), result.isOrdinary && ended.isOrdinary}
		})
	}
	return result
}

func (s *shell) run(statement *syntax.Stmt) status {
	s.statements++
	if s.statements > mostStatements || s.depth > deepestCall {
		s.Unread = cmp.Or(s.Unread, problem(s.step.Position, "has a script that is too long to follow"))
		s.hasEnded = true
	}
	if s.hasEnded {
		return ordinary()
	}
	defer s.redirect(statement)()
	ended := s.runCommand(statement)
	if statement.Negated {
		return status{truth: ended.not()}
	}
	return ended
}

func (s *shell) runCommand(statement *syntax.Stmt) status {
	switch command := statement.Cmd.(type) {
	case *syntax.CallExpr:
		return s.call(command)
	case *syntax.DeclClause:
		s.declare(command)
	case *syntax.BinaryCmd:
		return s.runBinary(command)
	case *syntax.Block:
		return s.runAll(command.Stmts)
	case *syntax.Subshell:
		return s.subshell().runAll(command.Stmts)
	case *syntax.TimeClause:
		if command.Stmt != nil {
			return s.run(command.Stmt)
		}
	case *syntax.FuncDecl:
		s.functions[command.Name.Value] = function{command.Body, s.locate}
		s.note(command, "function", s.ownRole())
	case *syntax.IfClause:
		s.runIf(command)
	case *syntax.CaseClause:
		s.runCase(command)
	case *syntax.ForClause:
		s.runFor(command)
	case *syntax.WhileClause:
		s.when(maybe, func() { s.runAll(slices.Concat(command.Cond, command.Do)) })
	case *syntax.TestClause:
		return status{truth: s.test(s.wordsOfTest(command.X))}
	default:
		return status{truth: maybe}
	}
	return ordinary()
}

func (s *shell) runBinary(command *syntax.BinaryCmd) status {
	switch command.Op {
	case syntax.AndStmt:
		return s.runChain([]*syntax.Stmt{command.X, command.Y}, func(*syntax.Stmt) {})
	case syntax.OrStmt:
		result := s.run(command.X)
		s.when(result.not(), func() { result.truth = max(result.truth, s.run(command.Y).truth) })
		return result
	default:
		writer, reader := *s, *s
		writer.output = new([]Content)
		writer.run(command.X)
		reader.input = *writer.output
		return reader.run(command.Y)
	}
}

func (s *shell) runIf(clause *syntax.IfClause) {
	holds := s.runAll(clause.Cond).truth
	s.when(holds, func() { s.runAll(clause.Then) })
	if clause.Else != nil {
		s.when(holds.not(), func() { s.runIf(clause.Else) })
	}
}

func (s *shell) runCase(clause *syntax.CaseClause) {
	word, reached := s.word(clause.Word), yes
	for _, item := range clause.Items {
		matches := no
		for _, pattern := range item.Patterns {
			matches = max(matches, s.test([]string{word, "==", s.word(pattern)}))
		}
		s.when(min(reached, matches), func() { s.runAll(item.Stmts) })
		reached = min(reached, matches.not())
	}
}

func (s *shell) runFor(clause *syntax.ForClause) {
	loop, isOverWords := clause.Loop.(*syntax.WordIter)
	if !isOverWords {
		s.when(maybe, func() { s.runAll(clause.Do) })
		return
	}
	values := s.arguments[1:]
	if loop.InPos.IsValid() {
		values = s.words(loop.Items)
	}
	for _, value := range values {
		s.variables[loop.Name.Value] = variable{value: value}
		s.runAll(clause.Do)
	}
}

// note records a command in the step at hand.
func (s *shell) note(at syntax.Node, program string, role Role) *Command {
	command := &Command{Position: s.locate(at.Pos()), Program: program, Role: role, IsNested: s.isNested}
	s.step.Commands = append(s.step.Commands, command)
	return command
}

// ownRole is that of a command which changes only its shell. Later steps depend on it, unless that shell ends first.
func (s *shell) ownRole() Role {
	if !s.isOwn {
		return Looks
	}
	return Prepares
}
