package migration_test

import (
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
)

const cloudCopy, laptopCopy = "k8s/cloud/a.yaml", "k8s/laptop/a.yaml"

func withTwoCopies(repo files) files {
	repo[cloudCopy] = configMap("a", "data: {place: cloud}")
	repo[laptopCopy] = configMap("a", "data: {place: laptop}")
	if repo[prodConfig] == "" {
		repo[prodConfig] = config("k8s/**")
	}
	return repo
}

func TestTheUserChoosesBetweenCopiesThatWereNeverApplied(t *testing.T) {
	const choice = "to keep this copy, pass --exclude " + laptopCopy +
		"; to keep the other, pass --exclude " + cloudCopy
	const dependsOn = "  annotations: {config.kubernetes.io/depends-on: /Namespace/y}"
	const overlapping = "gitops: {manifest_projects: [{paths: [{glob: 'k8s/**'}, {glob: 'k8s/cloud/*'}]}]}"
	for cause, repo := range map[string]files{
		"no manifest":          {"k8s/x.json": "{}x"},
		"a kustomization":      {"k8s/kustomization.yaml": "resources: []\n"},
		"a misspelt kind":      {"k8s/x.yaml": object("v1", "Configmap", "x")},
		"a removed API":        {"k8s/x.yaml": object("extensions/v1beta1", "Ingress", "x")},
		"a misplaced object":   {"k8s/x.yaml": namespace("default/x")},
		"a missing dependency": {"k8s/x.yaml": configMap("x", dependsOn)},
		"overlapping globs":    {prodConfig: overlapping},
		"a rejected config":    {prodConfig: config("k8s/**", "id: 7")},
		"a dry run":            {prodConfig: config("k8s/**", "dry_run_strategy: server")},
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			withTwoCopies(repo)
			// Leaving the cause out does not change what the agent did.
			for _, options := range []migration.Options{{}, {Exclude: []string{"k8s/*.*"}}} {
				said := describe(run(t, repo, options).Report.Findings)
				if !strings.Contains(said, choice) || strings.Contains(said, "duplicate-object") {
					t.Errorf("excluding %q:\n%s", options.Exclude, said)
				}
			}
			if flags := offered(t, repo, agent.Discover); flags != "" {
				t.Errorf("a printed command chooses with %s", flags)
			}
		})
	}
}

func TestTheChosenCopyIsDeployed(t *testing.T) {
	repo := withTwoCopies(files{"k8s/x.yaml": "a: b\n"})
	result := migrated(t, repo, migration.Options{Exclude: []string{"k8s/x.yaml", laptopCopy}})
	if got := filesOf(t, result.Tree)["apps/prod/cloud/a.yaml"]; !strings.Contains(got, "place: cloud") {
		t.Errorf("got %q", got)
	}
	if got := result.Report.Proof.Summary; !strings.Contains(got, "that the agent should have applied") {
		t.Errorf("got %q", got)
	}
}

func TestAFileWithOtherObjectsIsNotOfferedAsAChoice(t *testing.T) {
	repo := withTwoCopies(files{"k8s/x.yaml": "a: b\n"})
	repo[laptopCopy] = documents(repo[laptopCopy], configMap("b"))
	said := describe(run(t, repo, migration.Options{}).Report.Findings)
	if !strings.Contains(said, "to keep this copy, delete the one at "+laptopCopy+":1;") {
		t.Error(said)
	}
}

func TestANamespaceThatOnlyLacksLabelsNeedsNoChoice(t *testing.T) {
	labelled := namespace("shop") + "  labels: {team: a}\n"
	options := migration.Options{Exclude: []string{"k8s/x.yaml"}}
	runScenarios(t, map[string]scenario{
		"the last copy lacks the label": {
			repo: files{cloudCopy: labelled, laptopCopy: namespace("shop"), "k8s/x.yaml": "a: b\n"}, options: options,
			findings: []string{"That copy sets nothing that this one does not"},
		},
		"the last copy would add it": {
			repo: files{cloudCopy: namespace("shop"), laptopCopy: labelled, "k8s/x.yaml": "a: b\n"}, options: options,
			findings: []string{"blocker duplicate-differs"},
		},
	})
}
