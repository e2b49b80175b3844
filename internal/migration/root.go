package migration

import (
	"fmt"
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// attachRoot fits a cluster to the Flux that is already there, if there is one.
func (in input) attachRoot(c cluster) (cluster, finding.List) {
	var ambiguous, findings finding.List
	c.root, ambiguous = in.rootFor(c)
	if c.root.Instance != nil && !filetree.Within(c.Dir, c.root.Dir) {
		c.Dir = c.root.Dir
	}
	if c.root.Exists() && (c.hasFilesIn(c.root.Dir) || !c.root.Leads(in.base, c.Dir)) {
		c, findings = in.planBridge(c)
	} else {
		c, findings = in.join(c)
	}
	root := c.definition()
	c.Flux.ServiceAccount = root.Text("spec", "serviceAccountName")
	c.source = fluxapi.Reference(root, fluxapi.SourceGroup, "GitRepository", "spec", "sourceRef")
	c.Flux.Namespace, c.Flux.Source = root.ID().Namespace, c.source.Name
	c.Flux.Decryption = value.At[value.Map](root.Fields, "spec", "decryption")
	// A bridge lists the encrypted files too, and its root refuses them without a key of its own.
	if in.SOPSSecret != "" && (c.Flux.Bridge == nil || c.Flux.Decryption != nil) {
		c.Flux.Decryption = value.Map{"provider": "sops", "secretRef": value.Map{"name": in.SOPSSecret}}
	}
	for _, ks := range c.before {
		c.Flux.Existing = append(c.Flux.Existing, layout.Kustomization{
			Namespace: ks.ID().Namespace, Name: ks.Name(), Root: ks.Parent == nil, Suspended: ks.Spec.Suspend, Objects: ks.Objects,
		})
	}
	c = c.withRootsSettings()
	version := c.root.VersionOr(in.FluxVersion)
	c.Flux.LacksOrphan = !version.HasOrphan()
	c, aboutSource := in.checkSource(c)
	return c.withSharedAccess(), slices.Concat(ambiguous, findings, aboutSource, c.checkRights(), c.checkTransforms(), c.checkVersion(version))
}

func (c cluster) checkVersion(version fluxapi.Version) finding.List {
	var findings finding.List
	if !version.Supported() {
		findings.Add(finding.FluxTooOld.At(c.root.Position(),
			"Flux %s is older than 2.3, the first that serves all that agent2flux writes.", version))
	}
	for _, release := range c.releases {
		if release.NoHistory && version.Supported() && !version.AtLeast(4) {
			findings.Add(finding.FluxTooOld.At(release.Position,
				"%s must be installed over Argo CD's objects, which Flux can do from 2.4, and this is %s.", release.Name, version))
		}
	}
	for _, source := range c.Sources {
		if len(source.Settings.Ignore) > 0 && !version.AtLeast(fluxapi.IgnoreSince) {
			findings.Add(finding.FluxTooOld.At(source.Position,
				"%s ignores differences, which a Kustomization can do from Flux 2.9, and this is %s.", source.Name, version))
		}
	}
	return findings
}

func (c cluster) hasFilesIn(dir string) bool {
	return slices.ContainsFunc(c.Sources, func(s layout.Source) bool {
		return s.Remote == nil && slices.ContainsFunc(s.Files, func(f layout.File) bool {
			return !f.Generated && filetree.Within(f.Content.Path, dir)
		})
	})
}

// rootFor prefers a root that is at the cluster's folder to one that is among its manifests.
func (in input) rootFor(c cluster) (fluxrepo.Root, finding.List) {
	var findings finding.List
	for _, belongs := range []func(fluxrepo.Root) bool{
		func(root fluxrepo.Root) bool { return root.Dir == c.Dir },
		func(root fluxrepo.Root) bool { return c.hasFilesIn(root.Dir) || c.reads(root.Position().File) },
		func(root fluxrepo.Root) bool { return root.Leads(in.base, c.Dir) },
	} {
		roots := slices.DeleteFunc(slices.Clone(in.flux.Roots), func(root fluxrepo.Root) bool { return !belongs(root) })
		if len(roots) > 1 {
			findings.Add(finding.FluxRootUnclear.At(roots[1].Position(),
				"This root and %s both seem to be the Flux of %s.", roots[0].Position(), c.Name))
		}
		if len(roots) > 0 {
			return roots[0], findings
		}
	}
	return fluxrepo.Planned(c.Dir), nil
}

// checkRoots looks for a root that two clusters claim, or that none does although one needs a root.
func (in input) checkRoots(clusters []cluster) finding.List {
	var findings finding.List
	rootless := slices.IndexFunc(clusters, func(c cluster) bool { return !c.root.Exists() })
	for _, root := range in.flux.Roots {
		claimants := slices.DeleteFunc(slices.Clone(clusters), func(c cluster) bool { return c.root.Position() != root.Position() })
		if len(claimants) > 1 {
			findings.Add(finding.FluxRootUnclear.At(root.Position(),
				"This root seems to be the Flux of both %s and %s.", claimants[0].Name, claimants[1].Name))
		}
		if len(claimants) > 0 || rootless < 0 || in.found.Pinned(root.Position().File) {
			continue
		}
		if !slices.ContainsFunc(in.flux.Clusters, func(c fluxrepo.Cluster) bool { return c.Migrated && c.Root.Dir == root.Dir }) {
			c := clusters[rootless]
			findings.Add(finding.FluxRootUnused.At(root.Position(),
				"Flux is bootstrapped at %s, which is taken to be another cluster than %s.", root.Dir, c.Name).
				WithFix("%s", joinFix(root, c)))
		}
	}
	return findings
}

func joinFix(root fluxrepo.Root, c cluster) string {
	return fmt.Sprintf("if it is the same cluster, join it with --clusters-dir %s --env %s=%s", path.Dir(root.Dir), c.Deployers[0],
		path.Base(root.Dir))
}

// join adds to a root that reads the cluster's folder, or will once it is bootstrapped.
func (in input) join(c cluster) (cluster, finding.List) {
	c.Flux.Listing, _ = build.KustomizationIn(in.base, c.root.Dir)
	if c.Flux.Listing == "" && !slices.ContainsFunc(in.base.Under(c.root.Dir), kube.IsYAML) {
		return c, nil
	}
	var findings finding.List
	c.before = c.root.Build(in.walker(c, in.base))
	top := c.before[0]
	if !c.root.Exists() && (top.Err != nil || slices.ContainsFunc(top.Objects, func(o manifest.Object) bool { return !fluxapi.IsFlux(o) })) {
		c.before = nil
		findings.Add(finding.FolderInUse.At(finding.Position{File: c.Dir},
			"Flux would apply every YAML file in this folder, and it holds some already.").
			WithFix("choose another folder, as with --clusters-dir flux/clusters"))
	} else if top.Err != nil {
		findings.Add(finding.BuildFailed.At(top.Position(), "Flux's root for %s does not build as it is: %v.", c.Name, top.Err).
			WithFix("run agent2flux check, and fix what it reports first"))
	}
	return c, findings
}

func (in input) walker(c cluster, tree *filetree.Tree) build.Walker {
	applied := make(map[manifest.ID]bool, len(c.applied))
	for _, object := range c.applied {
		applied[object.ID()] = true
	}
	// A Flux Kustomization that the origin applied is an object like any other. What it deploys is a bystander.
	return build.Walker{Tree: tree, Sources: in.sources, Opaque: func(id manifest.ID) bool { return applied[id] }}
}
