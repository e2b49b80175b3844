package hazard

import (
	"slices"

	"k8s.io/client-go/kubernetes/scheme"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/validate"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Describe turns a fault of the validator's into a finding. at is where the field is written.
func Describe(object manifest.Object, fault validate.Fault, at finding.Position) finding.Finding {
	const stops = " The API server rejects that, and in Flux one rejected object stops its whole app."
	field := fault.Field()
	if kube.IsSecret(object) && len(fault.Path) == 2 && fault.Path[0] != "metadata" &&
		fault.Kind != validate.Missing &&
		value.Get(object.Fields, fault.Path...) == nil {
		field = "an entry of " + fault.Path[0] // A key without a value may be a piece of one, as in {password: a,b}.
	}
	say := func(code finding.Code, effect string) finding.Finding {
		if fault.Unsure {
			return code.At(at, "In %s, %s %s That may have changed, since this Flux is newer than agent2flux knows.",
				object.ID(), field, fault.Problem).AsWarning()
		}
		return code.At(at, "In %s, %s %s%s", object.ID(), field, fault.Problem, effect)
	}
	switch {
	case fault.Kind == validate.Unknown && fault.Altered:
		return say(finding.UnknownField, " Flux drops it and deploys the rest, where a plain apply refuses the object.")
	case fault.Kind == validate.Unknown:
		return say(finding.UnknownField, stops)
	case fault.Kind == validate.Missing && fault.Altered:
		return say(finding.PartialObject,
			" Flux sends what is absent as empty, which resets the live value or stops the whole app.")
	case fault.Kind == validate.Missing:
		return say(finding.PartialObject, " Unless something else has set that in the cluster, it stops the whole app.")
	case fault.Kind == validate.Reset:
		return say(finding.PartialObject, " Flux would reset the live value.")
	case fault.Kind == validate.Stripped:
		return say(finding.StatusStripped, "")
	case fault.Kind == validate.Rewritten:
		return say(finding.FieldRewritten, "")
	default:
		return say(finding.ApplyRejected, stops)
	}
}

// Faults returns those of a built object that nothing in the cluster may explain, as a variable's value may.
func Faults(v *validate.Validator, object manifest.Object) []validate.Fault {
	return slices.DeleteFunc(v.Check(object), func(fault validate.Fault) bool {
		return fault.Kind == validate.Reset || hasVariable(object, fault)
	})
}

// JoinMissing makes one fault of all the required fields that an object lacks.
func JoinMissing(faults []validate.Fault) []validate.Fault {
	isAbsent := func(fault validate.Fault) bool { return fault.Problem == validate.Required }
	first := slices.IndexFunc(faults, isAbsent)
	if first < 0 {
		return faults
	}
	joined := slices.Clone(faults[:first+1])
	var others []string
	for _, fault := range faults[first+1:] {
		if !isAbsent(fault) {
			joined = append(joined, fault)
			continue
		}
		others = append(others, fault.Field())
		joined[first].Altered = joined[first].Altered || fault.Altered
	}
	if len(others) > 0 {
		joined[first].Problem = "is required, as well as " + words.List(others) + "."
	}
	return joined
}

func hasVariable(object manifest.Object, fault validate.Fault) bool {
	return build.Unresolved(object.Text(fault.Path...)) || slices.ContainsFunc(fault.Path, build.Unresolved) ||
		fault.Relative && build.HasVariables(object)
}

func (in *inspection) invalid(object manifest.Object) {
	for _, fault := range JoinMissing(in.validator.Check(object)) {
		at := object.Locate(fault.Path...)
		switch {
		case in.HasClusterVariables && hasVariable(object, fault), fault.Kind == validate.Reset &&
			!in.adopted(object.ID()):
		case fault.Kind == validate.ServerSet && slices.Contains(kube.ServerSet(object), fault.Path[1]):
			in.Add(finding.MetadataRemoved.At(at,
				"%s has %s from an export, which would stop its whole app, so that is removed.",
				object.ID(), fault.Field()))
		case !slices.ContainsFunc(placeholdersIn(object), func(field []string) bool {
			return slices.Equal(field, fault.Path)
		}):
			found := Describe(object, fault, at)
			if fault.Kind == validate.Missing && !fault.Altered &&
				(in.adopted(object.ID()) || in.mayBeCompleted(object)) {
				found = found.AsWarning() // Flux sends just what was sent before.
			}
			in.Add(found)
		}
	}
}

// mayBeCompleted reports whether a webhook may fill in what a custom resource lacks.
// Some write their own rules once they run.
func (in *inspection) mayBeCompleted(object manifest.Object) bool {
	return in.hasMutatingWebhook && !scheme.Scheme.IsGroupRegistered(object.ID().Group) && !fluxapi.IsFlux(object)
}
