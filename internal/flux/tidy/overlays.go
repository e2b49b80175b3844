package tidy

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/repository/mention"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Overlays turns near-copies of an app into a base and overlays.
// The base is under appsDir, or beside them if that is empty.
func Overlays(appsDir string) Refactoring {
	return Refactoring{
		Name:  "overlays",
		Title: "Store what the environments share once",
		intro: "Near-copies of an app become a base and small overlays. " +
			"No Kustomization changes, and every cluster builds to the same objects.",
		NothingToDo: "no app has near-copies that a base would improve on",
		apply: func(_ context.Context, w *work) {
			if !fs.ValidPath(path.Clean(appsDir)) {
				w.Fail(fmt.Errorf("%q is not a folder inside the repository; write it like deploy/apps", appsDir))
				return
			}
			copies, moves := w.findCopies(), map[string]string{}
			for _, name := range slices.Sorted(maps.Keys(copies)) {
				if len(copies[name]) > 1 {
					w.shareBase(&app{name: name}, copies[name], appsDir, moves)
				}
			}
			isListing := func(name string) bool {
				listing, _ := build.KustomizationIn(w.tree, path.Dir(name))
				return name == listing
			}
			w.Findings.Add(
				mention.Find(mention.Search{Tree: w.tree, Moves: moves, FilesOnly: true, Skip: isListing})...)
		},
	}
}

// findCopies maps each Kustomization's name to its kustomizations.
func (w *work) findCopies() map[string][]string {
	copies, seen := map[string][]string{}, sets.Set[string]{}
	for _, c := range w.clusters {
		for _, ks := range c.Build().Apps {
			if !w.isChosen(ks) {
				continue
			}
			w.noteUnlisted(ks)
			if ks.Err != nil {
				continue
			}
			if listing := listingOf(ks); listing != "" && !ks.Local {
				w.leaveAlone(ks.Position("spec", "path"),
					"%s stays as it is, since its artifact might not hold a base.", ks.Name())
			} else if listing != "" && !seen.Has(listing) {
				seen.Insert(listing)
				copies[ks.Name()] = append(copies[ks.Name()], listing)
			}
		}
	}
	return copies
}

// app is one app's copies, on their way to a base.
type app struct {
	name, base string
	folders    []*folder
	// shared holds, for each file that goes to the base, its copy in each folder.
	shared [][]*manifest.File
	// keptCopies says why each other file that all folders have stays a copy.
	keptCopies []string
}

func (w *work) shareBase(a *app, listings []string, appsDir string, moves map[string]string) {
	for _, listing := range listings {
		if f := w.openFolder(listing); f != nil {
			a.folders = append(a.folders, f)
		}
	}
	if len(a.folders) < 2 {
		return
	}
	w.matchFiles(a)
	a.base = w.placeBase(a, appsDir)
	at := finding.Position{File: a.folders[0].listing}
	if len(a.shared) == 0 {
		if len(a.keptCopies) > 0 && !w.tree.IsDir(a.base) {
			w.leaveAlone(at, "%s stays as it is: %s.", a.name, words.List(a.keptCopies))
		}
		return
	}
	a.base = path.Join(path.Dir(a.base), naming.Free(path.Base(a.base), func(name string) bool {
		_, err := w.tree.Stat(path.Join(path.Dir(a.base), name))
		return err != nil
	}))
	if source := w.hiding(path.Join(a.base, write.KustomizationFile), listings); source != "" {
		w.leaveAlone(at, "%s stays as it is, since %s would leave %s out. --apps-dir chooses another place.",
			a.name, source, a.base)
		return
	}
	// images: and replicas: read best, but reach further than a patch does. The last try needs neither.
	for try := range 3 {
		if try == 2 && !a.keepOnlyEqualFiles() {
			break
		}
		draft := func(out *write.Writer) { w.writeOverlays(out, a, try == 0) }
		if slices.ContainsFunc(a.folders, func(f *folder) bool {
			changes, err := f.try(draft)
			return err != nil || len(changes) > 0
		}) {
			continue
		}
		before, after := w.countLines(a, draft)
		if after >= before {
			w.leaveAlone(at, "%s stays as it is: a base and its overlays would have %d lines, and the copies have %d.",
				a.name, after, before)
			return
		}
		draft(w.Writer)
		w.reportShared(a, before, after, moves)
		return
	}
	w.leaveAlone(at, "%s stays as it is: no base with merge patches builds to the same objects.", a.name)
}

