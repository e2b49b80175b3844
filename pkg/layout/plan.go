package layout

import (
	"cmp"
	"path"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Plan is a Flux layout. All its paths start at the repository's root.
type Plan struct {
	Environments []Environment
	// Bases hold the files that environments share, and the overrides of a kustomization.
	Bases []Folder
	Files []Placement
	// Removed lists the files that no longer stand at their old path.
	Removed []string
}

// Environment is one cluster's part of a plan.
type Environment struct {
	Name string
	// Dir holds the Kustomizations. HeldDir is set only with a bridge.
	Dir, HeldDir string
	Flux         Flux
	Apps         []App
}

// Folder is a folder with a kustomization.yaml.
type Folder struct {
	Dir string
	// Resources are files and bases.
	Resources []string
	Patches   []Patch
	ConfigMap *ConfigMap
	// Overrides are further fields of the kustomization.
	// A remote app has only patches, images and namespace, which go into its spec.
	Overrides map[string]any
}

// App is one Flux Kustomization.
type App struct {
	Name string
	// File holds the Kustomization itself.
	File string
	Folder
	// Remote is set when Folder is there, and has no kustomization.yaml of ours.
	Remote   *Remote
	Settings Settings
	// Objects are as they will be applied.
	Objects   []manifest.Object
	DependsOn []Dependency
	// Selective is set when it is ready once its HealthChecks are, whatever becomes
	// of its other objects: others depend on it, or it holds a suspended release or a Job that deletes itself.
	Selective    bool
	HealthChecks []manifest.Object
	// Encrypted and Substituted are set when it needs the Decryption and the PostBuild of its cluster's Flux.
	Encrypted, Substituted bool
}

// Dependency names a Kustomization. Namespace is empty for the app's own.
type Dependency struct {
	Namespace, Name string
}

// Patch turns an object of a file that cannot be edited into the one to apply. They differ in metadata or replicas.
type Patch struct {
	From, To manifest.Object
	// Ambiguous is set when another object of the app has the same kind and name.
	Ambiguous bool
}

// Placement is a file of the new layout, made from an old one.
type Placement struct {
	// From is empty for a generated file.
	From, To string
	// Content is nil for a file that moves unread, such as a README.
	Content *manifest.File
	// Objects are what the new file holds.
	Objects []manifest.Object
	// Offcut marks a part that is split off a file, whose comments stay with the rest.
	Offcut bool
}

// New plans a layout. The plan is complete even when findings block it.
func New(input Input) (Plan, finding.List, error) {
	tree, err := filetree.Of(input.Tree)
	if err != nil {
		return Plan{}, nil, err
	}
	p := &planner{Input: input, tree: tree, claimed: sets.Set[string]{}}
	p.Options = input.Options.WithDefaults()
	if p.Pinned == nil {
		p.Pinned = func(string) bool { return false }
	}
	if p.Hidden == nil {
		p.Hidden = func(string) bool { return false }
	}
	for _, given := range input.Clusters {
		c := p.newCluster(given)
		c.keepOneCopy()
		c.leaveReplicasToAutoscalers()
		c.gatherSharedNamespaces()
		c.order()
		c.improveNames()
		c.nameApps()
		c.suggestNames()
		p.clusters = append(p.clusters, c)
	}
	p.placeFiles()
	for _, c := range p.clusters {
		p.plan.Environments = append(p.plan.Environments, c.environment())
	}
	return p.plan, p.findings, nil
}

// WithDefaults fills in the folder names that are not set.
func (o Options) WithDefaults() Options {
	o.ClustersDir = path.Clean(cmp.Or(o.ClustersDir, "clusters"))
	o.AppsDir = path.Clean(cmp.Or(o.AppsDir, "apps"))
	o.InfrastructureDir = path.Clean(cmp.Or(o.InfrastructureDir, "infrastructure"))
	return o
}

// ClusterDir returns the folder that Flux is bootstrapped into for an environment.
func (o Options) ClusterDir(environment string) string {
	return path.Join(o.WithDefaults().ClustersDir, environment)
}

type planner struct {
	Input
	tree     *filetree.Tree
	clusters []*cluster
	// claimed holds the folders and files that the plan has given out.
	claimed  sets.Set[string]
	plan     Plan
	findings finding.List
}

func (p *planner) staysInPlace(name string) bool {
	return p.Options.InPlace || p.Stays != nil && p.Stays(name)
}
