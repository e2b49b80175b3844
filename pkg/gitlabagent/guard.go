package gitlabagent

import (
	"path"

	"k8s.io/apimachinery/pkg/util/sets"
)

// GuardPaths lists where a guard could stand for a glob, best first. A guard is
// a file that the agent selects and cannot decode, so that it prunes nothing.
// former are paths that the glob matched, for globs too narrow to take a new name.
func (g Glob) GuardPaths(former []string) []string {
	folders := []string{g.Prefix()}
	for _, name := range former {
		folders = append(folders, path.Dir(name))
	}
	var candidates []string
	for _, folder := range folders {
		for _, name := range []string{"MIGRATED.yaml", "MIGRATED.yml", "MIGRATED.json"} {
			candidates = append(candidates, path.Join(folder, name))
		}
	}
	var matching []string
	seen := sets.Set[string]{}
	for _, candidate := range append(candidates, former...) {
		if !seen.Has(candidate) && g.Match(candidate) {
			matching = append(matching, candidate)
		}
		seen.Insert(candidate)
	}
	return matching
}
