package migration

import (
	"math"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// A printed command leaves a file out only if every other object is deployed as it would be with the file.

// isPartlyReadable reports whether a selected file does not decode, and yet some of its documents do.
// Accepting such a file would leave those out too.
func isPartlyReadable(found origin.Discovery, file string) bool {
	return slices.ContainsFunc(found.Inputs, func(in origin.Input) bool {
		name, isHere := strings.CutPrefix(file, in.Label)
		if !isHere || !in.Selects(name) {
			return false
		}
		_, err := kube.ReadFile(in.Tree, name)
		return err != nil && len(kube.Readable(in.Tree, name).Objects) > 0
	})
}

// mayExclude reports whether a file of the migrated branch holds no object but those that have a blocker.
func mayExclude(found origin.Discovery, file string, blockers finding.List) bool {
	at := slices.IndexFunc(found.Inputs, func(in origin.Input) bool {
		return in.Label == "" && in.Use == origin.Applied && in.Tree.IsFile(file) && in.Selects(file)
	})
	if at < 0 || isPartlyReadable(found, file) {
		return false
	}
	end := math.MaxInt
	for _, object := range slices.Backward(kube.Readable(found.Inputs[at].Tree, file).Objects) {
		isBlocked := slices.ContainsFunc(blockers, func(f finding.Finding) bool {
			return f.File == file && object.Line <= f.Line && f.Line < end
		})
		if !isBlocked {
			return false
		}
		end = object.Line
	}
	return true
}

// harmsTheRest reports whether an object that remains needs one from a file that is left out,
// or is another copy of such an object and takes its place.
func harmsTheRest(whole []*Result, files []string, remaining *Result) bool {
	return slices.ContainsFunc(remaining.attempt.clusters, func(c *cluster) bool {
		before := lists.FlatMap(whole, func(r *Result) []manifest.Object { return r.Applied(c.name) })
		leftOut := lists.Filter(before, func(object manifest.Object) bool {
			return slices.Contains(files, object.File)
		})
		providers := kube.NewProviders(leftOut)
		return slices.ContainsFunc(c.applied, func(object manifest.Object) bool {
			isTied := slices.ContainsFunc(leftOut, func(left manifest.Object) bool {
				return left.ID() == object.ID() || kube.PodsMayUse(object, left)
			})
			return isTied || len(providers.Needs(object)) > 0
		})
	})
}
