package origin

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Application is one of Argo CD's, or an ApplicationSet.
type Application struct {
	manifest.Object
	Environment string
	// Stays is set for one that this run does not migrate. Why is a phrase, also for one that becomes no app of its own.
	Stays bool
	Why   string
	// AwaitsParent is set for one that stays only because its parent cannot be rendered.
	AwaitsParent bool
	// IsAboveMigrated is set when it makes an Application that is migrated, and so would undo that one's stop.
	IsAboveMigrated bool
	// Automated is its syncPolicy.automated, or nil if it syncs only by hand.
	Automated value.Map
	// Findings are about it alone. Files are those that it reads, as findings name them.
	Findings finding.List
	Files    map[string]bool
	// NeedsAccess is set when it reads a server for which Argo CD may have credentials.
	NeedsAccess bool
	// KCL is set for a KCL program in the branch that is being migrated.
	KCL *KCLProgram
	// Render returns all that Argo CD would render from a tree. It is nil unless it reads that branch.
	Render func(*filetree.Tree) []manifest.Object
	// Resources is nil unless the cluster lists its objects, and all its sources were rendered.
	Resources *Resources
}

// Resources are two independent lists of one Application's objects.
type Resources struct {
	Listed, Rendered []manifest.ID
	// MayDiffer is set when what is rendered depends on the cluster.
	MayDiffer bool
}

// KCLProgram is how a KCL app's committed output is made. agent2flux never runs it.
type KCLProgram struct {
	// Command runs in Dir, and writes Output there.
	Command     []string
	Dir, Output string
}

// Blame returns the Applications that a finding is about, among those that are migrated.
func Blame(applications []Application, found finding.Finding) []*Application {
	var raised, placed, named []*Application
	for i := range applications {
		a := &applications[i]
		switch {
		case a.Stays:
		case slices.ContainsFunc(a.Findings, func(own finding.Finding) bool {
			return own.Position == found.Position && own.Message == found.Message
		}):
			raised = append(raised, a)
		case !kube.IsArgoSet(a.Object) && (a.Position == found.Position || a.Files[found.File]):
			placed = append(placed, a)
			if slices.Contains(strings.FieldsFunc(found.Message, endsAName), a.ID().Name) {
				named = append(named, a)
			}
		}
	}
	// Those of one ApplicationSet share a place, and several may read one file.
	for _, blamed := range [][]*Application{raised, named} {
		if len(blamed) > 0 {
			return blamed
		}
	}
	return placed
}

func endsAName(char rune) bool { return strings.ContainsRune(" /,.:", char) }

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
