package report

import (
	"fmt"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
)

func TestADescriptionOpensWithWhatRestarts(t *testing.T) {
	t.Parallel()
	status := &outcome.Status{Environment: "prod"}
	for i := range 9 {
		workload := outcome.LiveObject{Kind: "Deployment", Namespace: "shop", Name: fmt.Sprint("web", i)}
		workload.Differences = []outcome.Difference{{Field: "spec.replicas", Live: "3", Git: "1"}}
		if i == 8 {
			workload.Differences = []outcome.Difference{{Field: `spec.template.spec.containers[name="web"].image`, Live: `"web:3.4"`, Git: `"web:3.1"`}}
		}
		status.Objects = append(status.Objects, workload)
		status.Restarts = append(status.Restarts, outcome.Restart{At: outcome.AtAdoption, Workloads: []string{workload.Label()}})
	}
	for restarts, want := range map[int]string{9: "- 5 more are below", 5: "`shop/web7` restarts"} {
		some := *status
		some.Restarts = status.Restarts[9-restarts:]
		text := opening(&outcome.Proposal{Readiness: &outcome.Readiness{Origin: "the agent", Clusters: []*outcome.Status{&some}}})
		lines := strings.Split(text, "\n")
		if len(lines) > 10 || lines[2] != fmt.Sprintf("**Merging restarts %d workloads.**", restarts) || !strings.Contains(text, want) ||
			lines[3] != "- In prod, Deployment `shop/web8` restarts: image from `web:3.4` to `web:3.1`" {
			t.Error(text)
		}
	}
}

func TestThePagerGetsAllButTheEnding(t *testing.T) {
	t.Parallel()
	var paged string
	var screen strings.Builder
	p := &outcome.Proposal{Changes: []change.Change{{Action: change.Add, Path: "a.yaml", New: []byte("a: b\n")}}}
	page := func(text string) error {
		paged = text
		return nil
	}
	err := WriteText(&screen, p, TextOptions{Diff: true, Page: page})
	if err != nil || !strings.Contains(paged, "+a: b") || screen.String() != "This is a preview. Nothing was written.\n" {
		t.Errorf("%v\n%s\n%s", err, paged, &screen)
	}
}
