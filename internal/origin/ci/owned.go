package ci

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// owned is what Flux will own in one cluster.
type owned struct {
	objects []manifest.Object
	// named has the objects by their names.
	named    map[string][]manifest.Object
	releases []helm.Release
	// hasUnreadable is set when a job applies a file of the repository whose objects are not known.
	hasUnreadable bool
}

func (o *owned) add(objects ...manifest.Object) {
	if o.named == nil {
		o.named = map[string][]manifest.Object{}
	}
	for _, object := range objects {
		name := object.ID().Name
		o.objects, o.named[name] = append(o.objects, object), append(o.named[name], object)
	}
}

func (o *owned) isEmpty() bool { return len(o.objects)+len(o.releases) == 0 && !o.hasUnreadable }

// ownObjects returns what a job applies from Git.
func (j *job) ownObjects() *owned {
	o := &owned{}
	for _, a := range j.actions {
		if a.Deploy.Verb == pipeline.Upgrade {
			o.releases = append(o.releases, a.release.template)
		}
		for _, f := range a.files {
			if a.Deploy.Verb == pipeline.Apply && !f.isJobsOwn {
				o.add(f.templates...)
				o.hasUnreadable = o.hasUnreadable || f.obstacle != nil && f.Source != ""
			}
		}
	}
	return o
}

func (r *reader) ownedIn(environment string) *owned {
	o := &owned{}
	for _, d := range r.found.Deployments {
		if d.Environment == environment {
			o.add(d.Applied...)
			o.releases = append(o.releases, lists.Map(d.Releases, func(r origin.Release) helm.Release {
				return r.Release
			})...)
		}
	}
	return o
}

// mayBe reports whether a text of a job's may stand for a name.
// One that is made from a branch, a commit or the like names no lasting thing.
func (j *job) mayBe(text, name string) bool {
	isFixed := func(*pipeline.Hole) bool { return true }
	isPassing := j.isNamedByPipeline(text) || j.isReviewApp() && j.Holes.Change(text) == pipeline.WithPipelines
	return text == name || !isPassing && j.Holes.Solve(text, name, isFixed) != nil
}

// counterpart returns the owned object that one of the job's is.
func (j *job) counterpart(o *owned, template manifest.Object) (manifest.Object, bool) {
	id := template.ID()
	candidates := o.named[id.Name]
	if len(j.Holes.In(id.Name)) > 0 {
		candidates = o.objects
	}
	return lists.Find(candidates, func(object manifest.Object) bool {
		other := object.ID()
		return other.GroupKind == id.GroupKind && j.mayBe(id.Name, other.Name) && j.mayBe(id.Namespace, other.Namespace)
	})
}

func (j *job) releaseIn(o *owned, a *action) (helm.Release, bool) {
	return lists.Find(o.releases, func(r helm.Release) bool {
		return a.release != nil && j.mayBe(a.release.Name, r.Name) && j.mayBe(a.namespace, r.Namespace)
	})
}

// targetsIn returns the owned objects that a target names.
func (j *job) targetsIn(o *owned, a *action, target pipeline.Target) []manifest.Object {
	return lists.Filter(o.objects, func(object manifest.Object) bool {
		id := object.ID()
		return kube.IsResource(id.Kind, j.Holes.Fill(target.Resource)) &&
			(target.Name == "" || j.mayBe(target.Name, id.Name)) &&
			(id.Namespace == "" || j.mayBe(a.namespace, id.Namespace))
	})
}

// touched names the owned objects and releases that an action writes.
func (j *job) touched(o *owned, a *action) []string {
	names := a.hints.mayTouch(o)
	for _, f := range a.files {
		for _, template := range slices.Concat(f.templates, f.inline) {
			if object, isOwned := j.counterpart(o, template); isOwned {
				names = append(names, object.ID().String())
			}
		}
	}
	for _, target := range a.Deploy.Targets {
		names = append(names, lists.Map(j.targetsIn(o, a, target), func(object manifest.Object) string {
			return object.ID().String()
		})...)
	}
	if r, isOwned := j.releaseIn(o, a); isOwned {
		names = append(names, "the release "+r.Key().String())
	}
	return lists.Map(names, j.Holes.Show)
}

func (j *job) touchedByAny(o *owned) []string {
	return lists.SortedSet(lists.FlatMap(j.actions, func(a *action) []string { return j.touched(o, a) }))
}

// environmentsOf returns those in which a job may write what Flux will own.
func (r *reader) environmentsOf(j *job) []string {
	named := lists.Filter(r.found.Deployments, func(d origin.Deployment) bool {
		return d.Name == j.deployer || j.agent == "" && d.Environment == j.deployer
	})
	if len(named) == 0 {
		named = lists.Filter(r.found.Deployments, func(d origin.Deployment) bool {
			isAnotherAgent := j.agent != "" && d.Agent != ""
			return !isAnotherAgent && (!r.found.ReadsJobs || j.Environment == "")
		})
	}
	// Where environments have the same objects, the files tell them apart.
	reading := lists.Filter(named, func(d origin.Deployment) bool {
		return slices.ContainsFunc(j.paths(), d.Reads) || slices.ContainsFunc(d.Applied, j.isHintedAt)
	})
	isTouched := func(name string) bool { return len(j.touchedByAny(r.ownedIn(name))) > 0 }
	environments := func(some []origin.Deployment) []string {
		names := lists.Map(some, func(d origin.Deployment) string { return d.Environment })
		return lists.Filter(lists.SortedSet(names), isTouched)
	}
	if byFiles := environments(reading); len(byFiles) > 0 {
		return byFiles
	}
	return environments(named)
}

// paths returns the repository's files that the job deploys from.
func (j *job) paths() []string { return lists.FlatMap(j.actions, (*action).paths) }

func (a *action) paths() []string {
	names := lists.FlatMap(a.files, (*file).paths)
	if a.release != nil {
		names = append(names, a.release.paths()...)
	}
	return names
}
