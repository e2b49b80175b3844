package live

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/kube/validate"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Subject is one object of Git's, and what the cluster says of it.
type Subject struct {
	Owner *build.Kustomization
	// Offline is Git's object without the variables that only the cluster has.
	Offline manifest.Object
	// Built is Git's. Live has no fields if the cluster lacks it, and Applied is what a dry run makes of the two.
	Built, Live, Applied manifest.Object
	// Drifted are the fields that Flux would put back, and LiveOnly those that Git lacks.
	Drifted, LiveOnly []fields.Field

	changes   []value.Difference
	rejection *kubeclient.Rejection
	// jammedBy are the live fields that cause the rejection, where Git's object is valid.
	jammedBy []fields.Field
	// gitOnly is Applied without the LiveOnly fields.
	gitOnly manifest.Object

	lacksVariables, hasSecretVariables bool
	secrets                            *secret.Cluster
}

// Compare asks the cluster about each object of these Kustomizations. The findings say what cannot be compared.
// secrets learns of their values.
func Compare(
	ctx context.Context, client *kubeclient.Client, apps []*build.Kustomization, secrets *secret.Cluster,
) ([]*Subject, finding.List, error) {
	var subjects []*Subject
	var findings finding.List
	for _, ks := range apps {
		if ks.Err != nil {
			found := finding.NotChecked.At(ks.Position(), "The objects of %s are not compared: %v.", ks.Name(), ks.Err)
			if !errors.Is(ks.Err, build.ErrOffline) {
				found = found.AsWarning() // Flux cannot build it either.
			}
			findings.Add(found)
		}
		more, err := subjectsOf(ctx, client, ks, &findings)
		if err != nil {
			return nil, nil, err
		}
		subjects = append(subjects, more...)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for _, s := range subjects {
		group.Go(func() error { return s.compare(ctx, client) })
	}
	err := group.Wait()
	for _, s := range subjects {
		s.introduceTo(secrets)
	}
	for _, s := range subjects {
		if s.rejection != nil {
			s.rejection.Message = secrets.Mask(s.rejection.Message)
		}
		// An item is taken for replaced only if the new one can go into Git.
		fields.CreditReplacements(s.Drifted, slices.DeleteFunc(slices.Clone(s.LiveOnly), func(f fields.Field) bool {
			return !s.IsHarmless(f)
		}))
	}
	excuseNewObjects(subjects, apps)
	return subjects, findings, err
}

func (s *Subject) compare(ctx context.Context, client *kubeclient.Client) (err error) {
	if s.Live, err = client.Get(ctx, s.Built.APIVersion(), s.Built.ID()); err == nil && s.Live.Fields == nil {
		// It may exist under a version that Git has fallen behind.
		s.Live, err = client.Get(ctx, "", s.Built.ID())
	}
	isNew := s.Live.Fields == nil
	if err != nil || s.isOpaque() || isNew && (s.isOurs() || kube.NeedsDecryption(s.Built)) {
		return err
	}
	s.Applied, err = client.TryApply(ctx, s.desired())
	rejection, isRejected := errors.AsType[*kubeclient.Rejection](err)
	switch {
	case isNew:
		s.rejection = rejection
		return ctx.Err()
	case isRejected:
		s.rejection = rejection
		if err := s.findJam(ctx, client); err != nil || len(s.jammedBy) == 0 {
			return err
		}
	case err != nil:
		return err
	}
	s.changes = value.Compare(withoutBookkeeping(s.Live), withoutBookkeeping(s.Applied))
	s.Drifted = slices.DeleteFunc(fields.Drifted(s.Live, s.Applied), func(f fields.Field) bool {
		return value.Equal(fields.ValueAt(withoutBookkeeping(s.Live), f.Path), fields.ValueAt(withoutBookkeeping(s.Applied), f.Path))
	})
	return s.findLiveOnly(ctx, client)
}

// Unexplained says why Flux would change the object in a way that no field of Drifted stands for, or returns "".
func (s *Subject) Unexplained() string {
	switch {
	case s.rejection != nil && s.Live.Fields != nil && len(s.jammedBy) == 0:
		return "the server refuses Git's object on top of the live one, so the two cannot be compared"
	case len(s.changes) > 0 && len(s.Drifted) == 0:
		return "Flux would change " + s.changes[0].Field + ", where the order of a list differs or an item is repeated"
	}
	return ""
}

// findLiveOnly leaves out a field that comes back by itself. That is a default, which kubectl owns when it created the object.
func (s *Subject) findLiveOnly(ctx context.Context, client *kubeclient.Client) error {
	owned := fields.LiveOnly(s.Applied, s.Owner.AdoptedFrom())
	s.gitOnly = fields.Without(s.Applied, owned, nil)
	attempts := [][]fields.Field{owned}
	// What a hand-over has kept has no owner, and neither has a Secret's key that was applied as stringData.
	if s.isHandedOver() || s.Built.Is("", "Secret") {
		attempts = [][]fields.Field{slices.Concat(owned, fields.Unowned(s.Applied, s.desired())), owned}
	}
	for _, candidates := range attempts {
		if len(candidates) == 0 {
			return nil
		}
		restored, err := client.TryReplace(ctx, s.Applied, fields.Without(s.Applied, candidates, nil).Fields)
		s.LiveOnly = slices.DeleteFunc(slices.Clone(candidates), func(f fields.Field) bool {
			return value.Equal(f.Live, fields.ValueAt(restored.Fields, f.Path))
		})
		if err != nil || restored.Fields != nil {
			return err
		}
	}
	return nil
}

// isHandedOver reports whether the old deployer has no share in an object that Flux has adopted for a migration.
func (s *Subject) isHandedOver() bool {
	former := s.Owner.AdoptedFrom()
	return former != "" && fields.IsAppliedByFlux(s.Live) && !fields.HasManager(s.Live, kube.ManagersOf(former)...)
}

// merges reports whether Flux leaves the object's other managers alone.
func (s *Subject) merges() bool {
	return s.Owner.Merges() || kube.Asks(s.Built, kube.FluxSSA, "Merge") != nil
}

// isOurs reports whether agent2flux wrote the object, for a release.
func (s *Subject) isOurs() bool { return s.Built.Annotation(fluxapi.AdoptedFrom) != "" }

// wasTried reports whether the server gave a verdict on the object.
func (s *Subject) wasTried() bool { return s.Applied.Fields != nil || s.rejection != nil }

// IsSecret reports whether the object's values must not be shown.
func (s *Subject) IsSecret() bool { return s.Built.Is("", "Secret") || s.hasSecretVariables }

// isOpaque reports whether encryption or a variable leaves nothing to compare. An encrypted Secret still has its keys.
func (s *Subject) isOpaque() bool {
	return s.lacksVariables || kube.NeedsDecryption(s.Built) && !s.Built.Is("", "Secret")
}

// desired is the object as Flux sends it.
func (s *Subject) desired() manifest.Object {
	object := s.Built
	if kube.NeedsDecryption(object) {
		// Only its keys are known, so it gets the values that the cluster has.
		for _, field := range []string{"data", "stringData"} {
			for key := range value.At[value.Map](s.Built.Fields, field) {
				object = object.With(s.Live.Text("data", key), "data", key)
			}
		}
		object = object.Without("stringData").Without("sops")
	}
	for _, pointer := range kube.IgnoredPaths(value.At[value.List](s.Owner.Definition.Fields, "spec", "ignore"), object) {
		steps := fields.StepsOf(pointer)
		if live := value.Get(s.Live.Fields, steps...); live != nil && value.Get(object.Fields, steps...) != nil {
			object = object.With(live, steps...)
		}
	}
	return s.Owner.WithOwnerLabels(s.Owner.WithCommonMetadata(validate.AsSent(object)))
}

func withoutBookkeeping(object manifest.Object) value.Map {
	for _, path := range [][]string{
		{"status"}, {"metadata", "managedFields"}, {"metadata", "generation"}, {"metadata", "resourceVersion"},
		{"metadata", "labels", build.OwnerName}, {"metadata", "labels", build.OwnerNamespace},
		{"metadata", "annotations", kube.FluxSSA}, {"metadata", "annotations", kube.FluxPrune}, {"metadata", "annotations", fields.LastApplied},
		{"metadata", "annotations", helm.Unmanaged},
	} {
		object = object.Without(path...)
	}
	return object.Fields
}

func (s *Subject) state() report.ObjectState {
	label := func(key string) string { return s.Live.Text("metadata", "labels", key) }
	former := s.Owner.AdoptedFrom()
	switch {
	case s.Live.Fields == nil:
		return report.Missing
	case label(build.OwnerName) == s.Owner.Name() && label(build.OwnerNamespace) == s.Owner.ID().Namespace:
		return report.Adopted
	case former == "" || label(build.OwnerName) != "" || s.Live.Annotation(fields.OwningInventory) != "",
		fields.HasManager(s.Live, kube.ManagersOf(former)...):
		return report.NotAdopted
	default:
		return report.Foreign
	}
}
