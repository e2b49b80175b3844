package ci

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// conclude settles each job against all that Flux will own: it is converted, it blocks, or it stays.
func (r *reader) conclude(ctx context.Context) (origin.Discovery, error) {
	for _, j := range lists.Reject(r.jobs, func(j *job) bool { return j.lacksValues }) {
		if err := r.settle(ctx, j); err != nil {
			return origin.Discovery{}, err
		}
	}
	r.markFields()
	for _, run := range r.editing {
		r.keepEditedFiles(run)
	}
	wasPinned := r.found.Pinned
	r.found.Pinned = func(name string) bool { return wasPinned(name) || isAmong(name, r.pinned) }
	r.found.Stays = func(name string) bool {
		return isAmong(name, r.edited) || isAmong(name, r.pinned) && !wasPinned(name)
	}
	r.found.Stopper = stopper{r, r.found.Stopper}
	return r.found, nil
}

func isAmong(name string, paths []string) bool {
	return slices.ContainsFunc(paths, func(other string) bool { return filetree.Within(name, other) })
}

func (r *reader) settle(ctx context.Context, j *job) error {
	environments := []string{j.environment}
	if j.environment == "" {
		environments = r.environmentsOf(j)
	}
	j.conversion = nil
	if len(environments) == 0 {
		r.leave(j)
		return nil
	}
	o := r.ownedIn(environments[0])
	if len(environments) > 1 {
		j.obstacle = cmp.Or(j.obstacle, obstacleAt(j.Position, "have it choose an agent's context",
			"may deploy to any of %s", words.List(environments)))
	}
	j.environment = environments[0]
	if j.obstacle == nil && len(j.touchedByAny(o)) > 0 {
		j.obstacle = r.convert(j, o)
	}
	if j.conversion != nil {
		if isKnown, err := r.findValues(ctx, j); !isKnown {
			j.conversion = nil
			return err
		}
		j.obstacle = r.compare(j, o)
	}
	switch {
	case j.obstacle != nil:
		j.conversion = nil
		r.pin(j, j.Steps)
		r.found.Findings.Add(aboutRival(j, o))
	case j.conversion != nil:
		r.describeConversion(j)
	}
	return nil
}

// aboutRival returns the blocker for a job that would go on writing what Flux owns.
func aboutRival(j *job, o *owned) finding.Finding {
	writes := "writes"
	if slices.ContainsFunc(j.actions, func(a *action) bool { return len(a.hints.mayTouch(o)) > 0 }) {
		writes = "may write"
	}
	found := finding.JobDeploys.At(j.obstacle.Position,
		"The job %s %s %s, which Flux will own and put back. It cannot be converted, since it %s.",
		j.Name, writes, words.List(j.touchedByAny(o)), j.obstacle.Says).
		WithFix("%s; or keep it as it is with --allow job-deploys", cmp.Or(j.obstacle.fix, "delete the job"))
	if lists.Every(j.actions, func(a *action) bool { return len(j.touched(o, a)) == 0 || j.appliesTheSame(o, a) }) {
		found = found.WithSentence("Today it applies just what Flux will, so nothing is undone until one copy changes.")
		found.Remedy = finding.RemedyAllow
	}
	if !j.deploys() && j.Trigger() == pipeline.OnRequest {
		found.Remedy = finding.RemedyAllow // A job that stops or rolls back does nothing until someone starts it.
	}
	return found
}

// leave lists a job that writes nothing of Flux's.
func (r *reader) leave(j *job) {
	r.pin(j, j.Steps)
	if !j.deploys() {
		return
	}
	blind := cmp.Or(lists.Map(j.actions, (*action).whyBlind)...)
	if blind != nil && !j.isSetAside {
		r.found.NotCovered = append(r.found.NotCovered, fmt.Sprintf(
			"The job %s %s. It names nothing that Flux will own, and is taken to write none of it.",
			j.Name, blind.Says))
	}
	if !r.found.ReadsJobs && blind != nil {
		r.found.Findings.Add(finding.JobStays.At(blind.Position,
			"The job %s %s, and goes on doing so. What it writes is not known.", j.Name, blind.Says).
			WithFix("nothing, unless it writes what Flux will own: Flux would undo that"))
		return
	}
	if !r.found.ReadsJobs {
		r.found.Findings.Add(finding.JobStays.At(j.Position,
			"The job %s deploys something that Flux will not own, and goes on doing so.", j.Name).
			WithFix("nothing; or after this migration, move it too with migrate --from ci"))
		return
	}
	why := j.obstacle
	if why == nil || !j.isSetAside && j.ownObjects().isEmpty() {
		why = j.whyUnmoved()
	}
	found := finding.JobStays.At(cmp.Or(why.Position, j.Position), "The job %s stays in CI, since it %s.",
		j.Name, why.Says)
	if why.fix != "" && !j.isSetAside {
		found = found.AsWarning().WithFix("%s", why.fix)
	}
	r.found.Findings.Add(found)
}

// pin keeps the files that some steps deploy or edit where they are.
func (r *reader) pin(j *job, steps []*pipeline.Step) {
	for _, a := range j.actions {
		if slices.Contains(steps, a.step) {
			r.pinned = slices.Concat(r.pinned, a.paths(), a.hints.paths)
		}
	}
	for _, step := range steps {
		for _, command := range step.Commands {
			r.pinned = append(r.pinned, lists.Filter(command.Names, func(name string) bool {
				return command.Role == pipeline.Edits && r.tree.IsFile(name) ||
					command.Role == pipeline.Deploys && name != "."
			})...)
		}
	}
}
