package pipeline

import (
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

// variable is one that a script has set.
type variable struct {
	value string
	// isOwn is set when the job's own script has it, and not only a script or a loop within a step.
	isOwn      bool
	isExported bool
}

// value returns that of a variable or a parameter.
func (s *shell) value(name string) string {
	if set, isSet := s.variables[name]; isSet {
		return set.value
	}
	if index, err := strconv.Atoi(name); err == nil {
		return strings.Join(s.arguments[min(index, len(s.arguments)):min(index+1, len(s.arguments))], "")
	}
	switch name {
	case "#":
		return strconv.Itoa(len(s.arguments) - 1)
	case "PWD":
		return s.folder
	case "BASH_SOURCE":
		return s.arguments[0]
	case "HOME":
		return "/home/job"
	case "IFS":
		return " \t\n"
	default:
		return s.ofGitLab.get(name)
	}
}

// environ gives the expand package a shell's variables. With isFilled, known values take the place of their holes.
type environ struct {
	*shell
	isFilled bool
}

func (e environ) Get(name string) expand.Variable {
	if name == "@" || name == "*" {
		return expand.Variable{Set: true, Kind: expand.Indexed, List: e.arguments[1:]}
	}
	text := e.value(name)
	if e.isFilled {
		text = e.Holes.Fill(text)
	}
	return expand.Variable{Set: true, Kind: expand.String, Str: text}
}

func (environ) Each(func(string, expand.Variable) bool) {}

func (s *shell) config() *expand.Config {
	return &expand.Config{Env: environ{shell: s}, ReadDir2: func(dir string) ([]fs.DirEntry, error) {
		return s.readDir(s.absolute(dir))
	}}
}

// words expands the words of a command.
func (s *shell) words(written []*syntax.Word) []string {
	return lists.FlatMap(written, func(word *syntax.Word) []string {
		fields, err := expand.Fields(s.config(), s.simplify(word))
		if err != nil {
			return []string{s.computed(word, WithPipelines)}
		}
		// A variable that is empty makes no word, unless it is quoted.
		if _, isBare := word.Parts[0].(*syntax.ParamExp); isBare && len(fields) == 1 && s.Holes.Fill(fields[0]) == "" {
			return nil
		}
		return fields
	})
}

// word expands one that is not split. document does so for a here-document.
func (s *shell) word(written *syntax.Word) string { return s.expandWith(expand.Literal, written) }

func (s *shell) expandWith(how func(*expand.Config, *syntax.Word) (string, error), written *syntax.Word) string {
	if written == nil {
		return ""
	}
	text, err := how(s.config(), s.simplify(written))
	if err != nil {
		return s.computed(written, WithPipelines)
	}
	return text
}

// simplify works out each part of a word that computes something, and leaves a plain variable in its place.
func (s *shell) simplify(word *syntax.Word) *syntax.Word {
	return &syntax.Word{Parts: lists.Map(word.Parts, s.simplifyPart)}
}

func (s *shell) simplifyPart(part syntax.WordPart) syntax.WordPart {
	var text string
	switch p := part.(type) {
	case *syntax.DblQuoted:
		return &syntax.DblQuoted{Parts: lists.Map(p.Parts, s.simplifyPart)}
	case *syntax.ParamExp:
		if p.Param != nil && slices.Contains([]string{"$", "${"}, strings.TrimRight(source(p), p.Param.Value+"}")) {
			return p
		}
		text = s.operate(p)
	case *syntax.CmdSubst:
		text = s.substitute(p)
	case *syntax.ProcSubst:
		text = "/dev/fd/" + p.Pos().String()
		s.files[text] = s.outputOf(p.Stmts)
	case *syntax.ArithmExp:
		text = s.computed(p, WithPipelines)
	default:
		return part
	}
	name := "part at " + part.Pos().String()
	s.variables[name] = variable{value: text}
	return &syntax.ParamExp{Param: &syntax.Lit{Value: name}}
}

// operate works out an expansion such as ${TAG:-latest} or ${CI_COMMIT_SHA:0:8}.
func (s *shell) operate(p *syntax.ParamExp) string {
	if p.Param == nil {
		return s.computed(p, WithPipelines)
	}
	value := s.value(p.Param.Value)
	_, isSettled := s.Holes.settled(value)
	hasDefault := p.Exp != nil && slices.Contains([]syntax.ParExpOperator{
		syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.ErrorUnset, syntax.ErrorUnsetOrNull,
	}, p.Exp.Op)
	switch {
	case hasDefault && isSettled:
		if s.Holes.Fill(value) != "" {
			return value
		}
		fallback, written := s.word(p.Exp.Word), s.Holes.of(value)
		if written == nil || !tagLike.MatchString(fallback) {
			return fallback
		}
		hole := *written
		hole.Value, hole.shell = fallback, s.computedHole(p, hole.Change).shell
		return s.Holes.add(hole)
	case hasDefault:
		hole := s.computedHole(p, s.Holes.Change(value))
		hole.Name, hole.Change = p.Param.Value, max(hole.Change, s.Holes.Change(s.word(p.Exp.Word)))
		hole.IsPublic = holeFor(hole.Name).IsPublic
		return s.ofGitLab.open(hole)
	case isSettled:
		config := &expand.Config{Env: environ{s, true}}
		if text, err := expand.Literal(config, &syntax.Word{Parts: []syntax.WordPart{p}}); err == nil {
			return text
		}
	}
	return s.computed(p, s.Holes.Change(value))
}

func (s *shell) outputOf(statements []*syntax.Stmt) []Content {
	inner := s.subshell()
	inner.output, inner.isSubstitution = new([]Content), true
	inner.runAll(statements)
	return *inner.output
}

// substitute works out $(...) where that only prints what is known.
func (s *shell) substitute(command *syntax.CmdSubst) string {
	var text strings.Builder
	for _, printed := range s.outputOf(command.Stmts) {
		if printed.Unknown != nil || printed.Source != "" || printed.IsBuilt {
			return s.computed(command, WithPipelines)
		}
		text.WriteString(printed.Text)
	}
	return strings.TrimRight(text.String(), "\n")
}

// publicSource is shell that gives a revision, a date or a checksum.
var publicSource = regexp.MustCompile(`^\$\((?:git|date)\b|\b(?:sha\d+|md5)sum\b|^\$\{CI_(?:COMMIT|PIPELINE)_`)

// computed returns a hole for what a piece of shell gives.
func (s *shell) computed(by syntax.Node, change Change) string {
	return s.ofGitLab.open(s.computedHole(by, change))
}

func (s *shell) computedHole(by syntax.Node, change Change) Hole {
	// The name must be one that --var can take.
	name := strings.NewReplacer("=", " ", "@", " ").Replace(source(by))
	hole := Hole{Name: name, Change: change, IsPublic: publicSource.MatchString(name), shell: source(by)}
	syntax.Walk(by, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.ParamExp:
			if n.Param == nil || !s.ownScriptHas(n.Param.Value) {
				hole.shell = ""
			}
		case *syntax.CmdSubst:
			if s.folder != checkout {
				hole.shell = ""
			}
		}
		return true
	})
	return hole
}

