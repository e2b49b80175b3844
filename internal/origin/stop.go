package origin

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// Stopper is an origin's own part in a migration.
type Stopper interface {
	// Stop writes what ends the origin's deploying. It returns nil unless another branch must change first.
	Stop(w *write.Writer, migrated Migrated) *Prerequisite
	// Runbook returns the origin's introduction and steps. Those after the merge come just before finalize.
	Runbook() (runbook.Runbook, error)
}

// Migrated is a repository with its new layout in place.
type Migrated struct {
	Before, After *filetree.Tree
	// Roots are where Flux is bootstrapped, and Dirs has the folder of each environment.
	Roots        []fluxrepo.Root
	Dirs         map[string]string
	Environments []layout.Environment
	// Placed are the manifests that Flux deploys, by their new paths.
	Placed sets.Set[string]
	// IsScanned reports whether a root would take a new file at a path for a manifest.
	IsScanned func(path string) bool
}

// Prerequisite is a change to another branch, which is merged before the migration.
type Prerequisite struct {
	On      workspace.Snapshot
	Title   string
	Intro   runbook.Prose
	Changes []change.Change
}
