package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/helm/render"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// compareCharts renders a chart in Git, if it or its values have changed.
func (v *comparison) compareCharts(ctx context.Context, c releaseChange) error {
	old, wasAtHand := c.before.Managed(c.former)
	now, isAtHand := c.after.Managed(c.object)
	if !wasAtHand || !isAtHand || kube.IsSuspendedRelease(c.object) {
		return nil
	}
	if !slices.Equal(old.Unread, now.Unread) {
		v.findings.Add(notChecked(c.position("spec", "valuesFrom"),
			"%s takes other values that Git does not show, and what those change is not known.", c.place.ID))
	}
	isEdited := old.Chart.Digest() != now.Chart.Digest()
	_, oldVersion := old.Chart.Identity()
	_, version := now.Chart.Identity()
	// source-controller then sees no reason to pack the chart again.
	keepsItsPackage := !now.FollowsCommits && oldVersion == version &&
		value.Equal(value.Get(c.former.Fields, "spec", "chart"), value.Get(c.object.Fields, "spec", "chart"))
	if isEdited && keepsItsPackage {
		edited := now
		now.Chart, isEdited = old.Chart, false
		if err := v.warnOfUndeployed(ctx, c, now, edited); err != nil {
			return err
		}
	}
	if !isEdited && value.Equal(old.Values, now.Values) && reflect.DeepEqual(old.PostRenderers, now.PostRenderers) {
		return nil
	}
	if names := changedDownloads(old, now); len(names) > 0 {
		v.findings.Add(notChecked(c.position(),
			"The change reaches %s, which the chart of %s downloads. What that creates and deletes is not known.",
			words.List(names), c.place.ID))
	}
	before, after, err := v.render(ctx, c, old, now)
	v.listChanges(c, proof.Diff(before.Objects, after.Objects), "The upgrade")
	return err
}

// reportUninstall lists the objects that go with a HelmRelease.
func (v *comparison) reportUninstall(ctx context.Context, c releaseChange) error {
	old, isAtHand := c.before.Managed(c.former)
	if !isAtHand || kube.IsSuspendedRelease(c.former) {
		return nil
	}
	before, err := old.Render(ctx, render.NewDice())
	if helm.MustStop(err) {
		return err
	}
	v.listChanges(c, proof.Diff(before.Objects, nil), "The uninstall")
	return nil
}

// warnOfUndeployed passes over an edit that changes no object, such as a README's. It blocks on a loss now,
// since the merge request that raises the version will not show that.
func (v *comparison) warnOfUndeployed(ctx context.Context, c releaseChange, deployed, edited helm.Managed) error {
	known := len(v.findings)
	kept, wanted, err := v.render(ctx, c, deployed, edited)
	changes := proof.Diff(kept.Objects, wanted.Objects)
	for _, change := range changes {
		if !change.After.Exists() && !kube.IsKeptByHelm(change.Before) {
			v.reportChartLoss(c, change.Before, "The next version")
		}
	}
	if len(v.findings) > known ||
		len(changes)+len(proof.Diff(kept.Hooks, wanted.Hooks))+len(changedDownloads(deployed, edited)) > 0 {
		v.findings.Add(finding.ChartVersionChanges.At(c.position("spec", "chart"),
			"%s or its valuesFiles have changed, and the version in its Chart.yaml has not, "+
				"so Flux never deploys that for %s.", edited.Folder, c.place.ID).
			WithFix("raise the version, or set reconcileStrategy: Revision"))
	}
	return err
}

