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
	"gitlab.com/agent2flux/agent2flux/internal/kube"
)

// These find a command in any language, such as ["kubectl", "apply"] or $(KUBECTL) -n shop apply.
var (
	continuedLine = regexp.MustCompile(`([\\,\[(])\s*\n`)
	clusterWrite  = regexp.MustCompile(
		`(?i)\bkubectl\b.*\b(?:apply|replace|patch|scale|delete|set\W+(?:image|env)|rollout\W+(?:restart|undo))\b|` +
			`\bapply -[fk] |\bhelm\b.*\b(?:upgrade|install)\b|(?:patch|replace)_?namespaced|create_from_yaml`)
	gitWrite = regexp.MustCompile(
		`\b(?:git|GIT)[\s"',.)]+(?:-\S+\s+(?:\S+\s+)?)*commit\b|index\.commit\(|/repository/(?:commits|files)\b`)
	throwawayCluster = regexp.MustCompile(`\b(?:kind\W+create\W+cluster|k3d\W+cluster\W+create|minikube\W+start)\b`)
)

func hasClusterWrite(text string) bool {
	return slices.ContainsFunc(strings.Split(continuedLine.ReplaceAllString(text, "$1"), "\n"), func(line string) bool {
		return clusterWrite.MatchString(line) && !strings.Contains(line, "--dry-run")
	})
}

// runUnread is for a program that may do anything. What it is told to do shows whether it may deploy or commit.
func (s *shell) runUnread(command *Command, arguments []string) {
	named := s.runOpaque(command, Unknown, arguments)
	in := s.noteInstructions(command, arguments)
	text, manifests := in.text.String(), s.manifestsAt(command.Reaches)
	for _, name := range append(named, lists.Map(manifests, inCheckout)...) {
		s.spoil(command, name)
	}
	switch {
	case in.isRelease:
		command.Writes = manifests
	case slices.ContainsFunc(arguments, inPlaceFlag.MatchString):
		command.Writes = lists.Filter(command.Names, s.tree.IsFile)
	}
	command.MayCommit = gitWrite.MatchString(text)
	if throwawayCluster.MatchString(text) {
		s.hasOwnCluster, s.context = true, ""
	}
	if hasClusterWrite(text) {
		s.deployUnread(command, "deploys with %s, which cannot be read")
	}
}

var inPlaceFlag = regexp.MustCompile(`^(?:-p?i|--in-?place)$`)

func inCheckout(name string) string { return path.Join(checkout, name) }

// noteInstructions records what a program is told of.
func (s *shell) noteInstructions(command *Command, arguments []string) *instructions {
	in := s.instructionsOf(command.Program, arguments)
	command.Reaches, command.Words = in.paths, sets.List(in.words)
	return in
}

func (s *shell) deployUnread(command *Command, says string) {
	s.deploy(command, Deploy{Verb: Opaque, Unknown: problem(command.Position, says, command.Program)})
}

// manifestsAt returns those among some files, and in some folders.
func (m *machine) manifestsAt(paths []string) []string {
	return lists.Filter(slices.Concat(paths, lists.FlatMap(paths, m.tree.Under)), m.isManifest)
}

func (m *machine) isManifest(name string) bool {
	return kube.IsYAML(name) && bytes.Contains(m.tree.Peek(name), []byte("apiVersion"))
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
	if has(Deploys) || m.hasOwnCluster {
		return
	}
	commits := m.Commits()
	isAimed := has(ChoosesContext) || m.Context != "" && m.Environment != ""
	isDeployJob := m.Environment != "" || strings.HasPrefix(m.Name, "deploy") ||
		m.definition.get("stage").String() == "deploy"
	for i, command := range slices.Backward(commands) {
		followsEdit := !commits && slices.ContainsFunc(commands[:i], func(c *Command) bool {
			return slices.ContainsFunc(c.Writes, m.isManifest)
		})
		isToldOfManifest := isDeployJob && !commits && len(m.manifestsAt(command.Reaches)) > 0
		isCandidate := command.Role == Unknown && command.Program != "git" && len(command.Writes) == 0
		if isCandidate && (isAimed || followsEdit || isToldOfManifest) {
			why := problem(command.Position, "may deploy with %s, which cannot be read", command.Program)
			command.Role = Deploys
			command.Deploy = &Deploy{Verb: Opaque, Context: cmp.Or(m.context, m.Context), Unknown: why}
			return
		}
	}
}
