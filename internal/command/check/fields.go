package check

import (
	"slices"
	"strings"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/hazard"
	"gitlab.com/agent2flux/agent2flux/internal/kube/validate"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (c checker) objects(ks *build.Kustomization) {
	for _, object := range ks.Objects {
		if successor, since, removed := c.flux.Removed(object.APIVersion(), object.ID().Kind); removed {
			c.Add(finding.APIRemoved.At(ks.Locate(object, "apiVersion"),
				"%s has the apiVersion %s, which Flux 2.%d removed.", object.ID(), object.APIVersion(), since).
				WithFix("convert it to %s, or name an older Flux with --flux-version", successor))
			continue
		}
		faults := hazard.Faults(c.validator, object)
		if !fluxapi.IsFlux(object) {
			faults = hazard.JoinMissing(faults)
		}
		for len(faults) > 0 {
			faults = c.reportFault(ks, object, faults)
		}
	}
}

// reportFault reports the first fault, with any others of the same cause, and returns the rest.
func (c checker) reportFault(ks *build.Kustomization, object manifest.Object, faults []validate.Fault) []validate.Fault {
	first := faults[0]
	written, _ := ks.AsWritten(object)
	if wasWritten := value.Get(written.Fields, first.Path...) != nil; first.Kind == validate.Missing && wasWritten && fluxapi.IsFlux(object) {
		if cause, ok := findRemoval(ks, written, first.Path); ok {
			var lost []string
			faults = slices.DeleteFunc(faults, func(f validate.Fault) bool {
				if f.Kind == validate.Missing && cause.covers(f.Path) {
					lost = append(lost, f.Field())
				}
				return f.Kind == validate.Missing && cause.covers(f.Path)
			})
			c.Add(cause.explain(object, words.List(lost)))
			return faults
		}
	}
	found := hazard.Describe(object, first, ks.Locate(object, first.Path...))
	switch {
	case fluxapi.IsFlux(object) && found.Severity == finding.Blocker:
		found = finding.FluxFieldInvalid.At(found.Position, "In %s, %s %s", object.ID(), first.Field(), first.Problem)
	case first.Kind == validate.Unknown && first.Altered, first.Kind == validate.Missing && !first.Altered:
		found.Severity = finding.Warning // Flux may well be applying this object today.
	}
	if first.Kind != validate.Missing && written.Fields != nil && value.Get(written.Fields, first.Path...) == nil {
		found.Message += " It comes from a patch in " + strings.Join(ks.Inputs.Kustomizations, " or ") + "."
	}
	c.Add(found)
	return faults[1:]
}
