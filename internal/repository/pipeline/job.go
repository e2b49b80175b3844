package pipeline

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/globs"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Job is one job, with all that it inherits.
type Job struct {
	Name string
	finding.Position
	// Unresolved is set when a part of its definition is not in the repository.
	Unresolved *Problem

	definition, globals, workflow *node
	pipeline                      *Pipeline
	// parent triggers the child pipeline that the job is in.
	parent *Job
}

// Section is one of a job's lists of commands.
type Section string

// The sections. The first two share a shell.
const (
	BeforeScript Section = "before_script"
	Script       Section = "script"
	AfterScript  Section = "after_script"
)

func sections() []Section { return []Section{BeforeScript, Script, AfterScript} }

// Lines returns the items of a section, with nested lists spelt out.
func (j *Job) Lines(section Section) []string {
	return lists.Map(j.definition.get(string(section)).flat(), (*node).String)
}

// Image returns the name of the job's image as it is written.
func (j *Job) Image() string { return j.definition.get("image").textOr("name") }

// Starts reports whether the job starts its environment, and does not just stop or use it.
func (j *Job) Starts() bool {
	return cmp.Or(j.definition.get("environment", "action").String(), "start") == "start"
}

// Variables returns those that the pipeline's files give the job, as they are written, whatever its rules add.
func (j *Job) Variables() map[string]string {
	variables := map[string]string{}
	for _, layer := range []*node{j.globals, j.definition.get("variables")} {
		for _, name := range layer.names() {
			variables[name] = layer.get(name).textOr("value")
			if layer.get(name, "expand").String() == "false" {
				variables[name] = strings.ReplaceAll(variables[name], "$", "$$")
			}
		}
	}
	if j.parent != nil {
		maps.Copy(variables, j.parent.Variables())
	}
	return variables
}

// Supplier returns another job whose artifacts may take the place of a file in this one's checkout, or nil.
func (j *Job) Supplier(file string) *Job {
	if dependencies := j.definition.get("dependencies"); dependencies != nil && len(dependencies.list()) == 0 {
		return nil
	}
	supplier, _ := lists.Find(j.pipeline.Jobs, func(other *Job) bool {
		return other != j && slices.ContainsFunc(other.definition.get("artifacts", "paths").flat(), func(n *node) bool {
			pattern := path.Clean(strings.NewReplacer("$CI_PROJECT_DIR", ".", "${CI_PROJECT_DIR}", ".").Replace(n.text))
			return pattern == "." || filetree.Within(pattern, file) ||
				globs.Match(pattern, file) || globs.Match(pattern+"/**", file)
		})
	})
	return supplier
}
