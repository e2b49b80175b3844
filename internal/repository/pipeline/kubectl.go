package pipeline

import (
	"cmp"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

// Verb is how a command changes a cluster.
type Verb int

// The verbs.
const (
	// Apply is kubectl apply, and Upgrade is helm upgrade.
	Apply Verb = iota
	Upgrade
	SetImage
	Restart
	// Alter is any other write of kubectl's or Helm's, such as a delete.
	Alter
	// Opaque is a deploy of which nothing is known.
	Opaque
)

// Deploy is a command's change to a cluster. Its texts have holes.
type Deploy struct {
	Verb Verb
	// Context, Kubeconfig and Namespace are empty where the command leaves them to the job's surroundings.
	Context, Kubeconfig, Namespace string
	// NamesContext is set when the command has a flag for its context.
	NamesContext bool
	// IsThrowaway is set when it goes to a cluster that the job has started itself.
	IsThrowaway bool
	Manifests   []Content
	Release     *Release
	Targets     []Target
	// Images are each CONTAINER=IMAGE.
	Images []string
	// Unknown is set when it does something that the other fields do not tell.
	Unknown *Problem
}

// Target is an object as kubectl's arguments name it. An empty name stands for all of the resource.
type Target struct{ Resource, Name string }

func (s *shell) deploy(command *Command, d Deploy) {
	d.NamesContext = d.Context != ""
	// An agent's context has a colon.
	d.IsThrowaway = s.hasOwnCluster && !strings.Contains(s.Holes.Show(cmp.Or(d.Context, s.context)), ":")
	d.Context = cmp.Or(d.Context, s.context, s.Context)
	d.Namespace = cmp.Or(d.Namespace, s.namespaces[d.Context], s.namespaces[s.context])
	if s.doubts > 0 {
		d.Unknown = cmp.Or(d.Unknown, problem(command.Position, "deploys only under a condition"))
	}
	command.Role, command.Deploy = Deploys, &d
}

func newFlagSet(switches, valued string) *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	for name := range strings.FieldsSeq(switches) {
		long, short, _ := strings.Cut(name, "/")
		flags.StringP(long, short, "", "")
		flags.Lookup(long).NoOptDefVal = "true"
	}
	for name := range strings.FieldsSeq(valued) {
		long, short, _ := strings.Cut(name, "/")
		flags.StringArrayP(long, short, nil, "")
	}
	return flags
}

// commandLine is a program's arguments, read as far as its flags are known.
type commandLine struct {
	flags *pflag.FlagSet
	// unknown is set when it has another flag.
	unknown *Problem
}

// parseFlags takes flags as lists of LONG or LONG/SHORT.
func parseFlags(command *Command, arguments []string, switches, valued string) commandLine {
	line := commandLine{flags: newFlagSet(switches, valued)}
	if err := newFlagSet(switches, valued).Parse(arguments); err != nil {
		line.unknown = problem(command.Position, "runs %s with a flag that is not understood (%v)",
			command.Program, err)
	}
	line.flags.ParseErrorsAllowlist.UnknownFlags = true
	_ = line.flags.Parse(arguments) // What it has read up to an error is still of use.
	return line
}

func (l commandLine) all(name string) []string {
	return l.flags.Lookup(name).Value.(pflag.SliceValue).GetSlice()
}

func (l commandLine) last(name string) string {
	values := l.all(name)
	return strings.Join(values[max(len(values)-1, 0):], "")
}

func (l commandLine) isOn(name string) bool {
	return !slices.Contains([]string{"", "false", "none"}, l.flags.Lookup(name).Value.String())
}

// after returns the arguments that are no flags, without the first few.
func (l commandLine) after(count int) []string { return l.flags.Args()[min(count, l.flags.NArg()):] }

