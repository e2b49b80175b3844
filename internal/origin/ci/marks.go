package ci

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// place is one field that jobs go on writing.
type place struct {
	origin.Setting
	environment string
	// field is as the first of those jobs has it. templates has what each writes.
	field     field
	templates map[*job]string
	// isSeen is set when the value is from the cluster or the user.
	isSeen bool
}

// mark is the name under which jobs write one value, to one place or to several that always get the same.
type mark struct {
	name   string
	places []*place
	// image is set when a kustomization's images hold the value, which is then a tag.
	image *imageOverride
}

type imageOverride struct{ name, newName string }

// markFields gives each value that jobs go on writing its name.
func (r *reader) markFields() {
	places := r.places()
	for _, p := range places {
		image := r.imageOverrideFor(p, places)
		m, isShared := lists.Find(r.marks, func(m *mark) bool {
			return m.places[0].isLike(p) && (m.image == nil) == (image == nil) && (image == nil || *m.image == *image)
		})
		if !isShared {
			m = &mark{name: r.nameFor(p), image: image}
			r.marks = append(r.marks, m)
		}
		m.places, p.Mark = append(m.places, p), m.name
		r.announce(p)
	}
}

func (r *reader) places() []*place {
	var places []*place
	for _, j := range r.converted() {
		for _, f := range lists.Filter(j.conversion.fields, func(f field) bool { return f.varies }) {
			setting := origin.Setting{Object: j.idOf(f.object), Path: f.path}
			if f.release != nil {
				setting.Release = helm.Key{
					Namespace: j.Holes.Fill(f.release.Namespace), Name: j.Holes.Fill(f.release.Name),
				}
			}
			p, isKnown := lists.Find(places, func(p *place) bool {
				return p.environment == j.environment && p.Object == setting.Object && p.Release == setting.Release &&
					slices.Equal(p.Path, f.path)
			})
			if !isKnown {
				p = &place{Setting: setting, environment: j.environment, field: f, templates: map[*job]string{}}
				places = append(places, p)
			}
			// The later of two commands has the last word, unless it only has a default to go by.
			_, isSameJob := p.templates[j]
			isSeen := slices.ContainsFunc(j.Holes.In(f.version()), func(h *pipeline.Hole) bool { return !h.IsWritten })
			if !f.isRestart() && (isSameJob || isSeen || !p.isSeen) {
				p.Value, p.isSeen = j.Holes.Fill(f.template), isSeen
			}
			p.templates[j] = f.template
		}
	}
	return places
}

func (r *reader) converted() []*job {
	return lists.Filter(r.jobs, func(j *job) bool { return j.conversion != nil && !j.lacksValues })
}

// isLike reports whether the same jobs write the same to both.
func (p *place) isLike(other *place) bool {
	return p.environment == other.environment && p.field.isRestart() == other.field.isRestart() &&
		maps.Equal(p.templates, other.templates)
}

func (r *reader) nameFor(p *place) string {
	name := p.Object.Name
	switch last := p.Path[len(p.Path)-1]; {
	case p.field.release != nil:
		name = p.Release.Name + "-" + last
	case p.field.isRestart():
		name += "-restart"
	case !p.field.isImage():
		// An environment variable is called by its name.
		name += "-" + cmp.Or(p.field.object.Text(kube.Below(p.Path[:len(p.Path)-1], "name")...), last)
	}
	// An earlier migration may have used the name.
	isFree := func(name string) bool {
		full := p.environment + "/" + name
		return !slices.ContainsFunc(r.marks, func(m *mark) bool { return m.name == full }) && !r.isMarkInUse(full)
	}
	return p.environment + "/" + naming.Free(naming.Label(name), isFree)
}

func (r *reader) isMarkInUse(name string) bool {
	return slices.ContainsFunc(pipeline.Read(r.tree, r.project).Jobs, func(written *pipeline.Job) bool {
		return strings.Contains(strings.Join(written.Lines(pipeline.Script), " "), fmt.Sprintf(" %s=", name))
	})
}

// imageOverrideFor returns nil unless only an image's tag changes, and does so for all containers with that image.
func (r *reader) imageOverrideFor(p *place, all []*place) *imageOverride {
	stored := r.storedImages(p.environment)
	own, found := lists.Find(stored, func(s storedImage) bool { return s.isAt(p) })
	override := &imageOverride{kube.ParseImage(own.image).Name, kube.ParseImage(p.Value).Name}
	for j, template := range p.templates {
		f := p.field
		f.template = template
		name, isSplit := j.splitImage(f)
		found = found && isSplit && name == override.newName
	}
	for _, s := range stored {
		isAlike := slices.ContainsFunc(all, func(other *place) bool { return s.isAt(other) && other.isLike(p) })
		if kube.ParseImage(s.image).Name == override.name && (!isAlike || !isPlainImage(s.image)) {
			return nil
		}
	}
	if !found {
		return nil
	}
	return override
}

// storedImage is that of a container, as its file will have it.
type storedImage struct {
	id    manifest.ID
	path  []string
	image string
}

func (s storedImage) isAt(p *place) bool { return s.id == p.Object && slices.Equal(s.path, p.Path) }

func (r *reader) storedImages(environment string) []storedImage {
	var images []storedImage
	r.eachPlanned(environment, func(_ *layout.File, object manifest.Object) {
		for _, container := range kube.Containers(object) {
			steps := kube.Below(container, "image")
			images = append(images, storedImage{object.ID(), steps, object.Text(steps...)})
		}
	})
	return images
}

// eachPlanned visits the objects that the planner is given for an environment, each in its namespace.
func (r *reader) eachPlanned(environment string, visit func(*layout.File, manifest.Object)) {
	for _, d := range r.found.Deployments {
		for _, source := range d.Sources {
			for i, f := range source.Files {
				for _, object := range f.Objects {
					if d.Environment == environment {
						visit(&source.Files[i], r.found.Scopes[environment].Place(object, source.DefaultNamespace))
					}
				}
			}
		}
	}
}

// announce tells the planner and the proof of a place. A release has its mark among its values.
func (r *reader) announce(p *place) {
	if r.found.Settings == nil {
		r.found.Settings = map[string][]origin.Setting{}
	}
	r.found.Settings[p.environment] = append(r.found.Settings[p.environment], p.Setting)
	r.eachPlanned(p.environment, func(f *layout.File, object manifest.Object) {
		f.IsOverridden = f.IsOverridden || object.ID() == p.Object
	})
	for _, d := range r.found.Deployments {
		for i, release := range d.Releases {
			if d.Environment == p.environment && release.Key() == p.Release {
				d.Releases[i].Release = withValue(release.Release, p.Path, p.Value, origin.MarkComment+p.Mark)
			}
		}
	}
}

// argument returns what a job tells the deploy script of a mark, or "".
func (m *mark) argument(j *job) string {
	template, writes := m.places[0].templates[j]
	if !writes {
		return ""
	}
	if m.image != nil {
		template = kube.ParseImage(template).Tag
	}
	word, _ := j.Holes.Word(template) // The conversion has tried that.
	return m.name + "=" + word
}
