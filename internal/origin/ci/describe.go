package ci

import (
	"fmt"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

func (r *reader) describeConversion(j *job) {
	c := j.conversion
	r.pin(j, lists.Reject(j.Steps, c.removes))
	found := finding.JobConverted.At(j.Position, "The job %s now deploys through Flux, and waits for it.", j.Name)
	var own, frozen []string
	for _, a := range j.actions {
		for _, f := range a.files {
			if !slices.Contains(c.files[a], f) {
				own, r.pinned = append(own, f.paths()...), append(r.pinned, f.paths()...)
			} else if f.IsBuilt {
				r.pinned = append(r.pinned, f.inputs.All()...)
			}
		}
		if !slices.Contains(c.actions, a) && a.deploys() {
			own = append(own, fmt.Sprintf("what its %s at line %d deploys", a.Program, a.Line))
		}
	}
	for _, f := range lists.Reject(c.fields, func(f field) bool { return f.varies }) {
		frozen = append(frozen, lists.Map(j.Holes.In(f.template), func(h *pipeline.Hole) string { return h.Name })...)
	}
	if len(own) > 0 {
		found = found.WithSentence("It keeps %s.", words.List(lists.SortedSet(own)))
	}
	if len(frozen) > 0 {
		found = found.WithSentence("The value of %s is now in Git: change it there.",
			words.List(lists.SortedSet(frozen)))
	}
	if unused := j.unusedScripts(); len(unused) > 0 {
		found = found.WithSentence("It no longer runs %s.", words.List(unused))
	}
	if j.mayLackKubectl() {
		found = found.AsWarning().WithSentence("For that it needs kubectl and git, which %s may lack.", j.Image()).
			WithFix("in the merge request, give it an image that has both")
	}
	r.found.Findings.Add(found)
	if r.found.ReadsJobs && j.Trigger() == pipeline.OnRequest && !j.ownObjects().isEmpty() {
		r.found.Findings.Add(finding.JobGateLost.At(j.Position,
			"The job %s waits for a person, a tag or a schedule. Flux applies an edit of its manifests or values "+
				"as soon as that is merged; only what the job writes still waits.", j.Name))
	}
	r.noteAssumptions(j)
}

// noteAssumptions tells the proof of the programs that run before the deploy, and were not read.
func (r *reader) noteAssumptions(j *job) {
	var programs []string
	for _, step := range j.Steps[:slices.Index(j.Steps, j.conversion.last)] {
		for _, command := range step.Commands {
			if command.Role == pipeline.Unknown {
				programs = lists.AppendNew(programs, command.Program)
			}
		}
	}
	if len(programs) > 0 {
		r.found.NotCovered = append(r.found.NotCovered, fmt.Sprintf(
			"The job %s runs %s before it deploys, which is taken to leave the manifests as they are.",
			j.Name, words.List(programs)))
	}
}

// unusedScripts names the script files that only the steps which go have run, and the commands that only looked
// at the old files.
func (j *job) unusedScripts() []string {
	var unused []string
	for _, step := range lists.Filter(j.Steps, j.conversion.removes) {
		for _, command := range step.Commands {
			if slices.Contains(j.Scripts, command.File) {
				unused = lists.AppendNew(unused, command.File)
			}
		}
		if !step.Has(pipeline.Edits, pipeline.Deploys, pipeline.ChangesFolder) {
			unused = append(unused, fmt.Sprintf("its look at the old files in line %d", step.Line))
		}
	}
	return unused
}

// mayLackKubectl is for a job that has only needed Helm so far.
func (j *job) mayLackKubectl() bool {
	hasUsedIt := slices.ContainsFunc(j.Commands(), func(c *pipeline.Command) bool { return c.Program == "kubectl" })
	return !hasUsedIt && j.Image() != "" && !strings.Contains(j.Image(), "kubectl") &&
		!strings.Contains(j.Image(), "k8s")
}
