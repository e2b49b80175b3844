package migration_test

import (
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
)

func TestOnlyWhatGitCouldMistakeIsGuarded(t *testing.T) {
	const data = "data:\n  host: db.example.com\n  level: debug"
	unlike := Deployment("web", "{name: web, image: web}")
	for name, c := range map[string]struct {
		repo   Files
		agents []string
		want   []string
	}{
		"like files that keep their bytes": {
			repo: Files{"prod/a/a.yaml": ConfigMap("shop/a", data), "dev/a/a.yaml": ConfigMap("shop/b", data)},
		},
		"like files that are edited": {
			repo: Files{"prod/a/a.yaml": ConfigMap("a", data), "dev/a/a.yaml": ConfigMap("b", data), "dev/a/web.yaml": unlike},
			want: []string{"dev/a/a.yaml", "prod/a/a.yaml"},
		},
		"the same kind and name": {
			repo: Files{"prod/a/a.yaml": ConfigMap("shop/volume", data), "dev/a/b.json": VolumeJSON},
			want: []string{"dev/a/b.json", "prod/a/a.yaml"},
		},
		"a twin that is migrated later": {
			repo:   Files{"prod/a/a.yaml": ConfigMap("shop/a"), "dev/a/a.yaml": ConfigMap("shop/a")},
			agents: []string{"dev"}, want: []string{"dev/a/a.yaml"},
		},
		"a dropped duplicate": {
			repo: Files{"prod/a/a.yaml": ConfigMap("shop/a"), "prod/a/b.yaml": ConfigMap("shop/a", data), "dev/a/web.yaml": unlike},
			want: []string{"prod/a/a.yaml"},
		},
		"a split file": {
			repo: Files{"prod/a/a.yaml": Documents(Namespace("shop"), ConfigMap("shop/a")), "prod/b/b.yaml": ConfigMap("shop/b"), "dev/a/web.yaml": unlike},
			want: []string{"prod/a/a.yaml"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c.repo[ProdConfig], c.repo[DevConfig] = Config("prod/**"), Config("dev/**")
			tree := Migrated(t, c.repo, migration.Options{Agents: c.agents}).Tree
			var got []string
			for _, guard := range fluxapi.FileGuards(tree) {
				got = append(got, guard.File)
				env, _, _ := strings.Cut(guard.File, "/")
				if _, err := kube.ReadFile(tree, guard.File); err == nil || !slices.Equal(guard.Clusters, []string{"clusters/" + env}) {
					t.Errorf("%s lists %q, and decoding it gives the error %v", guard.File, guard.Clusters, err)
				}
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAGuardInAScannedFolderDoesNotStopFlux(t *testing.T) {
	w := write.NewWriter()
	w.WriteFileGuard("clusters/prod/old.yaml", write.FileGuard{Clusters: []string{"clusters/prod", "clusters/dev"}, Scanned: true})
	tree, err := w.Apply(filetree.FromStrings(Files{"clusters/prod/a.yaml": ConfigMap("shop/a")}))
	if err != nil {
		t.Fatal(err)
	}
	root := build.Walker{Tree: tree}.Build(fluxrepo.Planned("clusters/prod").Kustomization).Root
	if guards := fluxapi.FileGuards(tree); root.Err != nil || len(guards) != 1 || len(guards[0].Clusters) != 2 {
		t.Errorf("got the error %v and the guards %v", root.Err, guards)
	}
}

func TestAManifestThatKeptAGuardsLinesIsNoGuard(t *testing.T) {
	const mark = "# Moved.\n" + fluxapi.MovedFile + ":\n  - clusters/prod\n"
	for _, text := range []string{mark + ConfigMap("a"), Documents(mark, ConfigMap("a")), Documents(ConfigMap("a"), mark)} {
		if clusters := fluxapi.FileGuardClusters([]byte(text)); clusters != nil {
			t.Errorf("this counts as a guard:\n%s", text)
		}
	}
}