func (s *shell) kubectl(command *Command, arguments []string) status {
	line := parseFlags(command, arguments,
		"recursive/R dry-run validate wait record server-side force-conflicts overwrite current",
		"namespace/n context kubeconfig filename/f kustomize/k output/o timeout request-timeout v/v")
	d := Deploy{
		Context: line.last("context"), Kubeconfig: line.last("kubeconfig"), Namespace: line.last("namespace"),
		Unknown: line.unknown,
	}
	verb := line.flags.Arg(0)
	if verb == "rollout" || verb == "set" || verb == "config" {
		verb += " " + line.flags.Arg(1)
	}
	switch {
	case strings.HasPrefix(verb, "config "):
		s.configure(command, line)
		return ordinary()
	case verb == "kustomize":
		s.print(s.build(command, cmp.Or(line.flags.Arg(1), ".")))
		return ordinary()
	case verb == "create" && line.isOn("dry-run"):
		s.name(command, arguments...)
		s.print(Content{IsMadeByKubectl: true})
		return ordinary()
	case verb == "create" && line.last("filename") == "":
		s.runOpaque(command, Prepares, arguments)
		return ordinary()
	case verb == "exec" || verb == "run" || verb == "cp":
		s.runOpaque(command, Unknown, nil)
		return ordinary()
	case line.isOn("dry-run") || !writesToCluster(verb):
		s.runOpaque(command, Looks, arguments)
		return status{maybe, verb != "get" && verb != "diff"}
	case verb == "apply":
		d.Verb, d.Manifests = Apply, s.manifests(command, line)
	case verb == "set image":
		d.Verb, d.Targets = SetImage, targetsOf(line.after(2))
		d.Images = lists.Filter(line.after(2), func(word string) bool { return strings.Contains(word, "=") })
	case verb == "rollout restart":
		d.Verb, d.Targets = Restart, targetsOf(line.after(2))
	default:
		s.name(command, arguments...)
		d.Verb, d.Targets = Alter, targetsOf(line.after(len(strings.Fields(verb))))
		d.Manifests, d.Unknown = s.manifests(command, line), problem(command.Position, "runs kubectl %s", verb)
	}
	s.deploy(command, d)
	return ordinary()
}

func writesToCluster(verb string) bool {
	return strings.HasPrefix(verb, "set ") || slices.Contains([]string{
		"apply", "create", "replace", "delete", "patch", "scale", "label", "annotate", "expose", "autoscale",
		"rollout restart", "rollout undo", "rollout pause", "rollout resume",
	}, verb)
}

// configure follows kubectl config.
func (s *shell) configure(command *Command, line commandLine) {
	name := line.flags.Arg(2)
	if s.doubts > 0 {
		name = s.Holes.add(Hole{Name: "KUBE_CONTEXT", Change: WithPipelines})
	}
	switch verb := line.flags.Arg(1); {
	case verb == "use-context" || verb == "use":
		command.Role, s.context = ChoosesContext, name
	case verb == "set-context":
		command.Role = Prepares
		if line.isOn("current") || strings.Contains(s.Holes.Show(name), "current-context") {
			name = s.context
		}
		s.namespaces[name] = cmp.Or(line.last("namespace"), s.namespaces[name])
	case strings.HasPrefix(verb, "set"):
		command.Role = Prepares
	default:
		s.runOpaque(command, Looks, nil)
	}
}

// manifests returns what kubectl's -f and -k name.
func (s *shell) manifests(command *Command, line commandLine) []Content {
	var all []Content
	if folder := line.last("kustomize"); folder != "" {
		all = append(all, s.build(command, folder))
	}
	for name := range strings.SplitSeq(strings.Join(line.all("filename"), ","), ",") {
		switch folder := s.absolute(name); {
		case name == "":
		case name == "-":
			all = append(all, asDocuments(command, s.input)...)
		case strings.Contains(s.Holes.Fill(name), "://"):
			all = append(all, Content{})
		case len(s.filesUnder(folder)) == 0:
			all = append(all, asDocuments(command, s.readAll(command, []string{name}))...)
		default:
			s.name(command, name)
			for _, file := range s.filesUnder(folder) {
				isManifest := slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(file))
				if isManifest && (path.Dir(file) == folder || line.isOn("recursive")) {
					all = append(all, asDocuments(command, s.read(command.Position, file))...)
				}
			}
		}
	}
	return all
}

// asDocuments takes the parts of one stream for files of their own, which they are if --- stands between them.
func asDocuments(command *Command, parts []Content) []Content {
	var documents []Content
	isApart := true
	for _, part := range parts {
		text := strings.TrimSpace(part.Text)
		if text != "---" {
			if !isApart && !strings.HasPrefix(text, "---") && part.Source != "" {
				part.Unknown = problem(command.Position, "joins %s to other text", part.Source)
			}
			documents = append(documents, part)
		}
		isApart = strings.HasSuffix(text, "---")
	}
	return documents
}

// targetsOf reads RESOURCE/NAME... or RESOURCE NAME...
func targetsOf(arguments []string) []Target {
	var targets []Target
	resource := ""
	for _, word := range lists.Reject(arguments, func(word string) bool { return strings.Contains(word, "=") }) {
		switch kind, name, isPair := strings.Cut(word, "/"); {
		case isPair:
			targets = append(targets, Target{kind, name})
		case resource == "":
			resource = word
		default:
			targets = append(targets, Target{resource, word})
		}
	}
	if len(targets) == 0 && resource != "" {
		return []Target{{Resource: resource}}
	}
	return targets
}
