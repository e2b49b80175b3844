package render

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// plainKCL matches a command that is kcl alone, with nothing for a shell to act on.
var plainKCL = regexp.MustCompile(`^kcl(?: +[\w./=:,@-]+)*$`)

func (s *Source) readPlugin(plugins value.Value) {
	name := s.Plugin.Name
	command, configured := pluginCommand(plugins, name)
	isKCL := s.Tree != nil &&
		(s.Tree.IsFile(path.Join(s.Dir, "kcl.mod")) || s.Tree.IsFile(path.Join(s.Dir, "kcl.yaml")))
	switch {
	case s.Tree == nil,
		!slices.Contains([]string{"kcl", "kcl-v1.0", "kusion"}, name) && !plainKCL.MatchString(command) &&
			(name != "" || !isKCL):
		s.Refuse("plugin",
			"is rendered by a plugin, and Flux has none. Commit its output, and point the Application at that.")
		return
	case configured && !plainKCL.MatchString(command):
		s.Refuse("plugin", "is rendered by a script that does more than run kcl.")
		return
	}
	s.app.RefuseKeys(s.field("plugin"), s.Plugin.Unknown.Set()...)
	program := s.findProgram(strings.Fields(command))
	output := path.Join(s.Dir, program.Output)
	if !s.Tree.IsFile(output) || s.isInKusionFormat(output) {
		s.refuseOutput(program)
		return
	}
	s.KCL = &program
	s.readFile(output)
	if len(s.Files) == 0 {
		s.Refuse("plugin", "has no manifest in its output, %s.", output)
	}
	if s.Remote != nil {
		s.Remote.Globs = []string{output}
	}
}

func (s *Source) refuseOutput(program KCLProgram) {
	render := fmt.Sprintf("in %s, run: %s, and commit the result", s.Dir, runbook.Command(program.Command))
	found := finding.KCLOutputMissing.At(s.Locate(), "%s is a KCL program, and its output %s is not committed.",
		s.app.Name(), path.Join(s.Dir, program.Output)).WithFix("%s", render)
	if at := slices.IndexFunc(s.Tree.Under(s.Dir), s.isInKusionFormat); at >= 0 {
		found = finding.KCLOutputMissing.At(finding.Position{File: s.Label() + s.Tree.Under(s.Dir)[at], Line: 1},
			"This output of %s is in Kusion's own format, which wraps each object in id, type and attributes. "+
				"Flux needs plain manifests.",
			s.app.Name()).
			WithFix("%s; if that is wrapped too, have the program print only each resource's attributes", render)
	}
	s.app.Findings.Add(found)
}

var kusionResource = regexp.MustCompile(
	`(?ms)^[ -]*type: *["']?Kubernetes\b.*^[ -]*attributes:|^[ -]*attributes:.*^[ -]*type: *["']?Kubernetes\b`)

func (s *Source) isInKusionFormat(name string) bool {
	if !kube.IsYAML(name) {
		return false
	}
	data, _ := s.Tree.ReadFile(name) // A missing file has no format.
	return kusionResource.Match(data) && len(kube.Readable(s.Tree, name).Objects) == 0
}

type configuredPlugin struct {
	Name     string
	Generate struct{ Command, Args []string }
}

// pluginCommand finds a plugin's generate command in argocd-cm, where it was before plugins became sidecars.
func pluginCommand(setting value.Value, name string) (string, bool) {
	plugins, _ := argoapi.Decode[[]configuredPlugin](setting) // What does not decode configures nothing.
	plugin, isConfigured := lists.Find(plugins, func(plugin configuredPlugin) bool { return plugin.Name == name })
	parts := lists.Map(slices.Concat(plugin.Generate.Command, plugin.Generate.Args), strings.TrimSpace)
	if len(parts) == 3 && parts[1] == "-c" {
		parts = parts[2:]
	}
	return strings.Join(parts, " "), isConfigured
}

// findProgram completes a command with an output file: its own, that of kcl.yaml, or the only manifest in the folder.
func (s *Source) findProgram(command []string) KCLProgram {
	at := slices.IndexFunc(command, func(word string) bool { return word == "-o" || word == "--output" })
	if at >= 0 && at+1 < len(command) {
		return KCLProgram{Command: command, Dir: s.Dir, Output: command[at+1]}
	}
	text, err := s.Tree.ReadFile(path.Join(s.Dir, "kcl.yaml"))
	if len(command) == 0 {
		command = []string{"kcl", "run"}
		if err == nil {
			command = append(command, "-Y", "kcl.yaml")
		}
	}
	settings, _ := helm.ParseValues(text) // Settings that cannot be read name no output.
	manifests := lists.Reject(s.Tree.Under(s.Dir), func(name string) bool {
		file, err := kube.ReadFile(s.Tree, name)
		return !kube.IsYAML(name) || err != nil || len(file.Objects) == 0
	})
	output := value.At[string](settings, "kcl_cli_configs", "output")
	if s.isInKusionFormat(path.Join(s.Dir, output)) {
		output = ""
	}
	if output == "" && len(manifests) == 1 {
		output = filetree.Rel(s.Dir, manifests[0])
	}
	output = cmp.Or(output, "rendered.yaml")
	return KCLProgram{Command: append(command, "-o", output), Dir: s.Dir, Output: output}
}

// KCLProgram is how a KCL app's committed output is made. agent2flux never runs it.
type KCLProgram struct {
	// Command runs in Dir, and writes Output there.
	Command     []string
	Dir, Output string
}
