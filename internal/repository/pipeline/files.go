package pipeline

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/globs"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Content is a file as a job has it, or a part of what a command prints.
type Content struct {
	// Source is the repository's file that it stems from. It is empty for text that the job makes itself.
	Source string
	Text   string
	// Missing is the path of a file that the job reads, and the repository lacks.
	Missing string
	// IsBuilt marks what kustomize builds from the folder Source. Edited has the files that the job changed before.
	IsBuilt bool
	Edited  map[string]Content
	// IsMadeByKubectl marks what kubectl create prints in a dry run.
	IsMadeByKubectl bool
	// Unknown is set when the text is not known.
	Unknown *Problem
	// Through are the files that the job wrote on the way, named as in Command.Writes.
	Through []string

	// filters are the commands that lead from Source to Text. One is nil if the job's own script cannot repeat it.
	filters [][]string
}

// Recipe returns the shell that prints a content in the job's own script, from any folder.
func (h *Holes) Recipe(c Content) (string, bool) {
	file, isWritten := h.Word(c.Source)
	commands := []string{`cat "$CI_PROJECT_DIR"/` + file}
	for _, filter := range c.filters {
		words := lists.Map(filter, func(text string) string {
			word, isWord := h.Word(text)
			isWritten = isWritten && isWord
			return word
		})
		isWritten = isWritten && filter != nil
		commands = append(commands, strings.Join(words, " "))
	}
	return strings.Join(commands, " | "), isWritten
}

func unknownContent(at finding.Position, format string, args ...any) []Content {
	return []Content{{Unknown: problem(at, format, args...)}}
}

// absolute resolves a path in the shell's folder. Holes that are not settled stay in it.
func (s *shell) absolute(name string) string {
	name = s.Holes.replace(name, func(_ *Hole, token string) string {
		if filled, isSettled := s.Holes.settled(token); isSettled {
			return filled
		}
		return token
	})
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(s.folder, name)
}

// shorten returns a path in the repository from its root, and any other as it is.
func shorten(absolute string) string {
	if filetree.Within(absolute, checkout) {
		return filetree.Rel(checkout, absolute)
	}
	return absolute
}

func (m *machine) isFile(absolute string) bool {
	if contents, isWritten := m.files[absolute]; isWritten {
		return contents != nil
	}
	return m.tree.IsFile(shorten(absolute))
}

// filesUnder returns the absolute paths of the files in and below a folder.
func (m *machine) filesUnder(folder string) []string {
	names := lists.Filter(slices.Collect(maps.Keys(m.files)), func(name string) bool {
		return strings.HasPrefix(name, folder+"/")
	})
	if m.tree.IsDir(shorten(folder)) {
		for _, name := range m.tree.Under(shorten(folder)) {
			names = append(names, path.Join(checkout, name))
		}
	}
	return lists.Filter(lists.SortedSet(names), m.isFile)
}

// readDir lists a folder for the shell's globs.
func (m *machine) readDir(folder string) ([]fs.DirEntry, error) {
	listed := map[string]string{}
	for _, name := range m.filesUnder(folder) {
		listed[filetree.Rel(folder, name)] = ""
	}
	if len(listed) == 0 && !filetree.Within(checkout, folder) {
		return nil, fs.ErrNotExist
	}
	return filetree.FromStrings(listed).ReadDir(".")
}

// read returns a file as it is at this point of the job.
func (s *shell) read(at finding.Position, absolute string) []Content {
	name := shorten(absolute)
	if contents := s.files[absolute]; contents != nil {
		return contents
	}
	data, err := s.tree.ReadFile(name)
	switch {
	case token.MatchString(name):
		return []Content{{Source: name, Unknown: problem(at, "reads %s", s.Holes.Show(name))}}
	case err != nil || !s.isFile(absolute):
		return []Content{{Missing: name, Unknown: problem(at, "reads %s, which is not in the repository", name)}}
	default:
		return []Content{{Source: name, Text: string(data)}}
	}
}

func (s *shell) write(command *Command, absolute string, contents []Content) {
	name := shorten(absolute)
	if s.doubts > 0 {
		contents = unknownContent(command.Position, "writes %s only under a condition", s.Holes.Show(name))
	}
	written := []Content{}
	for _, content := range contents {
		content.Through = append(slices.Clip(content.Through), name)
		written = append(written, content)
	}
	s.files[absolute] = written
	command.Writes = append(command.Writes, name)
}

// spoil notes that a command may have changed the files at a path in a way that is not understood.
func (s *shell) spoil(command *Command, absolute string) {
	for _, name := range append(s.filesUnder(absolute), absolute) {
		if s.isFile(name) {
			why := problem(command.Position, "may change %s with %s", shorten(name), command.Program)
			s.files[name] = []Content{{Source: s.sourceOf(name), Unknown: why}}
		}
	}
}

func (s *shell) sourceOf(absolute string) string {
	return cmp.Or(lists.Map(s.read(finding.Position{}, absolute), func(c Content) string { return c.Source })...)
}

// name records the repository's paths among a command's words, and returns the absolute paths of all that exist.
func (s *shell) name(command *Command, words ...string) []string {
	var found []string
	for _, word := range words {
		// A path may be the value of a flag, as in --from-file=key=PATH.
		word = word[strings.LastIndexByte(word, '=')+1:]
		absolute := s.absolute(word)
		name := shorten(absolute)
		switch {
		case word == "":
		case token.MatchString(name) && strings.ContainsAny(word, "/."):
			pattern := token.ReplaceAllString(globs.Escape(name), "*")
			command.Names = append(command.Names, lists.Filter(s.tree.Paths(), func(name string) bool {
				return globs.Match(pattern, name) || globs.Match(pattern+"/**", name)
			})...)
		case s.tree.IsFile(name) || s.tree.IsDir(name):
			command.Names = append(command.Names, name)
			found = append(found, absolute)
		case s.files[absolute] != nil:
			found = append(found, absolute)
		}
	}
	return found
}

// redirect gives a statement its input and output. It returns what to do when the statement has run.
func (s *shell) redirect(statement *syntax.Stmt) (finish func()) {
	input, output := s.input, s.output
	var write func()
	for _, r := range statement.Redirs {
		switch {
		case r.N != nil && r.N.Value != "0" && r.N.Value != "1":
		case r.Op == syntax.RdrIn:
			command, name := s.note(r, "<", Looks), s.word(r.Word)
			s.name(command, name)
			s.input = s.read(command.Position, s.absolute(name))
		case r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc:
			s.input = []Content{{Text: s.expandWith(expand.Document, r.Hdoc)}}
		case r.Op == syntax.WordHdoc:
			s.input = []Content{{Text: s.word(r.Word) + "\n"}}
		case slices.Contains([]syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.RdrAll}, r.Op):
			s.output = new([]Content)
			write = s.writerFor(r, s.output)
		}
	}
	return func() {
		if write != nil {
			write()
		}
		s.input, s.output = input, output
	}
}

func (s *shell) writerFor(r *syntax.Redirect, printed *[]Content) func() {
	name := s.word(r.Word)
	absolute := s.absolute(name)
	if strings.HasPrefix(absolute, "/dev/") {
		return nil
	}
	return func() {
		command := s.note(r, ">", Edits)
		s.name(command, name)
		if r.Op == syntax.AppOut && s.isFile(absolute) {
			*printed = slices.Concat(s.read(command.Position, absolute), *printed)
		}
		s.write(command, absolute, *printed)
	}
}
