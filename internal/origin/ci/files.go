package ci

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// file is a manifest or a kustomization as a job applies it.
type file struct {
	pipeline.Content
	// templates are its objects, in their namespaces and with holes.
	templates []manifest.Object
	// inline are the objects of a text that the job writes itself.
	inline []manifest.Object
	// inputs are the files of a kustomization.
	inputs build.Inputs
	// isJobsOwn is set when it stays with the job, as a Secret does that the job fills in.
	isJobsOwn bool
	obstacle  *obstacle
}

func (r *reader) readAction(j *job, a *action) {
	for _, content := range a.Deploy.Manifests {
		a.files = append(a.files, r.readFile(j, a, content))
	}
	if a.Deploy.Release != nil {
		a.release = r.readRelease(j, a)
	}
	a.hints = r.hintsFor(j, a)
}

func (r *reader) readFile(j *job, a *action, content pipeline.Content) *file {
	f := &file{Content: content, obstacle: unreadable(content.Unknown)}
	var objects []manifest.Object
	switch {
	case f.Source == "":
		written, _ := manifest.Parse("", []byte(f.Text)) // Text that is not known has no objects.
		f.isJobsOwn = f.Unknown == nil && f.IsMadeByKubectl || written != nil && onlySecrets(written.Objects)
		if written != nil {
			f.inline = lists.Map(written.Objects, func(object manifest.Object) manifest.Object {
				return r.scopesOf(written.Objects).Place(object, a.namespace)
			})
		}
		return f
	case f.IsBuilt:
		objects = r.readBuild(a, f)
	case f.Unknown != nil:
		objects = kube.Readable(r.tree, f.Source).Objects
	default:
		objects = f.parse(j)
	}
	scopes := r.scopesOf(objects)
	for _, object := range objects {
		f.templates = append(f.templates, scopes.Place(object, a.namespace))
	}
	if supplier := j.Supplier(f.Source); supplier != nil {
		f.obstacle = cmp.Or(f.obstacle, obstacleAt(a.Position, "have this job make the edits, or commit the result",
			"may get %s as an artifact of %s", f.Source, supplier.Name))
	}
	f.keepSecrets(j, r.tree)
	if r.found.ReadsJobs && r.Exclude.Match(f.Source) {
		f.isJobsOwn, r.found.Excluded = true, append(r.found.Excluded, f.Source)
	}
	return f
}

func (f *file) parse(j *job) []manifest.Object {
	parsed, err := manifest.Parse(f.Source, []byte(f.Text))
	if err != nil && j.Holes.Change(f.Text) == pipeline.Fixed {
		// A variable may stand for whole lines.
		f.Text = j.Holes.Fill(f.Text)
		parsed, err = manifest.Parse(f.Source, []byte(f.Text))
	}
	if failure, isMalformed := errors.AsType[*manifest.ParseError](err); isMalformed {
		f.obstacle = obstacleAt(failure.Position, "fix the file, or leave it to the job with --exclude "+f.Source,
			"applies this file, which is no manifest: %s", failure.Reason)
		return nil
	}
	return parsed.Objects
}

// readBuild builds a kustomization as the job has left it.
func (r *reader) readBuild(a *action, f *file) []manifest.Object {
	objects, inputs, err := build.Folder(r.tree, f.Source)
	edited := map[string][]byte{}
	for _, name := range inputs.All() {
		if content, isEdited := f.Edited[name]; isEdited {
			f.obstacle = cmp.Or(f.obstacle, unreadable(content.Unknown))
			edited[name], f.Through = []byte(content.Text), append(f.Through, content.Through...)
		}
	}
	if len(edited) > 0 && f.obstacle == nil && err == nil {
		objects, _, err = build.Folder(r.tree.With(edited), f.Source)
	}
	if err != nil {
		f.obstacle = cmp.Or(f.obstacle, obstacleAt(a.Position, "make it build offline, as it stands in Git",
			"applies the kustomization in %s, which does not build: %v", f.Source, err))
	}
	f.inputs = inputs
	built := &build.Kustomization{Artifact: r.tree, Inputs: inputs}
	return lists.Map(objects, func(object manifest.Object) manifest.Object {
		written, _ := built.AsWritten(object) // A generated object is at the command.
		return manifest.Object{Fields: object.Fields, Position: cmp.Or(written.Position, a.Position)}
	})
}

func onlySecrets(objects []manifest.Object) bool {
	return len(objects) > 0 && lists.Every(objects, kube.IsSecret)
}

// keepSecrets leaves a file with the job if that fills a Secret in it.
func (f *file) keepSecrets(j *job, tree *filetree.Tree) {
	original, _ := tree.ReadFile(f.Source) // A build has no one text.
	isEdited := !f.IsBuilt && (f.Unknown != nil || !bytes.Equal(original, []byte(f.Text)))
	filled, isFilled := lists.Find(f.templates, func(object manifest.Object) bool {
		return kube.IsSecret(object) && len(j.Holes.In(value.JSON(object.Without("metadata").Fields))) > 0
	})
	switch {
	case isEdited && onlySecrets(f.templates):
		f.isJobsOwn = true
	case isFilled:
		f.obstacle = cmp.Or(f.obstacle, obstacleAt(filled.Position, "move the Secret to a file of its own",
			"fills the Secret %s from variables, beside other objects", j.Holes.Show(filled.ID().Name)))
	}
}

// filled returns the file with the values that its holes have.
func (f *file) filled(j *job) (*manifest.File, error) {
	if !f.IsBuilt {
		// What is left of the holes is in comments.
		return manifest.Parse(f.Source, []byte(j.Holes.Show(f.Text)))
	}
	text, err := encode(f.templates)
	if err != nil {
		return nil, err
	}
	return manifest.Parse(f.Source, []byte(j.Holes.Show(string(text))))
}

func encode(objects []manifest.Object) ([]byte, error) {
	var documents [][]byte
	for _, object := range objects {
		text, err := yamledit.Encode(object.Fields)
		if err != nil {
			return nil, err
		}
		documents = append(documents, text)
	}
	return bytes.Join(documents, []byte("---\n")), nil
}

// paths returns the files of the repository that it is made from.
func (f *file) paths() []string {
	return lists.Reject(slices.Concat([]string{f.Source}, f.inputs.All()), func(name string) bool { return name == "" })
}
