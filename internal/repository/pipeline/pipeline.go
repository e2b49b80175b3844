// Package pipeline reads a project's GitLab CI configuration, and tells what each job's script reads, writes and
// deploys. It never runs anything.
package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// File is where GitLab looks for a pipeline by default.
const File = ".gitlab-ci.yml"

// Project is what GitLab would tell a pipeline about itself. A field is empty where that is not known.
type Project struct {
	Path, DefaultBranch string
	// Branch is the one whose files are read.
	Branch string
}

// Pipeline is a project's jobs, with those of its child pipelines.
type Pipeline struct {
	Jobs []*Job
	// Files are those that define it.
	Files []string
	// Elsewhere are the includes that are not in the repository, and Faults are what GitLab would refuse.
	Elsewhere, Faults []Problem
	// Missing are the included files that the tree lacks.
	Missing []string

	tree    *filetree.Tree
	project Project
}

// Problem is why something cannot be known.
type Problem struct {
	finding.Position
	// Says is a phrase that starts with a verb, as in "edits k8s/web.yaml with yq".
	Says string
}

func problem(at finding.Position, format string, args ...any) *Problem {
	return &Problem{at, fmt.Sprintf(format, args...)}
}

// Read resolves a tree's pipeline as GitLab does. A tree without one has no jobs.
func Read(tree *filetree.Tree, project Project) *Pipeline {
	p := &Pipeline{tree: tree, project: project}
	if tree.IsFile(File) {
		p.addJobs((&includer{Pipeline: p}).load(File, nil), nil)
	}
	return p
}

func isKeyword(name string) bool {
	return slices.Contains([]string{
		"after_script", "before_script", "cache", "default", "image", "include", "services", "spec", "stages",
		"variables", "workflow",
	}, name)
}

// addJobs adds those of one pipeline. parent is the job that triggers it, if any.
func (p *Pipeline) addJobs(config *node, parent *Job) {
	r := resolver{config: config, extended: map[string]*node{}}
	for _, name := range config.names() {
		if isKeyword(name) || strings.HasPrefix(name, ".") || !config.get(name).is(yaml.MappingNode) {
			continue
		}
		job := &Job{Name: name, Position: config.fields[name].Position, pipeline: p, parent: parent}
		job.definition, job.Unresolved = r.job(name)
		job.globals, job.workflow = r.globalsOf(job.definition), r.keyword("workflow")
		p.Jobs = append(p.Jobs, job)
		// GitLab allows two levels of child pipelines.
		if child := job.definition.get("trigger", "include"); child != nil && (parent == nil || parent.parent == nil) {
			p.addJobs((&includer{Pipeline: p}).includeAll(child), job)
		}
	}
}
