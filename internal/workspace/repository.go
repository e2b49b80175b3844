package workspace

import (
	"cmp"
	"context"
)

// Repository is what a command reads. A *Workspace is one.
type Repository interface {
	Base() Snapshot
	Project() Project
	At(ctx context.Context, revision string) (Snapshot, error)
	Read(ctx context.Context, project, revision string) (Remote, error)
	HasSource(project string) bool
}

// Revision spells a ref, of which at most one part is set, as Read takes it.
func Revision(branch, tag, commit string) string {
	if tag != "" {
		return "refs/tags/" + tag
	}
	return cmp.Or(commit, branch)
}
