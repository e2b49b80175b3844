package refactor

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/marker"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const versionsFile = "versions.yaml"

// Versions gathers each app's versions beside its kustomization.yaml.
func Versions() Refactoring {
	return Refactoring{
		title: "Gather each app's versions in one place",
		intro: "Image tags move to images: in each kustomization.yaml, and the versions in HelmReleases to versions.yaml. " +
			"Every cluster builds to the same objects.",
		nothingToDo: "no version is left to gather",
		apply: func(_ context.Context, w *work) {
			done := map[string]bool{}
			for _, c := range w.clusters {
				for _, ks := range c.Kustomizations() {
					w.noteUnlisted(ks)
					for _, listing := range ks.Inputs.Kustomizations {
						if !done[listing] {
							done[listing] = true
							w.gatherVersions(w.openFolder(listing))
						}
					}
				}
			}
		},
	}
}

func (w *work) noteUnlisted(ks *build.Kustomization) {
	if _, listed := build.KustomizationIn(w.tree, ks.Dir()); !listed && ks.Parent != nil && ks.Err == nil {
		w.leaveAlone(ks.Position("spec", "path"), "%s has no kustomization.yaml of its own to refactor.", ks.Name())
	}
}

// site is one value in a manifest.
type site struct {
	file   *manifest.File
	object int
	path   []string
	marker *marker.Marker
}

func (s site) in() manifest.Object  { return s.file.Objects[s.object] }
func (s site) at() finding.Position { return s.in().Locate(s.path...) }
func (s site) value() value.Value   { return value.Get(s.in().Fields, s.path...) }
func (s site) image() kube.Image    { return kube.ParseImage(s.in().Text(s.path...)) }

// version is what moves as one: all uses of an image, or one value of a HelmRelease.
type version struct {
	sites   []site
	isImage bool
}

func (w *work) gatherVersions(f *folder) {
	if f == nil {
		return
	}
	versions := w.findVersions(f)
	works := func(chosen []version) (patchFirst, ok bool) {
		for _, first := range []bool{false, true} {
			if f.buildsTheSameWith(func(draft *write.Writer) { w.moveVersions(draft, f, chosen, first) }) {
				return first, true
			}
		}
		return false, false
	}
	if len(versions) == 0 {
		return
	}
	patchFirst, ok := works(versions)
	if !ok {
		var movable []version
		for _, v := range versions {
			if first, ok := works(append(slices.Clone(movable), v)); ok {
				movable, patchFirst = append(movable, v), first
			} else {
				w.leaveAlone(v.sites[0].at(), "This version stays, since moving it would change the build: a patch or a base also has a say in it.")
			}
		}
		versions = movable
	}
	if len(versions) > 0 {
		w.moveVersions(w.Writer, f, versions, patchFirst)
		w.Findings.Add(finding.Refactored.At(finding.Position{File: f.listing}, "Gathered %s here.", words.Count(len(versions), "version")))
	}
}

func (w *work) findVersions(f *folder) []version {
	var versions []version
	byImage := map[string][]site{}
	for _, file := range f.files {
		for _, s := range sitesIn(file) {
			switch {
			case !isEditable(file):
				w.leaveAlone(finding.Position{File: file.Path},
					"This file is encrypted, or has YAML such as a bare no or a date that an edit could change.")
			case !kube.IsHelmRelease(s.in()):
				byImage[s.image().Name] = append(byImage[s.image().Name], s)
			case w.tree.IsFile(path.Join(f.dir, versionsFile)) && !f.hasVersionsPatch():
				w.leaveAlone(s.at(), "This version stays, since %s is taken by something else.", versionsFile)
			default:
				versions = append(versions, version{sites: []site{s}})
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byImage)) {
		sites := byImage[name]
		differs := func(s site) bool { return s.value() != sites[0].value() || s.comment("") != sites[0].comment("") }
		switch {
		case f.overridesImage(name):
		case slices.ContainsFunc(sites, differs):
			w.leaveAlone(sites[0].at(), "%s stays, since its uses differ in tag or marker, and images: has one entry for a name.", name)
		default:
			versions = append(versions, version{sites, true})
		}
	}
	return versions
}

func (f *folder) hasVersionsPatch() bool {
	return slices.ContainsFunc(value.At[value.List](f.fields, "patches"), func(patch value.Value) bool {
		return path.Clean(value.At[string](patch, "path")) == versionsFile
	})
}

func sitesIn(file *manifest.File) []site {
	markers := map[int]marker.Marker{}
	for _, m := range marker.In(file.Path, file.Data) {
		if m.Dead == "" {
			markers[m.Line] = m
		}
	}
	var sites []site
	for i, object := range file.Objects {
		add := func(path []string, isVersion bool) {
			s := site{file: file, object: i, path: path}
			if len(markers) > 0 {
				if m, ok := markers[s.at().Line]; ok {
					s.marker = &m
				}
			}
			if s.value() != nil && s.value() != "" && (isVersion || s.marker != nil) {
				sites = append(sites, s)
			}
		}
		for _, container := range kube.Containers(object) {
			reference := object.Text(kube.Below(container, "image")...)
			// A variable may stand for any part of the reference.
			if kube.ParseImage(reference).Name != reference && !build.Unresolved(reference) {
				add(kube.Below(container, "image"), true)
			}
		}
		if kube.IsHelmRelease(object) {
			add([]string{"spec", "chart", "spec", "version"}, true)
			walkValues(object, []string{"spec", "values"}, add)
		}
	}
	return sites
}

// walkValues stays out of lists, which a merge patch could only replace whole.
func walkValues(object manifest.Object, at []string, add func(path []string, isVersion bool)) {
	values := value.At[value.Map](object.Fields, at...)
	isImage := values["repository"] != nil || strings.HasSuffix(strings.ToLower(at[len(at)-1]), "image")
	for _, key := range slices.Sorted(maps.Keys(values)) {
		switch val := values[key].(type) {
		case value.Map:
			walkValues(object, kube.Below(at, key), add)
		case value.List:
		default:
			whole := key == "image" && kube.ParseImage(value.At[string](val)).Tag != ""
			add(kube.Below(at, key), whole || key == "imageTag" || isImage && (key == "tag" || key == "digest"))
		}
	}
}

// comment returns the site's marker for a part of the image, with the space before it, or nothing.
func (s site) comment(part string) string {
	if s.marker == nil {
		return ""
	}
	return " " + s.marker.Comment(cmp.Or(part, s.marker.Part))
}
