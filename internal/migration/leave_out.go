package migration

import (
	"math"
	"slices"
	"strings"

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
func mayExclude(found origin.Discovery, file string, findings finding.List) bool {
	at := slices.IndexFunc(found.Inputs, func(in origin.Input) bool {
		return in.Label == "" && in.Use == origin.Applied && in.Tree.IsFile(file) && in.Selects(file)
	})
	if at < 0 || isPartlyReadable(found, file) {
		return false
	}
	end := math.MaxInt
	for _, object := range slices.Backward(kube.Readable(found.Inputs[at].Tree, file).Objects) {
		isBlocked := slices.ContainsFunc(findings, func(f finding.Finding) bool {
			return f.Severity == finding.Blocker && f.File == file && object.Line <= f.Line && f.Line < end
		})
		if !isBlocked {
			return false
		}
		end = object.Line
	}
	return true
}

// noteLeftOut keeps the objects that the next trial no longer reads.
func (c *concessions) noteLeftOut(applied map[string][]manifest.Object) {
	if c.leftOut == nil {
		c.leftOut = map[string][]manifest.Object{}
	}
	for environment, objects := range applied {
		for _, object := range objects {
			if slices.Contains(c.exclude, object.File) {
				c.leftOut[environment] = append(c.leftOut[environment], object)
			}
		}
	}
}

// harmsTheRest reports whether a remaining object needs one that is left out, or is another copy and takes its place.
func (c *concessions) harmsTheRest(remaining map[string][]manifest.Object) bool {
	for environment, leftOut := range c.leftOut {
		providers := kube.NewProviders(leftOut)
		for _, object := range remaining[environment] {
			isTied := slices.ContainsFunc(leftOut, func(left manifest.Object) bool {
				return left.ID() == object.ID() || kube.PodsMayUse(object, left)
			})
			if isTied || len(providers.Needs(object)) > 0 {
				return true
			}
		}
	}
	return false
}