// ownScriptHas reports whether a variable would have the same value in the job's own script.
func (s *shell) ownScriptHas(name string) bool {
	set, isSet := s.variables[name]
	return syntax.ValidName(name) && (!isSet || set.isOwn)
}

func source(n syntax.Node) string {
	var text strings.Builder
	_ = syntax.NewPrinter(syntax.SingleLine(true)).Print(&text, n) // A builder takes all that it is given.
	return text.String()
}

func (s *shell) declare(clause *syntax.DeclClause) {
	for _, assignment := range clause.Args {
		if assignment.Name == nil {
			s.note(clause, clause.Variant.Value, Prepares)
			continue
		}
		if !assignment.Naked {
			s.assign(assignment)
		}
		if set, isSet := s.variables[assignment.Name.Value]; isSet && clause.Variant.Value == "export" {
			set.isExported = true
			s.variables[assignment.Name.Value] = set
		}
	}
}

func (s *shell) assign(assignment *syntax.Assign) {
	name, value := assignment.Name.Value, s.word(assignment.Value)
	if assignment.Append {
		value = s.value(name) + value
	}
	role := s.ownRole()
	if name == "KUBECONFIG" {
		role = Prepares
	}
	s.note(assignment, name+"=", role)
	hole := holeFor(name)
	if s.isOwn {
		s.forget("${" + name + "}")
		hole.shell = "${" + name + "}"
	}
	switch inner := s.Holes.of(value); {
	case s.doubts > 0 || assignment.Array != nil || assignment.Index != nil:
		hole.Change = WithPipelines
		value = s.ofGitLab.open(hole)
	case inner != nil && !inner.IsWritten && (strings.HasPrefix(inner.Name, "$") || inner.Name == name):
		// What was computed takes the variable's name.
		hole.Change, hole.IsPublic = max(hole.Change, inner.Change), hole.IsPublic || inner.IsPublic
		if !s.isOwn {
			hole.shell = inner.shell
		}
		value = s.ofGitLab.open(hole)
	case s.isOwn:
		value = s.ofGitLab.named(hole, value)
	}
	old, wasSet := s.variables[name]
	_, isOfGitLab := s.ofGitLab.written[name]
	s.variables[name] = variable{value, s.isOwn, wasSet && old.isExported || isOfGitLab}
}

// forget notes that a piece of shell no longer gives what it did.
func (s *shell) forget(text string) {
	for _, hole := range s.Holes.all {
		if hole.shell == text {
			hole.shell = ""
		}
	}
}
