package layout

import (
	"bytes"
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/addon"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const fluxSystem = "flux-system"

// cluster is a Cluster while it is being planned.
type cluster struct {
	Cluster
	*planner
	files   []*file
	objects []*object
	byID    map[manifest.ID]*object
	// apps are those with objects, known or not, in the order of their first ones.
	apps    []*app
	heldDir string
}

type app struct {
	App
	source *Source
	// folder is where its files were. It is empty for a named or remote source's app, and one that the plan makes up.
	folder string
	// isChosen is set when the user named it.
	isChosen bool
	// isUnread is set when it has objects that are not known.
	isUnread bool
	// movedTo is where the first of them went, if they left.
	movedTo string
	// parent is the app that this one holds the custom resources of.
	parent         *app
	infrastructure bool
	objects        []*object
	needs          []*app
}

type file struct {
	File
	source  *Source
	home    *app
	objects []*object
	// readOnly marks a file that may not be edited, not even in a copy.
	readOnly bool
}

type object struct {
	// Object is as it will be applied, and written is as it stands in its file.
	manifest.Object
	written manifest.Object
	id      manifest.ID
	file    *file
	// index is its place among the file's objects.
	index int
	// app is nil for a copy that is dropped.
	app               *app
	needs             []manifest.ID
	breaksWhenPatched bool
}

func (p *planner) newCluster(given Cluster) *cluster {
	c := &cluster{Cluster: given, planner: p, byID: map[manifest.ID]*object{}}
	c.Dir = cmp.Or(c.Dir, p.Options.ClusterDir(c.Name))
	c.Flux.Namespace = cmp.Or(c.Flux.Namespace, fluxSystem)
	c.Flux.Source = cmp.Or(c.Flux.Source, fluxSystem)
	for i := range c.Sources {
		type home struct{ chosen, folder string }
		source, homes := &c.Sources[i], map[home]*app{}
		chosenFolders := foldersOfChosen(source.Files)
		for _, given := range source.Files {
			at := home{given.App, cmp.Or(chosenFolders[given.App], appFolder(given))}
			if source.Remote != nil || source.Name != "" {
				at = home{}
			}
			if homes[at] == nil {
				homes[at] = c.newApp(source, at.folder, at.chosen)
			}
			homes[at].isUnread = homes[at].isUnread || given.Unread
			c.addFile(&file{
				File: given, source: source, home: homes[at],
				readOnly: source.Remote != nil || given.Built || slices.ContainsFunc(given.Objects, kube.IsEncrypted),
			})
		}
	}
	return c
}

// appFolder is the folder directly under the root, or the root itself for a loose file.
func appFolder(f File) string {
	if first, _, nested := strings.Cut(filetree.Rel(f.Root, f.Content.Path), "/"); nested {
		return path.Join(f.Root, first)
	}
	return f.Root
}

// foldersOfChosen returns the folder that holds all the files of each app that the user named.
func foldersOfChosen(files []File) map[string]string {
	folders := map[string]string{}
	for _, f := range files {
		if f.App == "" {
			continue
		}
		folder := cmp.Or(folders[f.App], path.Dir(f.Content.Path))
		for !filetree.Within(f.Content.Path, folder) {
			folder = path.Dir(folder)
		}
		folders[f.App] = folder
	}
	return folders
}

func (c *cluster) newApp(source *Source, folder, chosen string) *app {
	name := path.Base(folder)
	switch {
	case chosen != "":
		name = chosen
	case source.Name != "":
		name = source.Name
	case source.Remote != nil:
		name = source.Remote.Name
	case folder == ".":
		name = c.Name
	}
	a := &app{
		App: App{
			Name: naming.Label(name), Folder: Folder{ConfigMap: source.ConfigMap}, Remote: source.Remote,
			Settings: source.Settings,
		},
		source: source, folder: folder, isChosen: chosen != "",
	}
	_, a.infrastructure = addon.Named(a.Name)
	return a
}

func (c *cluster) addFile(f *file) {
	hasTabs := bytes.ContainsRune(f.Content.Data, '\t') || bytes.Contains(f.Content.Data, []byte(`\t`))
	for i, written := range f.Objects {
		applied := c.Scopes.Place(forFlux(written), f.source.DefaultNamespace)
		if c.Flux.Verbatim.Has(applied.ID()) {
			applied = applied.With(kube.Disabled, "metadata", "annotations", kube.FluxSubstitute)
		}
		if f.source.Forced.Has(applied.ID()) {
			applied = applied.With(kube.Enabled, "metadata", "annotations", kube.FluxForce)
		}
		o := &object{Object: applied, written: written, id: applied.ID(), file: f, index: i, app: f.home}
		o.breaksWhenPatched = hasTabs && !survivesAPatch(written)
		if _, known := c.Scopes.Namespaced(o.id.GroupKind); !known && written.ID().Namespace == "" {
			c.findings.Add(finding.UnknownScope.At(o.Position,
				"%s has no namespace, and there is no CRD for its kind here. It gets the default, %s.",
				written.ID(), o.id.Namespace).About(o.id))
		}
		f.objects = append(f.objects, o)
	}
	c.files = append(c.files, f)
	c.objects = append(c.objects, f.objects...)
}

// survivesAPatch takes an object the way that kustomize does for a JSON patch,
// which fails on some text that starts with a tab.
func survivesAPatch(object manifest.Object) bool {
	text, err := json.Marshal(object.Fields)
	return err == nil && new(kyaml.RNode).UnmarshalJSON(text) == nil
}

// forFlux makes an object's metadata mean to Flux what they meant before.
func forFlux(object manifest.Object) manifest.Object {
	for key, value := range kube.Annotations(object) {
		if kube.MisleadsKustomize(key, value) {
			object = object.Without("metadata", "annotations", key)
		}
	}
	for _, field := range kube.ServerSet(object) {
		object = object.Without("metadata", field)
	}
	if kube.IsProtected(object) {
		object = object.With(kube.Disabled, "metadata", "annotations", kube.FluxPrune)
	}
	return object
}

// regroup derives the apps from their objects, after these have changed hands.
func (c *cluster) regroup() {
	for _, a := range c.apps {
		a.objects = nil
	}
	c.apps = nil
	for _, o := range c.objects {
		if len(o.app.objects) == 0 {
			c.apps = append(c.apps, o.app)
		}
		o.app.objects = append(o.app.objects, o)
	}
	for _, f := range c.files {
		if f.Unread && !slices.Contains(c.apps, f.home) {
			c.apps = append(c.apps, f.home)
		}
	}
}

// canLeave reports whether an object may go to another app than the rest of its file.
func (c *cluster) canLeave(o *object) bool {
	if o.file.source.Remote != nil || o.file.Built {
		return false
	}
	// Splitting a file that is read in place would need a copy, which later edits would not reach.
	return len(o.file.objects) == 1 || !o.file.readOnly && (!c.staysInPlace(o.File) || !c.Pinned(o.File))
}

func (c *cluster) environment() Environment {
	env := Environment{Name: c.Name, Dir: c.Dir, HeldDir: c.heldDir, Flux: c.Flux}
	for _, a := range c.apps {
		for _, o := range a.objects {
			a.Objects = append(a.Objects, o.Object)
			a.Encrypted = a.Encrypted || kube.NeedsDecryption(o.Object)
			a.Substituted = a.Substituted || c.Flux.Substituted.Has(o.id)
		}
		for _, needed := range a.needs {
			a.DependsOn = append(a.DependsOn, Dependency{Name: needed.Name})
		}
		slices.SortFunc(a.DependsOn, func(x, y Dependency) int {
			return cmp.Or(cmp.Compare(x.Name, y.Name), cmp.Compare(x.Namespace, y.Namespace))
		})
		a.DependsOn = slices.Compact(a.DependsOn)
		a.File = c.claimFile("", path.Join(env.Dir, a.Name+".yaml"))
		env.Apps = append(env.Apps, a.App)
	}
	slices.SortFunc(env.Apps, func(x, y App) int { return cmp.Compare(x.Name, y.Name) })
	return env
}
