package report_test

import (
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/report"
)

func TestScanTextEscapesWhatTheServerSent(t *testing.T) {
	var out strings.Builder
	err := report.WriteScanText(&out, &outcome.Scan{
		Group: "g", Projects: 3,
		Agents: []outcome.LegacyAgent{
			{
				Project: "g/a", Name: "prod", Reads: []string{"g/a", "g/b"},
				Manifests: []outcome.AgentManifests{{Project: "g/a", Globs: []string{"\x1b\t*"}}},
				Charts:    []outcome.AgentChart{{Project: "g/b", Ref: "v1", Release: "web"}},
			},
			{Project: "g/b", Archived: true, Name: "old"},
		},
		Unknown: []outcome.Unknown{{Project: "g/\a", File: "\r.yaml", Line: 2, Reason: "No\x1b."}},
	}, report.Style{})
	const want = `PROJECT         AGENT  DEPLOYS                          READS
g/a             prod   \x1b\t* from g/a                 g/a
                       Helm release web from g/b at v1  g/b
g/b (archived)  old    nothing

unknown  g/\a  \r.yaml:2
  No\x1b.

✗ Found 2 agents with a gitops section in 3 projects of g.`
	if err != nil || !strings.HasPrefix(out.String(), want) {
		t.Errorf("got %v and\n%s\nwant\n%s", err, &out, want)
	}
}
