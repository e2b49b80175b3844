package migration

import (
	"bytes"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Git records no renames. A merge or a revert pairs removed and added files by their contents, and carries each edit
// across to the other file of its pair. A file guard keeps a manifest's old path in use, so that nothing is paired.

// mostComparisons bounds the pairs of files whose contents are compared. Past it, every edited manifest is guarded.
const mostComparisons = 4_000_000

// oldManifest is a file that the migration reads, and what becomes of it.
type oldManifest struct {
	*manifest.File
	// clusters are the folders of the clusters that deploy it.
	clusters []string
	placed   []layout.Placement
}

// writeFileGuards guards each removed manifest that Git could mistake for another file.
// It runs last, so that no other step takes a guard for a manifest that stays.
// later are the changes that further commits make.
func (a *attempt) writeFileGuards(w *write.Writer, pinned func(string) bool, later []change.Change) {
	after, err := w.Then(later).Apply(a.base)
	if err != nil {
		w.Fail(err)
		return
	}
	manifests := a.oldManifests()
	var removed []*oldManifest
	for _, name := range a.plan.Removed {
		_, isTaken := after.Entry(name)
		if m := manifests[name]; m != nil && !isTaken && !after.IsDir(name) {
			removed = append(removed, m)
		}
	}
	if len(removed) == 0 {
		return
	}
	for _, m := range a.mistakable(removed, a.twins(manifests, removed, pinned), after) {
		guard := write.FileGuard{Clusters: m.clusters, Scanned: a.isScanned(m.Path)}
		for _, placed := range m.placed {
			guard.MovedTo = append(guard.MovedTo, placed.To)
		}
		w.WriteFileGuard(m.Path, guard)
	}
}

func (a *attempt) oldManifests() map[string]*oldManifest {
	manifests := map[string]*oldManifest{}
	for _, c := range a.clusters {
		for _, source := range c.sources {
			for _, file := range source.Files {
				if source.Remote != nil || file.Generated {
					continue
				}
				name := file.Content.Path
				if manifests[name] == nil {
					manifests[name] = &oldManifest{File: a.asInGit(file)}
				}
				manifests[name].clusters = lists.AppendNew(manifests[name].clusters, c.dir)
			}
		}
	}
	for _, placed := range a.plan.Files {
		if m := manifests[placed.From]; m != nil {
			m.placed = append(m.placed, placed)
		}
	}
	return manifests
}

// asInGit returns a file with the bytes that Git has, whatever a job fills in.
func (a *attempt) asInGit(file layout.File) *manifest.File {
	if !file.Differs {
		return file.Content
	}
	data, _ := a.base.ReadFile(file.Content.Path) // The origin has read it.
	return &manifest.File{Path: file.Content.Path, Data: data, Objects: file.Content.Objects}
}

// twins returns the paths of the files that have an object's kind and name in common with another file.
// An ordinary edit can make two such files identical. Pinned files count, since a branch may be older than
// the migrations of two environments.
func (a *attempt) twins(
	manifests map[string]*oldManifest, removed []*oldManifest, pinned func(string) bool,
) sets.Set[string] {
	files := kube.Manifests(a.base, ".", func(name string) bool { return manifests[name] != nil || !pinned(name) })
	for _, m := range manifests {
		// The losing copy of a duplicate has no new file to be mistaken for.
		if len(m.placed) > 0 || !slices.Contains(removed, m) {
			files = append(files, m.File)
		}
	}
	holders := map[string][]string{}
	for _, file := range files {
		keys := sets.Set[string]{}
		for _, object := range file.Objects {
			keys.Insert(object.ID().Kind + "/" + object.ID().Name)
		}
		// Files that hold only comments can be identical too.
		if len(keys) == 0 {
			keys.Insert(string(file.Data))
		}
		for key := range keys {
			holders[key] = append(holders[key], file.Path)
		}
	}
	twins := sets.Set[string]{}
	for _, names := range holders {
		if len(names) == 1 {
			continue
		}
		for _, name := range names {
			twins.Insert(name)
		}
	}
	return twins
}

// mistakable returns the removed manifests whose edits Git could carry to another object, in a merge or a revert.
func (a *attempt) mistakable(removed []*oldManifest, twins sets.Set[string], after *filetree.Tree) []*oldManifest {
	var found, edited []*oldManifest
	for _, m := range removed {
		if twins.Has(m.Path) || m.isDivided() {
			found = append(found, m)
		} else if !m.keepsItsBytes(after) {
			edited = append(edited, m)
		}
	}
	added := lists.Reject(after.Paths(), func(name string) bool {
		_, wasThere := a.base.Entry(name)
		return wasThere
	})
	if len(edited) == 0 || len(edited)*len(added) > mostComparisons {
		return append(found, edited...)
	}
	var candidates git.RenameCandidates
	for _, name := range added {
		data, _ := after.ReadFile(name) // An added file is in memory.
		candidates.Add(name, data)
	}
	// It is not enough that the manifest's own new file is the most similar. Git looks only at the files
	// that were edited, and tries a file of the same base name first.
	for _, m := range edited {
		isAnother := func(name string) bool { return len(m.placed) == 0 || name != m.placed[0].To }
		if slices.ContainsFunc(candidates.For(m.Data), isAnother) {
			found = append(found, m)
		}
	}
	return found
}

// isDivided reports whether the manifest is copied, is split or loses an object.
// Git may then line an edit up with another object, even within the right file.
func (m *oldManifest) isDivided() bool {
	return len(m.placed) > 1 || len(m.placed) == 1 && len(m.placed[0].Objects) < len(m.Objects)
}

func (m *oldManifest) keepsItsBytes(after *filetree.Tree) bool {
	if len(m.placed) == 0 {
		return false
	}
	data, _ := after.ReadFile(m.placed[0].To) // An added file is in memory.
	return bytes.Equal(data, m.Data)
}
