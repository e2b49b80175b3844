package e2e

import (
	"fmt"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

const stagingConfig = ".gitlab/agents/staging/config.yaml"

// twoEnvironments have like files, and differ in the host of their database.
func twoEnvironments() files {
	repository := files{prodConfig: deploying("k8s/prod/**/*.yaml"), stagingConfig: deploying("k8s/staging/**/*.yaml")}
	for _, env := range []string{"prod", "staging"} {
		repository["k8s/"+env+"/shop/web.yaml"] = deployment("web", "web:1")
		repository["k8s/"+env+"/shop/volume.yaml"] = claim("shop")
		repository["k8s/"+env+"/shop/settings.yaml"] = configMap("settings") + "  host: db." + env + ".example.com\n"
	}
	return repository
}

// twoClusters returns prod's and staging's, whose contexts' names tell nothing.
func twoClusters(t *testing.T, repository files) (prod, staging *lab.Lab) {
	t.Helper()
	prod = lab.New(t, gitlabtest.Files(repository))
	staging = prod.AddCluster("second")
	prod.Agent("prod").Sync()
	staging.Agent("staging").Sync()
	return prod, staging
}

func TestAnotherEnvironmentsClusterIsRefused(t *testing.T) {
	t.Parallel()
	prod, staging := twoClusters(t, twoEnvironments())
	staging.Run("kubectl", "set", "env", "deployment/web", "DB=staging-replica")
	requireRefused := func(command ...string) {
		t.Helper()
		versions := resourceVersions(staging)
		refusal := staging.Report(1, append([]string{"agent2flux"}, command...)...)
		requireEqual(t, "the blockers of "+command[0], refusal.Codes("blocker"), []string{"wrong-cluster"})
		requireEqual(t, "its last command", refusal.LastCommand(), nil)
		requireEqual(t, "the other cluster", resourceVersions(staging), versions)
	}
	staging.AwaitRollouts()
	requireRefused("capture", "--env=prod")
	requireRefused("capture", "--env=prod", "--agent=prod")
	requireRefused("status", "--env=prod")
	requireRefused("migrate", "--context=prod=second")
	requireEqual(t, "the merge requests", len(prod.Project.MergeRequests()), 0)
	requireEqual(t, "the printed command", staging.Status("agent2flux", "status", "--env=staging").LastCommand(),
		[]string{"agent2flux", "migrate", "--context=staging=second"})

	migration := prod.Report(0, "agent2flux", "migrate", "--context=second", "--context="+prod.Context)
	requireContains(t, fmt.Sprint(migration.Command("flux", "--path=clusters/staging")), "--context=second")
	bootstrap(staging, migration, "staging")
	bootstrap(prod, migration, "prod")
	prod.Merge(migrationBranch)
	prod.Run("git", "pull")
	staging.Settle()
	requireRefused("finalize", "--env=prod", "--yes")
	requireRefused("capture", "--env=prod")
}

func TestAnEditOfStagingNeverRestartsProd(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(twoEnvironments()))
	l.Agent("prod").Sync()
	before := l.Snapshot()
	migration := l.Report(0, "agent2flux", "migrate")
	bootstrap(l, migration, "prod")
	l.Edit("k8s/staging/shop/web.yaml", "web:1", "web:2")
	if _, isClean := l.TryMerge(migrationBranch); !isClean {
		l.Run("agent2flux", "migrate")
		l.Merge(migrationBranch)
	}
	settleTwice(l)
	l.RequireUndisturbed(before, "after the merge")
	requireContains(t, l.Project.Git("show", gitlabtest.DefaultBranch+":apps/staging/shop/web.yaml"), "web:2")
}

func TestProdRollsBackAloneOnceStagingIsFinalized(t *testing.T) {
	t.Parallel()
	shared := files{prodConfig: ownManifests, stagingConfig: ownManifests, "k8s/shop/web.yaml": deployment("web", "web:1"),
		"k8s/shop/volume.yaml": claim("shop"), "k8s/shop/settings.yaml": configMap("settings")}
	for name, test := range map[string]struct {
		repository files
		settings   string
	}{
		"own files":    {twoEnvironments(), ""},
		"shared files": {shared, "apps/base/shop/settings.yaml"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			prod, staging := twoClusters(t, test.repository)
			prodBefore, stagingBefore := prod.Snapshot(), staging.Snapshot()
			migration := prod.Report(0, "agent2flux", "migrate")
			bootstrap(staging, migration, "staging")
			bootstrap(prod, migration, "prod")
			merge := prod.Merge(migrationBranch)
			prod.Run("git", "pull")
			prod.Settle()
			staging.Settle()
			follow(staging, []string{"agent2flux", "finalize", "--env=staging"})
			follow(staging, []string{"agent2flux", "finalize", "--env=staging", "--cleanup"})
			requireContains(t, readText(t, prod.Checkout+"/clusters/staging/shop.yaml"), "deletionPolicy: Orphan")
			isShared := test.settings != ""
			if isShared {
				prod.Edit(test.settings, "key: value", "key: later")
			} else {
				// An edit of a guarded manifest stops the rollback, and the runbook says how to go on.
				prod.Edit("apps/prod/shop/settings.yaml", "key: value", "key: later")
				requireEqual(t, "whether the first try is clean", rollBackAlone(prod, migration, "prod", merge), false)
				prod.Run("git", "checkout", merge, "--", "apps/prod/shop/settings.yaml")
			}

			requireEqual(t, "whether the rollback is clean", rollBackAlone(prod, migration, "prod", merge), true)
			if !isShared {
				prod.Edit("k8s/prod/shop/settings.yaml", "key: value", "key: later")
			}
			requireEqual(t, "prod's Kustomizations", len(prod.Settle()), 1)
			requireEqual(t, "staging's", len(staging.Settle()), 2)
			requireEqual(t, "the work of prod's agent", prod.Agent("prod").Sync(), lab.Outcome{Applied: 3})
			requireEqual(t, "the work of staging's", staging.Agent("staging").Sync(), lab.Outcome{})
			prod.RequireUndisturbed(prodBefore, "in prod")
			staging.RequireUndisturbed(stagingBefore, "in staging")
			requireEqual(t, "the later edit", prod.Field("default", "configmap/settings", ".data.key"), "later")
		})
	}
}

func TestAnAgentThatReadsFluxsFilesResumesAfterTheRollback(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{prodConfig: deploying("**/*.yaml"), "shop/web.yaml": deployment("web", "web:1")}))
	l.Agent("prod").Sync()
	before := l.Snapshot()
	migration := l.Report(0, "agent2flux", "migrate")
	merge := l.Merge(migrationBranch)
	bootstrap(l, migration, "prod")
	l.Settle()
	revert(l, migration, merge)
	l.Settle()
	for _, step := range migration.Runbook[len(migration.Runbook)-1].Steps[1:] {
		for _, command := range step.Commands {
			l.Run(command...)
		}
	}
	l.Run("git", "push")
	requireEqual(t, "the agent's work", l.Agent("prod").Sync(), lab.Outcome{Applied: 1})
	l.RequireUndisturbed(before, "after the rollback")
}
