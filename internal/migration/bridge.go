package migration

import (
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// planBridge keeps a root where it was bootstrapped, among the manifests.
// It may own the workloads, and moving it would delete them.
func (a *attempt) planBridge(c *cluster) {
	root := c.root
	if root.Instance != nil {
		c.findings.Add(finding.FluxRootUnclear.At(root.Position(),
			"This FluxInstance syncs %s, where the manifests are, and would delete them as they move.", root.Dir).
			WithFix("turn off its root's pruning with spec.kustomize.patches, " +
				"point spec.sync.path at an empty folder, and run again"))
		return
	}
	migrating := sets.Set[string]{}
	for _, source := range c.sources {
		for _, file := range source.Files {
			if source.Remote == nil {
				migrating.Insert(file.Content.Path)
			}
		}
	}
	resources := lists.Reject(a.rootResources(c), migrating.Has)
	c.kind = bridged
	c.bridge = &layout.Bridge{Dir: root.Dir, Root: root.Kustomization.ID().Name, Resources: resources}

	// With the manifests emptied, even a root that is stuck on them shows what only it applies.
	entries := map[string]filetree.Entry{}
	for _, name := range a.base.Paths() {
		entries[name], _ = a.base.Entry(name)
		if migrating.Has(name) {
			entries[name] = filetree.Bytes(0o644, nil)
		}
	}
	c.before = a.build(c, filetree.New(entries))
	c.findings.Add(finding.Bridged.At(root.Position(),
		"Flux is bootstrapped into %s, among the manifests. "+
			"Its root stays there, and a bridge leads it to %s until finalize.", root.Dir, c.dir))
	if a.base.IsDir(c.dir) && !filetree.Within(c.dir, root.Dir) && len(build.Scan(a.base, c.dir)) > 0 {
		c.findings.Add(finding.FolderInUse.At(finding.Position{File: c.dir},
			"Flux's root will move to this folder, and would then apply the YAML files that are in it already."))
	}
}

// keepRootsSettings keeps what a root among the manifests spares today: its ignored fields and,
// where the agent is stuck, its not pruning.
func (c *cluster) keepRootsSettings() {
	if c.kind != bridged {
		return
	}
	root := c.before.Root
	ignore := value.At[value.List](root.Definition.Fields, "spec", "ignore")
	mayPrune := root.Spec.Prune || !c.reads(c.root.Position().File)
	for i, source := range c.sources {
		if !slices.ContainsFunc(source.Files,
			func(f layout.File) bool { return slices.ContainsFunc(f.Objects, root.Reads) }) {
			continue
		}
		settings := &c.sources[i].Settings
		settings.Prune = settings.Prune && mayPrune
		settings.Ignore = slices.Concat(settings.Ignore, ignore)
		for _, file := range source.Files {
			for _, object := range file.Objects {
				policies := c.policies[c.scopes.Place(object, source.DefaultNamespace).ID()]
				for j, policy := range policies {
					policies[j].Prune = policy.Prune && mayPrune
					policies[j].Ignore = slices.Concat(policy.Ignore, ignore)
				}
			}
		}
	}
}

// rootResources lists what the root builds today.
// Files that the origin could not decode would stop the bridge, and stay out.
func (a *attempt) rootResources(c *cluster) []string {
	listing, listed := build.KustomizationIn(a.base, c.root.Dir)
	if !listed {
		artifact, err := build.Artifact(a.base, "")
		if err != nil {
			artifact = a.base // The proof reports the rule file that cannot be read.
		}
		return slices.DeleteFunc(build.Scan(artifact, c.root.Dir), func(name string) bool {
			return slices.Contains(a.found.Undecodable, name)
		})
	}
	data, _ := a.base.ReadFile(listing) // A file that cannot be read lists nothing, and is refused below.
	val, _, _ := yamledit.Decode(data)
	fields := value.At[value.Map](val)
	var resources []string
	for _, resource := range value.At[value.List](fields, "resources") {
		resources = append(resources, path.Join(c.root.Dir, value.At[string](resource)))
	}
	rest := value.Without(value.Without(value.Without(fields, "apiVersion"), "kind"), "resources")
	if len(rest) > 0 || len(resources) == 0 || path.Base(listing) != write.KustomizationFile {
		c.findings.Add(finding.FluxRootUnclear.At(finding.Position{File: listing, Line: 1},
			"The bridge takes the place of this file, which does more than list resources, "+
				"so Flux and the agent did not apply the same objects.").
			WithFix("make it a kustomization.yaml with only resources, " +
				"or leave the folder to Flux and just remove the gitops section"))
	}
	return resources
}
