package ci

import (
	"cmp"
	"path"
	"regexp"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// nameEnvironments calls a cluster after its one GitLab environment, else after its folders or its agent.
func (r *reader) nameEnvironments(moving []*job) {
	names := deployersOf(moving)
	deployers := lists.Map(names, func(name string) layout.Deployer {
		d := layout.Deployer{Name: name, Environment: cmp.Or(r.Environments[name], r.Environments[origin.Only])}
		own := lists.Filter(moving, func(j *job) bool { return j.deployer == name })
		inGitLab := lists.SortedSet(lists.Map(own, func(j *job) string { return j.Holes.Show(j.Environment) }))
		if len(inGitLab) == 1 && inGitLab[0] != "" {
			d.Name = inGitLab[0]
		} else if len(inGitLab) == 1 {
			d.Folders = lists.Map(lists.FlatMap(own, (*job).paths), path.Dir)
		}
		return d
	})
	environments := layout.NameEnvironments(deployers)
	for _, j := range moving {
		j.environment = environments[slices.Index(names, j.deployer)]
	}
}

// addDeployment gives the planner and the proof what a job applies.
func (r *reader) addDeployment(j *job) {
	paths := j.paths()
	d := origin.Deployment{
		Name: j.deployer, Agent: j.agent, Environment: j.environment, Policies: origin.Policies{},
		Reads: func(name string) bool { return slices.Contains(paths, name) },
	}
	source, earlier := layout.Source{Position: j.Position}, r.ownedIn(j.environment)
	for _, a := range j.conversion.actions {
		if a.release != nil {
			r.addRelease(j, a, earlier, &d)
		}
		for _, f := range j.conversion.files[a] {
			if err := r.addFile(j, a, f, earlier, &d, &source); err != nil {
				r.found.Findings.Add(finding.NotAManifest.At(a.Position,
					"With the values that the job %s puts in, %v.", j.Name, err).WithFix("correct the values"))
			}
		}
	}
	if len(source.Files) > 0 {
		d.Sources = []layout.Source{source}
	}
	d.Policies.Add(d.Applied, origin.Policy{})
	r.found.Paths = append(r.found.Paths, paths...)
	r.found.Deployments = append(r.found.Deployments, d)
}

// addFile leaves out a file whose objects are all among the earlier ones.
func (r *reader) addFile(
	j *job, a *action, f *file, earlier *owned, d *origin.Deployment, source *layout.Source,
) error {
	filled, err := f.filled(j)
	if err != nil {
		return err
	}
	namespace, scopes := j.Holes.Fill(a.namespace), r.scopesOf(filled.Objects)
	applied := kube.AsApplied(filled.Objects, scopes, namespace)
	if len(applied) > 0 && lists.Every(applied, func(object manifest.Object) bool {
		other, isKnown := j.counterpart(earlier, object)
		return isKnown && len(j.differences(object, other)) == 0
	}) {
		return nil
	}
	earlier.add(applied...)
	planned, err := r.planFile(j, f, filled)
	// The planner gives all files of a source one namespace, so any other is written out.
	if len(j.Holes.Unknown(a.namespace)) == 0 {
		source.DefaultNamespace = cmp.Or(source.DefaultNamespace, namespace)
	}
	if namespace != source.DefaultNamespace && !f.IsBuilt {
		planned.Objects = lists.Map(planned.Objects, func(o manifest.Object) manifest.Object {
			return scopes.Place(o, namespace)
		})
	}
	input := origin.Input{
		Environment: j.environment, DefaultNamespace: namespace, SetAside: func(string) bool { return false },
		Tree:    filetree.FromStrings(map[string]string{f.Source: string(filled.Data)}),
		Selects: func(string) bool { return true },
	}
	if f.IsBuilt {
		input.Tree, input.Use = r.tree, origin.Built
		input.Selects = func(name string) bool { return slices.Contains(f.inputs.Resources, name) }
		for i := range applied {
			applied[i].Position = f.templates[i].Position
		}
	}
	r.found.Inputs = append(r.found.Inputs, input)
	source.Files, d.Applied = append(source.Files, planned), append(d.Applied, applied...)
	return err
}

// planFile returns what Git is to hold. Where a job goes on writing a field, the file keeps what it has there.
func (r *reader) planFile(j *job, f *file, filled *manifest.File) (layout.File, error) {
	if f.IsBuilt {
		objects, _, err := build.Folder(r.tree, f.Source)
		text, encodeErr := encode(objects)
		built, parseErr := manifest.Parse(f.Source, text)
		if err := cmp.Or(err, encodeErr, parseErr); err != nil {
			return layout.File{Content: filled}, err
		}
		planned := origin.GeneratedFile(built, j.Position)
		return layout.File{Content: built, Objects: planned.Objects, Root: f.Source, Built: true}, nil
	}
	planned := layout.File{Content: filled, Objects: slices.Clone(filled.Objects), Root: path.Dir(f.Source)}
	original, err := kube.ReadFile(r.tree, f.Source)
	isAlike := err == nil && len(original.Objects) == len(filled.Objects)
	for i, template := range f.templates[:min(len(f.templates), len(filled.Objects))] {
		for _, field := range j.fieldsWithHoles(field{object: template}) {
			kept := ""
			if isAlike {
				kept = original.Objects[i].Text(field.path...)
			}
			if name, isSplit := j.splitImage(field); isSplit && !isPlainImage(kept) {
				kept = name
			}
			if field.varies && kept != "" {
				planned.Objects[i] = planned.Objects[i].With(kept, field.path...)
			}
		}
	}
	if isAlike && slices.EqualFunc(original.Objects, planned.Objects, hasSameFields) {
		planned.Content, planned.Objects = original, original.Objects
	}
	planned.Differs = planned.Content != original
	return planned, nil
}

func hasSameFields(a, b manifest.Object) bool { return value.Equal(a.Fields, b.Fields) }

var plainImage = regexp.MustCompile(`^[\w./:-]+$`)

// isPlainImage reports whether a kustomization's images can replace this one.
func isPlainImage(image string) bool { return plainImage.MatchString(image) }

// splitImage returns an image's name, and whether only its tag changes.
func (j *job) splitImage(f field) (name string, isSplit bool) {
	template, filled := kube.ParseImage(f.template), kube.ParseImage(j.Holes.Fill(f.template))
	isSplit = f.isImage() && template.Tag != "" && filled.Digest == "" && filled.Tag == j.Holes.Fill(template.Tag) &&
		j.Holes.Change(template.Name) < pipeline.WithPipelines
	return filled.Name, isSplit
}

func (r *reader) addRelease(j *job, a *action, earlier *owned, d *origin.Deployment) {
	release, failure := a.release.filled(j, a, r.tree, j.varyingPaths(a))
	if failure != nil {
		r.found.Findings.Add(finding.ChartValues.At(failure.Position,
			"With the values that it puts in, the job %s %s.", j.Name, failure.Says).WithFix("correct the values"))
		return
	}
	if _, isKnown := j.releaseIn(earlier, a); isKnown {
		return // Its conversion compares the two.
	}
	if release.Chart.Repository != nil && !helm.IsPinned(release.Chart.Version) {
		r.found.Findings.Add(finding.ChartUnpinned.At(a.Position,
			"The job %s installs %s with no exact version, so Flux would upgrade it now and whenever it can.",
			j.Name, release.Chart.Name).WithFix("give helm upgrade the --version that helm list shows"))
	}
	d.Releases = append(d.Releases, origin.Release{
		Release: release, App: layout.Source{Name: release.Name, Position: a.Position},
	})
	r.found.Inputs = append(r.found.Inputs, origin.ChartInput(j.environment, release)...)
}

// varyingPaths returns those in the values of an action's release.
func (j *job) varyingPaths(a *action) [][]string {
	varying := lists.Filter(j.conversion.fields, func(f field) bool {
		return f.varies && f.release == &a.release.template
	})
	return lists.Map(varying, func(f field) []string { return f.path })
}
