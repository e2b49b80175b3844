package pipeline

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

var (
	shellHeader = regexp.MustCompile(`^#!.*\b(?:ba|a|da)?sh\b`)
	shellOption = regexp.MustCompile(`^-[eux]+$`)

	// asking programs change nothing, and their answer is not known. looking ones also succeed as a rule.
	asking  = regexp.MustCompile(`^(?:grep|egrep|diff|cmp|which|command|type|false)$`)
	looking = regexp.MustCompile(
		`^(?:ls|tree|head|tail|wc|sort|cut|tr|base64|jq|date|env|printenv|sleep|whoami|id|uname|hostname|` +
			`sha\d+sum|md5sum)$`)
	linting = regexp.MustCompile(
		`^(?:kubeconform|kubeval|kube-score|kubesec|kubescape|kyverno|polaris|pluto|checkov|conftest|trivy|` +
			`[\w-]*lint(?:er)?|shellcheck|flake8)$`)
	// preparing programs install tools or log in, and leave the repository's files as they are.
	preparing = regexp.MustCompile(
		`^(?:apk|apt|apt-get|yum|dnf|pip3?|curl|wget|chmod|chown|mkdir|install|ln|docker|aws|gcloud|az|doctl|yc|` +
			`ssh-add|ssh-agent|ssh-keyscan|gpg|update-ca-certificates)$`)
	// deploying programs do so in a way that is not read.
	deploying = regexp.MustCompile(
		`^(?:helmfile|gl-helmfile|helmsman|helmwave|skaffold|werf|kapp|kluctl|garden|devspace|auto-deploy|tk|oc)$`)
)

func (s *shell) runProgram(command *Command, arguments []string) status {
	switch program := command.Program; {
	case program == "kubectl":
		return s.kubectl(command, arguments)
	case program == "helm":
		s.helm(command, arguments)
	case program == "git":
		s.git(command, arguments)
	case s.runFileTool(command, arguments):
	case program == "set" || program == "unset" || program == "trap":
		command.Role = s.ownRole()
	case asking.MatchString(program):
		s.runOpaque(command, Looks, arguments)
		return status{truth: maybe}
	case looking.MatchString(program) || command.Lints():
		s.runOpaque(command, Looks, arguments)
	case preparing.MatchString(program) && (program != "docker" || !slices.Contains(arguments, "run")):
		s.runOpaque(command, Prepares, arguments)
		command.MayCommit = gitWrite.MatchString(strings.Join(arguments, " ")) && program == "curl"
	case deploying.MatchString(program):
		s.runOpaque(command, Deploys, arguments)
		s.noteInstructions(command, arguments)
		s.deployUnread(command, "deploys with %s")
	default:
		s.runUnread(command, arguments)
	}
	return ordinary()
}

// runOpaque is for a program whose output is not known. It returns the paths that it is given.
func (s *shell) runOpaque(command *Command, role Role, arguments []string) []string {
	command.Role = role
	source := ""
	if len(s.input) == 1 {
		source = s.input[0].Source
	}
	s.print(Content{Source: source, Unknown: problem(command.Position, "uses what %s prints", command.Program)})
	return s.name(command, arguments...)
}

func (s *shell) print(contents ...Content) { *s.output = append(*s.output, contents...) }

// runFileTool follows the programs that print, copy and edit text. It reports whether this is one.
func (s *shell) runFileTool(command *Command, arguments []string) bool {
	operands := lists.Reject(arguments, func(word string) bool { return strings.HasPrefix(word, "-") })
	switch program := command.Program; {
	case program == "cd" || program == "pushd" || program == "popd":
		s.changeFolder(command, operands)
	case program == "pwd":
		s.print(Content{Text: s.folder + "\n"})
	case program == "echo":
		s.print(Content{Text: strings.Join(slices.DeleteFunc(arguments, isEchoOption), " ") + "\n"})
	case program == "printf":
		s.print(Content{Unknown: problem(command.Position, "uses what printf prints")})
	case program == "basename" && len(arguments) == 1:
		s.print(Content{Text: path.Base(arguments[0])})
	case program == "dirname" && len(arguments) == 1:
		s.print(Content{Text: path.Dir(arguments[0])})
	case program == "cat":
		s.print(s.readAll(command, operands)...)
	case program == "tee" && len(operands) == 1 && len(arguments) == 1:
		command.Role = Edits
		s.write(command, s.absolute(operands[0]), s.input)
		s.print(s.input...)
	case (program == "cp" || program == "mv") && len(operands) > 1:
		s.copy(command, operands[:len(operands)-1], operands[len(operands)-1])
	case program == "mkdir" && s.depth > 0:
	case program == "rm":
		s.remove(command, s.name(command, operands...))
	case program == "sed":
		s.sed(command, arguments)
	case program == "envsubst":
		s.envsubst(arguments)
	case program == "kustomize":
		s.kustomize(command, arguments)
	default:
		return false
	}
	return true
}

func isEchoOption(word string) bool { return word == "-n" || word == "-e" }

func (s *shell) changeFolder(command *Command, operands []string) {
	command.Role = ChangesFolder
	if len(operands) != 1 || s.doubts > 0 {
		s.folder = "/" + s.Holes.add(Hole{Name: "PWD", Change: WithPipelines})
		return
	}
	s.folder = s.absolute(operands[0])
	command.Folder = shorten(s.folder)
}

// readAll returns some files, or the input if none is named.
func (s *shell) readAll(command *Command, names []string) []Content {
	if len(names) == 0 {
		return s.input
	}
	s.name(command, names...)
	return lists.FlatMap(names, func(name string) []Content { return s.read(command.Position, s.absolute(name)) })
}

func (s *shell) copy(command *Command, sources []string, target string) {
	command.Role = Edits
	s.name(command, append(slices.Clip(sources), target)...)
	to := s.absolute(target)
	isInto := len(sources) > 1 || strings.HasSuffix(target, "/") || len(s.filesUnder(to)) > 0
	for _, source := range sources {
		from, home := s.absolute(source), to
		if isInto && !strings.HasSuffix(source, "/.") {
			home = path.Join(to, path.Base(from))
		}
		names := s.filesUnder(from)
		if len(names) == 0 {
			names = []string{from}
		}
		for _, name := range names {
			s.write(command, path.Join(home, filetree.Rel(from, name)), s.read(command.Position, name))
		}
		if command.Program == "mv" {
			s.remove(command, []string{from})
		}
	}
}

func (s *shell) remove(command *Command, names []string) {
	command.Role = Edits
	for _, name := range names {
		if s.doubts > 0 {
			s.spoil(command, name)
			continue
		}
		for _, file := range append(s.filesUnder(name), name) {
			s.files[file] = nil
		}
	}
}

func (s *shell) git(command *Command, arguments []string) {
	s.runOpaque(command, Prepares, arguments)
	has := func(verbs ...string) bool {
		return slices.ContainsFunc(arguments, func(word string) bool { return slices.Contains(verbs, word) })
	}
	switch {
	case has("commit"):
		command.Role = Commits
	case has("checkout", "switch", "pull", "merge", "reset", "apply") && s.folder == checkout:
		command.Role = Unknown
	}
}
