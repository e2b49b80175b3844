package lint

import (
	"cmp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/hazard"
	"gitlab.com/agent2flux/agent2flux/internal/kube/validate"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (c checker) objects(ks *build.Kustomization) {
	for _, object := range ks.Objects {
		if object.APIVersion() == "" {
			continue // builds has named it.
		}
		if unserved := hazard.Unserved(object, c.flux); len(unserved) > 0 {
			c.reportUnserved(ks, object, unserved[0])
			continue
		}
		faults := c.faults(ks, object)
		if !fluxapi.IsFlux(object) {
			faults = hazard.JoinMissing(faults)
		}
		for len(faults) > 0 {
			faults = c.reportFault(ks, object, faults)
		}
	}
}

// faults leaves out those in a variable, if the cluster has yet to fill the variables of this Kustomization.
func (c checker) faults(ks *build.Kustomization, object manifest.Object) []validate.Fault {
	if ks.AwaitsCluster() {
		return hazard.Faults(c.validator, object)
	}
	return slices.DeleteFunc(c.validator.Check(object), func(fault validate.Fault) bool { return fault.Kind == validate.Reset })
}

// commonMetadata tries it on one plain object, since it is the same on all.
func (c checker) commonMetadata(ks *build.Kustomization) {
	if len(ks.Objects) == 0 {
		return
	}
	plain := manifest.Object{Fields: value.Map{"apiVersion": "v1", "kind": "ConfigMap", "metadata": value.Map{"name": "any"}}}
	for _, fault := range c.faults(cmp.Or(ks.Parent, ks), ks.WithCommonMetadata(plain)) {
		c.Add(finding.ApplyRejected.At(ks.Position(slices.Concat([]string{"spec", "commonMetadata"}, fault.Path[1:])...),
			"%s puts its commonMetadata on every object, where %s %s", ks.Name(), fault.Field(), fault.Problem))
	}
}

func (c checker) reportUnserved(ks *build.Kustomization, object manifest.Object, found finding.Finding) {
	found.Position = ks.Locate(object, "apiVersion")
	if found.Code == finding.APIRemoved && fluxapi.IsFlux(object) && !c.flux.IsKnown() {
		found = found.AsWarning()
		found = found.WithSentence("Nothing here says which Flux runs, and --flux-version can.")
	}
	c.Add(found)
}

// reportFault reports the first fault, with any others of the same cause, and returns the rest.
func (c checker) reportFault(ks *build.Kustomization, object manifest.Object, faults []validate.Fault) []validate.Fault {
	first := faults[0]
	written, _ := ks.AsWritten(object)
	if wasWritten := value.Get(written.Fields, first.Path...) != nil; first.Kind == validate.Missing && wasWritten {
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
		found = found.AsWarning() // Flux may well be applying this object today.
	}
	if written.Fields != nil && value.Get(written.Fields, first.Path...) == nil && value.Get(object.Fields, first.Path...) != nil {
		found.Message += " It comes from a patch in " + cmp.Or(strings.Join(ks.Homes(ks.Inputs.Kustomizations), " or "), ks.Name()) + "."
	}
	c.Add(found)
	return faults[1:]
}
