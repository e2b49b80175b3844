package live

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// findJam asks the server whether it takes Git's object without some fields that linger in the cluster. If so, it notes them, and
// what Flux makes of the object once they are its own. It starts with those nearest to what the refusal names.
func (s *Subject) findJam(ctx context.Context, client *kubeclient.Client) (err error) {
	if s.hasSecretVariables { // One may be the key of a list's item, which the patch shows.
		return nil
	}
	desired, attributed := s.desired(), s.Live
	if len(fields.Entries(s.Live)) == 0 {
		// As after a restore from a backup. The first apply, even of nothing, gives each field an owner.
		nothing := value.Map{"apiVersion": s.Live.APIVersion(), "kind": s.Live.ID().Kind, "metadata": desired.Fields["metadata"]}
		if attributed, err = client.TryApply(ctx, manifest.Object{Fields: nothing}); err != nil {
			return ctx.Err() // The rejection stands.
		}
	}
	lingering := fields.Lingering(attributed, desired)
	var accepted manifest.Object
	passesWithout := func(old []fields.Field) (bool, error) {
		kept := slices.DeleteFunc(slices.Clone(lingering), func(f fields.Field) bool { return fields.Contains(old, f.Path) })
		result, err := client.TryReplace(ctx, s.Live, fields.WithLiveValues(desired, s.Live, kept).Fields)
		if result.Fields != nil {
			accepted = result
		}
		return result.Fields != nil, err
	}
	for _, suspects := range wideningCircles(lingering, s.rejection.Message) {
		if s.jammedBy, err = fields.Fewest(suspects, passesWithout); err != nil {
			return err
		}
		if len(s.jammedBy) > 0 {
			s.Applied = fields.AsApplied(accepted, s.Live, desired)
			return nil
		}
	}
	return nil
}

// wideningCircles returns ever larger sets of fields, by how much of their path a refusal names. To take all away at once
// could break a rule of its own, as with a field that is immutable.
func wideningCircles(lingering []fields.Field, refusal string) [][]fields.Field {
	// The server counts the items of the merged list, whose order is neither side's.
	index := regexp.MustCompile(`\[\d+\]`)
	refusal = index.ReplaceAllString(refusal, "")
	byDepth := map[int][]fields.Field{}
	for _, f := range lingering {
		if f.Steps[0] == "metadata" || f.Steps[0] == "status" {
			continue
		}
		named := f.Steps
		for !strings.Contains(refusal, index.ReplaceAllString(fields.Indexed(named), "")) {
			named = named[:len(named)-1]
		}
		byDepth[len(named)] = append(byDepth[len(named)], f)
	}
	var circles [][]fields.Field
	var circle []fields.Field
	for _, depth := range slices.Backward(slices.Sorted(maps.Keys(byDepth))) {
		circle = slices.Concat(circle, byDepth[depth])
		circles = append(circles, circle)
	}
	return circles
}

func (in inspection) reportJam(s *Subject) {
	byCause := map[string][]string{}
	for _, f := range s.jammedBy {
		cause := "is a default or has no owner"
		switch owners := slices.DeleteFunc(fields.Owners(s.Live, f.Path), func(m string) bool { return m == kube.FluxManager }); {
		case len(owners) == 1:
			cause = owners[0] + " still owns"
		case len(owners) > 1:
			cause = words.List(owners) + " still own"
		}
		byCause[cause] = append(byCause[cause], f.String())
	}
	var old []string
	for _, cause := range slices.Sorted(maps.Keys(byCause)) {
		old = append(old, words.List(slices.Sorted(slices.Values(byCause[cause])))+", which "+cause)
	}
	step := in.endJam(s)
	in.Findings.Add(finding.DryRunFailed.At(s.Owner.Locate(s.Built),
		"%s is valid in Git, but the cluster keeps %s, and refuses that beside what Git has in its place. This stops all of %s.",
		s.Built.ID(), strings.Join(old, ", and "), s.Owner.Name()).
		WithFix("hand that to Flux, which then removes it: %s", step.Commands[0]))
	in.Steps = append(in.Steps, step)
}

func (in inspection) endJam(s *Subject) runbook.Step {
	return step(in.aimed(fields.HandToFlux(s.Live, s.jammedBy)),
		"Hand Flux the old field that jams %s. This changes only its managedFields; Flux removes the field when it applies Git's.",
		s.Built.ID().String())
}

// needsHandOver reports whether a jam is left to end by hand. One that a person's edit has caused ends when that is captured.
func (s *Subject) needsHandOver() bool {
	return len(s.jammedBy) > 0 && len(s.handEdits(s.jammedBy)) == 0 && !s.Owner.Spec.Suspend
}
