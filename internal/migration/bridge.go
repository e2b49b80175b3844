package migration

import (
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// planBridge keeps a root where it was bootstrapped, among the manifests. It may own the workloads, and moving it would delete them.
func (in input) planBridge(c cluster) (cluster, finding.List) {
	var findings finding.List
	root := c.root
	if root.Instance != nil {
		findings.Add(finding.FluxRootUnclear.At(root.Position(),
			"This FluxInstance syncs %s, where the manifests are, and would delete them as they move.", root.Dir).
			WithFix("turn off its root's pruning with spec.kustomize.patches, point spec.sync.path at an empty folder, and run again"))
		return c, findings
	}
	migrating := map[string]bool{}
	for _, source := range c.Sources {
		for _, file := range source.Files {
			migrating[file.Content.Path] = migrating[file.Content.Path] || source.Remote == nil
		}
	}
	resources, findings := in.rootResources(c)
	resources = slices.DeleteFunc(resources, func(name string) bool { return migrating[name] })
	c.Flux.Bridge = &layout.Bridge{Dir: root.Dir, Root: root.Kustomization.ID().Name, Resources: resources}

	// With the manifests emptied, even a root that is stuck on them shows what only it applies.
	entries := map[string]filetree.Entry{}
	for _, name := range in.base.Paths() {
		entries[name], _ = in.base.Entry(name)
		if migrating[name] {
			entries[name] = filetree.Bytes(0o644, nil)
		}
	}
	c.before = c.root.Build(in.walker(c, filetree.New(entries)))
	findings.Add(finding.Bridged.At(root.Position(),
		"Flux is bootstrapped into %s, among the manifests. Its root stays there, and a bridge leads it to %s until finalize.", root.Dir, c.Dir))
	if in.base.IsDir(c.Dir) && !filetree.Within(c.Dir, root.Dir) && len(build.Scan(in.base, c.Dir)) > 0 {
		findings.Add(finding.FolderInUse.At(finding.Position{File: c.Dir},
			"Flux's root will move to this folder, and would then apply the YAML files that are in it already."))
	}
	return c, findings
}

// withRootsSettings keeps what a root among the manifests spares today: its ignored fields and, where the agent is stuck, its not pruning.
func (c cluster) withRootsSettings() cluster {
	if c.Flux.Bridge == nil {
		return c
	}
	root := c.builtRoot()
	ignore := value.At[value.List](root.Definition.Fields, "spec", "ignore")
	mayPrune := root.Spec.Prune || !c.reads(c.root.Position().File)
	for i, source := range c.Sources {
		if !slices.ContainsFunc(source.Files, func(f layout.File) bool { return slices.ContainsFunc(f.Objects, root.Reads) }) {
			continue
		}
		settings := &c.Sources[i].Settings
		settings.Prune, settings.Ignore = settings.Prune && mayPrune, slices.Concat(settings.Ignore, ignore)
		for _, file := range source.Files {
			for _, object := range file.Objects {
				policies := c.policies[c.Scopes.Place(object, source.DefaultNamespace).ID()]
				for j, policy := range policies {
					policies[j].Prune, policies[j].Ignore = policy.Prune && mayPrune, slices.Concat(policy.Ignore, ignore)
				}
			}
		}
	}
	return c
}

// rootResources lists what the root builds today. Files that the origin could not decode would stop the bridge, and stay out.
func (in input) rootResources(c cluster) ([]string, finding.List) {
	listing, listed := build.KustomizationIn(in.base, c.root.Dir)
	if !listed {
		artifact, err := build.Artifact(in.base, "")
		if err != nil {
			artifact = in.base // The proof reports the rule file that cannot be read.
		}
		return slices.DeleteFunc(build.Scan(artifact, c.root.Dir), func(name string) bool {
			return slices.Contains(in.found.Undecodable, name)
		}), nil
	}
	data, _ := in.base.ReadFile(listing) // A file that cannot be read lists nothing, and is refused below.
	val, _, _ := yamledit.Decode(data)
	fields := value.At[value.Map](val)
	var resources []string
	var findings finding.List
	for _, resource := range value.At[value.List](fields, "resources") {
		resources = append(resources, path.Join(c.root.Dir, value.At[string](resource)))
	}
	rest := value.Without(value.Without(value.Without(fields, "apiVersion"), "kind"), "resources")
	if len(rest) > 0 || len(resources) == 0 || path.Base(listing) != write.KustomizationFile {
		findings.Add(finding.FluxRootUnclear.At(finding.Position{File: listing, Line: 1},
			"The bridge takes the place of this file, which does more than list resources, so Flux and the agent did not apply the same objects.").
			WithFix("make it a kustomization.yaml with only resources, or leave the folder to Flux and just remove the gitops section"))
	}
	return resources, findings
}
