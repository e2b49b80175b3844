package tidy

import (
	"bytes"
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/marker"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// moveVersions takes versions out of their files.
// patchFirst puts versions.yaml before the patches that are there, which may rely on its values.
func (w *work) moveVersions(out *write.Writer, f *folder, versions []version, patchFirst bool) {
	var images []yamledit.Literal
	var patches []*versionsPatch
	for _, v := range versions {
		if v.isImage {
			images = append(images, imageEntry(v.sites[0]))
		} else {
			patches = addToPatches(patches, v.sites[0])
		}
	}
	for _, file := range f.files {
		removeVersions(out, file, versions)
	}
	if len(patches) > 0 {
		w.writeVersionsFile(out, path.Join(f.dir, versionsFile), patches)
	}
	out.Changes.Write(f.listing, out.EditKustomization(w.tree, f.listing, func(k value.Map) value.Map {
		k = write.Append(k, images, "images")
		if len(patches) == 0 || f.hasVersionsPatch() {
			return k
		}
		listed := value.At[value.List](k, "patches")
		at := len(listed)
		if patchFirst {
			at = 0
		}
		return value.With(k,
			slices.Insert(slices.Clone(listed), at, value.Value(value.Map{"path": versionsFile})), "patches")
	}))
}

// imageEntry splits a marker for the whole image into one for each part.
func imageEntry(s site) yamledit.Literal {
	image := s.image()
	entry := append([]string{"name: " + yamledit.Quote(image.Name)}, trimmed(s.above())...)
	add := func(key, text, part string) {
		comment := s.after()
		if s.marker != nil {
			comment = s.marker.Comment(part)
		}
		if text != "" {
			entry = append(entry, strings.TrimSpace(key+": "+yamledit.Quote(text)+" "+comment))
		}
	}
	if s.marker != nil {
		add("newName", image.Name, "name")
	} else if image.Tag != "" && image.Digest != "" {
		// Renovate passes over an entry that has both newTag and digest.
		image.Tag, image.Digest = image.Tag+"@"+image.Digest, ""
	}
	add("newTag", image.Tag, "tag")
	add("digest", image.Digest, "digest")
	return yamledit.Literal(strings.Join(entry, "\n") + "\n")
}

func trimmed(lines []string) []string {
	return lists.Map(lines, strings.TrimSpace)
}

// versionsPatch is one document of versions.yaml.
type versionsPatch struct {
	manifest.Object
	comments []yamledit.Comment
}

func addToPatches(patches []*versionsPatch, s site) []*versionsPatch {
	at := slices.IndexFunc(patches, func(patch *versionsPatch) bool { return patch.ID() == s.in().ID() })
	if at < 0 {
		at = len(patches)
		patches = append(patches, &versionsPatch{Object: manifest.Object{Fields: identityOf(s.in())}})
	}
	patch := patches[at]
	for _, part := range s.withCompanions() {
		patch.Object = patch.With(part.value(), part.path...)
	}
	for _, part := range s.moving() {
		above := trimmed(part.above())
		patch.comments = append(patch.comments,
			yamledit.Comment{Path: part.path, Above: strings.Join(above, "\n"), After: part.after()})
	}
	return patches
}

// identityOf returns the fields by which a merge patch finds its object.
func identityOf(object manifest.Object) value.Map {
	id := object.ID()
	metadata := value.Map{"name": id.Name}
	if id.Namespace != "" {
		metadata["namespace"] = id.Namespace
	}
	return value.Map{"apiVersion": object.APIVersion(), "kind": id.Kind, "metadata": metadata}
}

func (w *work) writeVersionsFile(out *write.Writer, name string, patches []*versionsPatch) {
	text, err := w.tree.ReadFile(name)
	newline := yamledit.Newline(text)
	if err != nil {
		text = []byte(
			"# This app's versions, each beside what it is a version of. What stands here overrides the manifests.\n")
	} else if !strings.HasSuffix(string(text), "\n") {
		text = append(text, newline...)
	}
	for _, patch := range patches {
		document, err := yamledit.Encode(patch.Fields)
		out.Fail(err)
		text = append(text,
			strings.ReplaceAll("---\n"+string(yamledit.Annotate(document, patch.comments)), "\n", newline)...)
	}
	out.Changes.Write(name, text)
}

func removeVersions(out *write.Writer, file *manifest.File, versions []version) {
	var sites []site
	byObject := map[manifest.ID][]site{}
	for _, v := range versions {
		for _, s := range v.sites {
			if s.file == file {
				sites = append(sites, s.moving()...)
				byObject[s.in().ID()] = append(byObject[s.in().ID()], s.moving()...)
			}
		}
	}
	if len(sites) == 0 {
		return
	}
	stripped := filetree.FromStrings(map[string]string{file.Path: withoutComments(sites)})
	out.Changes.Write(file.Path, out.EditObjects(stripped, file.Path, func(object manifest.Object) manifest.Object {
		for _, s := range byObject[object.ID()] {
			if s.isContainer() {
				object = object.With(s.image().Name, s.path...)
			} else {
				object = object.Without(s.path...)
			}
		}
		return object
	}))
}

// withoutComments returns the text of the sites' file, less the comments that move with them.
func withoutComments(sites []site) string {
	lines, dropped := slices.Clone(sites[0].text.lines), sets.Set[int]{}
	for _, s := range sites {
		at := s.at().Line - 1
		if start := strings.LastIndex(lines[at], s.after()); s.after() != "" && start >= 0 {
			lines[at] = strings.TrimRight(lines[at][:start], " \t") +
				strings.TrimLeft(lines[at][start+len(s.after()):], " \t")
		}
		for i := range s.above() {
			dropped.Insert(at - 1 - i)
		}
	}
	var kept []string
	for i, line := range lines {
		if !dropped.Has(i) {
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, "\n")
}

// withoutLosingComments drops the version that is nearest to each comment that would go,
// such as one on a key that is left empty.
func (w *work) withoutLosingComments(f *folder, versions []version) []version {
	for len(versions) > 0 {
		draft := write.NewWriter()
		w.moveVersions(draft, f, versions, false)
		changes, _ := draft.Changes.Diff(w.tree) // The trial build reports a draft that does not apply.
		lost, found := lostComment(changes)
		if !found {
			break
		}
		distance := func(v version) int {
			if at := v.sites[0].at(); at.File == lost.File {
				return max(at.Line-lost.Line, lost.Line-at.Line)
			}
			return math.MaxInt
		}
		nearest := slices.MinFunc(versions, func(a, b version) int { return cmp.Compare(distance(a), distance(b)) })
		w.leaveAlone(nearest.sites[0].at(),
			"This version stays, since the comment on line %d would be lost.", lost.Line)
		versions = slices.DeleteFunc(versions, func(v version) bool { return v.key() == nearest.key() })
	}
	return versions
}

func lostComment(changes []change.Change) (finding.Position, bool) {
	for _, c := range changes {
		for i, line := range bytes.Split(c.Old, []byte("\n")) {
			text := bytes.TrimSpace(comment.Find(line))
			isKept := func(other change.Change) bool { return bytes.Contains(other.New, text) }
			if len(text) > 0 && !bytes.Contains(text, []byte(marker.Word)) && !slices.ContainsFunc(changes, isKept) {
				return finding.Position{File: c.Path, Line: i + 1}, true
			}
		}
	}
	return finding.Position{}, false
}
