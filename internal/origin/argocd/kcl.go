package argocd

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/naming"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// kclProgram is how a KCL app's committed output is made. agent2flux never runs it.
type kclProgram struct {
	// command runs in the app's folder, and writes output there.
	command report.Command
	output  string
}

// plainKCL matches a command that is kcl alone, with nothing for a shell to act on.
var plainKCL = regexp.MustCompile(`^kcl(?: +[\w./=:,@-]+)*$`)

func (o *origin) readPlugin(a *application) {
	at, name := []string{"source", "plugin"}, a.text("plugin", "name")
	command, configured := o.pluginCommand(name)
	isKCL := a.tree.IsFile(path.Join(a.dir, "kcl.mod")) || a.tree.IsFile(path.Join(a.dir, "kcl.yaml"))
	switch {
	case !slices.Contains([]string{"kcl", "kcl-v1.0", "kusion"}, name) && !plainKCL.MatchString(command) && (name != "" || !isKCL):
		a.refuse(at, "is rendered by a plugin, and Flux has none. Commit its output, and point the Application at that.")
		return
	case configured && !plainKCL.MatchString(command):
		a.refuse(at, "is rendered by a script that does more than run kcl.")
		return
	}
	a.drop(value.At[value.Map](a.source, "plugin"), at, "name", a.noCounterpart)
	program := a.kclProgram(strings.Fields(command))
	output := path.Join(a.dir, program.output)
	if !a.tree.IsFile(output) {
		a.findings.Add(finding.KCLOutputMissing.At(a.Locate("spec", "source"), "%s is a KCL program, and its output %s is not committed.", a.ID().Name, output).
			WithFix("in %s, run: %s, and commit the result", a.dir, program.command))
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
func (o *origin) pluginCommand(name string) (string, bool) {
	var plugins value.List
	for _, configMap := range kube.Search(o.tree, "ConfigMap") {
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
		for _, word := range slices.Concat(value.At[value.List](plugin, "generate", "command"), value.At[value.List](plugin, "generate", "args")) {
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
func (a *application) kclProgram(command report.Command) kclProgram {
	if at := slices.IndexFunc(command, func(word string) bool { return word == "-o" || word == "--output" }); at >= 0 && at+1 < len(command) {
		return kclProgram{command, command[at+1]}
	}
	text, err := a.tree.ReadFile(path.Join(a.dir, "kcl.yaml"))
	if len(command) == 0 {
		if command = (report.Command{"kcl", "run"}); err == nil {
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
	return kclProgram{append(command, "-o", output), output}
}

// kclJobs is the file of the GitLab CI jobs that keep committed output honest.
const kclJobs = ".gitlab/ci/kcl-render.yml"

// writeKCLJobs returns where it put them, if there are any.
func (o *origin) writeKCLJobs(w *write.Writer) string {
	type job struct {
		Name   string
		Script []string
	}
	var jobs []job
	for _, a := range o.apps {
		if a.kcl == nil || a.excluded || !a.isLocal() {
			continue
		}
		output := "./" + a.kcl.output
		jobs = append(jobs, job{"kcl-" + o.environment(a.Object) + "-" + a.ID().Name, []string{
			report.Command{"cd", "./" + a.dir}.String(), report.Command{"mv", output, "/tmp/committed.yaml"}.String(),
			a.kcl.command.String(), report.Command{"cmp", output, "/tmp/committed.yaml"}.String(),
		}})
	}
	if len(jobs) == 0 {
		return ""
	}
	stem := naming.Free(strings.TrimSuffix(kclJobs, ".yml"), func(stem string) bool { return !o.tree.IsFile(stem + ".yml") })
	w.Write(stem+".yml", "kcl-jobs", jobs)
	if !o.tree.IsFile(".gitlab-ci.yml") {
		w.Write(".gitlab-ci.yml", "ci-include", stem+".yml")
	}
	return stem + ".yml"
}
