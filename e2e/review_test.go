package e2e

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func pruningApp(name, more string) string {
	return fmt.Sprintf(`---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: %[1]s, namespace: flux-system}
spec: {interval: 10m, prune: true, path: ./%[1]s, sourceRef: {kind: GitRepository, name: flux-system}%s}
`, name, more)
}

func plainObject(kind, name, metadata, body string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: %s\nmetadata: {name: %s, namespace: default%s}\n%s\n", kind, name, metadata, body)
}

// reviewed returns the rows of the last commit's review, as in "delete ConfigMap default/a".
func reviewed(review lab.Report) []string {
	var rows []string
	for _, o := range review.Reviews[0].Objects {
		rows = append(rows, o.Action+" "+o.Kind+" "+path.Join(o.Namespace, o.Name))
	}
	slices.Sort(rows)
	return rows
}

func TestAReviewPredictsWhatFluxDeletes(t *testing.T) {
	t.Parallel()
	const (
		claim = "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}"
		keep  = ", annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}"
		apps  = "clusters/prod/apps.yaml"
	)
	// web waits for db, so that db prunes first. Without that, chance decides whether a move loses its object.
	staying := pruningApp("db", "") + pruningApp("web", ", dependsOn: [{name: db}]")
	repository := files{
		apps:                staying + pruningApp("old", "") + pruningApp("orphans", ", deletionPolicy: Orphan"),
		"db/data.yaml":      plainObject("PersistentVolumeClaim", "data", "", claim),
		"db/backup.yaml":    plainObject("PersistentVolumeClaim", "backup", keep, claim),
		"db/stays.yaml":     plainObject("ConfigMap", "stays", "", ""),
		"db/goes.yaml":      plainObject("ConfigMap", "goes", "", ""),
		"db/protected.yaml": plainObject("ConfigMap", "protected", keep, ""),
		"web/web.yaml":      plainObject("ConfigMap", "web", "", "data: {a: b}"),
		"old/old.yaml":      plainObject("ConfigMap", "old", "", ""),
		"orphans/a.yaml":    plainObject("ConfigMap", "orphan", "", ""),
	}
	l := lab.New(t, gitlabtest.Files(repository))
	l.Bootstrap("clusters/prod")
	l.Settle()
	change := func(code int, written files, removed ...string) (lab.Report, lab.Snapshot) {
		before := l.Snapshot()
		l.Run("git", "pull", "--quiet")
		l.Run(append([]string{"git", "rm", "--quiet", "-r", "--"}, removed...)...)
		gitlabtest.Commit(t, l.Checkout, "Change", written)
		review := l.Report(code, "agent2flux", "check", "--against=HEAD~1")
		l.Run("git", "push", "--quiet")
		l.Settle()
		return review, before
	}

	review, before := change(0, files{
		apps: staying, "web/backup.yaml": repository["db/backup.yaml"], "web/web.yaml": plainObject("ConfigMap", "web", "", "data: {a: c}"),
	}, "db/goes.yaml", "db/protected.yaml", "db/backup.yaml")
	var listed []string
	for _, row := range reviewed(review) {
		if name, isDeleted := strings.CutPrefix(row, "delete "); isDeleted {
			listed = append(listed, name+" is gone")
		}
	}
	requireEqual(t, "the number of deletions listed", len(listed), 4)
	l.Eventually(func() error {
		if disturbed := l.Disturbed(before); !slices.Equal(disturbed, listed) {
			return fmt.Errorf("the review lists %q, and the cluster has %q", listed, disturbed)
		}
		return nil
	})

	review, before = change(1, files{"web/data.yaml": repository["db/data.yaml"]}, "db/data.yaml")
	requireEqual(t, "the blockers", review.Codes("blocker"), []string{"moved-unprotected"})
	requireEqual(t, "the rows", reviewed(review), []string{"recreate PersistentVolumeClaim default/data"})
	l.Settle()
	requireEqual(t, "what the move does", l.Disturbed(before), []string{"PersistentVolumeClaim default/data was replaced"})
}
