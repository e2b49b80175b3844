package lint

import (
	"cmp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/hazard"
	"gitlab.com/agent2flux/agent2flux/internal/kube/validate"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (l linter) objects(ks *build.Kustomization) {
	for _, object := range ks.Objects {
		l.object(ks, object)
	}
}

func (l linter) fluxObjects(ks *build.Kustomization) {
	for _, object := range lists.Filter(ks.Objects, fluxapi.IsFlux) {
		l.object(ks, object)
	}
}

func (l linter) object(ks *build.Kustomization, object manifest.Object) {
	if object.APIVersion() == "" {
		return // The rule on builds has named it.
	}
	if unserved := hazard.Unserved(object, l.Version); len(unserved) > 0 {
		l.reportUnserved(ks, object, unserved[0])
		return
	}
	faults := l.faults(ks, object)
	if !fluxapi.IsFlux(object) {
		faults = hazard.JoinMissing(faults)
	} else if fluxapi.IsKustomization(object) {
		faults = lists.Reject(faults, func(fault validate.Fault) bool { // TooNew has a better cure.
			return len(fault.Path) == 2 && l.lackedFields()[fault.Path[1]] > 0
		})
	}
	for len(faults) > 0 {
		faults = l.reportFault(ks, object, faults)
	}
}

func (l linter) leftovers(ks *build.Kustomization) {
	for _, object := range ks.Objects {
		if len(hazard.Leftovers(object)) == 0 {
			continue
		}
		placed, _ := ks.AsWritten(object) // Only this one knows its lines.
		placed.Fields = object.Fields
		for _, found := range hazard.Leftovers(placed) {
			found.Position = ks.At(found.Position)
			l.Add(found.About(object.ID()))
		}
	}
}

// faults leaves out those in a variable, if the cluster has yet to fill the variables of this Kustomization.
func (l linter) faults(ks *build.Kustomization, object manifest.Object) []validate.Fault {
	if ks.AwaitsCluster() {
		return hazard.Faults(l.validator(), object)
	}
	return slices.DeleteFunc(l.validator().Check(object), func(fault validate.Fault) bool {
		return fault.Kind == validate.Reset
	})
}

// commonMetadata tries it on one plain object, since it is the same on all.
func (l linter) commonMetadata(ks *build.Kustomization) {
	if len(ks.Objects) == 0 {
		return
	}
	plain := manifest.Object{
		Fields: value.Map{"apiVersion": "v1", "kind": "ConfigMap", "metadata": value.Map{"name": "any"}},
	}
	for _, fault := range l.faults(cmp.Or(ks.Parent, ks), ks.WithCommonMetadata(plain)) {
		l.Add(
			finding.ApplyRejected.At(ks.Position(slices.Concat([]string{"spec", "commonMetadata"}, fault.Path[1:])...),
				"%s puts its commonMetadata on every object, where %s %s", ks.Name(), fault.Field(), fault.Problem))
	}
}

func (l linter) reportUnserved(ks *build.Kustomization, object manifest.Object, found finding.Finding) {
	found.Position = ks.Locate(object, "apiVersion")
	if found.Code == finding.APIRemoved && fluxapi.IsFlux(object) && !l.Version.IsKnown() {
		found = found.AsWarning()
		found = found.WithSentence("Nothing here says which Flux runs, and --flux-version can.")
	}
	l.Add(found.About(object.ID()))
}

// reportFault reports the first fault, with any others of the same cause, and returns the rest.
func (l linter) reportFault(ks *build.Kustomization, object manifest.Object, faults []validate.Fault) []validate.Fault {
	first := faults[0]
	written, _ := ks.AsWritten(object)
	if wasWritten := value.Get(written.Fields, first.Path...) != nil; first.Kind == validate.Missing && wasWritten {
		if cause, ok := findRemoval(ks, written, first.Path); ok {
			isLost := func(f validate.Fault) bool { return f.Kind == validate.Missing && cause.covers(f.Path) }
			lost := lists.Map(lists.Filter(faults, isLost), validate.Fault.Field)
			l.Add(cause.explain(object, words.List(lost)).About(object.ID()))
			return lists.Reject(faults, isLost)
		}
	}
	if first.Relative {
		if cause, lost, ok := findRemovalBelow(ks, written, object, first.Path); ok {
			l.Add(cause.explain(object, words.List(lost)).About(object.ID()))
			return lists.Reject(faults, func(f validate.Fault) bool { return f.Relative })
		}
	}
	found := hazard.Describe(object, first, ks.Locate(object, first.Path...))
	switch {
	case fluxapi.IsFlux(object) && found.Severity == finding.Blocker:
		found = finding.FluxFieldInvalid.At(found.Position, "In %s, %s %s", object.ID(), first.Field(), first.Problem)
	case first.Kind == validate.Unknown && first.Altered, first.Kind == validate.Missing && !first.Altered:
		found = found.AsWarning() // Flux may well be applying this object today.
	}
	if written.Exists() && value.Get(written.Fields, first.Path...) == nil &&
		value.Get(object.Fields, first.Path...) != nil {
		listings := strings.Join(ks.Homes(ks.Inputs.Kustomizations), " or ")
		found = found.WithSentence("It comes from a patch in %s.", cmp.Or(listings, ks.Name()))
	}
	if lostQuotes(ks, written, object, first) {
		found = found.WithSentence("kustomize drops the quotes around a variable before postBuild fills it in.").
			WithFix(`define a variable quote: '"' in postBuild, and put ${quote} at both ends of the value`)
	}
	l.Add(found.About(object.ID()))
	return faults[1:]
}

// lostQuotes reports whether a variable's value has made a number or a boolean of a text.
func lostQuotes(ks *build.Kustomization, written, built manifest.Object, fault validate.Fault) bool {
	switch value.Get(built.Fields, fault.Path...).(type) {
	case int64, float64, bool:
		return ks.Spec.PostBuild != nil && fault.WantsText && build.Unresolved(written.Text(fault.Path...))
	default:
		return false
	}
}
