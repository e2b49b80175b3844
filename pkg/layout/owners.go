package layout

import (
	"cmp"
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// keepOneCopy leaves one definition of each object.
func (c *cluster) keepOneCopy() {
	type key struct {
		source *Source
		id     manifest.ID
	}
	applied := map[key]*object{}
	for _, o := range c.objects {
		applied[key{o.file.source, o.id}] = o
	}
	for _, o := range c.objects {
		if at := (key{o.file.source, o.id}); applied[at] != o && isHarderToDrop(o, applied[at]) &&
			value.Equal(o.Fields, applied[at].Fields) {
			applied[at] = o
		}
	}
	for _, o := range c.objects {
		switch last := applied[key{o.file.source, o.id}]; {
		case last == o:
			c.chooseBetweenSources(o)
		case o.file.source.Unapplied && !isSafeToReplace(o, last):
			c.askWhichCopy(o, last)
		default:
			c.drop(o, last)
		}
	}
	c.objects = slices.DeleteFunc(c.objects, func(o *object) bool { return o.app == nil })
	c.regroup()
	for _, existing := range c.Flux.Existing {
		for _, theirs := range existing.Objects {
			if o := c.byID[theirs.ID()]; o != nil {
				c.findings.Add(finding.AlreadyInFlux.At(o.Position, "%s is also applied by the Flux Kustomization %s.",
					o.id, existing.Name).About(o.id))
			}
		}
	}
}

// isSafeToReplace reports whether applying the kept copy changes nothing, whichever of the two runs.
// That holds for equal copies, and for a Namespace that only lacks fields, such as an upstream bundle's labels.
func isSafeToReplace(o, kept *object) bool {
	return !slices.ContainsFunc(value.Compare(o.Fields, kept.Fields), func(d value.Difference) bool {
		return d.B != nil || !kube.IsNamespace(o.Object)
	})
}

// askWhichCopy blocks on two copies that differ, of which neither is known to run.
func (c *cluster) askWhichCopy(o, other *object) {
	o.app = nil
	fields := value.Differences(o.Fields, other.Fields)
	found := finding.DuplicateDiffers.At(o.Position,
		"%s is also defined in %s. They differ in %s. "+
			"This commit may never have been applied, so either may be the one that runs.",
		o.id, other.Position, words.List(fields)).About(o.id)
	found = found.WithFix("to keep this copy, %s; to keep the other, %s", other.howToRemove(o), o.howToRemove(other))
	c.findings.Add(found)
}

// howToRemove names --exclude only for a file that has no object which the file of the kept copy lacks.
func (o *object) howToRemove(kept *object) string {
	hasMore := slices.ContainsFunc(o.file.objects, func(own *object) bool {
		return !slices.ContainsFunc(kept.file.objects, func(theirs *object) bool { return theirs.id == own.id })
	})
	if hasMore || o.file == kept.file {
		return fmt.Sprintf("delete the one at %s", o.Position)
	}
	return "pass --exclude " + o.file.Content.Path
}

func (c *cluster) chooseBetweenSources(o *object) {
	kept := c.byID[o.id]
	if kept == nil {
		c.byID[o.id] = o
		return
	}
	if isHarderToDrop(o, kept) {
		o, kept = kept, o
		c.byID[o.id] = kept
	}
	if fields := value.Differences(o.Fields, kept.Fields); len(fields) > 0 {
		c.findings.Add(finding.ConflictingObjects.At(o.Position,
			"%s is also defined in %s, by another entry for %s. They differ in %s.",
			o.id, kept.Position, c.Name, words.List(fields)).About(o.id))
		o.app = nil
		return
	}
	c.drop(o, kept)
}

// isHarderToDrop compares two copies. A suspended source applies nothing, a read-only file cannot give up its copy,
// and a file with more objects is likely an upstream bundle, whose next version should drop in.
func isHarderToDrop(o, other *object) bool {
	return cmp.Or(
		compareBools(!o.app.Settings.Suspend, !other.app.Settings.Suspend),
		compareBools(o.file.readOnly, other.file.readOnly),
		compareBools(o.app.Settings.Prune == other.app.Settings.Prune &&
			len(o.file.objects) > len(other.file.objects), false),
	) > 0
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	default:
		return -1
	}
}

func (c *cluster) drop(o, kept *object) {
	o.app = nil
	found := finding.DuplicateObject.At(o.Position, "%s is also defined in %s.", o.id, kept.Position)
	if fields := value.Differences(o.Fields, kept.Fields); len(fields) > 0 {
		why := "That copy was applied"
		if o.file.source.Unapplied {
			why = "That copy sets nothing that this one does not"
		}
		found = found.WithSentence("%s, and Flux refuses two, so this one is removed.", why)
		found = found.WithSentence("They differ in %s.", words.List(fields))
		found = found.WithFix("if you want what this copy had, add it to %s", kept.File)
	} else {
		found = found.WithSentence("That copy is the same, and Flux refuses two, so this one is removed.")
		found = found.WithoutFix()
	}
	c.findings.Add(found)
}

// gatherSharedNamespaces gives the Namespaces that several apps use an app of their own, so that removing one app
// cannot take the others with it.
func (c *cluster) gatherSharedNamespaces() {
	const name = "namespaces"
	gathered := map[*Source]*app{}
	for _, a := range c.apps {
		if a.Name == name {
			gathered[a.source], a.infrastructure = a, true
		}
	}
	var shared []*object
	for _, o := range c.objects {
		if namespace := c.byID[kube.NamespaceID(o.id.Namespace)]; namespace != nil && namespace.app != o.app &&
			c.canLeave(namespace) {
			shared = append(shared, namespace)
		}
	}
	for _, namespace := range shared {
		source := namespace.file.source
		if gathered[source] == nil {
			gathered[source] = &app{
				App: App{Name: name, Settings: source.Settings}, source: source, infrastructure: true,
			}
		}
		namespace.app = gathered[source]
	}
	c.regroup()
}
