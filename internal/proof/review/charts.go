package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/helm/render"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// releaseChange is a HelmRelease at both revisions.
type releaseChange struct {
	place          place
	owner          *build.Kustomization
	former, object manifest.Object
	before, after  helm.Index
}

// compareReleases adds what helm-controller makes of the change.
func (v *comparison) compareReleases(ctx context.Context) error {
	if !v.before.Exists() {
		return nil
	}
	before, after := helm.NewIndex(v.before.Cluster), helm.NewIndex(v.after.Cluster)
	for _, at := range v.after.order {
		old, now := v.before.objects[at], v.after.objects[at]
		if !kube.IsHelmRelease(now.Object) || old.owners == nil {
			continue
		}
		c := releaseChange{at, now.owners[0], old.Object, now.Object, before, after}
		v.warnOfReinstall(c)
		if err := v.compareCharts(ctx, c); err != nil {
			return helm.Release{Position: c.owner.Locate(c.object), Chart: helm.Chart{Name: kube.Chart(c.object)}}.
				StoppedAt(err)
		}
	}
	return nil
}

// warnOfReinstall tells of the changes for which helm-controller uninstalls a release first.
func (v *comparison) warnOfReinstall(c releaseChange) {
	namespace := func(release manifest.Object) string {
		return cmp.Or(release.Text("spec", "targetNamespace"), release.ID().Namespace)
	}
	switch oldName, name := c.before.ChartName(c.former), c.after.ChartName(c.object); {
	case helm.KeyOf(c.former) != helm.KeyOf(c.object) || namespace(c.former) != namespace(c.object):
		v.reportReplacement(c.owner.Locate(c.object), c.object,
			c.place.String()+" gets another name or namespace for its release")
	case oldName != name && oldName != "" && name != "" &&
		c.object.Text("spec", "upgrade", "chartNameChangeStrategy") != "InPlaceUpdate":
		at := c.owner.Locate(c.object, "spec", "chart")
		for _, loss := range lossOf(at, c.object, c.place.String()+" gets a chart of another name") {
			v.findings.Add(loss.WithFix("from Flux 2.9, set upgrade.chartNameChangeStrategy to InPlaceUpdate; "+
				"or accept it with --allow %s", loss.Code))
		}
	}
}

// compareCharts renders a chart in Git, if it or its values have changed.
func (v *comparison) compareCharts(ctx context.Context, c releaseChange) error {
	oldChart, wasAtHand := c.before.GitChart(c.former)
	chart, isAtHand := c.after.GitChart(c.object)
	if !wasAtHand || !isAtHand || kube.IsSuspendedRelease(c.object) {
		return nil
	}
	isEdited := oldChart.Digest() != chart.Digest()
	old, oldErr := c.before.Read(c.former)
	now, err := c.after.Read(c.object)
	if err = cmp.Or(err, oldErr); err != nil {
		if isEdited || !value.Equal(c.former.Fields, c.object.Fields) {
			v.warnOfUnrendered(c, err)
		}
		return nil
	}
	isEdited = isEdited || !value.Equal(old.Packed().Values(), now.Packed().Values())
	_, oldVersion := oldChart.Identity()
	_, version := chart.Identity()
	// source-controller then sees no reason to pack the chart again.
	keepsItsPackage := !now.FollowsCommits && oldVersion == version &&
		value.Equal(value.Get(c.former.Fields, "spec", "chart"), value.Get(c.object.Fields, "spec", "chart"))
	if isEdited && keepsItsPackage {
		deployed := now.WithPackageOf(old)
		if err := v.warnOfUndeployed(ctx, c, deployed, now); err != nil {
			return err
		}
		now, isEdited = deployed, false
	}
	if !isEdited && value.Equal(old.Values(), now.Values()) {
		return nil
	}
	return v.compareRendered(ctx, c, old, now)
}

