package origin

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Application is one of Argo CD's, or an ApplicationSet.
type Application struct {
	manifest.Object
	Environment string
	// Stays is set for one that this run does not migrate.
	// Why is a phrase, also for one that becomes no app of its own.
	Stays bool
	Why   string
	// AwaitsParent is set for one that stays only because its parent cannot be rendered.
	AwaitsParent bool
	// Files are those that it reads, as findings name them.
	Files map[string]bool
	// Render returns all that Argo CD would render from a tree. It is nil unless it reads that branch.
	Render func(*filetree.Tree) []manifest.Object
	// Matches returns the paths that an ApplicationSet makes Applications of, in a tree of that branch.
	Matches func(*filetree.Tree) []string
	// Resources is nil unless the cluster lists its objects, and all its sources were rendered.
	Resources *Resources
}

// Resources are two independent lists of one Application's objects.
type Resources struct {
	Listed, Rendered []manifest.ID
	// MayDiffer is set when what is rendered depends on the cluster.
	MayDiffer bool
}

// FullName is NAMESPACE/NAME, for an Application whose name another has too.
func FullName(application manifest.Object) string {
	return application.ID().Namespace + "/" + application.ID().Name
}

// NameAmong returns the shortest name that means just this Application to --exclude.
func (a *Application) NameAmong(applications []Application) string {
	if slices.ContainsFunc(applications, func(other Application) bool {
		return other.ID().Name == a.ID().Name && other.ID().Namespace != a.ID().Namespace
	}) {
		return FullName(a.Object)
	}
	return a.ID().Name
}
