package review

import (
	"cmp"
	"context"
	"fmt"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/helm/render"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// chartChange is a HelmRelease at both revisions.
type chartChange struct {
	place    place
	owner    *build.Kustomization
	object   manifest.Object
	old, now helm.Release
}

// compareCharts adds what the change does to the objects of the charts that are in Git.
func (v *comparison) compareCharts(ctx context.Context) error {
	if !v.before.Exists() {
		return nil
	}
	before, after := helm.NewIndex(v.before.Cluster), helm.NewIndex(v.after.Cluster)
	for _, at := range v.after.order {
		old, now := v.before.objects[at], v.after.objects[at]
		if !kube.IsHelmRelease(now.Object) || old.owners == nil || kube.IsSuspendedRelease(now.Object) {
			continue
		}
		c := chartChange{place: at, owner: now.owners[0], object: now.Object}
		var oldErr, err error
		c.old, oldErr = before.Read(old.Object)
		c.now, err = after.Read(now.Object)
		oldChart, chart := before.GitChartDigest(old.Object), after.GitChartDigest(now.Object)
		if oldChart == "" || chart == "" {
			continue
		}
		if err = cmp.Or(err, oldErr); err != nil {
			if oldChart != chart || !value.Equal(old.Fields, now.Fields) {
				v.warnOfUnrendered(c, err)
			}
			continue
		}
		isEdited := oldChart != chart || !value.Equal(c.old.Packed().Values(), c.now.Packed().Values())
		if isEdited && c.keepsItsPackage(old.Object) {
			v.findings.Add(finding.ChartVersionChanges.At(c.owner.Locate(c.object, "spec", "chart"),
				"%s has changed, and the version in its Chart.yaml has not, so Flux never deploys that for %s.",
				c.now.Chart.Name, at.ID).
				WithFix("raise the version, or set reconcileStrategy: Revision"))
			c.now, isEdited = c.now.WithPackageOf(c.old), false
		}
		if isEdited || !value.Equal(c.old.Values(), c.now.Values()) {
			if err := v.compareRendered(ctx, c); err != nil {
				return err
			}
		}
	}
	return nil
}

// keepsItsPackage reports whether source-controller sees no reason to pack the chart again.
func (c chartChange) keepsItsPackage(old manifest.Object) bool {
	version := func(r helm.Release) string { return render.InGit(r.Chart.Tree, r.Chart.Name).Version() }
	return !c.now.FollowsCommits && version(c.old) == version(c.now) &&
		value.Equal(value.Get(old.Fields, "spec", "chart"), value.Get(c.object.Fields, "spec", "chart"))
}

func (v *comparison) warnOfUnrendered(c chartChange, err error) {
	v.findings.Add(notChecked(c.owner.Locate(c.object),
		"What the change does to the objects of %s is not known: %v.", c.place.ID, err))
}

func (v *comparison) compareRendered(ctx context.Context, c chartChange) error {
	old, now, err := helm.RenderUpgrade(ctx, c.old, c.now)
	if helm.MustStop(err) {
		c.now.Position = c.owner.Locate(c.object)
		return c.now.StoppedAt(err)
	} else if err != nil {
		v.warnOfUnrendered(c, err)
		return nil
	}
	for _, change := range proof.Diff(old.Objects, now.Objects) {
		object := change.Object()
		at := place{c.place.target, object.ID()}
		switch {
		case !change.Before.Exists():
			v.add(at, Created, c.owner)
		case change.After.Exists():
			row := v.add(at, Changed, c.owner)
			row.Restarts = change.Restarts()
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
