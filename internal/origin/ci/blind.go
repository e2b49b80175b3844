package ci

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// hints are what tells of the objects that an action writes, where those could not be read.
type hints struct {
	// paths are the files and folders that the job names, and words those in the instructions of its program.
	paths, words []string
}

// whyBlind returns nil if all the objects that an action writes are known.
func (a *action) whyBlind() *pipeline.Problem {
	if a.Deploy.Verb == pipeline.Opaque {
		return a.Deploy.Unknown
	}
	if f, found := lists.Find(a.files, func(f *file) bool { return f.Unknown != nil && len(f.templates) == 0 }); found {
		return f.Unknown
	}
	return nil
}

// hintsFor takes the paths from all that runs before an action, also in a job whose artifact it applies.
func (r *reader) hintsFor(j *job, a *action) hints {
	if a.whyBlind() == nil {
		return hints{}
	}
	commands := j.Commands()
	commands = commands[:slices.Index(commands, a.Command)+1]
	for _, f := range a.files {
		if supplier := j.Supplier(f.Missing); supplier != nil && f.Missing != "" {
			commands = append(commands, r.simulate(supplier).Commands()...)
		}
	}
	var h hints
	for _, command := range commands {
		// What another deploy or a linter names says nothing of this one.
		if command == a.Command || command.Deploy == nil && command.Role != pipeline.Prepares && !command.Lints() {
			h.paths = append(h.paths, command.Paths()...)
		}
		if command.Role == pipeline.ChangesFolder && a.Deploy.Verb == pipeline.Opaque && command.Folder != "." {
			h.paths = append(h.paths, command.Folder)
		}
	}
	h.paths = lists.Filter(h.paths, func(name string) bool { return name != "" })
	h.words = strings.FieldsFunc(strings.Join(a.Words, "/"), func(c rune) bool { return c == '/' || c == '_' })
	return h
}

// mayTouch names the owned objects and releases whose files or names are among the hints.
func (h hints) mayTouch(o *owned) []string {
	if len(h.paths)+len(h.words) == 0 {
		return nil
	}
	var names []string
	for _, object := range o.objects {
		id := object.ID()
		isNamed := !kube.IsNamespace(object) && slices.Contains(h.words, id.Name) &&
			slices.ContainsFunc(h.words, func(word string) bool { return kube.IsResource(id.Kind, word) })
		if isNamed || isAmong(object.File, h.paths) {
			names = append(names, id.String())
		}
	}
	for _, release := range o.releases {
		if slices.Contains(h.words, release.Name) {
			names = append(names, "the release "+release.Key().String())
		}
	}
	return names
}

func (j *job) isHintedAt(object manifest.Object) bool {
	return slices.ContainsFunc(j.actions, func(a *action) bool { return isAmong(object.File, a.hints.paths) })
}
