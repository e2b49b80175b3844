package api

import (
	"bytes"
	"path"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// Migrated trees hold these marks, and later commands keep no other state, so they never change.
const (
	// AdoptedFrom, on a generated Flux object, names the field manager that applied the app before Flux.
	AdoptedFrom = "agent2flux/adopted-from"
	// PruneAtFinalize marks a prune: false that only stands in for deletionPolicy: Orphan.
	PruneAtFinalize = "agent2flux/prune-at-finalize"
	// BridgeTo and HeldIn, on a bridge, name the cluster's folder and the folder that holds the moved apps.
	BridgeTo = "agent2flux/bridge-to"
	HeldIn   = "agent2flux/held-in"
	// WayBackFrom, on the file that leads from the cluster's folder to its bridge, names the former.
	WayBackFrom = "agent2flux/way-back-from"
	// SignpostTo, on what finalize leaves of a bridge, names the cluster's folder.
	SignpostTo = "agent2flux/signpost-to"

	// MovedTo is the only key of a guard, and lists the cluster folders that it was written for.
	MovedTo = "agent2flux/moved-to"
)

// Mark returns an annotation of the kustomization.yaml in dir, or "".
func Mark(tree *filetree.Tree, dir, annotation string) string {
	data, _ := tree.ReadFile(path.Join(dir, "kustomization.yaml")) // A missing or broken file has no marks.
	val, _, _ := yamledit.Decode(data)
	return value.At[string](val, "metadata", "annotations", annotation)
}

// Guarded returns the cluster folders that a guard was written for, and nothing for any other file.
func Guarded(data []byte) []string {
	if !bytes.Contains(data, []byte(MovedTo)) {
		return nil
	}
	val, _, _ := yamledit.Decode(data) // What does not decode is no guard of ours.
	var dirs []string
	for _, dir := range value.At[value.List](val, MovedTo) {
		dirs = append(dirs, value.At[string](dir))
	}
	return dirs
}
