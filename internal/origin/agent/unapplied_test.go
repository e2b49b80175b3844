package agent_test

import (
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
)

const cloudCopy, laptopCopy = "k8s/cloud/a.yaml", "k8s/laptop/a.yaml"

func withTwoCopies(repo Files) Files {
	repo[cloudCopy] = ConfigMap("a", "data: {place: cloud}")
	repo[laptopCopy] = ConfigMap("a", "data: {place: laptop}")
	if repo[ProdConfig] == "" {
		repo[ProdConfig] = Config("k8s/**")
	}
	return repo
}

func TestTheUserChoosesBetweenCopiesThatWereNeverApplied(t *testing.T) {
	const choice = "to keep this copy, pass --exclude " + laptopCopy +
		"; to keep the other, pass --exclude " + cloudCopy
	const dependsOn = "  annotations: {config.kubernetes.io/depends-on: /Namespace/y}"
	const overlapping = "gitops: {manifest_projects: [{paths: [{glob: 'k8s/**'}, {glob: 'k8s/cloud/*'}]}]}"
	for cause, repo := range map[string]Files{
		"no manifest":          {"k8s/x.json": "{}x"},
		"a kustomization":      {"k8s/kustomization.yaml": "resources: []\n"},
		"a misspelt kind":      {"k8s/x.yaml": Object("v1", "Configmap", "x")},
		"a removed API":        {"k8s/x.yaml": Object("extensions/v1beta1", "Ingress", "x")},
		"a misplaced object":   {"k8s/x.yaml": Namespace("default/x")},
		"a missing dependency": {"k8s/x.yaml": ConfigMap("x", dependsOn)},
		"overlapping globs":    {ProdConfig: overlapping},
		"a rejected config":    {ProdConfig: Config("k8s/**", "id: 7")},
		"a dry run":            {ProdConfig: Config("k8s/**", "dry_run_strategy: server")},
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			withTwoCopies(repo)
			// Leaving the cause out does not change what the agent did.
			for _, options := range []migration.Options{{}, {Exclude: []string{"k8s/*.*"}}} {
				said := Describe(Run(t, repo, options).Findings)
				if !strings.Contains(said, choice) || strings.Contains(said, "duplicate-object") {
					t.Errorf("excluding %q:\n%s", options.Exclude, said)
				}
			}
			if flags := Offered(t, repo, agent.Discover); flags != "" {
				t.Errorf("a printed command chooses with %s", flags)
			}
		})
	}
}

func TestTheChosenCopyIsDeployed(t *testing.T) {
	repo := withTwoCopies(Files{"k8s/x.yaml": "a: b\n"})
	result := Migrated(t, repo, migration.Options{Exclude: []string{"k8s/x.yaml", laptopCopy}})
	if got := FilesOf(t, result.Tree)["apps/prod/cloud/a.yaml"]; !strings.Contains(got, "place: cloud") {
		t.Errorf("got %q", got)
	}
	if got := result.Proof.Summary(); !strings.Contains(got, "that the agent should have applied") {
		t.Errorf("got %q", got)
	}
}

func TestAFileWithOtherObjectsIsNotOfferedAsAChoice(t *testing.T) {
	repo := withTwoCopies(Files{"k8s/x.yaml": "a: b\n"})
	repo[laptopCopy] = Documents(repo[laptopCopy], ConfigMap("b"))
	said := Describe(Run(t, repo, migration.Options{}).Findings)
	if !strings.Contains(said, "to keep this copy, delete the one at "+laptopCopy+":1;") {
		t.Error(said)
	}
}

func TestANamespaceThatOnlyLacksLabelsNeedsNoChoice(t *testing.T) {
	labelled := Namespace("shop") + "  labels: {team: a}\n"
	options := migration.Options{Exclude: []string{"k8s/x.yaml"}}
	RunScenarios(t, map[string]Scenario{
		"the last copy lacks the label": {
			Repo: Files{cloudCopy: labelled, laptopCopy: Namespace("shop"), "k8s/x.yaml": "a: b\n"}, Options: options,
			Findings: []string{"That copy sets nothing that this one does not"},
		},
		"the last copy would add it": {
			Repo: Files{cloudCopy: Namespace("shop"), laptopCopy: labelled, "k8s/x.yaml": "a: b\n"}, Options: options,
			Findings: []string{"blocker duplicate-differs"},
		},
	})
}
