package ci

import (
	"cmp"
	"maps"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// conversion is how a job comes to deploy through Flux.
type conversion struct {
	// actions are those that Flux takes over, and files what they apply of Flux's.
	actions []*action
	files   map[*action][]*file
	fields  []field
	// needs are the texts whose values must be known.
	needs []string
	// replace has the steps that go, and what is left of each. The call of the deploy script follows last.
	replace map[*pipeline.Step][]string
	last    *pipeline.Step
	// folders are those that the new script still changes to.
	folders []string
}

// convert works out the job's conversion, or why there is none. It needs no value of a variable.
func (r *reader) convert(j *job, o *owned) *obstacle {
	c := &conversion{files: map[*action][]*file{}, replace: map[*pipeline.Step][]string{}}
	ofFlux := lists.Filter(j.actions, func(a *action) bool {
		isUnreadable := o.hasUnreadable && slices.ContainsFunc(a.files, func(f *file) bool {
			return f.obstacle != nil && f.Source != "" && !f.isJobsOwn
		})
		return len(j.touched(o, a)) > 0 || isUnreadable
	})
	c.last = ofFlux[len(ofFlux)-1].step
	for _, a := range j.actions {
		if !slices.ContainsFunc(ofFlux, a.isTiedTo) {
			continue
		}
		if a.Deploy.Verb == pipeline.Alter {
			return &obstacle{*a.Deploy.Unknown,
				"take that command out: under Flux, make such a change in Git, " +
					"and roll back by retrying an earlier job"}
		}
		if failure := cmp.Or(unreadable(a.Deploy.Unknown), c.take(j, o, a)); failure != nil {
			return failure
		}
		c.actions = append(c.actions, a)
	}
	if !j.HasCheckout {
		return obstacleAt(j.Position, "remove its GIT_STRATEGY", "has no checkout of the repository")
	}
	if failure := c.planScript(j); failure != nil {
		return failure
	}
	edit := c.edit(j, "true")
	if _, err := pipeline.Rewrite(r.tree, r.project, []pipeline.Edit{edit}); err != nil {
		return obstacleAt(j.Position, "write the job as a block, with one key to a line",
			"cannot be rewritten, since %v", err)
	}
	j.conversion = c
	return nil
}

// isTiedTo reports whether an action must be written anew along with another. That holds for an apply in the same
// step, and for one whose files the job edits, perhaps with the same sed.
func (a *action) isTiedTo(other *action) bool {
	isEdited := slices.ContainsFunc(a.files, func(f *file) bool {
		return len(f.Through) > 0 && f.Source != "" && f.Unknown == nil
	})
	return a == other || a.Deploy.Verb == pipeline.Apply && (a.step == other.step || isEdited)
}

// take notes what one action gives to Flux.
func (c *conversion) take(j *job, o *owned, a *action) *obstacle {
	var fields []field
	var failure *obstacle
	switch a.Deploy.Verb {
	case pipeline.Apply:
		for _, f := range a.files {
			failure = cmp.Or(failure, c.takeFile(j, o, a, f))
		}
		for _, f := range c.files[a] {
			fields = append(fields, lists.FlatMap(f.templates, func(object manifest.Object) []field {
				return j.fieldsWithHoles(field{object: object})
			})...)
		}
	case pipeline.Upgrade:
		template := &a.release.template
		names := template.Name + template.Namespace + template.Chart.Name + template.Chart.Version
		if template.Chart.Repository != nil {
			names += template.Chart.Repository.URL
		}
		c.needs = append(c.needs, names, template.Timeout, value.JSON(template.Values()))
		failure = cmp.Or(c.needsPaths(j, a, a.release.paths()), a.release.obstacle,
			j.mustNotVary(a.Position, "its release or chart", names))
		fields = j.fieldsWithHoles(field{release: template})
	default:
		fields, failure = j.fieldsOfTargets(o, a)
	}
	for _, f := range fields {
		failure = cmp.Or(failure, j.checkField(a.Position, f))
		if !f.isRestart() {
			c.needs = append(c.needs, f.template)
		}
	}
	c.fields = append(c.fields, fields...)
	return failure
}

// needsPaths tells of a path that has a variable in it.
func (c *conversion) needsPaths(j *job, a *action, paths []string) *obstacle {
	for _, name := range paths {
		if failure := j.mustNotVary(a.Position, "a path", name); failure != nil {
			return failure
		}
		if unknown := j.Holes.Unknown(name); len(unknown) > 0 {
			return obstacleAt(a.Position, "give its value with --var "+unknown[0].Name+"=VALUE",
				"reads %s, and nothing here says what %s is", j.Holes.Show(name), unknown[0].Name)
		}
	}
	return nil
}

// takeFile gives a file to Flux, or has the job go on applying it.
func (c *conversion) takeFile(j *job, o *owned, a *action, f *file) *obstacle {
	isOwned := func(template manifest.Object) bool {
		_, found := j.counterpart(o, template)
		return found
	}
	others := lists.Reject(f.templates, isOwned)
	failure := cmp.Or(c.needsPaths(j, a, []string{f.Source}), f.obstacle)
	switch {
	case slices.ContainsFunc(f.inline, isOwned):
		return obstacleAt(a.Position, "have it apply the file in Git instead", "writes that manifest itself")
	case failure != nil && !f.isJobsOwn:
		return failure
	case len(others) == 0 && f.Source != "" && !f.isJobsOwn:
		c.files[a] = append(c.files[a], f)
		for _, template := range f.templates {
			if kube.DeletesItself(template) {
				return obstacleAt(template.Position, "leave that file to the job with --exclude "+f.Source,
					"applies %s, which deletes itself, so that Flux would run it every five minutes",
					j.Holes.Show(template.ID().String()))
			}
			c.needs = append(c.needs, value.JSON(template.Fields))
		}
		return nil
	case len(others) < len(f.templates):
		return obstacleAt(a.Position, "have it apply only what Flux will not own",
			"applies %s, which Flux cannot take over whole", f.Source)
	}
	recipe, canRepeat := j.Holes.Recipe(f.Content)
	if !canRepeat || f.Source == "" || f.IsBuilt || f.Unknown != nil {
		return obstacleAt(a.Position, "apply that in a command of its own",
			"applies %s, which must stay with it, in one step with what Flux will own",
			cmp.Or(f.Source, "a text of its own"))
	}
	command := recipe + " | kubectl apply --filename=-"
	if namespace, _ := j.Holes.Word(a.Deploy.Namespace); a.Deploy.Namespace != "" {
		command += " --namespace=" + namespace
	}
	c.replace[a.step] = append(c.replace[a.step], command)
	return nil
}

// edit returns the job's new script, given the command that deploys through Flux.
func (c *conversion) edit(j *job, call string) pipeline.Edit {
	replace := maps.Clone(c.replace)
	replace[c.last] = append(slices.Clip(replace[c.last]), call)
	return pipeline.Edit{Run: j.Run, Replace: replace}
}
