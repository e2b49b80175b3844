package pipeline

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Run is what a job would do, as far as its text tells.
type Run struct {
	*Job
	Steps []*Step
	Holes *Holes
	// Environment is GitLab's, and Context the one that the job's definition names.
	Environment, Context string
	// HasCheckout is false when the runner is told not to fetch the repository.
	HasCheckout bool
	// Unread is set when the script was not read to its end.
	Unread *Problem
	// Scripts are the repository's files that it runs, and Missing those that the tree lacks.
	Scripts, Missing []string

	ofGitLab *variables
}

// Step is a statement of the job's own script, or one of several that && joins. It can be replaced as a whole.
type Step struct {
	finding.Position
	Section  Section
	Commands []*Command

	text string
	// start and end are those of its whole statement, in the text of its shell.
	start, end int
}

// Role is what a command does.
type Role int

// The roles.
const (
	// Looks changes nothing.
	Looks Role = iota
	// Edits writes files in a way that is understood.
	Edits
	ChangesFolder
	ChoosesContext
	// Prepares sets a variable, installs a tool or logs in.
	Prepares
	Deploys
	Commits
	Unknown
)

// Command is one simple command, in the job's script or in a function or script that it calls.
type Command struct {
	finding.Position
	Program string
	Role    Role
	// Names are the files and folders of the repository that it names, or that a path with holes may stand for.
	Names []string
	// Reaches and Words are the paths and the words in the instructions of a program that was not read.
	Reaches, Words []string
	// MayCommit is set when those instructions have a commit.
	MayCommit bool
	// Writes are the files that it writes. One outside the repository has an absolute path.
	Writes []string
	// Folder is where a cd leads, if that is known.
	Folder string
	Deploy *Deploy
	// IsNested is set when it runs in a shell of its own, so that its folder and variables end with its step.
	IsNested bool
}

// Commands returns those of all steps.
func (r *Run) Commands() []*Command {
	return lists.FlatMap(r.Steps, func(step *Step) []*Command { return step.Commands })
}

// Commits reports whether the job may commit to Git, other than through the script that converted jobs call.
func (r *Run) Commits() bool {
	return slices.ContainsFunc(r.Commands(), func(c *Command) bool {
		return (c.Role == Commits || c.MayCommit) && c.File != DeployScript
	})
}

// Variable returns one of those that the job starts with.
func (r *Run) Variable(name string) string { return r.ofGitLab.get(name) }

// Paths returns the files and folders that a command names or is told of, other than the whole repository.
func (c *Command) Paths() []string {
	return lists.Reject(slices.Concat(c.Names, c.Reaches), func(name string) bool { return name == "." })
}

// Lints reports whether a command only checks the files that it names.
func (c *Command) Lints() bool { return linting.MatchString(c.Program) }

// Has reports whether any command has this role.
func (s *Step) Has(roles ...Role) bool {
	return slices.ContainsFunc(s.Commands, func(c *Command) bool { return slices.Contains(roles, c.Role) })
}

// Simulate follows the job's scripts. given are values of variables, which beat those in the files.
func (j *Job) Simulate(given map[string]string) *Run {
	run := &Run{Job: j, Holes: &Holes{}, Unread: j.Unresolved}
	variables := newVariables(j, run.Holes, given)
	run.ofGitLab = variables
	environment := j.definition.get("environment")
	run.Environment = variables.expand(environment.textOr("name"))
	run.Context = variables.expand(environment.get("kubernetes", "agent").String())
	if _, isSet := variables.written["KUBE_CONTEXT"]; isSet {
		run.Context = cmp.Or(run.Context, variables.get("KUBE_CONTEXT"))
	}
	run.HasCheckout = !slices.Contains([]string{"none", "empty"}, run.Holes.Fill(variables.get("GIT_STRATEGY")))
	m := &machine{
		Run: run, tree: j.pipeline.tree, files: map[string][]Content{},
		namespaces: map[string]string{}, repositories: map[string]Repository{},
	}
	for _, shared := range shells() {
		m.newShell().runJob(j.scriptOf(shared))
	}
	if run.Unread != nil {
		m.newShell().runRest()
	}
	m.suspectDeploy()
	return run
}

// shells returns the sections that each shell of a job runs.
func shells() [][]Section { return [][]Section{{BeforeScript, Script}, {AfterScript}} }

// script is the text that one shell of a job reads.
type script struct {
	text  string
	items []item
}

// item is one text of a section.
type item struct {
	*node
	section Section
	// element is the index of the item, or of the nested list that has it, in the section as it is written.
	element int
	// start is its offset in the script.
	start int
}

func (j *Job) scriptOf(shared []Section) script {
	var s script
	for _, section := range shared {
		for element, written := range j.definition.get(string(section)).list() {
			for _, n := range written.flat() {
				s.items = append(s.items, item{n, section, element, len(s.text)})
				s.text += n.text + "\n"
			}
		}
	}
	return s
}

func (s script) itemAt(offset int) item {
	after, _ := slices.BinarySearchFunc(s.items, offset+1, func(i item, offset int) int { return i.start - offset })
	return s.items[max(after-1, 0)]
}

func (s script) locate(at syntax.Pos) finding.Position {
	offset := min(int(at.Offset()), len(s.text))
	found := s.itemAt(offset)
	position := found.Position
	if found.isLiteral {
		position.Line += 1 + strings.Count(s.text[found.start:offset], "\n")
	}
	return position
}

func (s *shell) runJob(text script) {
	s.locate = text.locate
	for _, statement := range s.parse([]byte(text.text)) {
		start, end := int(statement.Pos().Offset()), endOf(statement)
		s.runChain(chainOf(statement), func(part *syntax.Stmt) {
			s.step = &Step{
				Position: text.locate(part.Pos()), Section: text.itemAt(start).section,
				text: text.text[part.Pos().Offset():endOf(part)], start: start, end: end,
			}
			s.Steps = append(s.Steps, s.step)
		})
	}
}

func (s *shell) parse(text []byte) []*syntax.Stmt {
	file, err := syntax.NewParser().Parse(bytes.NewReader(text), "")
	if err == nil {
		return file.Stmts
	}
	failure, _ := errors.AsType[syntax.ParseError](err)
	s.Unread = cmp.Or(s.Unread, problem(s.locate(failure.Pos), "has a script that is not valid shell"))
	return nil
}

// endOf returns where a statement ends, after its here-documents.
func endOf(statement *syntax.Stmt) int {
	end := statement.End().Offset()
	syntax.Walk(statement, func(n syntax.Node) bool {
		if redirect, isRedirect := n.(*syntax.Redirect); isRedirect && redirect.Hdoc != nil {
			end = max(end, redirect.Hdoc.End().Offset())
		}
		return true
	})
	return int(end)
}

// chainOf splits a && b && c.
func chainOf(statement *syntax.Stmt) []*syntax.Stmt {
	both, isBinary := statement.Cmd.(*syntax.BinaryCmd)
	if !isBinary || both.Op != syntax.AndStmt || statement.Negated || statement.Background {
		return []*syntax.Stmt{statement}
	}
	return append(chainOf(both.X), chainOf(both.Y)...)
}
