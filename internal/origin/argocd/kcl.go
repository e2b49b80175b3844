package argocd

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// plainKCL matches a command that is kcl alone, with nothing for a shell to act on.
var plainKCL = regexp.MustCompile(`^kcl(?: +[\w./=:,@-]+)*$`)

func (r *reader) readPlugin(s *source) {
	name := s.text("plugin", "name")
	command, configured := r.pluginCommand(name)
	isKCL := s.tree != nil && (s.tree.IsFile(path.Join(s.dir, "kcl.mod")) || s.tree.IsFile(path.Join(s.dir, "kcl.yaml")))
	switch {
	case s.tree == nil,
		!slices.Contains([]string{"kcl", "kcl-v1.0", "kusion"}, name) && !plainKCL.MatchString(command) && (name != "" || !isKCL):
		s.refuse("plugin", "is rendered by a plugin, and Flux has none. Commit its output, and point the Application at that.")
		return
	case configured && !plainKCL.MatchString(command):
		s.refuse("plugin", "is rendered by a script that does more than run kcl.")
		return
	}
	s.app.refuseOtherKeys(value.At[value.Map](s.spec, "plugin"), s.field("plugin"), "name")
	program := s.findProgram(strings.Fields(command))
	output := path.Join(s.dir, program.Output)
	if !s.tree.IsFile(output) || s.isInKusionFormat(output) {
		s.refuseOutput(program)
		return
	}
	s.kcl = &program
	if s.readFile(output); len(s.files) == 0 {
		s.refuse("plugin", "has no manifest in its output, %s.", output)
	}
	if s.remote != nil {
		s.remote.Globs = []string{output}
	}
}

func (s *source) refuseOutput(program kclProgram) {
	render := fmt.Sprintf("in %s, run: %s, and commit the result", s.dir, runbook.Command(program.Command))
	found := finding.KCLOutputMissing.At(s.locate(), "%s is a KCL program, and its output %s is not committed.",
		s.app.name(), path.Join(s.dir, program.Output)).WithFix("%s", render)
	if at := slices.IndexFunc(s.tree.Under(s.dir), s.isInKusionFormat); at >= 0 {
		found = finding.KCLOutputMissing.At(finding.Position{File: s.label() + s.tree.Under(s.dir)[at], Line: 1},
			"This output of %s is in Kusion's own format, which wraps each object in id, type and attributes. Flux needs plain manifests.",
			s.app.name()).WithFix("%s; if that is wrapped too, have the program print only each resource's attributes", render)
	}
	s.app.findings.Add(found)
}

var kusionResource = regexp.MustCompile(
	`(?ms)^[ -]*type: *["']?Kubernetes\b.*^[ -]*attributes:|^[ -]*attributes:.*^[ -]*type: *["']?Kubernetes\b`)

func (s *source) isInKusionFormat(name string) bool {
	if !kube.IsYAML(name) {
		return false
	}
	data, _ := s.tree.ReadFile(name) // A missing file has no format.
	return kusionResource.Match(data) && len(kube.Readable(s.tree, name).Objects) == 0
}

// pluginCommand finds a plugin's generate command in argocd-cm, where it was before plugins became sidecars.
func (r *reader) pluginCommand(name string) (string, bool) {
	plugins, _, _ := yamledit.Decode([]byte(value.At[string](r.settings(), "configManagementPlugins"))) // Else it configures nothing.
	for _, plugin := range value.At[value.List](plugins) {
		if value.At[string](plugin, "name") != name {
			continue
		}
		var parts []string
		for _, word := range slices.Concat(value.At[value.List](plugin, "generate", "command"),
			value.At[value.List](plugin, "generate", "args")) {
			parts = append(parts, strings.TrimSpace(value.At[string](word)))
		}
		if len(parts) == 3 && parts[1] == "-c" {
			parts = parts[2:]
		}
		return strings.Join(parts, " "), true
	}
	return "", false
}

// findProgram completes a command with an output file: its own, that of kcl.yaml, or the only manifest in the folder.
func (s *source) findProgram(command []string) kclProgram {
	if at := slices.IndexFunc(command, func(word string) bool { return word == "-o" || word == "--output" }); at >= 0 && at+1 < len(command) {
		return kclProgram{Command: command, Dir: s.dir, Output: command[at+1]}
	}
	text, err := s.tree.ReadFile(path.Join(s.dir, "kcl.yaml"))
	if len(command) == 0 {
		command = []string{"kcl", "run"}
		if err == nil {
			command = append(command, "-Y", "kcl.yaml")
		}
	}
	settings, _ := helm.ParseValues(text) // Settings that cannot be read name no output.
	manifests := slices.DeleteFunc(slices.Clone(s.tree.Under(s.dir)), func(name string) bool {
		file, err := kube.ReadFile(s.tree, name)
		return !kube.IsYAML(name) || err != nil || len(file.Objects) == 0
	})
	output := value.At[string](settings, "kcl_cli_configs", "output")
	if s.isInKusionFormat(path.Join(s.dir, output)) {
		output = ""
	}
	if output == "" && len(manifests) == 1 {
		output = filetree.Rel(s.dir, manifests[0])
	}
	output = cmp.Or(output, "rendered.yaml")
	return kclProgram{Command: append(command, "-o", output), Dir: s.dir, Output: output}
}

// kclProgram is how a KCL app's committed output is made. agent2flux never runs it.
type kclProgram struct {
	// Command runs in Dir, and writes Output there.
	Command     []string
	Dir, Output string
}
