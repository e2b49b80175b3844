package refactor

import (
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/marker"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// moveVersions takes versions out of their files.
// patchFirst puts versions.yaml before the patches that are there, which may rely on its values.
func (w *work) moveVersions(out *write.Writer, f *folder, versions []version, patchFirst bool) {
	var images []yamledit.Literal
	var releases []value.Map
	for _, v := range versions {
		if v.isImage {
			images = append(images, imageEntry(v.sites[0]))
		} else {
			releases = addToPatch(out, releases, v.sites[0])
		}
	}
	for _, file := range f.files {
		removeVersions(out, file, versions)
	}
	if len(releases) > 0 {
		w.writeVersionsFile(out, path.Join(f.dir, versionsFile), releases)
	}
	out.Changes.Write(f.listing, out.EditKustomization(w.tree, f.listing, func(k value.Map) value.Map {
		k = write.Append(k, images, "images")
		if len(releases) == 0 || f.hasVersionsPatch() {
			return k
		}
		patches := value.At[value.List](k, "patches")
		at := len(patches)
		if patchFirst {
			at = 0
		}
		return value.With(k, slices.Insert(slices.Clone(patches), at, value.Value(value.Map{"path": versionsFile})), "patches")
	}))
}

// imageEntry splits a marker for the whole image into one for each part.
func imageEntry(s site) yamledit.Literal {
	image := s.image()
	entry := "name: " + yamledit.Quote(image.Name) + "\n"
	if s.marker != nil {
		entry += "newName: " + yamledit.Quote(image.Name) + s.comment("name") + "\n"
	}
	if image.Tag != "" {
		entry += "newTag: " + yamledit.Quote(image.Tag) + s.comment("tag") + "\n"
	}
	if image.Digest != "" {
		entry += "digest: " + yamledit.Quote(image.Digest) + s.comment("digest") + "\n"
	}
	return yamledit.Literal(entry)
}

func addToPatch(out *write.Writer, releases []value.Map, s site) []value.Map {
	id := s.in().ID()
	at := slices.IndexFunc(releases, func(release value.Map) bool { return manifest.Object{Fields: release}.ID() == id })
	if at < 0 {
		metadata := value.Map{"name": id.Name}
		if id.Namespace != "" {
			metadata["namespace"] = id.Namespace
		}
		at, releases = len(releases), append(releases, value.Map{"apiVersion": s.in().APIVersion(), "kind": id.Kind, "metadata": metadata})
	}
	scalar, err := yamledit.Encode(s.value())
	out.Fail(err)
	releases[at] = value.With(releases[at], yamledit.Literal(strings.TrimSuffix(string(scalar), "\n")+s.comment("")), s.path...)
	return releases
}

func (w *work) writeVersionsFile(out *write.Writer, name string, releases []value.Map) {
	text, err := w.tree.ReadFile(name)
	newline := yamledit.Newline(text)
	if err != nil {
		text = []byte("# The versions of this app's HelmReleases, merged into them by kustomization.yaml.\n")
	} else if !strings.HasSuffix(string(text), "\n") {
		text = append(text, newline...)
	}
	for _, release := range releases {
		document, err := yamledit.Encode(release)
		out.Fail(err)
		text = append(text, strings.ReplaceAll("---\n"+string(document), "\n", newline)...)
	}
	out.Changes.Write(name, text)
}

func removeVersions(out *write.Writer, file *manifest.File, versions []version) {
	var sites []site
	var markerLines []int
	for _, v := range versions {
		for _, s := range v.sites {
			if s.file != file {
				continue
			}
			sites = append(sites, s)
			if s.marker != nil {
				markerLines = append(markerLines, s.marker.Line)
			}
		}
	}
	if len(sites) == 0 {
		return
	}
	stripped := filetree.FromStrings(map[string]string{file.Path: string(marker.Strip(file.Data, markerLines))})
	out.Changes.Write(file.Path, out.EditObjects(stripped, file.Path, func(object manifest.Object) manifest.Object {
		for _, s := range sites {
			switch {
			case s.in().ID() != object.ID():
			case kube.IsHelmRelease(object):
				object = object.Without(s.path...)
			default:
				object = object.With(s.image().Name, s.path...)
			}
		}
		return object
	}))
}
