package workspace

import "context"

// Repository is what a command reads. A *Workspace is one.
type Repository interface {
	Base() Snapshot
	Project() Project
	At(ctx context.Context, revision string) (Snapshot, error)
	Read(ctx context.Context, project, revision string) (Remote, error)
	HasSource(project string) bool
}
