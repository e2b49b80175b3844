package origin_test

import (
	"cmp"
	"context"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

func TestAnExcludeNamesFilesAndFolders(t *testing.T) {
	t.Parallel()
	for glob, want := range map[string]bool{
		"k8s/web/a.yaml": true, "./k8s/web/": true, "/k8s": true, "**/a.yaml": true, "k8s/*": true,
		"k8s/we": false, "web": false, "*.yaml": false,
	} {
		if got := (origin.Globs{glob}).Match("k8s/web/a.yaml"); got != want {
			t.Errorf("%s matches: %t", glob, got)
		}
	}
}

// withOthers can read every project.
type withOthers struct{ Repository }

func (withOthers) Read(_ context.Context, project, _ string) (workspace.Remote, error) {
	snapshot := workspace.Snapshot{Tree: filetree.FromStrings(nil), Branch: "trunk", Commit: "abcdef0123456789"}
	return workspace.Remote{Snapshot: snapshot, Project: cmp.Or(project, "iac/kubernetes")}, nil
}

func TestHowFluxGetsAtAnotherRevision(t *testing.T) {
	t.Parallel()
	const ours = "https://gitlab.example.com/"
	for name, test := range map[string]struct {
		project, external string
		ref, wantRef      layout.Ref
		url, secret       string
	}{
		"a tag of this project": {"", "", layout.Ref{Tag: "v1"}, layout.Ref{Tag: "v1"}, ours + "iac/kubernetes.git", ""},
		"another project":       {"team/shop", "", layout.Ref{}, layout.Ref{Branch: "trunk"}, ours + "team/shop.git", "team-shop-auth"},
		"another server": {
			"team/shop", "https://example.org/shop.git", layout.Ref{Commit: "abcdef0"}, layout.Ref{Commit: "abcdef0123456789"},
			"https://example.org/shop.git", "",
		},
	} {
		var findings finding.List
		got := origin.Request{Repository: withOthers{}}.ReadRemote(t.Context(), finding.Position{}, test.external, test.project, test.ref, &findings).Remote
		if len(findings) > 0 || got.Ref != test.wantRef || got.URL != test.url || got.Secret != test.secret {
			t.Errorf("%s: got %+v and %v", name, got, findings)
		}
	}
}

func TestARevisionThatCannotBeReadBlocks(t *testing.T) {
	t.Parallel()
	var findings finding.List
	read := origin.Request{Repository: Repository{}}.ReadRemote(t.Context(), finding.Position{}, "", "team/shop", layout.Ref{}, &findings)
	if read.Tree != nil || !findings.Has(finding.SourceUnreadable) {
		t.Errorf("got %v and %v", read, findings)
	}
}
