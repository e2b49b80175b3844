package migrate

import (
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// meetFlux fits a cluster to the Flux that is already there, if there is one.
func (m *migration) meetFlux(c *Cluster) {
	c.Root = m.rootFor(c)
	if c.Root.Instance != nil && !filetree.Within(c.Dir, c.Root.Dir) {
		c.Dir = c.Root.Dir
	}
	if c.Root.Exists() && (c.hasFilesIn(c.Root.Dir) || !c.Root.Leads(m.base, c.Dir)) {
		m.planBridge(c)
	} else {
		m.join(c)
	}
	root := c.Root.Kustomization
	if len(c.Before) > 0 {
		root = c.Before[0].Definition
	}
	c.Flux.Namespace, c.Flux.Source = root.ID().Namespace, root.Text("spec", "sourceRef", "name")
	c.Flux.Decryption = value.At[value.Map](root.Fields, "spec", "decryption")
	// A bridge lists the encrypted files too, and its root refuses them without a key of its own.
	if m.SOPSSecret != "" && (c.Flux.Bridge == nil || c.Flux.Decryption != nil) {
		c.Flux.Decryption = value.Map{"provider": "sops", "secretRef": value.Map{"name": m.SOPSSecret}}
	}
	for _, ks := range c.Before {
		existing := layout.Kustomization{Namespace: ks.ID().Namespace, Name: ks.Name(), Root: ks.Parent == nil, Objects: ks.Objects}
		c.Flux.Existing = append(c.Flux.Existing, existing)
	}
	c.shareAccess()
	version := c.Root.VersionOr(m.FluxVersion)
	c.Flux.LacksOrphan = !version.HasOrphan()
	if !version.Supported() {
		m.findings.Add(finding.FluxTooOld.At(c.Root.Position(), "Flux %s is older than 2.3, the first that serves all that agent2flux writes.", version))
	}
	for _, source := range c.Sources {
		if len(source.Settings.Ignore) > 0 && !version.AtLeast(9) {
			m.findings.Add(finding.FluxTooOld.At(source.Position, "%s ignores differences, which a Kustomization can do from Flux 2.9, and this is %s.", source.Name, version))
		}
	}
	if c.Repointed = c.Root.Branch != "" && m.Reading.BaseBranch != "" && c.Root.Branch != m.Reading.BaseBranch; c.Repointed {
		m.findings.Add(finding.FluxBranchDiffers.At(c.Root.Position(),
			"Flux follows the branch %s, but this migrates %s. Flux would never see the merge, and the two branches may hold different manifests.",
			c.Root.Branch, m.Reading.BaseBranch))
	}
}

func (c Cluster) hasFilesIn(dir string) bool {
	return slices.ContainsFunc(c.Sources, func(s layout.Source) bool {
		return s.Remote == nil && slices.ContainsFunc(s.Files, func(f layout.File) bool { return !f.Generated && filetree.Within(f.Content.Path, dir) })
	})
}

// rootFor prefers a root that is at the cluster's folder to one that is among its manifests.
func (m *migration) rootFor(c *Cluster) fluxrepo.Root {
	for _, belongs := range []func(fluxrepo.Root) bool{
		func(root fluxrepo.Root) bool { return root.Dir == c.Dir },
		func(root fluxrepo.Root) bool { return c.hasFilesIn(root.Dir) || c.reads(root.Position().File) },
		func(root fluxrepo.Root) bool { return root.Leads(m.base, c.Dir) },
	} {
		roots := slices.DeleteFunc(slices.Clone(m.Roots), func(root fluxrepo.Root) bool { return !belongs(root) })
		if len(roots) > 1 {
			m.findings.Add(finding.FluxRootUnclear.At(roots[1].Position(), "This root and %s both seem to be the Flux of %s.", roots[0].Position(), c.Name))
		}
		if len(roots) > 0 {
			return roots[0]
		}
	}
	return fluxrepo.Planned(c.Dir)
}

// checkRoots looks for a root that two clusters claim, or that none does although one needs a root.
func (m *migration) checkRoots() {
	rootless := slices.IndexFunc(m.Clusters, func(c Cluster) bool { return !c.Root.Exists() })
	for _, root := range m.Roots {
		claimants := slices.DeleteFunc(slices.Clone(m.Clusters), func(c Cluster) bool { return c.Root.Position() != root.Position() })
		if len(claimants) > 1 {
			m.findings.Add(finding.FluxRootUnclear.At(root.Position(), "This root seems to be the Flux of both %s and %s.", claimants[0].Name, claimants[1].Name))
		}
		if len(claimants) > 0 || rootless < 0 || m.origin.Pinned(root.Position().File) {
			continue
		}
		if !slices.ContainsFunc(fluxrepo.Environments(m.base, m.Roots), func(env fluxrepo.Environment) bool { return env.Migrated && env.Root.Dir == root.Dir }) {
			c := m.Clusters[rootless]
			m.findings.Add(finding.FluxRootUnused.At(root.Position(), "Flux is bootstrapped at %s, which is taken to be another cluster than %s.", root.Dir, c.Name).
				WithFix("if it is the same cluster, join it with --clusters-dir %s --env %s=%s", path.Dir(root.Dir), c.Deployers[0], path.Base(root.Dir)))
		}
	}
}

// join adds to a root that reads the cluster's folder, or will once it is bootstrapped.
func (m *migration) join(c *Cluster) {
	c.Flux.Listing, _ = build.KustomizationIn(m.base, c.Root.Dir)
	if c.Flux.Listing == "" && !slices.ContainsFunc(m.base.Under(c.Root.Dir), kube.IsYAML) {
		return
	}
	c.Before = m.walker(c, m.base).Build(c.Root.Kustomization)
	top := c.Before[0]
	if !c.Root.Exists() && (top.Err != nil || slices.ContainsFunc(top.Objects, func(o manifest.Object) bool { return !fluxapi.IsFlux(o) })) {
		c.Before = nil
		m.findings.Add(finding.FolderInUse.At(finding.Position{File: c.Dir}, "Flux would apply every YAML file in this folder, and it holds some already.").
			WithFix("choose another folder, as with --clusters-dir flux/clusters"))
	} else if top.Err != nil {
		m.findings.Add(finding.BuildFailed.At(top.Position(), "Flux's root for %s does not build as it is: %v.", c.Name, top.Err).
			WithFix("run agent2flux check, and mend what it reports first"))
	}
}

func (m *migration) walker(c *Cluster, tree *filetree.Tree) build.Walker {
	applied := make(map[manifest.ID]bool, len(c.Applied))
	for _, object := range c.Applied {
		applied[object.ID()] = true
	}
	// A Flux Kustomization that the origin applied is an object like any other, and what it deploys is not at stake.
	return build.Walker{Tree: tree, Sources: m.elsewhere, Opaque: func(id manifest.ID) bool { return applied[id] }}
}

// followBase points a root that follows another branch at the one that is being migrated.
func (m *migration) followBase(w *write.Writer) {
	for _, c := range m.Clusters {
		if c.Repointed && c.Root.SystemDir != "" {
			name := c.Root.Position().File
			w.Changes.Write(name, w.EditObjects(m.base, name, func(object manifest.Object) manifest.Object {
				if !fluxapi.IsGitRepository(object) {
					return object
				}
				return object.With(value.Map{"branch": m.Reading.BaseBranch}, "spec", "ref")
			}))
		}
	}
}
