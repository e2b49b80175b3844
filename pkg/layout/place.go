package layout

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// piece is the part of one file that one app of one cluster deploys.
type piece struct {
	cluster *cluster
	app     *app
	file    *file
	objects []*object
}

// placeFiles decides where each file's objects are stored.
func (p *planner) placeFiles() {
	p.claimAppDirs()
	var paths []string
	pieces := map[string][]piece{}
	for _, c := range p.clusters {
		for _, f := range c.files {
			if c.placeSpecial(f) {
				continue
			}
			name := f.Content.Path
			if len(f.Content.Objects) == 0 && len(f.home.objects) == 0 {
				continue // An empty file has no app to follow.
			}
			if _, seen := pieces[name]; !seen {
				paths = append(paths, name)
			}
			pieces[name] = append(pieces[name], c.cut(f)...)
		}
	}
	bases := map[string]int{}
	for _, name := range paths {
		p.placeFile(name, pieces[name], bases)
	}
	if !p.Options.InPlace {
		p.moveReadmes()
	}
}

func (c *cluster) cut(f *file) []piece {
	if len(f.Content.Objects) == 0 {
		return []piece{{cluster: c, app: f.home, file: f}}
	}
	var pieces []piece
	for _, o := range f.objects {
		if o.app == nil {
			continue
		}
		at := slices.IndexFunc(pieces, func(p piece) bool { return p.app == o.app })
		if at < 0 {
			at = len(pieces)
			pieces = append(pieces, piece{cluster: c, app: o.app, file: f})
		}
		pieces[at].objects = append(pieces[at].objects, o)
	}
	return pieces
}

func (p *planner) placeFile(name string, pieces []piece, bases map[string]int) {
	pinned, stays := p.Pinned(name), false
	hasMainPart := sets.Set[*cluster]{}
	for _, group := range groupAlike(pieces) {
		first := group[0]
		isUsable := first.isWhole() && first.isPatchable() && !first.file.Differs
		untouched := first.file.readOnly && !first.file.Differs || p.staysInPlace(name) && pinned && isUsable
		if first.file.readOnly {
			first.requireUsableUnedited()
		}
		placed := Placement{From: name, To: name, Offcut: hasMainPart.Has(first.cluster)}
		mayEdit := !pinned && !stays && !misleadsOthers(group, pieces)
		if p.staysInPlace(name) && (untouched || mayEdit) && !p.Hidden(name) {
			for _, user := range group {
				user.app.Resources = append(user.app.Resources, name)
			}
		} else {
			placed.To = p.store(group, bases, !pinned && !stays)
		}
		if !untouched {
			placed.Content, placed.Objects = first.file.Content, storedObjects(group)
		}
		for _, user := range group {
			hasMainPart.Insert(user.cluster)
			user.patch(placed)
		}
		p.plan.Files = append(p.plan.Files, placed)
		stays = stays || placed.To == name
	}
	if !pinned && !stays {
		p.plan.Removed = append(p.plan.Removed, name)
	}
}

// misleadsOthers reports whether writing a group's namespaces into a file would change it for another cluster, whose
// agent may still read it.
func misleadsOthers(group, all []piece) bool {
	renames := !slices.EqualFunc(storedObjects(group), group[0].objects, func(stored manifest.Object, o *object) bool {
		return stored.ID() == o.written.ID()
	})
	return renames && slices.ContainsFunc(all, func(other piece) bool {
		return !slices.ContainsFunc(group, func(p piece) bool { return p.cluster == other.cluster })
	})
}

// groupAlike gathers the pieces that one stored file can serve. What stays with the file's own app comes first.
func groupAlike(pieces []piece) [][]piece {
	var groups [][]piece
	for _, next := range pieces {
		at := slices.IndexFunc(groups, func(group []piece) bool {
			return slices.EqualFunc(group[0].objects, next.objects, func(a, b *object) bool {
				return a.index == b.index
			}) &&
				!slices.ContainsFunc(group, func(p piece) bool { return p.cluster == next.cluster }) &&
				group[0].isPatchable() && next.isPatchable() && group[0].file.isLike(next.file)
		})
		if at < 0 {
			groups = append(groups, []piece{next})
		} else {
			groups[at] = append(groups[at], next)
		}
	}
	slices.SortStableFunc(groups, func(a, b []piece) int {
		return cmp.Or(compareBools(b[0].app == b[0].file.home, a[0].app == a[0].file.home),
			len(b[0].objects)-len(a[0].objects))
	})
	return groups
}

// storedObjects returns what a group's file holds: a namespace only where all its users agree on it.
func storedObjects(group []piece) []manifest.Object {
	var stored []manifest.Object
	for i, o := range group[0].objects {
		object := o.Object
		if slices.ContainsFunc(group, func(p piece) bool { return p.objects[i].id != o.id }) {
			object = forFlux(o.written)
		}
		if replicas := value.Get(o.written.Fields, "spec", "replicas"); replicas != nil && keepsReplicas(group, i) {
			object = object.With(replicas, "spec", "replicas")
		}
		stored = append(stored, object)
	}
	return stored
}