// keepOnlyEqualFiles reports whether any are left.
func (a *app) keepOnlyEqualFiles() bool {
	a.shared = slices.DeleteFunc(a.shared, func(copies []*manifest.File) bool {
		differs := slices.ContainsFunc(copies, func(file *manifest.File) bool {
			return !bytes.Equal(file.Data, copies[0].Data)
		})
		if differs {
			a.keptCopies = append(a.keptCopies,
				path.Base(copies[0].Path)+" differs, and merge patches do not give the same objects")
		}
		return differs
	})
	return len(a.shared) > 0
}

func (w *work) reportShared(a *app, before, after int, moves map[string]string) {
	found := finding.Refactored.At(finding.Position{File: path.Join(a.base, write.KustomizationFile)},
		"%d environments now share %s of %s, and %d lines become %d.",
		len(a.folders), words.Count(len(a.shared), "file"), a.name, before, after)
	if len(a.keptCopies) > 0 {
		found = found.WithSentence("Some stay copies: %s.", words.List(a.keptCopies))
	}
	w.Findings.Add(found)
	for _, files := range a.shared {
		for _, file := range files {
			moves[file.Path] = a.inBase(files[0].Path)
		}
	}
}

func (a *app) inBase(name string) string {
	return path.Join(a.base, filetree.Rel(a.folders[0].dir, name))
}

// matchFiles pairs up the files that have one path in every folder.
func (w *work) matchFiles(a *app) {
	first := a.folders[0]
	for _, reference := range first.files {
		name := filetree.Rel(first.dir, reference.Path)
		var copies []*manifest.File
		why := ""
		for _, f := range a.folders {
			at := slices.IndexFunc(f.files, func(file *manifest.File) bool {
				return file.Path == path.Join(f.dir, name)
			})
			if at >= 0 && filetree.Within(reference.Path, first.dir) {
				copies = append(copies, f.files[at])
				why = cmp.Or(why, w.whyUntouched(f, f.files[at]), obstacle(reference, f.files[at]))
			}
		}
		switch {
		case len(copies) < len(a.folders):
		case why != "":
			a.keptCopies = append(a.keptCopies, name+" "+why)
		default:
			a.shared = append(a.shared, copies)
		}
	}
}

func (w *work) writeOverlays(out *write.Writer, a *app, shortcuts bool) {
	var resources []string
	overlays := lists.Map(a.folders, func(f *folder) *overlay { return &overlay{folder: f} })
	moved := sets.Set[string]{}
	for _, copies := range a.shared {
		resources = append(resources, a.inBase(copies[0].Path))
		w.share(out, a.inBase(copies[0].Path), copies, overlays, shortcuts)
		for _, file := range copies {
			moved.Insert(file.Path)
		}
	}
	out.Write(path.Join(a.base, write.KustomizationFile), "kustomization",
		write.Kustomization{Resources: write.Relative(a.base, resources)})
	for _, o := range overlays {
		f := o.folder
		out.Changes.Write(f.listing, out.EditKustomization(w.tree, f.listing, func(k value.Map) value.Map {
			k = without(k, "resources", func(resource value.Value) bool {
				return moved.Has(path.Join(f.dir, value.At[string](resource)))
			})
			return o.addTo(value.With(k,
				append(value.List{filetree.Rel(f.dir, a.base)}, value.At[value.List](k, "resources")...), "resources"))
		}))
	}
	w.shareReadme(out, a)
}

func (w *work) shareReadme(out *write.Writer, a *app) {
	const name = "README.md"
	text, err := w.tree.ReadFile(path.Join(a.folders[0].dir, name))
	if err != nil || slices.ContainsFunc(a.folders, func(f *folder) bool {
		other, err := w.tree.ReadFile(path.Join(f.dir, name))
		return err != nil || !bytes.Equal(other, text) || len(w.listers[path.Join(f.dir, name)]) > 0
	}) {
		return
	}
	for _, f := range a.folders {
		out.Changes.Delete(path.Join(f.dir, name))
	}
	out.Changes.Derive(path.Join(a.folders[0].dir, name), path.Join(a.base, name), text)
}

// countLines counts the app's manifests and kustomizations, before and after a draft.
func (w *work) countLines(a *app, draft func(*write.Writer)) (before, after int) {
	lines := func(data []byte) int { return bytes.Count(data, []byte("\n")) }
	entries := map[string]filetree.Entry{}
	for _, f := range a.folders {
		for _, name := range f.inputs.Under(f.dir) {
			entries[name], _ = f.inputs.Entry(name)
			data, _ := f.inputs.ReadFile(name) // The build has read it.
			before += lines(data)
		}
	}
	out := write.NewWriter()
	draft(out)
	changes, err := out.Changes.Diff(filetree.New(entries))
	w.Fail(err)
	after = before
	for _, c := range changes {
		if path.Base(c.Path) != "README.md" {
			after += lines(c.New) - lines(c.Old)
		}
	}
	return before, after
}
