package migration

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// spareDir holds the layout's folders where their usual places are taken. A folder that the user chose never moves.
const spareDir = "flux"

// settle finds a cluster its folder and its root.
func (in input) settle(name string, deployments []origin.Deployment) (cluster, finding.List) {
	at := func(dir string) (cluster, finding.List, bool) {
		c := in.newCluster(name, deployments)
		c.Dir = dir
		c, findings := in.attachRoot(c)
		return c, findings, !in.isFileAbove(c.Dir) && !slices.ContainsFunc(findings, isAboutAFolder)
	}
	usual := in.Layout.ClusterDir(name)
	c, findings, fits := at(usual)
	if fits || in.Layout.ClustersDir != "" {
		return c, findings
	}
	if other, aboutOther, fits := at(path.Join(spareDir, usual)); fits {
		return other, append(aboutOther, finding.PathChosen.At(finding.Position{File: usual},
			"This path is in use, so the Kustomizations of %s go to %s.", name, other.Dir).WithFix("nothing, or choose with --clusters-dir"))
	}
	return c, findings
}

func (in input) isFileAbove(dir string) bool {
	_, isEntry := in.base.Entry(dir)
	return isEntry || dir != "." && in.isFileAbove(path.Dir(dir))
}

// isAboutAFolder reports a blocker that other folders may cure.
func isAboutAFolder(f finding.Finding) bool {
	return f.Code == finding.FolderInUse || f.Code == finding.ProofFailed && strings.Contains(f.Message, "would see changes to")
}

// withSpareFolders returns the options with the apps' folders moved aside, and whether that is anything new.
func (o Options) withSpareFolders() (Options, bool) {
	given, usual := o.Layout, o.Layout.WithDefaults()
	o.Layout.AppsDir = cmp.Or(given.AppsDir, path.Join(spareDir, usual.AppsDir))
	o.Layout.InfrastructureDir = cmp.Or(given.InfrastructureDir, path.Join(spareDir, usual.InfrastructureDir))
	return o, o.Layout != given && o.Validate() == nil
}
