package api

import (
	"bytes"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// MovedFile marks a file guard, and lists the cluster folders that it was written for. The mark never changes.
const MovedFile = "agent2flux/moved-file"

// FileGuard stands at the old path of a manifest. Git then sees no rename, and so cannot follow a wrong one.
type FileGuard struct {
	File     string
	Clusters []string
}

// FileGuards returns those of a tree.
func FileGuards(tree *filetree.Tree) []FileGuard {
	var guards []FileGuard
	for _, file := range mayBeGuards(tree) {
		if clusters := FileGuardClusters(file.data); len(clusters) > 0 {
			guards = append(guards, FileGuard{file.name, clusters})
		}
	}
	return guards
}

// FileGuardClusters returns the cluster folders that a file guard lists, and nothing for any other file.
// A file that also holds a manifest, as a resolved conflict may, is no guard.
func FileGuardClusters(data []byte) []string {
	if !bytes.Contains(data, []byte(MovedFile)) {
		return nil
	}
	// In a folder that Flux scans, the mark and its list are commented out.
	if before, list, found := bytes.Cut(data, []byte("\n# "+MovedFile)); found {
		list = bytes.ReplaceAll(list, []byte("\n# "), []byte("\n"))
		data = slices.Concat(before, []byte("\n"+MovedFile), list)
	}
	documents, err := yamledit.Split(data)
	if err != nil || len(documents) != 1 {
		return nil
	}
	val, _, _ := yamledit.Decode(data) // A file that does not decode has no mark.
	if value.At[string](val, "kind") != "" {
		return nil
	}
	return lists.Map(value.At[value.List](val, MovedFile), func(v value.Value) string { return value.At[string](v) })
}
