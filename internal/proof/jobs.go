package proof

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func probeOf(mark string) string { return "probe-" + naming.Label(mark) + "-end" }

// JobsReach gives each marked line another value, as a job will, and checks that Flux then builds that value into
// the fields which the job used to set, and changes no other.
func (p *Proof) JobsReach(t Transition, settings []origin.Setting, rebuild func(*filetree.Tree) build.Cluster) {
	c := p.begin(JobsReach, t.Name)
	probed := map[string][]byte{}
	for _, name := range t.After.All().Files() {
		if text, err := t.NewTree.View(name); err == nil && origin.HasMarks(text) {
			probed[name] = origin.SetMarks(text, probeOf)
		}
	}
	after := rebuild(t.NewTree.With(probed)).Objects()
	for _, setting := range settings {
		object, _ := lists.Find(after, func(o manifest.Object) bool { return pathIn(o, setting) != nil })
		if !strings.HasSuffix(object.Text(pathIn(object, setting)...), probeOf(setting.Mark)) {
			p.fail(c.at(t.After.Root.Position(), "the value that a job writes as %s would not reach %s.",
				setting.Mark, strings.Join(setting.Path, ".")).
				WithFix("keep its marked line, and take out any patch that sets the same field"))
		}
	}
	for _, change := range Diff(t.After.Objects(), after) {
		for _, d := range value.Compare(change.Before.Fields, change.After.Fields) {
			isOfAJob := func(s origin.Setting) bool { return strings.Contains(value.JSON(d.B), probeOf(s.Mark)) }
			isMeant := func(s origin.Setting) bool {
				steps := pathIn(change.After, s)
				return len(steps) >= len(d.Path) && slices.Equal(steps[:len(d.Path)], d.Path)
			}
			if slices.ContainsFunc(settings, isOfAJob) && !slices.ContainsFunc(settings, isMeant) {
				p.fail(c.at(change.Object().Position, "a job would also change %s of %s.", d.Field, change.ID()))
			}
		}
	}
}

// pathIn returns where an object has a setting, or nil if that is about another.
func pathIn(object manifest.Object, setting origin.Setting) []string {
	switch {
	case !object.Exists():
		return nil
	case object.ID() == setting.Object:
		return setting.Path
	case kube.IsHelmRelease(object) && helm.KeyOf(object) == setting.Release:
		return slices.Concat([]string{"spec", "values"}, setting.Path)
	default:
		return nil
	}
}