// render returns two empty outputs, and adds a finding, unless both render. Its error ends the command.
func (v *comparison) render(
	ctx context.Context, c releaseChange, old, now helm.Managed,
) (before, after render.Output, _ error) {
	dice := render.NewDice()
	before, oldErr := old.Render(ctx, dice)
	if helm.MustStop(oldErr) {
		return before, after, oldErr
	}
	after, err := now.Render(ctx, dice)
	failure, hasFailed := errors.AsType[*render.Error](cmp.Or(err, oldErr))
	switch {
	case !hasFailed || helm.MustStop(err):
		return before, after, err
	case oldErr == nil && now.IsKnownWhole():
		v.findings.Add(finding.ApplyRejected.At(cmp.Or(failure.Position, c.position()),
			"The chart of %s no longer renders: %v.", c.place.ID, failure).
			WithFix("run helm template with the release's values, which says why"))
	default:
		v.warnOfUnrendered(c, now, failure)
		if claim := "kind: PersistentVolumeClaim"; old.Chart.Mentions(claim) && !now.Chart.Mentions(claim) {
			v.findings.Add(finding.WouldPrune.At(c.position(),
				"The chart of %s loses the template of its volume. Helm would delete that, and its data.", c.place.ID).
				WithFix(keepFix, finding.WouldPrune))
		}
	}
	return render.Output{}, render.Output{}, nil
}

func (v *comparison) warnOfUnrendered(c releaseChange, now helm.Managed, failure *render.Error) {
	v.NotCovered = lists.AppendNew(v.NotCovered, "The chart of "+c.place.String()+" was not rendered.")
	found := notChecked(c.position(), "What the change does to the objects of %s is not known: %v, in %s.",
		c.place.ID, failure, cmp.Or(failure.Position, c.position()))
	lacking := slices.AppendSeq(slices.Clone(now.Unread), maps.Keys(now.Chart.Downloads(nil)))
	if len(lacking) > 0 {
		found = found.WithSentence("It may need %s, which Git does not have.", words.List(lists.SortedSet(lacking)))
	}
	v.findings.Add(found)
}

// changedDownloads names the subcharts from elsewhere that come, go, or get another version or other values.
func changedDownloads(old, now helm.Managed) []string {
	before, after := old.Chart.Downloads(old.Values), now.Chart.Downloads(now.Values)
	names := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	return lists.Filter(lists.SortedSet(names), func(name string) bool { return before[name] != after[name] })
}

// listChanges adds a row for each object of a chart. cause starts a sentence on a loss.
func (v *comparison) listChanges(c releaseChange, changes []proof.Change, cause string) {
	for _, change := range changes {
		at := place{c.place.target, change.ID()}
		switch {
		case !change.Before.Exists():
			v.add(at, Created, c.owner)
		case change.After.Exists():
			row := v.add(at, Changed, c.owner)
			row.Restarts = change.Restarts()
			v.reportImmutable(c, change)
			// A template can put a secret value anywhere, so none is shown.
			row.Fields = lists.Map(change.Fields, func(field string) FieldChange { return FieldChange{Field: field} })
		case kube.IsKeptByHelm(change.Before):
			v.add(at, Abandoned, c.owner)
		default:
			v.add(at, Deleted, c.owner)
			v.reportChartLoss(c, change.Before, cause)
		}
	}
}

const keepFix = "to keep it, first have the chart annotate it with helm.sh/resource-policy: keep, " +
	"in a merge request of its own; or accept it with --allow %s"

func (v *comparison) reportChartLoss(c releaseChange, object manifest.Object, cause string) {
	how := fmt.Sprintf("%s of %s would delete %s", cause, c.place.ID, object.ID())
	for _, loss := range lossOf(c.position(), object, how) {
		v.findings.Add(loss.WithFix(keepFix, loss.Code))
	}
}

// reportImmutable blocks on an edit that the server refuses, so that the upgrade fails.
func (v *comparison) reportImmutable(c releaseChange, change proof.Change) {
	d, isRefused := lists.Find(value.Compare(change.Before.Fields, change.After.Fields), func(d value.Difference) bool {
		return kube.IsRefused(change.After, d) && d.A != nil && d.B != nil
	})
	if isRefused {
		v.findings.Add(finding.ApplyRejected.At(c.position(),
			"%s of %s cannot change like this, so the upgrade of %s fails.", d.Field, change.ID(), c.place.ID).
			WithFix("undo that, or give the object a new name; or accept it with --allow %s", finding.ApplyRejected))
	}
}
