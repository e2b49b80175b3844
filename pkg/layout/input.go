// Package layout plans a Flux repository: which apps each cluster has, which of
// them owns each object, in what order they apply, and where their files go.
// It reads no file and knows nothing of where its input came from.
package layout

import (
	"io/fs"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Input is everything that a plan depends on.
type Input struct {
	Clusters []Cluster
	Options  Options
	// Project is its path on GitLab, if known. An app with no better name is called after it.
	Project string
	// Tree is the repository. Only its paths are looked at.
	Tree fs.FS
	// Pinned reports whether something else goes on reading a path, so that a
	// file there may not change and none may appear. It may be nil.
	Pinned func(path string) bool
	// Stays reports whether a manifest is to be read where it is, as all are with InPlace. It may be nil.
	Stays func(path string) bool
	// Hidden reports whether Flux would leave out a file because of its name, so that it needs another. It may be nil.
	Hidden func(path string) bool
}

// Options are the user's choices. An empty folder name stands for its default.
type Options struct {
	// InPlace leaves manifests where they are.
	InPlace                                 bool
	ClustersDir, AppsDir, InfrastructureDir string
}

// Cluster is one environment and what is deployed to it.
type Cluster struct {
	// Name is a DNS label.
	Name string
	// Dir gets its Kustomizations. It defaults to Options.ClusterDir(Name).
	Dir string
	// Deployers name what deploys to it today. An app is better not called after one.
	Deployers []string
	Sources   []Source
	Flux      Flux
	// Scopes say which kinds have a namespace there.
	Scopes manifest.Scopes
}

// Flux describes the Flux that runs, or will run, in a cluster.
type Flux struct {
	// Namespace holds the Kustomizations, and Source names the GitRepository for this repository.
	// Both default to flux-system.
	Namespace, Source string
	// LacksOrphan is set for Flux older than 2.5, which has no deletionPolicy.
	LacksOrphan bool
	// Decryption is the spec.decryption for apps with SOPS files.
	Decryption map[string]any
	// ServiceAccount is the account that the Kustomizations act as, under multi-tenancy lockdown.
	ServiceAccount string
	// PostBuild is the spec.postBuild for the apps with an object that is Substituted.
	// Verbatim objects are annotated so that no postBuild changes them.
	PostBuild             map[string]any
	Substituted, Verbatim sets.Set[manifest.ID]
	// Existing are the Kustomizations that are there already and stay.
	Existing []Kustomization
	// Listing is the root's kustomization file, if it has one that must name each new file.
	Listing string
	Bridge  *Bridge
}

// Bridge keeps a root Kustomization at a folder among the manifests, while these pass to new owners.
type Bridge struct {
	// Dir is what the root reads, and Root is its name.
	Dir, Root string
	// Resources are the files and folders that it goes on applying.
	Resources []string
}

// Kustomization is one that Flux already runs, with the objects that it applies.
type Kustomization struct {
	Namespace, Name string
	// Root marks one that applies the new Kustomizations, so that they cannot wait for it.
	Root bool
	// Suspended marks one that never reaches a new commit, so that they cannot wait for it either.
	Suspended bool
	Objects   []manifest.Object
}

// Source is a set of files that were applied together, with one set of settings.
type Source struct {
	// Name, if set, makes all its files one app of that name.
	Name string
	// Files are in the order applied: of two copies of an object, the later counts.
	Files []File
	// Unapplied is set when they may never have been applied as they are now. Copies that differ are then a blocker.
	Unapplied        bool
	DefaultNamespace string
	Settings         Settings
	// Remote is set when the files are not in the branch that is being laid out. They then form one app.
	Remote *Remote
	// After names the sources that must be ready before this one is applied.
	After []string
	// ConfigMap is for kustomize to generate in a named source's app.
	ConfigMap *ConfigMap
	// Forced objects are deleted and created again when a field that cannot change differs.
	Forced sets.Set[manifest.ID]
	finding.Position
}

// ConfigMap is made from files of the repository, which stay where they are.
type ConfigMap struct {
	Name, Namespace string
	// Files maps each key to a path.
	Files map[string]string
}

// Remote is another project, a tag or a commit, which Flux reads as it is.
type Remote struct {
	// Name is the preferred name for its app, which gets a suffix if that is taken.
	Name, URL string
	Ref       Ref
	// Secret holds the credentials.
	Secret string
	// Globs select the files from Tree, now and as more are added.
	Globs []string
	Tree  fs.FS
	// External marks one that is not on the user's GitLab.
	// Its Tree may be nil, and Ignore then holds the rules for its spec.ignore.
	External bool
	Ignore   string
}

// Ref has exactly one field set.
type Ref struct {
	Branch, Tag, Commit string
}

// File is one manifest file of a source.
type File struct {
	Content *manifest.File
	// Objects are those of Content's that are to be deployed.
	Objects []manifest.Object
	// Root is the folder under which each subfolder is an app.
	Root string
	// App, if set, is the name that the user chose for the file's app. It has no effect in a named or remote source.
	App string
	// Generated marks a file that is not in the repository yet. Its path is a name for it.
	Generated bool
	// Differs is set when Content is not what the repository has at its path, since a deployer fills that in.
	// IsOverridden is set when its app will give a field of it another value.
	Differs, IsOverridden bool
	// Built marks the output of the kustomization at its path, with Overrides as further fields of that.
	Built     bool
	Overrides map[string]any
	// Unread marks a Built one whose objects are not known, since only Flux can fetch them.
	Unread bool
}

// Settings say how Flux treats an app.
type Settings struct {
	Prune, Suspend bool
	// Timeout defaults to DefaultTimeout.
	Timeout time.Duration
	// Ignore holds the rules for spec.ignore.
	Ignore []any
}

// DefaultTimeout is how long Flux waits for an app, unless its origin said otherwise.
const DefaultTimeout = 10 * time.Minute
