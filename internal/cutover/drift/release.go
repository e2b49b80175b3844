package drift

import (
	"context"
	"slices"
	"strings"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
)

// toRelease returns the fields that are to leave Git.
func (c *capture) toRelease(o *live.Object) []fields.Field {
	if c.isWhole {
		return lists.Filter(o.Overwritten(c.acceptedLosses), func(f fields.Field) bool {
			// Where the old deployer set a Secret's value, Git has a later one, and a person must choose.
			return (f.ByPerson() || f.ByController()) && o.StaysOutOfGit(f) && o.IsValidWithout(f)
		})
	}
	chosen, _ := c.LeaveLive.Split(o.Built.ID(), o.Drifted)
	return chosen
}

// releasable returns the fields that can leave Git while the cluster keeps their values.
func (c *capture) releasable(ctx context.Context, o *live.Object, chosen []fields.Field) ([]fields.Field, error) {
	if len(chosen) == 0 {
		return nil, nil
	}
	released := chosen
	// A type such as kubernetes.io/tls demands its keys, so it leaves Git with them.
	if kube.IsSecret(o.Built) && strings.HasPrefix(o.Built.Text("type"), "kubernetes.io/") {
		released = append(slices.Clone(chosen),
			fields.Field{Path: fieldpath.MakePathOrDie("type"), Steps: []string{"type"}})
	}
	isValid, err := o.StaysValid(ctx, c.client, removalsOf(released))
	if isValid || err != nil {
		return released, err
	}
	for _, f := range chosen {
		c.leave(o, f, "the server would refuse the object without it",
			"commit the live value yourself, encrypted if it is secret")
	}
	return nil, nil
}

// removalsOf returns the edits that take fields out of Git. A Secret's key may be written under stringData.
func removalsOf(released []fields.Field) []fields.Field {
	var removals []fields.Field
	for _, f := range released {
		removals = append(removals, fields.Field{Path: f.Path})
		if len(f.Steps) == 2 && f.Steps[0] == "data" {
			removals = append(removals, fields.Field{Path: fieldpath.MakePathOrDie("stringData", f.Steps[1])})
		}
	}
	return removals
}
