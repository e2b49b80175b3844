package api

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/globs"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// Migrated trees hold these marks, and later commands keep no other state, so they never change.
const (
	// AdoptedFrom, on a generated Flux object, names the field manager that applied the app before Flux.
	AdoptedFrom = "agent2flux/adopted-from"
	// PruneAtFinalize marks a prune: false that finalize turns on.
	PruneAtFinalize = "agent2flux/prune-at-finalize"
	// OrphanComment stands beside the deletionPolicy that a migration wrote. It outlasts the annotations.
	OrphanComment = "removing or renaming this Kustomization deletes nothing"
	// External marks a GitRepository that is not on the user's GitLab.
	External = "agent2flux/external"
	// BridgeTo and HeldIn, on a bridge, name the cluster's folder and the folder that holds the moved apps.
	BridgeTo = "agent2flux/bridge-to"
	HeldIn   = "agent2flux/held-in"
	// WayBackFrom, on the file that leads from the cluster's folder to its bridge, names the former.
	WayBackFrom = "agent2flux/way-back-from"
	// SignpostTo, on what finalize leaves of a bridge, names the cluster's folder.
	SignpostTo = "agent2flux/signpost-to"

	// MovedTo, in a guard, lists the cluster folders that it was written for.
	MovedTo = "agent2flux/moved-to"
	// OldGlobs, in a guard, lists the agent's globs that reach beyond the guard's folder.
	OldGlobs = "agent2flux/old-globs"
	// InventoryPolicy, in a guard, is MustMatch if no agent that it stops takes objects which are not its own.
	InventoryPolicy = "agent2flux/inventory-policy"
	MustMatch       = "must_match"
	// LeftBehind, in a guard, lists the manifests that it covers and that the migration knew of, and did not deploy.
	LeftBehind = "agent2flux/left-behind"
)

// Mark returns an annotation of the kustomization.yaml in dir, or "".
func Mark(tree *filetree.Tree, dir, annotation string) string {
	data, _ := tree.View(path.Join(dir, "kustomization.yaml")) // A missing or broken file has no marks.
	val, _, _ := yamledit.Decode(data)
	return value.At[string](val, "metadata", "annotations", annotation)
}

// Guard is a file that stops an agent which still has its old config.
type Guard struct {
	File                  string
	Clusters, Globs, Left []string
	// MayAdopt is set unless the guard says that its agents have the policy MustMatch.
	MayAdopt bool
}

// Covers reports whether a path is where the agent's manifests were.
func (g Guard) Covers(name string) bool {
	return filetree.Within(name, path.Dir(g.File)) || slices.ContainsFunc(g.Globs, func(glob string) bool {
		return globs.Match(strings.TrimPrefix(glob, "/"), name)
	})
}

// Guards returns those of a tree.
func Guards(tree *filetree.Tree) []Guard {
	type key struct{}
	guards, _ := filetree.Once(tree, key{}, func() ([]Guard, error) { return findGuards(tree), nil })
	return slices.Clone(guards)
}

func findGuards(tree *filetree.Tree) []Guard {
	var guards []Guard
	for _, file := range mayBeGuards(tree) {
		if !bytes.Contains(file.data, []byte(MovedTo)) {
			continue
		}
		val, _, _ := yamledit.Decode(file.data) // A file that does not decode is none of ours.
		texts := func(key string) (list []string) {
			for _, item := range value.At[value.List](val, key) {
				list = append(list, value.At[string](item))
			}
			return list
		}
		if clusters := texts(MovedTo); len(clusters) > 0 {
			mayAdopt := value.At[string](val, InventoryPolicy) != MustMatch
			guards = append(guards, Guard{file.name, clusters, texts(OldGlobs), texts(LeftBehind), mayAdopt})
		}
	}
	return guards
}

type markedFile struct {
	name string
	data []byte
}

// mayBeGuards returns the files that have the mark of a guard or a file guard. A glob can give those any name.
func mayBeGuards(tree *filetree.Tree) []markedFile {
	type key struct{}
	files, _ := filetree.Once(tree, key{}, func() (files []markedFile, _ error) {
		const mostBytes = 1 << 20
		for _, name := range tree.Paths() {
			var data []byte
			if extension := path.Ext(name); extension == ".yaml" || extension == ".yml" {
				data = tree.Peek(name)
			} else {
				data = tree.ReadSmall(name, mostBytes)
			}
			if bytes.Contains(data, []byte(MovedTo)) || bytes.Contains(data, []byte(MovedFile)) {
				files = append(files, markedFile{name, data})
			}
		}
		return files, nil
	})
	return files
}
