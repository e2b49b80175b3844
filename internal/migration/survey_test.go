package migration_test

import (
	"strings"
	"sync"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
)

// counted is a repository that notes each time that it, or one of its files, is opened.
type counted struct {
	Repository
	note func(event string)
}

func (c counted) Base() workspace.Snapshot {
	c.note("opening the base")
	entries := map[string]filetree.Entry{}
	for name, text := range c.Repository {
		entries[name] = filetree.Lazy(0o644, func() ([]byte, error) {
			c.note("reading " + name)
			return []byte(text), nil
		}, nil)
	}
	return workspace.Snapshot{Tree: filetree.New(entries), Branch: "main"}
}

func TestWaysOnReadAndRenderNothingAgain(t *testing.T) {
	t.Parallel()
	placeholder := Deployment("api", "{name: api, image: 'api:<TAG>'}")
	chart := []string{"charts/shop/Chart.yaml", ChartDefinition, "charts/shop/templates/cm.yaml", ConfigMap("look")}
	for name, test := range map[string]struct {
		repo  Files
		read  origin.Discover
		flags string
	}{
		"agent": {
			With(Files{
				ProdConfig:       Config("k8s/**") + "  charts: [{release_name: shop, source: {project: {id: iac/kubernetes, path: charts/shop}}}]\n",
				"k8s/web/a.yaml": ConfigMap("a"), "k8s/web/bad.yaml": placeholder, "k8s/web/notes.yaml": "a: b\n",
			}, chart...),
			agent.Discover, "--allow=not-a-manifest --exclude=k8s/web/bad.yaml",
		},
		"Argo CD": {
			With(Files{
				"argocd/shop.yaml": Application("shop", "charts/shop", ""),
				"argocd/api.yaml":  Application("api", "src/api", ""), "src/api/api.yaml": placeholder,
			}, chart...),
			argocd.Listing{}.Discover, "--exclude=api",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var lock sync.Mutex
			counts := map[string]int{}
			note := func(event string) {
				lock.Lock()
				defer lock.Unlock()
				counts[event]++
			}
			const render, plan = "rendering the chart of shop", "planning the layout"
			blocked, err := migration.Run(t.Context(), counted{test.repo, note}, test.read, migration.Options{Announce: note})
			if err != nil {
				t.Fatal(err)
			}
			ways := blocked.WaysOn(t.Context())
			if len(ways) != 1 || strings.Join(ways[0].Flags(), " ") != test.flags || counts[plan] < 2 {
				t.Fatalf("after %d plans the ways on are %v:\n%s", counts[plan], ways, Describe(blocked.Findings))
			}
			for event, count := range counts {
				if count > 1 && (strings.HasPrefix(event, "reading") || strings.HasPrefix(event, "opening")) {
					t.Errorf("%s: %d times", event, count)
				}
			}

			// To see what varies, even a run that gets through at once renders a chart in several ways.
			withWaysOn := counts[render]
			clear(counts)
			options := migration.Options{Announce: note, Allow: ways[0].Codes(), Exclude: ways[0].Globs()}
			if _, err := migration.Run(t.Context(), Repository(test.repo), test.read, options); err != nil {
				t.Fatal(err)
			}
			if withWaysOn == 0 || withWaysOn != counts[render] {
				t.Errorf("%d renders with the ways on, and %d in one run", withWaysOn, counts[render])
			}
		})
	}
}
