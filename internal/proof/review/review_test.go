package review_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	. "gitlab.com/agent2flux/agent2flux/internal/command/check/checktest"
)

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
		before, after  Files
		rows, findings []string
	}{
		"nothing":                    {},
		"an image":                   {after: Files{"web/web.yaml": with(server, "web:1", "web:2")}, rows: []string{"change web restarts"}},
		"replicas":                   {after: Files{"web/web.yaml": with(server, "replicas: 1", "replicas: 2")}, rows: []string{"change web"}},
		"a Secret":                   {after: Files{"web/key.yaml": with(secret, "hunter1", "hunter2")}, rows: []string{"change key"}},
		"one for another":            {after: Files{"web/key.yaml": ConfigMap("new", "")}, rows: []string{"create new", "delete key"}},
		"a volume":                   {after: Files{"db/claim.yaml": ""}, rows: []string{"delete data"}, findings: []string{"blocker would-prune db/claim.yaml:1"}},
		"a volume that is protected": {before: Files{"db/claim.yaml": protected}, after: Files{"db/claim.yaml": ""}, rows: []string{"abandon data"}},
		"the first of two copies": {
			before: Files{"db/key.yaml": secret}, after: Files{"web/key.yaml": with(secret, "hunter1", "hunter2")},
			rows: []string{"change key"}, findings: []string{"two-owners"},
		},
		"a root that moves": {
			after: Files{root: "", "clusters/live/apps.yaml": Flux("web", "web") + Flux("db", "db"), "db/claim.yaml": ""},
			rows:  []string{"delete data"}, findings: []string{"blocker would-prune", "taken to be clusters/prod"},
		},
		"an immutable field": {
			after: Files{"db/claim.yaml": with(claim, "Once", "Many")}, rows: []string{"change data"}, findings: []string{"blocker apply-rejected"},
		},
		"a claim that shrinks": {
			after: Files{"db/claim.yaml": with(claim, "1Gi", "900Mi")}, rows: []string{"change data"}, findings: []string{"blocker apply-rejected"},
		},
		"a claim that grows": {after: Files{"db/claim.yaml": with(claim, "1Gi", "2048Mi")}, rows: []string{"change data"}},
		"one that the server may have chosen": {
			after: Files{"db/claim.yaml": with(claim, "spec: {", "spec: {volumeMode: Filesystem, ")}, rows: []string{"change data"}, findings: []string{"warning apply-rejected"},
		},
		"the same by force": {
			before: Files{root: Flux("web", "web") + Flux("db", "db", "force: true")}, after: Files{"db/claim.yaml": with(claim, "Once", "Many")},
			rows: []string{"recreate data"}, findings: []string{"blocker would-prune db/claim.yaml:4: To change spec.accessModes[0] by force"},
		},
		"force, which protection does not stop": {
			before: Files{root: Flux("web", "web") + Flux("db", "db", "force: true"), "db/claim.yaml": protected},
			after:  Files{"db/claim.yaml": with(protected, "Once", "Many")}, rows: []string{"recreate data"}, findings: []string{"fix: to keep it, undo that change"},
		},
		"a Secret within another object": {
			before: Files{"web/set.yaml": holder}, after: Files{"web/set.yaml": with(holder, "hunter1", "hunter2")}, rows: []string{"change set"},
		},
		"a variable that sets such a Secret": {
			before: Files{root: Flux("web", "web", "postBuild: {substitute: {v: hunter1}}") + Flux("db", "db"), "web/set.yaml": with(holder, "hunter1", "'${v}'"), "web/key.yaml": "# none\n"},
			after:  Files{root: Flux("web", "web", "postBuild: {substitute: {v: hunter2}}") + Flux("db", "db")}, rows: []string{"change web", "change set"},
		},
		"a key that has run together with its value": {
			after: Files{"web/key.yaml": with(secret, "key: hunter1", "key: hunter1, b:hunter2")}, rows: []string{"change key"}, findings: []string{"apply-rejected"},
		},
		"an operator's volumes": {
			before: Files{"db/pg.yaml": "apiVersion: a.example.com/v1\nkind: Cluster\nmetadata: {name: pg, namespace: default}\nspec: {storage: {size: 1Gi}}\n"},
			after:  Files{"db/pg.yaml": ""}, rows: []string{"delete pg"}, findings: []string{"whose operator may delete"},
		},
		"an unbuilt Kustomization that goes": {
			before: Files{"db/kustomization.yaml": "resources: [claim.yaml, 'https://files.example.invalid/a.yaml']\n"},
			after:  Files{root: Flux("web", "web"), "db/kustomization.yaml": "", "db/claim.yaml": "", "db/a.yaml": ""},
			rows:   []string{"delete db"}, findings: []string{"deletes its objects, which are not known here"},
		},
		"a variable that sets a Secret": {
			before: Files{root: Flux("web", "web", "postBuild: {substitute: {pw: hunter1}}") + Flux("db", "db"), "web/key.yaml": with(secret, "hunter1", "'${pw}'")},
			after:  Files{root: Flux("web", "web", "postBuild: {substitute: {pw: hunter2}}") + Flux("db", "db")},
			rows:   []string{"change web", "change key"},
		},
		"a ConfigMap of variables that is renamed": {
			before: Files{
				root:        Flux("web", "web", "postBuild: {substituteFrom: [{kind: ConfigMap, name: db}]}") + Flux("db", "db"),
				"db/a.yaml": ConfigMap("db", "tag: '1'"), "web/web.yaml": with(server, "web:1", "web:${tag}"),
			},
			after: Files{"db/a.yaml": ConfigMap("settings", "tag: '1'")},
			rows:  []string{"create settings", "delete db"}, findings: []string{"blocker variable-undefined", "not-checked"},
		},
		"a move": {
			after: Files{"db/claim.yaml": "", "web/claim.yaml": claim},
			rows:  []string{"recreate data"}, findings: []string{"blocker moved-unprotected web/claim.yaml:1"},
		},
		"a move that is protected only now": {
			after: Files{"db/claim.yaml": "", "web/claim.yaml": protected}, rows: []string{"recreate data"}, findings: []string{"moved-unprotected"},
		},
		"a protected move": {before: Files{"db/claim.yaml": protected}, after: Files{"db/claim.yaml": "", "web/claim.yaml": protected}},
		"a renamed Kustomization": {
			after: Files{root: Flux("web", "web") + Flux("store", "db")},
			rows:  []string{"create store", "recreate db", "recreate data", "delete db"}, findings: []string{"moved-unprotected", "moved-unprotected"},
		},
		"a renamed one that orphans": {
			before: Files{root: Flux("web", "web") + Flux("db", "db", "deletionPolicy: Orphan")},
			after:  Files{root: Flux("web", "web") + Flux("store", "db")}, rows: []string{"create store", "delete db"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tree := Files{
				root: Flux("web", "web") + Flux("db", "db"), "web/web.yaml": server, "web/key.yaml": secret,
				"db/claim.yaml": claim, "db/a.yaml": ConfigMap("db", ""),
			}
			result := Reviewed(t, tree, test.before, test.after).Result
			var rows []string
			for _, row := range result.Reviews[0].Objects {
				rows = append(rows, fmt.Sprint(row.Action, " ", row.Name, map[bool]string{true: " restarts"}[row.Restarts]))
			}
			if !slices.Equal(rows, test.rows) || strings.Contains(fmt.Sprint(result.Reviews), "hunter") {
				t.Errorf("got %q, want %q, and no secret in %v", rows, test.rows, result.Reviews)
			}
			RequireFindings(t, result, test.findings)
		})
	}
}
