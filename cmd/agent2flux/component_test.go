package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

type componentJob struct {
	Script    []string
	Artifacts struct{ Reports struct{ Codequality string } }
}

// checkComponent returns the component's job as GitLab makes it from these inputs.
func checkComponent(t *testing.T, inputs map[string]string) componentJob {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(projectRoot, "templates", "check.yml"))
	head, body, _ := strings.Cut(string(text), "\n---\n")
	var header struct {
		Spec struct {
			Inputs map[string]struct{ Default string }
		}
	}
	err = errors.Join(err, yaml.Unmarshal([]byte(head), &header))
	for name, input := range header.Spec.Inputs {
		body = strings.ReplaceAll(body, "$[[ inputs."+name+" ]]", cmp.Or(inputs[name], input.Default))
	}
	var jobs map[string]componentJob
	if err = errors.Join(err, yaml.Unmarshal([]byte(body), &jobs)); err != nil || strings.Contains(body, "$[[") {
		t.Fatalf("%v in:\n%s", err, body)
	}
	return jobs["flux-check"]
}

func TestTheCIComponentFailsOnABlockerAndLeavesItsReport(t *testing.T) {
	t.Parallel()
	for flags, passes := range map[string]bool{"": false, "--path clusters/sound": true} {
		job, dir := checkComponent(t, map[string]string{"image": "agent2flux", "flags": flags}), t.TempDir()
		if err := os.CopyFS(dir, gitlabtest.Files(files{
			"clusters/sound/shop.yaml":  fluxKustomization("shop", "  path: apps/shop\n"),
			"clusters/broken/shop.yaml": fluxKustomization("shop", "  path: apps/missing\n"),
			"apps/shop/settings.yaml":   configMapHead,
		})); err != nil {
			t.Fatal(err)
		}
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", strings.Join(job.Script, "\n"))
		cmd.Dir = dir
		if output, err := cmd.CombinedOutput(); (err == nil) != passes {
			t.Errorf("with %q, the job ends with %v:\n%s", flags, err, output)
		}
		report, err := os.ReadFile(filepath.Join(dir, job.Artifacts.Reports.Codequality))
		if err != nil || !json.Valid(report) || strings.Contains(string(report), "path-missing") == passes {
			t.Errorf("with %q, the report is (%v):\n%s", flags, err, report)
		}
	}
}
