package migration

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// carryVariables carries the root's postBuild over to the objects that it fills in today,
// and keeps any postBuild from the others.
func (c *cluster) carryVariables() {
	if !c.maySubstitute() {
		return
	}
	c.flux.PostBuild = value.At[value.Map](c.definition().Fields, "spec", "postBuild")
	c.flux.Substituted, c.flux.Verbatim = sets.Set[manifest.ID]{}, sets.Set[manifest.ID]{}
	for _, source := range c.sources {
		for _, file := range source.Files {
			for _, object := range file.Objects {
				id := c.scopes.Place(object, source.DefaultNamespace).ID()
				// Of several copies the last one counts.
				c.flux.Substituted.Delete(id)
				c.flux.Verbatim.Delete(id)
				if c.kind == bridged && c.before.Root.Substitutes(object) {
					c.flux.Substituted.Insert(id)
				} else if build.HasVariables(object) {
					c.flux.Verbatim.Insert(id)
				}
			}
		}
	}
}

// maySubstitute reports whether a postBuild may reach the apps: a bridged root's own,
// or one that a root patches into its children.
// Protecting an object in vain is harmless, and the proof builds what the root really makes of them.
func (c *cluster) maySubstitute() bool {
	texts := []string{fmt.Sprint(value.Get(c.definition().Fields, "spec", "patches"))}
	if root := c.before.Root; root != nil {
		if c.kind == bridged && root.Spec.PostBuild != nil {
			return true
		}
		for _, name := range slices.Concat(root.Inputs.Kustomizations, root.Inputs.Others) {
			data, _ := root.Artifact.ReadFile(name) // The build has read it.
			texts = append(texts, string(data))
		}
	}
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, "postBuild") })
}

// asItRuns returns the origin's objects with the variables that the root fills in.
func (c *cluster) asItRuns() []manifest.Object {
	objects := slices.Clone(c.applied)
	for i, object := range objects {
		if c.flux.Substituted.Has(object.ID()) {
			objects[i] = c.before.Root.Substitute(object)
		}
	}
	return objects
}
