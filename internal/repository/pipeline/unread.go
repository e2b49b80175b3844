package pipeline

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

// These find a command in any language, such as ["kubectl", "apply"] or $(KUBECTL) -n shop apply.
var (
	clusterWrite = regexp.MustCompile(`(?is)\b(?:kubectl\b.{0,120}?\b` +
		`(?:apply|replace|patch|scale|delete|set\W+(?:image|env)|rollout\W+(?:restart|undo))|` +
		`helm\b.{0,60}?\b(?:upgrade|install))\b`)
	gitWrite = regexp.MustCompile(`(?is)\bgit\b.{0,120}?\b(?:commit|push)\b|/repository/(?:commits|files)\b`)
)

// runUnread is for a program that may do anything. What it is told to do shows whether it may deploy or commit.
func (s *shell) runUnread(command *Command, arguments []string) {
	named := s.runOpaque(command, Unknown, arguments)
	text := s.noteInstructions(command, arguments)
	for _, name := range lists.Map(command.Reaches, func(name string) string { return path.Join(checkout, name) }) {
		named = append(named, lists.Filter(append(s.filesUnder(name), name), func(file string) bool {
			return s.isManifest(shorten(file))
		})...)
	}
	for _, name := range named {
		s.spoil(command, name)
	}
	if slices.ContainsFunc(arguments, inPlaceFlag.MatchString) {
		command.Writes = lists.Filter(command.Names, s.tree.IsFile)
	}
	command.MayCommit = gitWrite.MatchString(text)
	if clusterWrite.MatchString(text) {
		s.deployUnread(command, "deploys with %s, which cannot be read")
	}
}

var inPlaceFlag = regexp.MustCompile(`^(?:-p?i|--in-?place)$`)

// noteInstructions records what a program is told of, and returns the text that tells it.
func (s *shell) noteInstructions(command *Command, arguments []string) string {
	in := s.instructionsOf(command.Program, arguments)
	command.Reaches, command.Words = in.paths, sets.List(in.words)
	return in.text.String()
}

func (s *shell) deployUnread(command *Command, says string) {
	s.deploy(command, Deploy{Verb: Opaque, Unknown: problem(command.Position, says, command.Program)})
}

func (m *machine) isManifest(name string) bool {
	return slices.Contains([]string{".yaml", ".yml"}, path.Ext(name)) &&
		bytes.Contains(m.tree.ReadSmall(name, longestInstructions), []byte("apiVersion"))
}

// runRest stands for the part of a job that is not in the repository, or is no shell. It may use any variable.
func (s *shell) runRest() {
	command := &Command{Position: s.Unread.Position, Program: "a script"}
	s.step = &Step{Position: command.Position, Section: Script, Commands: []*Command{command}}
	s.Steps = append(s.Steps, s.step)
	s.runUnread(command, slices.Concat(
		lists.FlatMap(sections(), s.Lines), slices.Sorted(maps.Keys(s.Variables()))))
}

// suspectDeploy looks at a job in which no deploy was found. It takes a program that was not read for one if the job
// is aimed at a cluster, or has edited a manifest for it, or if that program is told of a manifest in a deploy job.
func (m *machine) suspectDeploy() {
	commands := m.Commands()
	has := func(role Role) bool {
		return slices.ContainsFunc(commands, func(c *Command) bool { return c.Role == role })
	}
	if has(Deploys) {
		return
	}
	isAimed := has(ChoosesContext) || m.Context != "" && m.Environment != ""
	isDeployJob := m.Environment != "" || strings.Contains(m.Name+m.definition.get("stage").String(), "deploy")
	for i, command := range slices.Backward(commands) {
		followsEdit := !m.Commits() && slices.ContainsFunc(commands[:i], func(c *Command) bool {
			return slices.ContainsFunc(c.Writes, m.isManifest)
		})
		isToldOfManifest := slices.ContainsFunc(command.Reaches, func(name string) bool {
			return slices.ContainsFunc(append(m.tree.Under(name), name), m.isManifest)
		})
		isCandidate := command.Role == Unknown && command.Program != "git" && len(command.Writes) == 0
		if isCandidate && (isAimed || followsEdit || isDeployJob && isToldOfManifest && !m.Commits()) {
			why := problem(command.Position, "may deploy with %s, which cannot be read", command.Program)
			command.Role = Deploys
			command.Deploy = &Deploy{Verb: Opaque, Context: cmp.Or(m.context, m.Context), Unknown: why}
			return
		}
	}
}
