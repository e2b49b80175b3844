package review

import (
	"cmp"
	"context"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// releaseChange is a HelmRelease at both revisions. object does not exist if the change deletes it.
type releaseChange struct {
	place          place
	owner          *build.Kustomization
	former, object manifest.Object
	before, after  helm.Index
}

// position is that of the HelmRelease, or of one of its fields.
func (c releaseChange) position(field ...string) finding.Position {
	if !c.object.Exists() {
		return c.owner.Locate(c.former, field...)
	}
	return c.owner.Locate(c.object, field...)
}

// compareReleases adds what helm-controller makes of the change.
func (v *comparison) compareReleases(ctx context.Context) error {
	if !v.before.Exists() {
		return nil
	}
	before, after := helm.NewIndex(v.before.Cluster), helm.NewIndex(v.after.Cluster)
	for _, at := range v.before.order {
		old, now := v.before.objects[at], v.after.objects[at]
		c := releaseChange{at, old.owners[0], old.Object, now.Object, before, after}
		var err error
		switch {
		case !kube.IsHelmRelease(old.Object):
		case now.owners != nil:
			c.owner = now.owners[0]
			v.warnOfReinstall(c)
			err = v.compareCharts(ctx, c)
		case !v.after.isUnknown(c.owner) && v.isDeleted(at, c.owner):
			err = v.reportUninstall(ctx, c)
		}
		if err != nil {
			return helm.Release{Position: c.position(), Chart: helm.Chart{Name: kube.Chart(c.former)}}.StoppedAt(err)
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
