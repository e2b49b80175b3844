package pipeline

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

// Release is what helm upgrade is given.
type Release struct {
	Name string
	// Chart is a folder of the repository, unless it is in a Repository.
	Chart, Version string
	Repository     *Repository
	// Values are the files in their order. The first is the chart's own, if the job has edited that.
	Values []Content
	// Set and SetString are the arguments of those flags.
	Set, SetString            []string
	Timeout, MaxHistory       string
	CreateNamespace, SkipCRDs bool
}

// Repository is a chart repository or a registry.
type Repository struct {
	URL      string
	HasLogin bool
}

func (s *shell) helm(command *Command, arguments []string) {
	line := parseFlags(command, arguments,
		"install/i create-namespace skip-crds dry-run atomic rollback-on-failure wait wait-for-jobs cleanup-on-fail "+
			"debug dependency-update render-subchart-notes reset-values hide-notes force-update",
		"namespace/n kube-context kubeconfig values/f set set-string version repo timeout history-max description "+
			"username/u password/p output/o")
	d := Deploy{
		Context: line.last("kube-context"), Kubeconfig: line.last("kubeconfig"), Namespace: line.last("namespace"),
		Unknown: line.unknown,
	}
	verb, hasLogin := line.flags.Arg(0), line.last("username") != ""
	switch {
	case verb == "repo" && line.flags.Arg(1) == "add":
		s.repositories[s.Holes.Fill(line.flags.Arg(2))] = Repository{line.flags.Arg(3), hasLogin}
	case verb == "registry":
		s.repositories["oci:"] = Repository{HasLogin: true}
	case verb == "plugin":
		command.Role = Prepares
	case verb == "upgrade" && !line.isOn("dry-run"):
		d.Verb = Upgrade
		d.Release = s.release(command, line, &d)
		s.deploy(command, d)
	case slices.Contains([]string{"uninstall", "delete", "rollback"}, verb):
		d.Verb, d.Release = Alter, &Release{Name: line.flags.Arg(1)}
		d.Unknown = problem(command.Position, "runs helm %s", verb)
		s.deploy(command, d)
	case (verb == "install" || verb == "secrets" && slices.Contains(arguments, "upgrade")) && !line.isOn("dry-run"):
		s.name(command, arguments...)
		s.noteInstructions(command, arguments)
		d.Verb, d.Unknown = Opaque, problem(command.Position, "deploys with helm %s", verb)
		s.deploy(command, d)
	default:
		s.runOpaque(command, Looks, arguments)
	}
}

func (s *shell) release(command *Command, line commandLine, d *Deploy) *Release {
	r := &Release{
		Name: line.flags.Arg(1), Version: line.last("version"), Set: line.all("set"), SetString: line.all("set-string"),
		Timeout: line.last("timeout"), MaxHistory: line.last("history-max"),
		CreateNamespace: line.isOn("create-namespace"), SkipCRDs: line.isOn("skip-crds"),
	}
	d.Unknown = cmp.Or(d.Unknown, s.findChart(command, line, r))
	for name := range strings.SplitSeq(strings.Join(line.all("values"), ","), ",") {
		if name != "" {
			names := lists.Reject([]string{name}, func(name string) bool { return name == "-" })
			r.Values = append(r.Values, asDocuments(command, s.readAll(command, names))...)
		}
	}
	return r
}

func (s *shell) findChart(command *Command, line commandLine, r *Release) *Problem {
	written := s.Holes.Fill(line.flags.Arg(2))
	folder := shorten(s.absolute(line.flags.Arg(2)))
	alias, name, _ := strings.Cut(written, "/")
	repository, isAdded := s.repositories[alias]
	repository.HasLogin = repository.HasLogin || line.last("username") != ""
	switch {
	case line.last("repo") != "":
		r.Chart, repository.URL = written, line.last("repo")
	case s.tree.IsFile(path.Join(folder, "Chart.yaml")):
		r.Chart = folder
		return s.takeEditsOfChart(command, r)
	case alias == "oci:":
		r.Chart = path.Base(written)
		repository.URL = strings.TrimSuffix(written, "/"+r.Chart)
	case isAdded:
		r.Chart = name
	default:
		r.Chart = folder
		return problem(command.Position, "installs %s, which is neither a folder here nor in a repository that it adds",
			s.Holes.Show(written))
	}
	r.Repository = &repository
	return nil
}

func (s *shell) takeEditsOfChart(command *Command, r *Release) *Problem {
	command.Names = append(command.Names, r.Chart)
	edited := s.edited()
	for _, name := range s.tree.Under(r.Chart) {
		switch content, isEdited := edited[name]; {
		case !isEdited:
		case filetree.Rel(r.Chart, name) == "values.yaml":
			r.Values = []Content{content}
		default:
			return cmp.Or(content.Unknown, problem(command.Position, "edits %s before it installs the chart", name))
		}
	}
	return nil
}
