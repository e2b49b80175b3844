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

// Pushed is At, but prefers origin's branch to a local one. That is what agents and clusters read.
func Pushed(ctx context.Context, r Repository, revision string) (Snapshot, error) {
	if base := r.Base().Git; base != nil && revision != "HEAD" {
		if found, err := r.At(ctx, "refs/remotes/"+base.Repo().Config.RemoteName()+"/"+revision); err == nil {
			return found, nil
		}
	}
	return r.At(ctx, revision)
}
