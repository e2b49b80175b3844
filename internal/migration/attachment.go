package migration

import (
	"fmt"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// attachmentKind is how Flux comes to read a cluster's folder.
type attachmentKind int

const (
	// fresh means that Flux is yet to be bootstrapped, at that folder.
	fresh attachmentKind = iota
	// joined means that a root reads the folder already.
	joined
	// bridged means that a root stands among the manifests, and a bridge leads it to the folder.
	bridged
)

// attachment is the Flux that takes an environment over.
type attachment struct {
	kind attachmentKind
	dir  string
	root fluxrepo.Root
	// before is what it builds today.
	before build.Cluster
	// listing is the kustomization.yaml of a root that is not bridged, if it has one.
	listing string
	bridge  *layout.Bridge
	// move is set when the root does not follow the branch that is migrated.
	move *branchMove
}

// definition returns the root's Kustomization after its own patches.
func (t attachment) definition() manifest.Object {
	if t.before.Exists() {
		return t.before.Root.Definition
	}
	return t.root.Kustomization
}

// repository returns the root's source after its own patches. It is empty if that is not in the repository.
func (t attachment) repository() manifest.Object {
	if t.before.Exists() {
		return t.before.Root.Repository
	}
	return t.root.Source
}

func (t attachment) sourceID() manifest.ID {
	return fluxapi.Reference(t.definition(), fluxapi.SourceGroup, "GitRepository", "spec", "sourceRef")
}

// scans reports whether the root would take a new file at this path for a manifest, now or after finalize.
func (t attachment) scans(name string) bool {
	isListed := t.listing != "" || t.kind == bridged && t.root.Dir == t.dir
	isBelow := filetree.Within(name, t.dir) || t.kind != bridged && filetree.Within(name, t.root.Dir)
	return kube.IsYAML(name) && !isListed && isBelow
}

// attach finds an environment its folder and its root. It does not change the environment.
func (a *attempt) attach(e environment) *cluster {
	fits := func(c *cluster) bool { return !a.isFileAbove(c.dir) && !needsOtherFolders(c.findings) }
	usual := a.Layout.ClusterDir(e.name)
	c := a.attachAt(e, usual)
	if fits(c) || a.Layout.ClustersDir != "" {
		return c
	}
	spare := a.attachAt(e, path.Join(spareDir, usual))
	if !fits(spare) {
		return c
	}
	spare.findings.Add(finding.PathChosen.At(finding.Position{File: usual},
		"This path is in use, so the Kustomizations of %s go to %s.", e.name, spare.dir).
		WithFix("nothing, or choose with --clusters-dir"))
	return spare
}

func (a *attempt) isFileAbove(dir string) bool {
	_, isEntry := a.base.Entry(dir)
	return isEntry || dir != "." && a.isFileAbove(path.Dir(dir))
}

func (a *attempt) attachAt(e environment, dir string) *cluster {
	c := &cluster{environment: e, attachment: attachment{dir: dir}}
	c.root = a.findRoot(c)
	if c.root.Exists() {
		c.kind = joined
	}
	if c.root.Instance != nil && !filetree.Within(c.dir, c.root.Dir) {
		c.dir = c.root.Dir
	}
	if c.root.Exists() && (c.hasFilesIn(c.root.Dir) || !c.root.Leads(a.base, c.dir)) {
		a.planBridge(c)
	} else {
		a.join(c)
	}
	a.checkSource(c)
	return c
}

// findRoot prefers a root that is at the cluster's folder to one that is among its manifests.
func (a *attempt) findRoot(c *cluster) fluxrepo.Root {
	for _, belongs := range []func(fluxrepo.Root) bool{
		func(root fluxrepo.Root) bool { return root.Dir == c.dir },
		func(root fluxrepo.Root) bool { return c.hasFilesIn(root.Dir) || c.reads(root.Position().File) },
		func(root fluxrepo.Root) bool { return root.Leads(a.base, c.dir) },
	} {
		roots := lists.Filter(a.flux.Roots, belongs)
		if len(roots) > 1 {
			c.findings.Add(finding.FluxRootUnclear.At(roots[1].Position(),
				"This root and %s both seem to be the Flux of %s.", roots[0].Position(), c.name))
		}
		if len(roots) > 0 {
			return roots[0]
		}
	}
	return fluxrepo.Planned(c.dir)
}

// checkRoots looks for a root that two clusters claim, or that none does although one needs a root.
func (a *attempt) checkRoots() {
	rootless := a.freshClusters()
	for _, root := range a.flux.Roots {
		claimants := lists.Filter(a.clusters, func(c *cluster) bool { return c.root.Position() == root.Position() })
		isMigrated := slices.ContainsFunc(a.flux.Clusters, func(c fluxrepo.Cluster) bool {
			return c.Migrated && c.Root.Dir == root.Dir
		})
		switch {
		case len(claimants) > 1:
			a.findings.Add(finding.FluxRootUnclear.At(root.Position(),
				"This root seems to be the Flux of both %s and %s.", claimants[0].name, claimants[1].name))
		case a.isOfADeletedSection(root):
		case len(claimants) == 0 && len(rootless) > 0 && !isMigrated && !a.found.Pinned(root.Position().File):
			a.findings.Add(finding.FluxRootUnused.At(root.Position(),
				"Flux is bootstrapped at %s, which is taken to be another cluster than %s.",
				root.Dir, rootless[0].name).
				WithFix("%s", joinFix(root, rootless[0])))
		}
	}
}

func (a *attempt) freshClusters() []*cluster {
	return lists.Filter(a.clusters, func(c *cluster) bool { return c.kind == fresh })
}

func joinFix(root fluxrepo.Root, c *cluster) string {
	return fmt.Sprintf("if it is the same cluster, join it with --clusters-dir %s --env %s=%s",
		path.Dir(root.Dir), c.deployments[0].Name,
		path.Base(root.Dir))
}

// join adds to a root that reads the cluster's folder, or will once it is bootstrapped.
func (a *attempt) join(c *cluster) {
	c.listing, _ = build.KustomizationIn(a.base, c.root.Dir)
	if c.listing == "" && !slices.ContainsFunc(a.base.Under(c.root.Dir), kube.IsYAML) {
		return
	}
	built := a.build(c, a.base)
	if c.kind == fresh && (built.Root.Err != nil || !lists.Every(built.Root.Objects, fluxapi.IsFlux)) {
		c.findings.Add(finding.FolderInUse.At(finding.Position{File: c.dir},
			"Flux would apply every YAML file in this folder, and it holds some already.").
			WithFix("choose another folder, as with --clusters-dir flux/clusters"))
		return
	}
	c.before = built
	if err := built.Root.Err; err != nil {
		c.findings.Add(finding.BuildFailed.At(built.Root.Position(),
			"Flux's root for %s does not build as it is: %v.", c.name, err).
			WithFix("run agent2flux check, and fix what it reports first"))
	}
}

// build returns what a cluster's root builds from a tree.
func (a *attempt) build(c *cluster, tree *filetree.Tree) build.Cluster {
	// A Flux Kustomization that the origin applied is an object like any other. What it deploys is a bystander.
	applied := sets.New(lists.Map(c.applied, manifest.Object.ID)...)
	return c.root.Build(build.Walker{Tree: tree, Sources: a.survey.sources, Opaque: applied.Has})
}
