package runbook

import (
	"slices"
	"testing"
)

func TestCommandsCarryTheFlagsThatStillCount(t *testing.T) {
	t.Parallel()
	repository, layout := Flags{"--gitlab-url=https://git.example.com"}, Flags{"--layout=in-place", "--allow=wrong-cluster"}
	run := Invocation{
		Command: []string{"migrate"}, Arguments: []string{"repo"}, Repository: repository, Migration: layout,
		Given: slices.Concat(repository, layout, Flags{"--base=old", "--context=mine", "--dry-run"}),
	}.On(Cluster{Context: "eu"})
	const url, trust = "--gitlab-url=https://git.example.com", "--allow=wrong-cluster"
	for want, got := range map[string]Command{
		"status --layout=in-place " + trust + " --env=prod " + url + " --base=old repo --context=eu": run.Status("prod"),
		"status " + trust + " --env=prod --wait=1m " + url + " --context=eu":                         run.Merged().InAnyCheckout().Status("prod", "--wait=1m"),
		"finalize " + trust + " --env=prod " + url + " --base=new repo --context=eu":                 run.WithBase("new").Finalize("prod"),
		"migrate --layout=in-place " + trust + " " + url + " --base=old repo --context=prod=eu":      run.Migrate("prod"),
		"migrate " + url + " --layout=in-place " + trust + " --base=old repo --draft --context=eu":   run.Again(Flags{"--draft"}, "dry-run"),
		"refactor helm " + url + " repo --context=eu":                                                run.RefactorHelm(),
	} {
		if got.String() != "agent2flux "+want {
			t.Errorf("got  %s\nwant agent2flux %s", got, want)
		}
	}
}

func TestAFolderThatLooksLikeAFlagComesLast(t *testing.T) {
	t.Parallel()
	run := Invocation{Command: []string{"migrate"}, Arguments: []string{"-repo"}}
	if got := run.Again(Flags{"--dry-run"}).String(); got != "agent2flux migrate --dry-run -- -repo" {
		t.Error(got)
	}
}

func TestAnEnvironmentIsNamedOnce(t *testing.T) {
	t.Parallel()
	run := Invocation{Migration: Flags{"--env=a=dev", "--env=b=prod"}}
	if got := run.Status("dev").String(); got != "agent2flux status --env=b=prod --env=a=dev" {
		t.Error(got)
	}
}
