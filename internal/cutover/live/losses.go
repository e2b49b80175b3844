package live

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/kube/validate"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Overwritten returns the live values that Flux would replace and that no commit has,
// less those whose loss is accepted.
// A field that is Flux's own has been handed to it, or is from an earlier commit.
func (o *Object) Overwritten(acceptedLosses fields.Selectors) []fields.Field {
	if o.Owner.Spec.Suspend {
		return nil
	}
	_, unaccepted := acceptedLosses.Split(o.Built.ID(), o.Drifted)
	return slices.DeleteFunc(unaccepted, func(f fields.Field) bool {
		// Whoever set it, a Secret's live value is the one that works.
		isSecretValue := kube.IsSecret(o.Built) && o.IsSecretData(f) && !f.ByFlux()
		return f.Live == nil || !isSecretValue && !f.ByPerson() && !f.ByController()
	})
}

// noteLosses lists what adopting an object costs, unless the user has accepted that.
func (in inspection) noteLosses(o *Object, restarts bool) {
	id := o.Built.ID()
	for _, f := range o.Overwritten(in.AcceptedLosses) {
		in.Losses = append(in.Losses, outcome.Loss{
			Clause: f.String() + " of " + id.String() + " is overwritten", Selector: fields.SelectorOf(id, f),
		})
		in.Overwritten.Add(finding.FieldWouldBeErased.At(o.Owner.Locate(o.Built),
			"In %s, Flux would overwrite %s.", id, o.Describe(f)))
	}
	isUnaccepted := func(f fields.Field) bool { return !f.ByFlux() && !in.AcceptedLosses.Pick(id, f) }
	if restarts && (len(o.Drifted) == 0 || slices.ContainsFunc(o.Drifted, isUnaccepted)) {
		in.noteLoss(id, outcome.Loss{Clause: "the pods of " + id.String() + " restart", IsRestart: true})
	}
}

// noteLoss adds one that only a selector for the whole object accepts.
func (in inspection) noteLoss(id manifest.ID, loss outcome.Loss) {
	if !in.AcceptedLosses.PickAllOf(id) {
		loss.Selector = fields.SelectorOfAll(id)
		in.Losses = append(in.Losses, loss)
	}
}

// StaysOutOfGit reports whether a live value may not be committed unasked, or goes on changing.
func (o *Object) StaysOutOfGit(f fields.Field) bool {
	isMoving := f.ByKubernetes() || f.ByController() && f.IsReplicas()
	return isMoving || !o.MayCapture(f) || o.HasVariableAt(f) || !o.IsHarmless(f)
}

// IsValidWithout reports whether Git's object is whole without a field. A Secret's type leaves Git with its keys.
func (o *Object) IsValidWithout(f fields.Field) bool {
	validator := validate.New(nil)
	without := fields.WithLiveValues(o.Built, o.Live, []fields.Field{{Path: f.Path}})
	return kube.IsSecret(o.Built) || len(validator.Check(without)) <= len(validator.Check(o.Built))
}