// warnOfUndeployed passes over an edit that changes no object, such as a README's.
func (v *comparison) warnOfUndeployed(ctx context.Context, c releaseChange, deployed, edited helm.Release) error {
	kept, wanted, err := helm.RenderUpgrade(ctx, deployed, edited)
	if helm.MustStop(err) {
		return err
	}
	changes := slices.Concat(proof.Diff(kept.Objects, wanted.Objects), proof.Diff(kept.Hooks, wanted.Hooks))
	if err != nil || len(changes)+len(changedDownloads(deployed, edited)) > 0 {
		v.findings.Add(finding.ChartVersionChanges.At(c.owner.Locate(c.object, "spec", "chart"),
			"%s has changed, and the version in its Chart.yaml has not, so Flux never deploys that for %s.",
			edited.Chart.Name, c.place.ID).
			WithFix("raise the version, or set reconcileStrategy: Revision"))
	}
	return nil
}

func (v *comparison) warnOfUnrendered(c releaseChange, err error) {
	found := notChecked(c.owner.Locate(c.object),
		"What the change does to the objects of %s is not known: %v.", c.place.ID, err)
	if failure, ok := errors.AsType[*render.Error](err); ok {
		found = found.WithSentence("That is in %s.", failure.Position).
			WithFix("run helm template with the release's values, which says why")
	}
	v.findings.Add(found)
}

// reportImmutable blocks on an edit that the server refuses, so that the upgrade fails.
func (v *comparison) reportImmutable(c releaseChange, change proof.Change) {
	d, isRefused := lists.Find(value.Compare(change.Before.Fields, change.After.Fields), func(d value.Difference) bool {
		return kube.IsRefused(change.After, d) && d.A != nil && d.B != nil
	})
	if isRefused {
		v.findings.Add(finding.ApplyRejected.At(c.owner.Locate(c.object),
			"%s of %s cannot change like this, so the upgrade of %s fails.", d.Field, change.ID(), c.place.ID).
			WithFix("undo that, or give the object a new name; or accept it with --allow %s", finding.ApplyRejected))
	}
}

// changedDownloads names the subcharts from elsewhere that come, go, or get another version or other values.
func changedDownloads(old, now helm.Release) []string {
	downloads := func(r helm.Release) map[string]string {
		return render.PartInGit(r.Chart.Tree, r.Chart.Name).Downloads(r.Values())
	}
	before, after := downloads(old), downloads(now)
	names := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	return lists.Filter(lists.SortedSet(names), func(name string) bool { return before[name] != after[name] })
}

func (v *comparison) compareRendered(ctx context.Context, c releaseChange, old, now helm.Release) error {
	if names := changedDownloads(old, now); len(names) > 0 {
		v.findings.Add(notChecked(c.owner.Locate(c.object),
			"The change reaches %s, which the chart of %s downloads. What that creates and deletes is not known.",
			words.List(names), c.place.ID))
	}
	before, after, err := helm.RenderUpgrade(ctx, old, now)
	if helm.MustStop(err) {
		return err
	} else if err != nil {
		v.warnOfUnrendered(c, err)
		return nil
	}
	for _, change := range proof.Diff(before.Objects, after.Objects) {
		object := change.Object()
		at := place{c.place.target, object.ID()}
		switch {
		case !change.Before.Exists():
			v.add(at, Created, c.owner)
		case change.After.Exists():
			row := v.add(at, Changed, c.owner)
			row.Restarts = change.Restarts()
			v.reportImmutable(c, change)
			// A template can put a secret value anywhere, so none is shown.
			row.Fields = lists.Map(change.Fields, func(field string) FieldChange { return FieldChange{Field: field} })
		case object.Annotation("helm.sh/resource-policy") == "keep":
			v.add(at, Abandoned, c.owner)
		default:
			v.add(at, Deleted, c.owner)
			how := fmt.Sprintf("The upgrade of %s would delete %s", c.place.ID, object.ID())
			for _, loss := range lossOf(c.owner.Locate(c.object), object, how) {
				v.findings.Add(loss.WithFix("to keep it, first have the chart annotate it with "+
					"helm.sh/resource-policy: keep, in a merge request of its own; or accept it with --allow %s",
					loss.Code))
			}
		}
	}
	return nil
}
