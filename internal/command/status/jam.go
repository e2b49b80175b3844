package status

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// jam is an object that the server takes as Git has it, but not beside fields that linger in the cluster.
type jam struct {
	old []fields.Field
	// swap is a JSON patch that ends the jam, and changed the fields that differ once Flux has applied the rest.
	swap    value.List
	changed []string
}

// findJam asks the server whether it takes Git's object without some lingering fields.
// It starts with those nearest to what the refusal names.
func (s *Subject) findJam(ctx context.Context, client *kubeclient.Client) error {
	if s.IsSecret() { // The patch would show its values.
		return nil
	}
	desired := s.desired()
	lingering := fields.Lingering(s.Live, desired)
	without := func(old []fields.Field) (manifest.Object, error) {
		merged := value.Value(desired.Fields)
		for _, f := range lingering {
			if !slices.ContainsFunc(old, func(other fields.Field) bool { return other.Path.Equals(f.Path) }) {
				merged = fields.Put(merged, s.Live.Fields, f.Path, f.Live)
			}
		}
		return client.TryReplace(ctx, s.Live, merged)
	}
	for _, suspects := range wideningCircles(lingering, s.rejection.Message) {
		old, result, err := fewestOf(suspects, without)
		if err != nil {
			return err
		}
		if len(old) == 0 {
			continue
		}
		swap := fields.Swap(s.Live, desired, old)
		_, err = client.TryJSONPatch(ctx, s.Live, swap)
		if _, isRejected := errors.AsType[*kubeclient.Rejection](err); isRejected {
			swap, err = nil, nil
		}
		s.jam = &jam{old, swap, value.Differences(withoutBookkeeping(s.Live), withoutBookkeeping(result))}
		return err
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

// fewestOf returns the suspects that must go, and the object without them. It returns none if the server refuses even when all go.
func fewestOf(suspects []fields.Field, without func([]fields.Field) (manifest.Object, error)) ([]fields.Field, manifest.Object, error) {
	result, err := without(suspects)
	if result.Fields == nil {
		return nil, result, err
	}
	// One field may stay only after another does, as a mount needs its volume. So this goes round until none of them can.
	for needed := 0; needed < len(suspects); {
		trial, err := without(suspects[1:])
		switch {
		case err != nil:
			return nil, trial, err
		case trial.Fields != nil:
			suspects, result, needed = suspects[1:], trial, 0
		default:
			suspects, needed = slices.Concat(suspects[1:], suspects[:1]), needed+1
		}
	}
	return suspects, result, nil
}

func (in inspection) reportJam(s *Subject) {
	byCause := map[string][]string{}
	for _, f := range s.jam.old {
		cause := f.Manager + " still owns"
		if f.Manager == "" {
			cause = "the server once filled in"
		}
		byCause[cause] = append(byCause[cause], f.String())
	}
	var old []string
	for _, cause := range slices.Sorted(maps.Keys(byCause)) {
		old = append(old, words.List(slices.Sorted(slices.Values(byCause[cause])))+", which "+cause)
	}
	found := finding.DryRunFailed.At(s.Owner.Locate(s.Built),
		"%s is valid in Git, but the cluster keeps %s, and refuses that beside what Git has in its place. This stops all of %s.",
		s.Built.ID(), strings.Join(old, ", and "), s.Owner.Name())
	in.noteRestart(report.AtAdoption, s.Built, s.jam.changed)
	if s.jam.swap == nil {
		in.Findings.Add(found.WithFix("with kubectl edit, take that out and put in Git's values, in one step"))
		return
	}
	command := in.aimed(fields.PatchCommand(s.Built.ID(), s.jam.swap))
	in.Findings.Add(found.WithFix("swap it by hand: %s", command))
	in.Steps = append(in.Steps, report.Step{
		Text: report.Say("Take the old field out of %s, which jams its app.", s.Built.ID().String()), Commands: []report.Command{command},
	})
}
