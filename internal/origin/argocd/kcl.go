package argocd

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// plainKCL matches a command that is kcl alone, with nothing for a shell to act on.
var plainKCL = regexp.MustCompile(`^kcl(?: +[\w./=:,@-]+)*$`)

func (r *reader) readPlugin(a *application) {
	at, name := []string{"source", "plugin"}, a.text("plugin", "name")
	command, configured := r.pluginCommand(name)
	isKCL := a.tree.IsFile(path.Join(a.dir, "kcl.mod")) || a.tree.IsFile(path.Join(a.dir, "kcl.yaml"))
	switch {
	case !slices.Contains([]string{"kcl", "kcl-v1.0", "kusion"}, name) && !plainKCL.MatchString(command) && (name != "" || !isKCL):
		a.refuse(at, "is rendered by a plugin, and Flux has none. Commit its output, and point the Application at that.")
		return
	case configured && !plainKCL.MatchString(command):
		a.refuse(at, "is rendered by a script that does more than run kcl.")
		return
	}
	a.reportOtherKeys(value.At[value.Map](a.source, "plugin"), at, "name", a.refuseKey)
	program := a.kclProgram(strings.Fields(command))
	output := path.Join(a.dir, program.Output)
	if !a.tree.IsFile(output) {
		a.findings.Add(finding.KCLOutputMissing.At(a.Locate("spec", "source"),
			"%s is a KCL program, and its output %s is not committed.", a.ID().Name, output).
			WithFix("in %s, run: %s, and commit the result", a.dir, report.Command(program.Command)))
		return
	}
	a.kcl = &program
	if a.readFile(output); len(a.files) == 0 {
		a.refuse(at, "has no manifest in its output, %s.", output)
	}
	if a.remote != nil {
		a.remote.Globs = []string{output}
	}
}

// pluginCommand finds a plugin's generate command in argocd-cm, where it was before plugins became sidecars.
func (r *reader) pluginCommand(name string) (string, bool) {
	var plugins value.List
	for _, configMap := range kube.Search(r.tree, "ConfigMap") {
		if configMap.ID().Name == "argocd-cm" {
			list, _, _ := yamledit.Decode([]byte(configMap.Text("data", "configManagementPlugins"))) // What does not decode configures nothing.
			plugins = append(plugins, value.At[value.List](list)...)
		}
	}
	for _, plugin := range plugins {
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

// kclProgram completes a command with an output file: its own, that of kcl.yaml, or the only manifest in the folder.
func (a *application) kclProgram(command []string) origin.KCLProgram {
	if at := slices.IndexFunc(command, func(word string) bool { return word == "-o" || word == "--output" }); at >= 0 && at+1 < len(command) {
		return origin.KCLProgram{Command: command, Dir: a.dir, Output: command[at+1]}
	}
	text, err := a.tree.ReadFile(path.Join(a.dir, "kcl.yaml"))
	if len(command) == 0 {
		command = []string{"kcl", "run"}
		if err == nil {
			command = append(command, "-Y", "kcl.yaml")
		}
	}
	settings, _ := helm.ParseValues(text) // Settings that cannot be read name no output.
	manifests := slices.DeleteFunc(slices.Clone(a.tree.Under(a.dir)), func(name string) bool {
		file, err := kube.ReadFile(a.tree, name)
		return !kube.IsYAML(name) || err != nil || len(file.Objects) == 0
	})
	output := value.At[string](settings, "kcl_cli_configs", "output")
	if output == "" && len(manifests) == 1 {
		output = filetree.Rel(a.dir, manifests[0])
	}
	output = cmp.Or(output, "rendered.yaml")
	return origin.KCLProgram{Command: append(command, "-o", output), Dir: a.dir, Output: output}
}
