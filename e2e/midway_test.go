package e2e

import (
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func claim(name string) string {
	return `{"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "` + name + `", "namespace": "default"},
 "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}}` + "\n"
}

// placed is a ConfigMap that names its namespace, so that a scan of its folder can apply it.
func placed(name, annotations string) string {
	return "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: " + name + "\n  namespace: default\n  annotations: {" + annotations + "}\n"
}

func deploying(glob string) string {
	return strings.Replace(ownManifests, "k8s/**/*.yaml", "'"+glob+"'", 1)
}

func jsonUnderApps() files {
	return files{
		prodConfig: deploying("apps/prod/**/*.{yaml,json}"), "apps/prod/db/settings.yaml": placed("db", ""), "apps/prod/db/volume.json": claim("db"),
	}
}

// revertSlowly makes the worst case certain: each app reads the old tree before the root deletes it.
func revertSlowly(l *lab.Lab, merge string, failing ...string) {
	l.Run("flux", "suspend", "kustomization", root, "--namespace="+root)
	l.Run("git", "pull")
	l.Run("git", "revert", "--no-edit", "--mainline", "1", merge)
	l.Run("git", "push")
	l.Settle(failing...)
	l.Run("flux", "resume", "kustomization", root, "--namespace="+root)
	l.Settle(failing...)
}

// workloads lists the objects in the namespace default.
func workloads(l *lab.Lab) []string {
	return strings.Fields(l.Run("kubectl", "get", "configmaps,persistentvolumeclaims", "--namespace=default",
		`--output=jsonpath={range .items[*]}{.kind}/{.metadata.name}/{.metadata.uid} {end}`))
}

func TestARevertKeepsEveryObjectAndAddsNone(t *testing.T) {
	t.Parallel()
	needs := func(name string) string {
		return "config.kubernetes.io/depends-on: /namespaces/default/ConfigMap/" + name
	}
	for name, test := range map[string]struct {
		repository files
		layout     string
		app        string
	}{
		"JSON under apps": {jsonUnderApps(), "standard", "db"},
		"a file that no glob selects": {files{
			prodConfig: deploying("k8s/*/*.yaml"), "k8s/db/settings.yaml": placed("db", ""), "k8s/db/volume.yaml": claim("db"),
			"k8s/db/examples/debug.yaml": placed("debug", ""),
		}, "in-place", "db"},
		"merged apps": {files{
			prodConfig:       ownManifests,
			"k8s/a/all.yaml": placed("a1", needs("b2")) + "---\n" + placed("a2", ""),
			"k8s/b/all.yaml": placed("b1", needs("a2")) + "---\n" + placed("b2", ""), "k8s/b/volume.yaml": claim("b"),
		}, "in-place", "a"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := lab.New(t, gitlabtest.Files(test.repository))
			l.Agent("prod").Sync()
			before := workloads(l)
			requireContains(t, strings.Join(before, " "), "PersistentVolumeClaim/")
			_, merge := cutOver(l, "--layout="+test.layout)
			requireEqual(t, "the objects after the merge", workloads(l), before)
			requireEqual(t, "the warnings of check", slices.Contains(l.Report(0, "agent2flux", "check").Codes("warning"), "revert-unsafe"), false)
			revertSlowly(l, merge, test.app)
			requireEqual(t, "the Kustomizations", len(l.Settle()), 1)
			requireEqual(t, "the objects after the revert", workloads(l), before)
		})
	}
}

// The control: the app reads the folder that was there before, as the first release had it.
func TestARevertThatScansTheOldFolderLosesTheVolume(t *testing.T) {
	t.Parallel()
	for name, suspended := range map[string]bool{"as it is": false, "unless the app is suspended first": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := lab.New(t, gitlabtest.Files(jsonUnderApps()))
			l.Agent("prod").Sync()
			before := workloads(l)
			l.Report(0, "agent2flux", "migrate", "--no-push", "--no-prune-protection")
			app := l.Run("git", "show", migrationBranch+":clusters/prod/db.yaml")
			l.Run("git", "switch", "--create", "first-release")
			gitlabtest.Commit(t, l.Checkout, "Migrate", files{
				prodConfig: "", "apps/prod/db/kustomization.yaml": "resources: [settings.yaml, volume.json]\n",
				"clusters/prod/db.yaml": strings.NewReplacer("./apps/prod/db-2", "./apps/prod/db", "prune: false", "prune: true").Replace(app),
			})
			l.Run("git", "switch", gitlabtest.DefaultBranch)
			l.Run("git", "merge", "--no-ff", "--no-edit", "first-release")
			l.Run("git", "push")
			merge := strings.TrimSpace(l.Run("git", "rev-parse", "HEAD"))
			l.Bootstrap("clusters/prod")
			l.Settle()
			l.Run("git", "pull")
			requireEqual(t, "the warnings of check", l.Report(0, "agent2flux", "check").Codes("warning"), []string{"revert-unsafe"})
			requireEqual(t, "the warnings of status", l.Report(1, "agent2flux", "status").Codes("warning"), []string{"revert-unsafe"})

			want := slices.DeleteFunc(slices.Clone(before), func(name string) bool { return strings.HasPrefix(name, "PersistentVolumeClaim/") })
			if suspended {
				want = before
				l.Run("flux", "suspend", "kustomization", "db", "--namespace="+root)
			}
			revertSlowly(l, merge)
			requireEqual(t, "the objects after the revert", workloads(l), want)
		})
	}
}
