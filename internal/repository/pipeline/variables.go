package pipeline

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// checkout stands for the folder in which a runner puts the repository.
const checkout = "/builds/project"

// variables are those that GitLab hands to a job's shell.
type variables struct {
	holes *Holes
	// written come from the pipeline's files or from GitLab, and may name others. given beat them.
	written, given map[string]string
	// varying are set by rules or a matrix.
	varying  map[string]bool
	expanded map[string]string
	// getsDotenv is set when another job reports variables, which beat those that are written.
	getsDotenv bool
}

func newVariables(j *Job, holes *Holes, given map[string]string) *variables {
	v := &variables{
		holes: holes, written: j.predefined(), given: given, varying: map[string]bool{}, expanded: map[string]string{},
	}
	maps.Copy(v.written, j.Variables())
	v.getsDotenv = slices.ContainsFunc(j.pipeline.Jobs, func(other *Job) bool {
		return other != j && other.definition.get("artifacts", "reports", "dotenv") != nil
	})
	for job := j; job != nil; job = job.parent {
		for name, value := range job.chosenVariables() {
			v.written[name], v.varying[name] = value.textOr("value"), value == nil
		}
	}
	return v
}

var slug = regexp.MustCompile(`^[a-z](?:[a-z0-9]|-[a-z0-9]){0,23}$`)

// predefined returns those of GitLab's variables that are the same in each run of the job.
func (j *Job) predefined() map[string]string {
	project, environment := j.pipeline.project, j.definition.get("environment")
	group, name := path.Split(project.Path)
	values := map[string]string{
		"CI": "true", "CI_PROJECT_DIR": checkout, "CI_JOB_NAME": j.Name, "CI_DEFAULT_BRANCH": project.DefaultBranch,
		"CI_ENVIRONMENT_NAME": environment.textOr("name"), "CI_ENVIRONMENT_URL": environment.get("url").String(),
		"KUBE_NAMESPACE": environment.get("kubernetes", "namespace").String(),
	}
	if group != "" {
		values["CI_PROJECT_PATH"], values["CI_PROJECT_NAME"] = project.Path, name
		values["CI_PROJECT_NAMESPACE"] = path.Clean(group)
	}
	if name := environment.textOr("name"); slug.MatchString(name) && len(name) <= 24 {
		values["CI_ENVIRONMENT_SLUG"] = name
	}
	if j.runsOnlyHere() {
		values["CI_COMMIT_BRANCH"], values["CI_COMMIT_REF_NAME"] = project.Branch, project.Branch
		if slug.MatchString(project.Branch) {
			values["CI_COMMIT_REF_SLUG"] = project.Branch
		}
	}
	maps.DeleteFunc(values, func(_, value string) bool { return value == "" })
	return values
}

var (
	ofOnePipeline = regexp.MustCompile(`^(?:CI_(?:COMMIT|PIPELINE|JOB|MERGE_REQUEST|BUILD|NODE)_|GITLAB_USER_|RANDOM$)`)
	ofARelease    = regexp.MustCompile(
		`(?i)(?:^|_)(?:tag|version|ver|image|img|sha|hash|digest|build|revision|commit)(?:_(?:id|number|name))?$`)
	variableReference = regexp.MustCompile(`\$(?:\$|\{(\w+)\}|(\w+))`)
)

// holeFor tells by its name how often a variable changes.
func holeFor(name string) Hole {
	switch {
	case ofOnePipeline.MatchString(name):
		return Hole{Name: name, Change: WithPipelines, IsPublic: true}
	case ofARelease.MatchString(name) && !strings.HasPrefix(name, "CI_"):
		return Hole{Name: name, Change: WithReleases, IsPublic: true}
	default:
		return Hole{Name: name}
	}
}

// get returns a variable's value, with holes for what is not known.
func (v *variables) get(name string) string {
	if value, isExpanded := v.expanded[name]; isExpanded {
		return value
	}
	hole := holeFor(name)
	hole.shell = "${" + name + "}"
	if v.varying[name] {
		hole.Change, hole.IsPublic = WithPipelines, true
	}
	written, isWritten := v.written[name]
	isOverridden := v.getsDotenv && hole.Change == WithReleases
	// Within its own value, a variable is the one of that name in the project's settings.
	v.expanded[name] = v.open(hole)
	if _, isGiven := v.given[name]; isWritten && !isGiven && !v.varying[name] && !isOverridden {
		v.expanded[name] = v.named(hole, v.expand(written))
	}
	return v.expanded[name]
}

// open adds a hole whose value only the user can give.
func (v *variables) open(hole Hole) string {
	hole.Value, hole.IsGiven = v.given[hole.Name]
	hole.IsKnown = hole.IsGiven
	return v.holes.add(hole)
}

// tagLike is a value that a shell takes as one plain word, and that is no path.
var tagLike = regexp.MustCompile(`^(?:\w[\w.-]*)?$`)

// named keeps the name with a value that people may change to deploy, so that a job can go on using that variable.
func (v *variables) named(hole Hole, value string) string {
	isRelease := hole.Change == WithReleases && bareWord.MatchString(value) && !strings.HasPrefix(value, "-")
	if !isRelease && !tagLike.MatchString(value) || strings.HasPrefix(hole.Name, "CI") && hole.Change != WithReleases {
		return value
	}
	hole.Value, hole.IsKnown, hole.IsWritten = value, true, true
	return v.holes.add(hole)
}

// longestValue bounds variables that double each other.
const longestValue = 1 << 16

// expand fills in the variables that a value of the pipeline names.
func (v *variables) expand(text string) string {
	expanded := variableReference.ReplaceAllStringFunc(text, func(reference string) string {
		match := variableReference.FindStringSubmatch(reference)
		if name := cmp.Or(match[1], match[2]); name != "" {
			return v.get(name)
		}
		return "$"
	})
	if len(expanded) > longestValue {
		return v.open(Hole{Name: text})
	}
	return expanded
}