// store finds a group's file a place in its app's folder, or in the base that just these apps share.
func (p *planner) store(group []piece, bases map[string]int, vacated bool) string {
	from, folder := group[0].file.Content.Path, &group[0].app.Folder
	if len(group) > 1 {
		folder = p.baseFor(group, bases)
	}
	reusable := ""
	if vacated {
		reusable = from
	}
	to := p.claimFile(reusable, path.Join(folder.Dir, group[0].relativePath()))
	folder.Resources = append(folder.Resources, to)
	if p.Pinned(from) {
		p.findings.Add(finding.FileCopied.At(finding.Position{File: from},
			"This file stays for what still reads it, and Flux deploys a copy, %s.", to))
		return to
	}
	for _, user := range group {
		if user.app == user.file.home {
			user.app.movedTo = cmp.Or(user.app.movedTo, folder.Dir)
		}
	}
	return to
}

func (p *planner) baseFor(group []piece, bases map[string]int) *Folder {
	dirs := lists.Map(group, func(user piece) string { return user.app.Dir })
	users := strings.Join(dirs, "\x00")
	if _, ok := bases[users]; !ok {
		bases[users] = len(p.plan.Bases)
		dir := p.claimDir(path.Join(p.Options.AppsDir, "base"), group[0].app.Name, "")
		p.plan.Bases = append(p.plan.Bases, Folder{Dir: dir})
		for _, user := range group {
			user.app.Resources = append(user.app.Resources, dir)
		}
	}
	return &p.plan.Bases[bases[users]]
}

// relativePath is where a piece goes within its folder.
func (p piece) relativePath() string {
	name, home := p.file.Content.Path, p.file.home
	switch {
	case home.folder == "":
		return path.Base(name)
	case p.app == home || p.app.parent == home:
		return filetree.Rel(home.folder, name)
	case len(p.objects) == 1 && kube.IsNamespace(p.objects[0].Object):
		return naming.Label(p.objects[0].id.Name) + path.Ext(name)
	case p.app.folder == "":
		return path.Base(name)
	default:
		return path.Join(home.Name, filetree.Rel(home.folder, name))
	}
}

// isWhole reports whether the file as it stands gives kustomize just this piece's objects.
func (p piece) isWhole() bool {
	return len(p.objects) == len(p.file.Content.Objects) && p.file.Content.Portable()
}

func (p piece) requireUsableUnedited() {
	if p.isWhole() && p.isPatchable() {
		return
	}
	at, why := finding.Position{File: p.objects[0].File, Line: 1},
		"kustomize reads their file differently, as with a bare no, a date or a repeated key"
	if o := p.unpatchable(); o != nil {
		at, why = o.Position,
			fmt.Sprintf("%s needs namespace: %s written where it is defined, "+
				"since a patch would fail or change other objects too",
				o.written.ID(), o.id.Namespace)
	}
	for _, written := range p.file.Content.Objects {
		if !slices.ContainsFunc(p.objects,
			func(o *object) bool { return o.Position == written.Position && o.written.ID() == written.ID() }) {
			at, why = written.Position, fmt.Sprintf("%s must be taken out", written.ID())
		}
	}
	p.cluster.findings.Add(finding.NeedsEdit.At(at, "These objects cannot be edited here, but %s.", why))
}

// patch adds what the stored file lacks for this piece's cluster.
func (p piece) patch(placed Placement) {
	for i, o := range p.objects {
		stored := o.written
		if placed.Content != nil {
			stored = placed.Objects[i]
		}
		if !value.Equal(stored.Fields, o.Fields) {
			ambiguous := slices.ContainsFunc(p.app.objects, func(other *object) bool {
				return other != o && other.id.Kind == o.id.Kind && other.id.Name == o.id.Name
			})
			p.app.Patches = append(p.app.Patches, Patch{From: stored, To: o.Object, Ambiguous: ambiguous})
		}
	}
}

// isPatchable reports whether a patch can supply the piece's namespaces and change nothing else.
func (p piece) isPatchable() bool { return p.unpatchable() == nil }

func (p piece) unpatchable() *object {
	for _, o := range p.objects {
		if o.written.ID().Namespace == o.id.Namespace {
			continue
		}
		if o.breaksWhenPatched {
			return o
		}
		// Until it is patched, kustomize takes the object to be in "default".
		twin := o.id
		twin.Namespace = "default"
		if other := p.cluster.byID[twin]; other != nil && other != o && other.app == p.app {
			return o
		}
		if o.id.Kind == "ServiceAccount" && slices.ContainsFunc(p.app.objects, o.isLooselyBoundBy) {
			return o
		}
	}
	return nil
}

// isLooselyBoundBy reports whether kustomize would point a subject of binding elsewhere when this
// ServiceAccount is patched.
func (o *object) isLooselyBoundBy(binding *object) bool {
	return slices.ContainsFunc(value.At[value.List](binding.Fields, "subjects"), func(subject value.Value) bool {
		return value.At[string](subject, "name") == o.id.Name &&
			cmp.Or(value.At[string](subject, "namespace"), binding.id.Namespace) != o.id.Namespace
	})
}

// isLike reports whether two deployers make the same of one file.
func (f *file) isLike(other *file) bool {
	return slices.EqualFunc(f.Objects, other.Objects, func(a, b manifest.Object) bool {
		return value.Equal(a.Fields, b.Fields)
	})
}
