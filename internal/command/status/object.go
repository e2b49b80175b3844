package status

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/validate"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// The labels with which Flux marks what it applies.
const (
	ownerName      = "kustomize.toolkit.fluxcd.io/name"
	ownerNamespace = "kustomize.toolkit.fluxcd.io/namespace"
)

// subject is one object of Git's, and what the cluster says of it.
type subject struct {
	ks          *build.Kustomization
	built, live manifest.Object
	changes     []value.Difference
	liveFields  []report.LiveField
	rejection   *kubeclient.Rejection

	lacksVariables, hasSecretVariables bool
}

func (s *subject) compare(ctx context.Context, client *kubeclient.Client) (err error) {
	if s.live, err = client.Get(ctx, s.built.APIVersion(), s.built.ID()); err == nil && s.live.Fields == nil {
		// It may exist under a version that Git has fallen behind.
		s.live, err = client.Get(ctx, "", s.built.ID())
	}
	if s.live.Fields == nil || s.isOpaque() {
		return err
	}
	applied, err := client.TryApply(ctx, s.desired())
	if rejection, ok := errors.AsType[*kubeclient.Rejection](err); ok {
		s.rejection = rejection
		return nil
	}
	if err != nil {
		return err
	}
	s.changes = value.Compare(withoutBookkeeping(s.live), withoutBookkeeping(applied))
	s.liveFields, err = liveFields(ctx, client, applied, s.ks.AdoptedFrom())
	return err
}

// isSecret reports whether the object's values must not be shown.
func (s *subject) isSecret() bool { return s.built.Is("", "Secret") || s.hasSecretVariables }

// isOpaque reports whether encryption or a variable leaves nothing to compare. An encrypted Secret still has its keys.
func (s *subject) isOpaque() bool {
	return s.lacksVariables || kube.NeedsDecryption(s.built) && !s.built.Is("", "Secret")
}

// desired is the object as Flux sends it.
func (s *subject) desired() manifest.Object {
	object := s.built
	if kube.NeedsDecryption(object) {
		// Only its keys are known, so it gets the values that the cluster has.
		for _, field := range []string{"data", "stringData"} {
			for key := range value.At[value.Map](s.built.Fields, field) {
				object = object.With(s.live.Text("data", key), "data", key)
			}
		}
		object = object.Without("stringData").Without("sops")
	}
	object = s.ks.WithCommonMetadata(validate.AsSent(object))
	return object.With(s.ks.Name(), "metadata", "labels", ownerName).With(s.ks.ID().Namespace, "metadata", "labels", ownerNamespace)
}

func withoutBookkeeping(object manifest.Object) value.Map {
	for _, path := range [][]string{
		{"status"}, {"metadata", "managedFields"}, {"metadata", "generation"}, {"metadata", "resourceVersion"},
		{"metadata", "labels", ownerName}, {"metadata", "labels", ownerNamespace},
		{"metadata", "annotations", kube.FluxSSA}, {"metadata", "annotations", kube.FluxPrune}, {"metadata", "annotations", lastApplied},
		{"metadata", "annotations", helm.Unmanaged},
	} {
		object = object.Without(path...)
	}
	return object.Fields
}

func (s *subject) state() report.ObjectState {
	label := func(key string) string { return s.live.Text("metadata", "labels", key) }
	former := s.ks.AdoptedFrom()
	switch {
	case s.live.Fields == nil:
		return report.Missing
	case label(ownerName) == s.ks.Name() && label(ownerNamespace) == s.ks.ID().Namespace:
		return report.Adopted
	case former == "" || label(ownerName) != "" || s.live.Annotation(owningInventory) != "" ||
		slices.ContainsFunc(managedFields(s.live), func(entry value.Value) bool { return value.At[string](entry, "manager") == former }):
		return report.NotAdopted
	default:
		return report.Foreign
	}
}

func (in inspection) record(s *subject) {
	id := s.built.ID()
	row := report.LiveObject{
		Kind: id.Kind, Namespace: id.Namespace, Name: id.Name, Kustomization: s.ks.Name(),
		State: s.state(), Suspended: s.ks.Spec.Suspend, LiveFields: s.liveFields,
	}
	note := func(code finding.Code, format string, args ...any) {
		if !s.ks.Spec.Suspend {
			in.Findings.Add(code.At(s.ks.Locate(s.built), format, args...))
		}
	}
	switch row.State {
	case report.Missing:
		// What agent2flux adds for a release is bound to be new, until Flux has applied it.
		if s.built.Annotation(fluxapi.AdoptedFrom) == "" {
			note(finding.WouldCreate, "%s is not in the cluster, so Flux creates it.", id)
		}
	case report.Foreign:
		note(finding.ForeignObject, "%s is in the cluster, but %s never applied it.", id, s.ks.AdoptedFrom())
	}
	var changes, fields []string
	for _, change := range s.changes {
		row.Changes, changes = append(row.Changes, change.Field), append(changes, s.describe(change))
	}
	if len(changes) > 0 {
		note(finding.WouldChange, "In %s, Flux changes %s.", id, words.List(changes))
	}
	for _, field := range s.liveFields {
		fields = append(fields, fmt.Sprintf("%s (set by %s)", field.Field, field.Manager))
	}
	if len(fields) > 0 {
		note(finding.LiveField, "In the cluster, %s has %s, which Git lacks.", id, words.List(fields))
	}
	switch {
	case s.rejection != nil && s.isSecret():
		note(finding.DryRunFailed, "The cluster rejects %s as %s. Its words are left out, since they may quote a value.", id, s.rejection.Reason)
	case s.rejection != nil:
		note(finding.DryRunFailed, "The cluster rejects %s: %s", id, s.rejection.Message)
	case kube.NeedsDecryption(s.built):
		note(finding.NotChecked, "%s is encrypted, so its values are not compared.", id)
	}
	row.Compared = s.live.Fields == nil || s.rejection == nil && !s.isOpaque()
	in.Objects = append(in.Objects, row)
}

// describe shows the values of short fields that are unlikely to be secret.
func (s *subject) describe(change value.Difference) string {
	const mostBytes = 60
	from, _ := json.Marshal(change.A) // Decoded JSON always encodes.
	to, _ := json.Marshal(change.B)
	if s.isSecret() || change.A == nil || change.B == nil || len(from) > mostBytes || len(to) > mostBytes ||
		mayHoldCredentials.MatchString(change.Field) {
		return change.Field
	}
	return fmt.Sprintf("%s from %s to %s", change.Field, from, to)
}

var mayHoldCredentials = regexp.MustCompile(`(?i)^data\b|env|args|command|values|annotations|secret|token|password`)

func (in inspection) reportUnadopted() {
	for _, ks := range in.apps() {
		var waiting []string
		for _, row := range in.Objects {
			if row.Kustomization == ks.Name() && (row.State == report.NotAdopted || row.State == report.Foreign) {
				waiting = append(waiting, row.String())
			}
		}
		if len(waiting) > 0 && !in.Cluster.Planned && !ks.Spec.Suspend {
			in.Findings.Add(finding.NotAdopted.At(ks.Position(), "%s has not yet adopted %s.", ks.Name(), words.List(waiting)))
		}
	}
}
