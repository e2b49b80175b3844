package ci

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// compare makes sure that a job deploys what Flux will, apart from the fields that it goes on writing.
func (r *reader) compare(j *job, o *owned) *obstacle {
	const fix = "make the two the same"
	for _, a := range j.conversion.actions {
		if theirs, isOwned := j.releaseIn(o, a); isOwned {
			if differing := r.compareRelease(j, a, theirs); len(differing) > 0 {
				return obstacleAt(a.Position, fix, "installs %s with another %s than %s does",
					theirs.Name, words.List(differing), theirs.Position)
			}
		}
		for _, f := range j.conversion.files[a] {
			filled, err := f.filled(j)
			if err != nil {
				return obstacleAt(a.Position, "correct the values", "applies what is no manifest: %v", err)
			}
			for _, object := range kube.AsApplied(filled.Objects, r.scopesOf(filled.Objects),
				j.Holes.Fill(a.namespace)) {
				theirs, _ := j.counterpart(o, object)
				if differing := j.differences(object, theirs); len(differing) > 0 {
					return obstacleAt(a.Position, fix, "gives %s another %s than %s has",
						object.ID(), words.List(differing), theirs.Position)
				}
			}
		}
	}
	return nil
}

func (r *reader) compareRelease(j *job, a *action, theirs helm.Release) []string {
	varying := j.varyingPaths(a)
	ours, _ := a.release.filled(j, a, r.tree, varying) // What cannot be read shows as a difference.
	for _, steps := range varying {
		ours, theirs = withValue(ours, steps, "", ""), withValue(theirs, steps, "", "")
	}
	return ours.Facts().Differences(theirs.Facts())
}

// differences names the fields of an object that another copy has otherwise, and that the job does not write.
func (j *job) differences(ours, theirs manifest.Object) []string {
	differing := lists.Reject(value.Compare(ours.Fields, theirs.Fields), func(d value.Difference) bool {
		return d.A != nil && d.B != nil && slices.ContainsFunc(j.conversion.fields, func(f field) bool {
			return f.varies && j.idOf(f.object) == ours.ID() && slices.Equal(f.path, d.Path)
		})
	})
	return lists.Map(differing, func(d value.Difference) string { return d.Field })
}

func (j *job) idOf(template manifest.Object) manifest.ID {
	id := template.ID()
	id.Namespace, id.Name = j.Holes.Fill(id.Namespace), j.Holes.Fill(id.Name)
	return id
}

// appliesTheSame reports whether an action gives each owned object just what Flux will.
func (j *job) appliesTheSame(o *owned, a *action) bool {
	return a.Deploy.Verb == pipeline.Apply && a.whyBlind() == nil && lists.Every(a.files, func(f *file) bool {
		return lists.Every(slices.Concat(f.templates, f.inline), func(template manifest.Object) bool {
			theirs, isOwned := j.counterpart(o, template)
			return !isOwned || f.obstacle == nil && hasSameFields(template, theirs)
		})
	})
}
