package pipeline

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

// Trigger says when a job runs, as seen from the branch that is read.
type Trigger int

// The triggers.
const (
	// Never is for a job of other branches, or of merge requests.
	Never Trigger = iota
	// OnRequest is for one that waits for a person, a tag or a schedule.
	OnRequest
	OnPush
)

// event is what starts a pipeline. An empty branch is one whose name is not known.
type event struct {
	source, branch string
	isTag          bool
}

// anyTag and anyBranch are names that Git refuses, so that no rule names them.
const anyTag, anyBranch = "any tag", "any branch"

const mergeRequest = "merge_request_event"

// Trigger works that out from the job's rules.
func (j *Job) Trigger() Trigger {
	branch := j.pipeline.project.Branch
	if runs, isManual := j.runs(event{source: "push", branch: branch}); runs != no && !isManual {
		return OnPush
	}
	for _, source := range []string{"push", "web", "schedule", "api", "trigger", "pipeline"} {
		if j.mayRun(event{source: source, branch: branch}) || j.mayRun(event{source: source, isTag: true}) {
			return OnRequest
		}
	}
	return Never
}

var branchName = regexp.MustCompile(`[\w][\w./-]*`)

// OtherBranches returns those that the job's rules name, and on which it runs.
func (j *Job) OtherBranches() []string {
	var texts []string
	for _, n := range slices.Concat(refsOf(j.definition.get("only")), j.definition.get("rules").flat()) {
		texts = append(texts, n.textOr("if"))
	}
	names := branchName.FindAllString(strings.Join(texts, " ")+" "+j.pipeline.project.DefaultBranch, -1)
	return lists.Filter(lists.SortedSet(names), func(name string) bool {
		return name != j.pipeline.project.Branch && j.mayRun(event{source: "push", branch: name}) &&
			!j.mayRun(event{source: "push", branch: anyBranch})
	})
}

// runsOnlyHere reports whether the job runs for no ref but the branch that is read.
func (j *Job) runsOnlyHere() bool {
	return j.pipeline.project.Branch != "" && len(j.OtherBranches()) == 0 &&
		!j.mayRun(event{source: "push", branch: anyBranch}) && !j.mayRun(event{source: "push", isTag: true}) &&
		!j.mayRun(event{source: mergeRequest, branch: anyBranch})
}

func (j *Job) mayRun(e event) bool {
	runs, _ := j.runs(e)
	return runs != no
}

func (j *Job) runs(e event) (_ truth, isManual bool) {
	outer := yes
	if j.parent != nil {
		outer, isManual = j.parent.runs(e)
		e.source = "parent_pipeline"
	}
	ofWorkflow, _ := j.applyRules(j.workflow.get("rules"), e)
	own, chosen := j.applyRules(j.definition.get("rules"), e)
	if only := j.definition.get("only"); only != nil {
		own = j.limits(only, e, yes)
	}
	own = min(own, j.limits(j.definition.get("except"), e, no).not())
	when := cmp.Or(chosen.get("when").String(), j.definition.get("when").String())
	return min(outer, ofWorkflow, own), isManual || when == "manual"
}

// applyRules returns whether some rules let a job run, and the first rule that may do so.
func (j *Job) applyRules(rules *node, e event) (_ truth, chosen *node) {
	if rules == nil {
		return yes, nil
	}
	reached, result := yes, no
	for _, rule := range rules.flat() {
		matches := j.matches(rule, e)
		if applies := min(reached, matches); applies != no && rule.get("when").String() != "never" {
			result, chosen = max(result, applies), cmp.Or(chosen, rule)
		}
		reached = min(reached, matches.not())
	}
	return result, chosen
}

func (j *Job) matches(rule *node, e event) truth {
	result := yes
	if expression := rule.get("if"); expression != nil {
		result = evaluate(expression.text, j.lookupFor(e))
	}
	if rule.get("changes") != nil || rule.get("exists") != nil {
		result = min(result, maybe)
	}
	return result
}

