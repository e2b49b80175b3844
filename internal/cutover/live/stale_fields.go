package live

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// findStale asks the server whether it takes Git's object without some fields that linger in the cluster. If so, it
// notes them, and what Flux makes of the object once they are its own.
// It starts with those nearest to what the refusal names.
func (o *Object) findStale(ctx context.Context, client *kubeclient.Client) (err error) {
	if o.hasSecretVariables { // One may be the key of a list's item, which the patch shows.
		return nil
	}
	desired, attributed := o.desired(), o.Live
	if len(fields.Entries(o.Live)) == 0 {
		// As after a restore from a backup. The first apply, even of nothing, gives each field an owner.
		nothing := value.Map{
			"apiVersion": o.Live.APIVersion(), "kind": o.Live.ID().Kind, "metadata": desired.Fields["metadata"],
		}
		if attributed, err = client.TryApply(ctx, manifest.Object{Fields: nothing}); err != nil {
			return ctx.Err() // The rejection stands.
		}
	}
	lingering := fields.Lingering(attributed, desired)
	var accepted manifest.Object
	passesWithout := func(old []fields.Field) (bool, error) {
		kept := lists.Reject(lingering, func(f fields.Field) bool { return fields.Contains(old, f.Path) })
		result, err := client.TryReplace(ctx, o.Live, fields.WithLiveValues(desired, o.Live, kept).Fields)
		if result.Exists() {
			accepted = result
		}
		return result.Exists(), err
	}
	for _, suspects := range suspectsByNearness(lingering, o.rejection.Message) {
		if o.Stale, err = fields.Fewest(suspects, passesWithout); err != nil {
			return err
		}
		if len(o.Stale) > 0 {
			o.Applied = fields.AsApplied(accepted, o.Live, desired)
			return nil
		}
	}
	return nil
}

// suspectsByNearness returns ever larger sets of fields, by how much of their path a refusal names. To take all away at
// once could break a rule of its own, as with a field that is immutable.
func suspectsByNearness(lingering []fields.Field, refusal string) [][]fields.Field {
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
	var groups [][]fields.Field
	var group []fields.Field
	for _, depth := range slices.Backward(slices.Sorted(maps.Keys(byDepth))) {
		group = slices.Concat(group, byDepth[depth])
		groups = append(groups, group)
	}
	return groups
}

func (in inspection) reportStale(o *Object) {
	byCause := map[string][]string{}
	for _, f := range o.Stale {
		cause := "is a default or has no owner"
		switch owners := slices.DeleteFunc(fields.Owners(o.Live, f.Path), func(m string) bool {
			return m == kube.FluxManager
		}); {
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
	in.obstruct(Rejected, finding.DryRunFailed.At(o.Owner.Locate(o.Built),
		"%s is valid in Git, but the cluster keeps %s, and refuses that beside what Git has in its place. "+
			"This stops all of %s.",
		o.Built.ID(), strings.Join(old, ", and "), o.Owner.Name()).
		WithFix("hand that to Flux, which then removes it: %s", in.client.Aimed(o.HandToFlux(o.Stale))))
}

// HandToFlux returns the command that makes some live fields Flux's own, or nil if that could show a secret.
// Its patch has the keys of list items, and one of those may be a variable's value.
func (o *Object) HandToFlux(some []fields.Field) runbook.Command {
	if o.hasSecretVariables {
		return nil
	}
	return fields.HandToFlux(o.Live, some)
}
