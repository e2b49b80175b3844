package ci

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// field is a text that a job puts into an object, or into the values of a release.
type field struct {
	// Either object or release is set. Their names may have holes.
	object  manifest.Object
	release *helm.Release
	path    []string
	// template is the text, with its holes.
	template string
	// varies is set when the job goes on writing it. Any other value is written into Git once.
	varies bool
}

// restartAnnotation takes the place of kubectl rollout restart.
const restartAnnotation = "deployed-by-job"

func (f field) isRestart() bool { return f.path[len(f.path)-1] == restartAnnotation }

func (f field) isImage() bool {
	last := len(f.path) - 1
	return f.release == nil && f.path[last] == "image" &&
		slices.ContainsFunc(kube.Containers(f.object), func(at []string) bool {
			return slices.Equal(at, f.path[:last])
		})
}

// version returns the part of the template that tells one release from another.
func (f field) version() string {
	if image := kube.ParseImage(f.template); f.isImage() && image.Tag+image.Digest != "" {
		return image.Tag + image.Digest
	}
	return f.template
}

func (f field) holder() value.Map {
	if f.release != nil {
		return f.release.Values()
	}
	return f.object.Fields
}

func (f field) String() string {
	if f.release != nil {
		return strings.Join(f.path, ".") + " of the release " + f.release.Name
	}
	return strings.Join(f.path, ".") + " of " + f.object.ID().String()
}

// fieldsWithHoles returns those of an object or a release, which is all that is set of in.
func (j *job) fieldsWithHoles(in field) []field {
	var found []field
	var walk func(steps []string, val value.Value)
	walk = func(steps []string, val value.Value) {
		switch val := val.(type) {
		case value.Map:
			for _, key := range slices.Sorted(maps.Keys(val)) {
				walk(kube.Below(steps, key), val[key])
			}
		case value.List:
			for i, item := range val {
				walk(kube.Below(steps, strconv.Itoa(i)), item)
			}
		case string:
			if len(j.Holes.In(val)) > 0 {
				f := field{object: in.object, release: in.release, path: steps, template: val}
				f.varies = j.varies(f)
				found = append(found, f)
			}
		}
	}
	walk(nil, in.holder())
	return found
}

// varies reports whether a field is one that people change in order to deploy.
func (j *job) varies(f field) bool {
	change, key := j.Holes.Change(f.template), f.path[len(f.path)-1]
	image := kube.ParseImage(f.template)
	switch version := image.Tag + image.Digest; {
	case change == pipeline.WithPipelines:
		return true
	case j.whyFixed(f) != "":
		return false
	case f.isImage() && version != "":
		return len(j.Holes.In(version)) > 0
	default:
		return change == pipeline.WithReleases || f.release != nil && (key == "tag" || key == "digest")
	}
}

// whyFixed says why no job can write a field through Flux, or returns "".
func (j *job) whyFixed(f field) string {
	isIdentity := f.path[0] == "metadata" && len(f.path) == 2
	switch {
	case strings.Contains(f.template, "\n") || len(j.Holes.In(strings.Join(f.path, "."))) > 0:
		return "is not a value on one line"
	case f.release == nil && (isIdentity || kube.IsImmutable(f.object, f.path)):
		return "cannot change once the object exists"
	default:
		return ""
	}
}

// checkField refuses what would put a credential into Git, or could not be written again.
func (j *job) checkField(at finding.Position, f field) *obstacle {
	isSecretPlace := !secret.NewCluster().IsHarmless(f.holder(), f.path, "a")
	for _, hole := range j.Holes.In(f.template) {
		if hole.IsWritten && len(j.Holes.In(hole.Value)) == 0 {
			continue // Git has it already.
		}
		isDoubtful := !hole.IsPublic && !f.isImage()
		if secret.SuggestsCredential(hole.Name) || isDoubtful && isSecretPlace && !hole.IsKnown {
			return obstacleAt(at, "have the job create a Secret with that value, and refer to the Secret there",
				"puts %s into %s, so a credential would be committed", hole.Name, j.Holes.Show(f.String()))
		}
		if isDoubtful && hole.Change == pipeline.WithPipelines {
			return obstacleAt(at, "put it into a Secret; or if it is a version, give it a variable such as APP_VERSION",
				"works out %s for %s, which may be a credential", hole.Name, j.Holes.Show(f.String()))
		}
	}
	if _, isWritten := j.Holes.Word(f.template); f.varies && !isWritten {
		return obstacleAt(at, "work that value out in the job's own script",
			"gives %s a value that only another script has", j.Holes.Show(f.String()))
	}
	if why := j.whyFixed(f); f.varies && why != "" {
		return obstacleAt(at, "take that variable out, or apply the object in a job of its own",
			"changes %s with each pipeline, which %s", j.Holes.Show(f.String()), why)
	}
	return nil
}

// fieldsOfTargets returns what kubectl set image or rollout restart does to owned objects.
func (j *job) fieldsOfTargets(o *owned, a *action) ([]field, *obstacle) {
	var fields []field
	for _, target := range a.Deploy.Targets {
		objects := j.targetsIn(o, a, target)
		if len(objects) != 1 || target.Name == "" {
			return nil, obstacleAt(a.Position, "name each object in a command of its own",
				"changes objects that Flux will own and others with one command")
		}
		object := objects[0]
		if a.Deploy.Verb == pipeline.Restart {
			steps := []string{"spec", "template", "metadata", "annotations", restartAnnotation}
			fields = append(fields, field{object: object, path: steps, template: j.Variable("CI_JOB_ID"), varies: true})
		}
		for _, pair := range a.Deploy.Images {
			name, image, _ := strings.Cut(pair, "=")
			containers := lists.Filter(kube.Containers(object), func(at []string) bool {
				return name == "*" || j.mayBe(name, object.Text(kube.Below(at, "name")...))
			})
			if len(containers) == 0 {
				return nil, obstacleAt(a.Position, "correct the name",
					"sets the image of a container %s, which %s lacks",
					j.Holes.Show(name), j.Holes.Show(object.ID().String()))
			}
			for _, at := range containers {
				fields = append(fields,
					field{object: object, path: kube.Below(at, "image"), template: image, varies: true})
			}
		}
	}
	return fields, cmp.Or(lists.Map(fields, func(f field) *obstacle { return j.checkField(a.Position, f) })...)
}