// limits evaluates an only or an except. unset is its result where it names no refs.
func (j *Job) limits(limit *node, e event, unset truth) truth {
	result := unset
	if refs := refsOf(limit); len(refs) > 0 {
		result = slices.Max(lists.Map(refs, func(ref *node) truth { return e.isCalled(ref.text) }))
	}
	if limit.get("variables") != nil || limit.get("changes") != nil {
		if result != no || len(refsOf(limit)) == 0 {
			return maybe
		}
	}
	return result
}

func refsOf(limit *node) []*node {
	if limit.is(yaml.MappingNode) {
		return limit.get("refs").flat()
	}
	return limit.flat()
}

func (e event) isCalled(ref string) truth {
	ref, _, _ = strings.Cut(ref, "@")
	sources := map[string]string{
		"pushes": "push", "web": "web", "schedules": "schedule", "api": "api", "triggers": "trigger",
		"pipelines": "pipeline", "merge_requests": mergeRequest,
	}
	switch {
	case sources[ref] != "":
		return truthOf(sources[ref] == e.source)
	case ref == "branches" || ref == "tags":
		return truthOf(e.isTag == (ref == "tags"))
	case strings.HasPrefix(ref, "/"):
		return e.ref().matches(operand{text: ref, isKnown: true})
	default:
		return e.ref().equals(operand{text: ref, isKnown: true})
	}
}

func (e event) ref() operand {
	if e.isTag {
		return operand{text: anyTag, isKnown: true}
	}
	return operand{text: e.branch, isKnown: e.branch != ""}
}

func (j *Job) lookupFor(e event) func(string) operand {
	written, null := j.Variables(), operand{isNull: true, isKnown: true}
	return func(name string) operand {
		isOfRef := name == "CI_COMMIT_REF_NAME" || name == "CI_COMMIT_REF_SLUG"
		switch value, isWritten := written[name]; {
		case e.source == mergeRequest && strings.HasPrefix(name, "CI_MERGE_REQUEST_"):
			return operand{}
		case e.source == mergeRequest && name == "CI_COMMIT_BRANCH":
			return null
		case isOfRef, name == "CI_COMMIT_BRANCH" && !e.isTag, name == "CI_COMMIT_TAG" && e.isTag:
			return e.ref()
		case name == "CI_COMMIT_BRANCH", name == "CI_COMMIT_TAG", strings.HasPrefix(name, "CI_MERGE_REQUEST_"):
			return null
		case name == "CI_PIPELINE_SOURCE":
			return operand{text: e.source, isKnown: true}
		case name == "CI_DEFAULT_BRANCH":
			branch := cmp.Or(j.pipeline.project.DefaultBranch, j.pipeline.project.Branch)
			return operand{text: branch, isKnown: branch != ""}
		default:
			// A variable that is off by default is there to be set for one run.
			isSwitch := !isWritten || value == "" || value == "false" || strings.Contains(value, "$")
			return operand{text: value, isKnown: !isSwitch}
		}
	}
}

// chosenVariables returns those that rules or a matrix set. The value is nil unless every run of the job has that one.
func (j *Job) chosenVariables() map[string]*node {
	chosen := map[string]*node{}
	for _, rules := range []*node{j.workflow.get("rules"), j.definition.get("rules")} {
		for _, rule := range rules.flat() {
			for _, name := range rule.get("variables").names() {
				chosen[name] = nil
			}
		}
		runs, rule := j.applyRules(rules, event{source: "push", branch: j.pipeline.project.Branch})
		for _, name := range rule.get("variables").names() {
			if runs == yes && j.runsOnlyHere() {
				chosen[name] = rule.get("variables", name)
			}
		}
	}
	for _, row := range j.definition.get("parallel", "matrix").flat() {
		for _, name := range row.names() {
			chosen[name] = nil
		}
	}
	return chosen
}
