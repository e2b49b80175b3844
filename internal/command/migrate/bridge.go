package migrate

import (
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// planBridge keeps a root where it was bootstrapped, among the manifests. It may own the workloads, and moving it would delete them.
func (m *migration) planBridge(c *Cluster) {
	root := c.Root
	if root.Instance != nil {
		m.findings.Add(finding.FluxRootUnclear.At(root.Position(), "This FluxInstance syncs %s, where the manifests are, and would delete them as they move.", root.Dir).
			WithFix("turn off its root's pruning with spec.kustomize.patches, point spec.sync.path at an empty folder, and run again"))
		return
	}
	migrating := map[string]bool{}
	for _, source := range c.Sources {
		for _, file := range source.Files {
			migrating[file.Content.Path] = migrating[file.Content.Path] || source.Remote == nil
		}
	}
	resources := slices.DeleteFunc(m.rootResources(c), func(name string) bool { return migrating[name] })
	c.Flux.Bridge = &layout.Bridge{Dir: root.Dir, Root: root.Kustomization.ID().Name, Resources: resources}

	// With the manifests emptied, even a root that is stuck on them shows what only it applies.
	entries := map[string]filetree.Entry{}
	for _, name := range m.base.Paths() {
		if entries[name], _ = m.base.Entry(name); migrating[name] {
			entries[name] = filetree.Bytes(0o644, nil)
		}
	}
	c.Before = m.walker(c, filetree.New(entries)).Build(root.Kustomization)
	m.findings.Add(finding.Bridged.At(root.Position(),
		"Flux is bootstrapped into %s, among the manifests. Its root stays there, and a bridge leads it to %s until finalize.", root.Dir, c.Dir))
	if m.base.IsDir(c.Dir) && !filetree.Within(c.Dir, root.Dir) && len(build.Scan(m.base, c.Dir)) > 0 {
		m.findings.Add(finding.FolderInUse.At(finding.Position{File: c.Dir}, "Flux's root will move to this folder, and would then apply the YAML files that are in it already."))
	}
}

// rootResources lists what the root builds today. Files that the origin could not decode would stop the bridge, and stay out.
func (m *migration) rootResources(c *Cluster) []string {
	listing, listed := build.KustomizationIn(m.base, c.Root.Dir)
	if !listed {
		artifact, err := build.Artifact(m.base, "")
		if err != nil {
			artifact = m.base // The proof reports the rule file that cannot be read.
		}
		return slices.DeleteFunc(build.Scan(artifact, c.Root.Dir), func(name string) bool { return slices.Contains(m.Reading.Undecodable, name) })
	}
	data, _ := m.base.ReadFile(listing) // A file that cannot be read lists nothing, and is refused below.
	val, _, _ := yamledit.Decode(data)
	fields := value.At[value.Map](val)
	var resources []string
	for _, resource := range value.At[value.List](fields, "resources") {
		resources = append(resources, path.Join(c.Root.Dir, value.At[string](resource)))
	}
	rest := value.Without(value.Without(value.Without(fields, "apiVersion"), "kind"), "resources")
	if len(rest) > 0 || len(resources) == 0 || path.Base(listing) != write.KustomizationFile {
		m.findings.Add(finding.FluxRootUnclear.At(finding.Position{File: listing, Line: 1},
			"The bridge takes the place of this file, which does more than list resources, so Flux and the agent did not apply the same objects.").
			WithFix("make it a kustomization.yaml with only resources, or leave the folder to Flux and just remove the gitops section"))
	}
	return resources
}
