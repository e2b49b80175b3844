// Package pipeline reads a project's GitLab CI configuration, and tells what each job's script reads, writes and
// deploys. It never runs anything.
package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// File is where GitLab looks for a pipeline by default.
const File = ".gitlab-ci.yml"

// DeployScript is what converted jobs call.
const DeployScript = ".gitlab/flux-deploy.sh"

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
	stages  []string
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
	if parent == nil {
		p.stages = lists.Map(r.keyword("stages").flat(), (*node).String)
	}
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

// StageForTests returns a stage that a new job may have. A job that is alone in .pre or .post would never run.
func (p *Pipeline) StageForTests() string {
	own := lists.Reject(p.stages, func(stage string) bool { return stage == ".pre" || stage == ".post" })
	if len(own) == 0 && len(p.Elsewhere) > 0 {
		return ".pre" // An include that is not at hand may set the stages, and has other jobs.
	}
	if len(own) == 0 || slices.Contains(own, "test") {
		return "test"
	}
	return own[0]
}

// RunsForMergeRequests reports whether some rule lets a merge request have a pipeline of its own.
func (p *Pipeline) RunsForMergeRequests() bool {
	admits := func(rule *node) bool {
		condition := strings.ReplaceAll(rule.get("if").String(), " ", "")
		isAbout := strings.Contains(condition, "merge_request_event") ||
			strings.Contains(condition, "$CI_MERGE_REQUEST_")
		return isAbout && !strings.Contains(condition, "SOURCE!=") && rule.get("when").String() != "never"
	}
	isMergeRequests := func(ref *node) bool { return ref.String() == "merge_requests" }
	return slices.ContainsFunc(p.Jobs, func(job *Job) bool {
		only := job.definition.get("only")
		return slices.ContainsFunc(slices.Concat(job.workflow.get("rules").flat(), job.definition.get("rules").flat()),
			admits) ||
			slices.ContainsFunc(slices.Concat(only.flat(), only.get("refs").flat()), isMergeRequests)
	})
}
