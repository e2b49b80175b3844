package live

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/kube/validate"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Object is one object that a Kustomization applies, and what the cluster says of it.
type Object struct {
	Owner *build.Kustomization
	Versions
	// LiveOnly are the fields that Git lacks.
	LiveOnly []fields.Field
	// Stale are live fields that the server refuses beside Git's, where Git's object is valid by itself.
	Stale []fields.Field

	changes   []value.Difference
	rejection *kubeclient.Rejection
	// gitOnly is Applied without the LiveOnly fields.
	gitOnly        manifest.Object
	lacksVariables bool
}

// Compare asks the cluster about each object of these Kustomizations. The findings say what cannot be compared.
// secrets learns of their values. isPlanned is set while their migration is not merged.
func Compare(
	ctx context.Context, client *kubeclient.Client, apps build.List, isPlanned bool, secrets *secret.Cluster,
) ([]*Object, finding.List, error) {
	var objects []*Object
	var findings finding.List
	for _, ks := range apps {
		if ks.Err != nil {
			// Unless the cause is that this runs offline, Flux cannot build it either.
			found := finding.NotChecked.At(ks.Position(), "The objects of %s are not compared: %v.", ks.Name(), ks.Err)
			findings.Add(found.AsWarningIf(ks.IsBroken()))
		}
		more, err := objectsIn(ctx, client, ks, &findings)
		if err != nil {
			return nil, nil, err
		}
		objects = append(objects, more...)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for _, o := range objects {
		group.Go(func() error {
			if err := o.compare(ctx, client); err != nil || !isPlanned {
				return err
			}
			return o.discountRevert(ctx, client)
		})
	}
	err := group.Wait()
	for _, o := range objects {
		o.introduceTo(secrets)
	}
	for _, o := range objects {
		if o.rejection != nil {
			o.rejection.Message = secrets.Mask(o.rejection.Message)
		}
		// An item is taken for replaced only if the new one can go into Git.
		fields.CreditReplacements(o.Drifted, lists.Filter(o.LiveOnly, func(f fields.Field) bool {
			return o.IsHarmless(f)
		}))
	}
	excuseNewObjects(objects, apps)
	return objects, findings, err
}

func (o *Object) compare(ctx context.Context, client *kubeclient.Client) (err error) {
	if o.Live, err = client.Get(ctx, o.Built.APIVersion(), o.Built.ID()); err == nil && !o.Live.Exists() {
		// It may exist under a version that Git has fallen behind.
		o.Live, err = client.Get(ctx, "", o.Built.ID())
	}
	isNew := !o.Live.Exists()
	if err != nil || o.isOpaque() || isNew && (o.isOurs() || kube.NeedsDecryption(o.Built)) {
		return err
	}
	o.Applied, err = client.TryApply(ctx, o.desired())
	rejection, isRejected := errors.AsType[*kubeclient.Rejection](err)
	switch {
	case isNew:
		o.rejection = rejection
		return ctx.Err()
	case isRejected:
		o.rejection = rejection
		if err := o.findStale(ctx, client); err != nil || len(o.Stale) == 0 {
			return err
		}
	case err != nil:
		return err
	}
	o.changes = value.Compare(withoutBookkeeping(o.Live), withoutBookkeeping(o.Applied))
	o.Drifted = slices.DeleteFunc(fields.Drifted(o.Live, o.Applied), func(f fields.Field) bool {
		return value.Equal(fields.ValueAt(withoutBookkeeping(o.Live), f.Path),
			fields.ValueAt(withoutBookkeeping(o.Applied), f.Path))
	})
	return o.findLiveOnly(ctx, client)
}

// discountRevert keeps Flux from counting as the setter of a value that it applied for a migration which is reverted.
// No commit has that value any more, so to overwrite it is a loss like any other.
func (o *Object) discountRevert(ctx context.Context, client *kubeclient.Client) error {
	owner := build.OwnerOf(o.Live)
	if owner.Name == "" || !slices.ContainsFunc(o.Drifted, fields.Field.ByFlux) {
		return nil
	}
	applier, err := client.Get(ctx, "", owner)
	if isReady, _ := fluxapi.Readiness(applier); err == nil && !isReady {
		fields.DiscountFlux(o.Drifted, o.Live)
	}
	return err
}

// Unexplained says why Flux would change the object in a way that no field of Drifted stands for, or returns "".
func (o *Object) Unexplained() string {
	switch {
	case o.rejection != nil && o.Live.Exists() && len(o.Stale) == 0:
		return "the server refuses Git's object on top of the live one, so the two cannot be compared"
	case len(o.changes) > 0 && len(o.Drifted) == 0:
		return "Flux would change " + o.changes[0].Field + ", where the order of a list differs or an item is repeated"
	}
	return ""
}

// findLiveOnly leaves out a field that comes back by itself.
// That is a default, which kubectl owns when it created the object.
func (o *Object) findLiveOnly(ctx context.Context, client *kubeclient.Client) error {
	owned := fields.LiveOnly(o.Applied, o.Owner.AdoptedFrom())
	o.gitOnly = fields.Without(o.Applied, owned, nil)
	attempts := [][]fields.Field{owned}
	// What a hand-over has kept has no owner, and neither has a Secret's key that was applied as stringData.
	if o.IsHandedOver() || kube.IsSecret(o.Built) {
		attempts = [][]fields.Field{slices.Concat(owned, fields.Unowned(o.Applied, o.desired())), owned}
	}
	for _, candidates := range attempts {
		if len(candidates) == 0 {
			o.LiveOnly = nil
			return nil
		}
		restored, err := client.TryReplace(ctx, o.Applied, fields.Without(o.Applied, candidates, nil).Fields)
		o.LiveOnly = lists.Reject(candidates, func(f fields.Field) bool {
			return value.Equal(f.Live, fields.ValueAt(restored.Fields, f.Path))
		})
		if err != nil || restored.Exists() {
			return err
		}
	}
	return nil
}

// IsHandedOver reports whether the old deployer has no share in an object that Flux has adopted for a migration.
func (o *Object) IsHandedOver() bool {
	former := o.Owner.AdoptedFrom()
	return former != "" && fields.IsAppliedByFlux(o.Live) && !fields.HasManager(o.Live, kube.ManagersOf(former)...)
}

// merges reports whether Flux leaves the object's other managers alone.
func (o *Object) merges() bool {
	return o.Owner.Merges() || kube.Asks(o.Built, kube.FluxSSA, "Merge") != nil
}

// isOurs reports whether agent2flux wrote the object, for a release.
func (o *Object) isOurs() bool { return o.Built.Annotation(fluxapi.AdoptedFrom) != "" }

// wasTried reports whether the server gave a verdict on the object.
func (o *Object) wasTried() bool { return o.Applied.Exists() || o.rejection != nil }

// isOpaque reports whether encryption or a variable leaves nothing to compare. An encrypted Secret still has its keys.
func (o *Object) isOpaque() bool {
	return o.lacksVariables || kube.NeedsDecryption(o.Built) && !kube.IsSecret(o.Built)
}

// desired is the object as Flux sends it.
func (o *Object) desired() manifest.Object {
	object := o.Built
	if kube.NeedsDecryption(object) {
		// Only its keys are known, so it gets the values that the cluster has.
		for _, field := range []string{"data", "stringData"} {
			for key := range value.At[value.Map](o.Built.Fields, field) {
				object = object.With(o.Live.Text("data", key), "data", key)
			}
		}
		object = object.Without("stringData").Without("sops")
	}
	rules := value.At[value.List](o.Owner.Definition.Fields, "spec", "ignore")
	for _, pointer := range kube.IgnoredPaths(rules, object) {
		steps := fields.StepsOf(pointer)
		if live := value.Get(o.Live.Fields, steps...); live != nil && value.Get(object.Fields, steps...) != nil {
			object = object.With(live, steps...)
		}
	}
	return o.Owner.WithOwnerLabels(o.Owner.WithCommonMetadata(validate.AsSent(object)))
}

func withoutBookkeeping(object manifest.Object) value.Map {
	for _, path := range [][]string{
		{"status"}, {"metadata", "managedFields"}, {"metadata", "generation"}, {"metadata", "resourceVersion"},
		{"metadata", "labels", build.OwnerName}, {"metadata", "labels", build.OwnerNamespace},
		{"metadata", "annotations", kube.FluxSSA}, {"metadata", "annotations", kube.FluxPrune},
		{"metadata", "annotations", fields.LastApplied},
		{"metadata", "annotations", helm.Unmanaged},
	} {
		object = object.Without(path...)
	}
	return object.Fields
}

// State says who the live object belongs to.
func (o *Object) State() outcome.ObjectState {
	owner := build.OwnerOf(o.Live)
	former := o.Owner.AdoptedFrom()
	switch {
	case !o.Live.Exists():
		return outcome.Missing
	case owner == o.Owner.ID():
		return outcome.Adopted
	case former == "" || owner.Name != "" || o.Live.Annotation(fields.OwningInventory) != "",
		fields.HasManager(o.Live, kube.ManagersOf(former)...):
		return outcome.NotAdopted
	default:
		return outcome.Foreign
	}
}
