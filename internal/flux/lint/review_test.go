package lint_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/flux/lint"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
)

// history is a repository whose every other revision is earlier.
type history struct {
	workspace.Repository
	earlier workspace.Snapshot
}

func (h history) At(context.Context, string) (workspace.Snapshot, error) { return h.earlier, nil }

func TestAReviewSaysWhatAChangeDoes(t *testing.T) {
	const (
		root  = "clusters/prod/apps.yaml"
		claim = "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: data, namespace: default}\n" +
			"spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}\n"
		server = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web, namespace: default}\nspec:\n  replicas: 1\n  selector: {matchLabels: {a: b}}\n" +
			"  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: web, image: 'web:1'}]}}\n"
		secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: key, namespace: default}\nstringData: {key: hunter1}\n"
		holder = "apiVersion: a.example.com/v1\nkind: Set\nmetadata: {name: set, namespace: default}\n" +
			"spec: {resources: [{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {dsn: hunter1}}]}\n"
	)
	with := func(text, old, now string) string { return strings.Replace(text, old, now, 1) }
	protected := with(claim, "name: data", "name: data, annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}")
	for name, test := range map[string]struct {
		// An empty file is one that is not there.
		before, after  files
		rows, findings []string
	}{
		"nothing":                    {},
		"an image":                   {after: files{"web/web.yaml": with(server, "web:1", "web:2")}, rows: []string{"change web restarts"}},
		"replicas":                   {after: files{"web/web.yaml": with(server, "replicas: 1", "replicas: 2")}, rows: []string{"change web"}},
		"a Secret":                   {after: files{"web/key.yaml": with(secret, "hunter1", "hunter2")}, rows: []string{"change key"}},
		"one for another":            {after: files{"web/key.yaml": configMap("new", "")}, rows: []string{"create new", "delete key"}},
		"a volume":                   {after: files{"db/claim.yaml": ""}, rows: []string{"delete data"}, findings: []string{"blocker would-prune db/claim.yaml:1"}},
		"a volume that is protected": {before: files{"db/claim.yaml": protected}, after: files{"db/claim.yaml": ""}, rows: []string{"abandon data"}},
		"the first of two copies": {
			before: files{"db/key.yaml": secret}, after: files{"web/key.yaml": with(secret, "hunter1", "hunter2")},
			rows: []string{"change key"}, findings: []string{"two-owners"},
		},
		"a root that moves": {
			after: files{root: "", "clusters/live/apps.yaml": flux("web", "web") + flux("db", "db"), "db/claim.yaml": ""},
			rows:  []string{"delete data"}, findings: []string{"blocker would-prune", "taken to be clusters/prod"},
		},
		"an immutable field": {
			after: files{"db/claim.yaml": with(claim, "Once", "Many")}, rows: []string{"change data"}, findings: []string{"warning apply-rejected"},
		},
		"the same by force": {
			before: files{root: flux("web", "web") + flux("db", "db", "force: true")}, after: files{"db/claim.yaml": with(claim, "Once", "Many")},
			rows: []string{"recreate data"}, findings: []string{"blocker would-prune db/claim.yaml:4: To change spec.accessModes[0] by force"},
		},
		"force, which protection does not stop": {
			before: files{root: flux("web", "web") + flux("db", "db", "force: true"), "db/claim.yaml": protected},
			after:  files{"db/claim.yaml": with(protected, "Once", "Many")}, rows: []string{"recreate data"}, findings: []string{"fix: to keep it, undo that change"},
		},
		"a Secret within another object": {
			before: files{"web/set.yaml": holder}, after: files{"web/set.yaml": with(holder, "hunter1", "hunter2")}, rows: []string{"change set"},
		},
		"a variable that sets such a Secret": {
			before: files{root: flux("web", "web", "postBuild: {substitute: {v: hunter1}}") + flux("db", "db"), "web/set.yaml": with(holder, "hunter1", "'${v}'"), "web/key.yaml": "# none\n"},
			after:  files{root: flux("web", "web", "postBuild: {substitute: {v: hunter2}}") + flux("db", "db")}, rows: []string{"change web", "change set"},
		},
		"a key that has run together with its value": {
			after: files{"web/key.yaml": with(secret, "key: hunter1", "key: hunter1, b:hunter2")}, rows: []string{"change key"}, findings: []string{"apply-rejected"},
		},
		"an operator's volumes": {
			before: files{"db/pg.yaml": "apiVersion: a.example.com/v1\nkind: Cluster\nmetadata: {name: pg, namespace: default}\nspec: {storage: {size: 1Gi}}\n"},
			after:  files{"db/pg.yaml": ""}, rows: []string{"delete pg"}, findings: []string{"whose operator may delete"},
		},
		"an unbuilt Kustomization that goes": {
			before: files{"db/kustomization.yaml": "resources: [claim.yaml, 'https://files.example.invalid/a.yaml']\n"},
			after:  files{root: flux("web", "web"), "db/kustomization.yaml": "", "db/claim.yaml": "", "db/a.yaml": ""},
			rows:   []string{"delete db"}, findings: []string{"deletes its objects, which are not known here"},
		},
		"a variable that sets a Secret": {
			before: files{root: flux("web", "web", "postBuild: {substitute: {pw: hunter1}}") + flux("db", "db"), "web/key.yaml": with(secret, "hunter1", "'${pw}'")},
			after:  files{root: flux("web", "web", "postBuild: {substitute: {pw: hunter2}}") + flux("db", "db")},
			rows:   []string{"change web", "change key"},
		},
		"a move": {
			after: files{"db/claim.yaml": "", "web/claim.yaml": claim},
			rows:  []string{"recreate data"}, findings: []string{"blocker moved-unprotected web/claim.yaml:1"},
		},
		"a move that is protected only now": {
			after: files{"db/claim.yaml": "", "web/claim.yaml": protected}, rows: []string{"recreate data"}, findings: []string{"moved-unprotected"},
		},
		"a protected move": {before: files{"db/claim.yaml": protected}, after: files{"db/claim.yaml": "", "web/claim.yaml": protected}},
		"a renamed Kustomization": {
			after: files{root: flux("web", "web") + flux("store", "db")},
			rows:  []string{"create store", "recreate db", "recreate data", "delete db"}, findings: []string{"moved-unprotected", "moved-unprotected"},
		},
		"a renamed one that orphans": {
			before: files{root: flux("web", "web") + flux("db", "db", "deletionPolicy: Orphan")},
			after:  files{root: flux("web", "web") + flux("store", "db")}, rows: []string{"create store", "delete db"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tree := files{
				root: flux("web", "web") + flux("db", "db"), "web/web.yaml": server, "web/key.yaml": secret,
				"db/claim.yaml": claim, "db/a.yaml": configMap("db", ""),
			}
			maps.Copy(tree, test.before)
			earlier := repositoryOf(t, maps.Clone(tree)).Base()
			maps.Copy(tree, test.after)
			maps.DeleteFunc(tree, func(_, text string) bool { return text == "" })
			repository := history{repositoryOf(t, tree), earlier}
			result := checked(t, repository)
			if err := lint.Against(t.Context(), repository, result, "main", agent.Discover, migration.Options{}); err != nil {
				t.Fatal(err)
			}
			var rows []string
			for _, row := range result.Report.Reviews[0].Objects {
				rows = append(rows, fmt.Sprint(row.Action, " ", row.Name, map[bool]string{true: " restarts"}[row.Restarts]))
			}
			if !slices.Equal(rows, test.rows) || strings.Contains(fmt.Sprint(result.Report.Reviews), "hunter") {
				t.Errorf("got %q, want %q, and no secret in %v", rows, test.rows, result.Report.Reviews)
			}
			requireFindings(t, result, test.findings)
		})
	}
}
