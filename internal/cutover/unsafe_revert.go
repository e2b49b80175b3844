package cutover

import (
	"context"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// UnsafeReverts warns of the apps that the first release pointed at a folder which was there before the migration.
// On a revert, Flux scans such a folder once. The way back ends at finalize, and so does the warning.
func UnsafeReverts(ctx context.Context, repository workspace.Repository, cluster fluxrepo.Cluster) finding.List {
	h := &history{repository: repository, cluster: cluster}
	var findings finding.List
	for _, ks := range cluster.MigratedApps() {
		if !ks.Local || ks.Err != nil || ks.IsSkipped() || !ks.Merges() {
			continue
		}
		before, after, known := h.around(ctx, ks)
		certainty := ""
		if !known {
			before = h.guessBefore(ks)
			after = nil
			certainty = " No history is at hand, so that folder is taken to be older than the migration."
		}
		if before == nil || !before.IsDir(ks.Dir()) {
			continue
		}
		migrated := ks
		if after != nil {
			migrated = ks.On(after)
		}
		if harm := proof.Harm(migrated, ks.On(before), manifest.NewScopes(cluster.Build().Objects())); harm != "" &&
			migrated.Err == nil {
			findings.Add(finding.RevertUnsafe.At(ks.Position("spec", "path"),
				"If the migration is reverted, %s scans %s once more and would %s.%s",
				ks.Name(), ks.Dir(), harm, certainty).
				WithFix("before you revert, run: %s", runbook.Suspend(ks.ID())))
		}
	}
	return findings
}

// history finds the repository as it was around a migration.
type history struct {
	repository workspace.Repository
	cluster    fluxrepo.Cluster
	// before and after are the last that were found, which the next app probably shares.
	before, after *filetree.Tree
}

// around returns the trees before and after the commit that added a Kustomization.
func (h *history) around(ctx context.Context, ks *build.Kustomization) (before, after *filetree.Tree, known bool) {
	file, base := ks.Position().File, h.repository.Base().Git
	if h.after != nil && h.after.IsFile(file) && !h.before.IsFile(file) {
		return h.before, h.after, true
	}
	if base == nil {
		return nil, nil, false
	}
	added, parent, ok := base.Added(ctx, file)
	if !ok {
		return nil, nil, false
	}
	older, olderErr := h.repository.At(ctx, parent.String())
	newer, newerErr := h.repository.At(ctx, added.String())
	if olderErr != nil || newerErr != nil {
		return nil, nil, false
	}
	h.before, h.after = older.Tree, newer.Tree
	return h.before, h.after, true
}

// guessBefore returns the tree without an app's kustomization.yaml,
// or nil if the tree shows that the migration made the app's folder.
func (h *history) guessBefore(ks *build.Kustomization) *filetree.Tree {
	tree, dir := h.repository.Base().Tree, ks.Dir()
	listing := path.Join(dir, write.KustomizationFile)
	isWritten := func(object manifest.Object) bool { return object.Annotation(fluxapi.AdoptedFrom) != "" }
	if ks.AdoptedFrom() != kube.AgentManager || strings.HasPrefix(path.Base(dir), ks.Name()+"-") ||
		slices.ContainsFunc(ks.Objects, isWritten) {
		return nil
	}
	// A guard stands where files left. A folder that is not below one is where they went.
	guarded, below := false, false
	for _, guard := range fluxapi.Guards(tree) {
		ours := slices.Contains(guard.Clusters, h.cluster.Dir)
		guarded, below = guarded || ours, below || ours && filetree.Within(dir, path.Dir(guard.File))
	}
	if guarded && !below {
		return nil
	}
	return tree.Filter(func(name string, _ filetree.Entry) bool { return name != listing })
}
