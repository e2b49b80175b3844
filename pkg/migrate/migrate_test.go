package migrate_test

import (
	"errors"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/migrate"
)

func TestTheResultNeedsNoSecondMigration(t *testing.T) {
	first, err := migrate.Run(t.Context(), os.DirFS("../../testdata/example"), migrate.Options{})
	if err != nil || !strings.Contains(first.Description, "The proof holds") {
		t.Fatalf("got %v and\n%s", err, first.Description)
	}
	second, err := migrate.Run(t.Context(), first.Tree, migrate.Options{})
	if err != nil || len(second.Changes) > 0 || second.Tree != first.Tree {
		t.Errorf("got %v and %d changes", err, len(second.Changes))
	}
}

func TestABlockedMigrationGivesNoTree(t *testing.T) {
	for code, config := range map[finding.Code]string{
		finding.NothingSelected:  "gitops: {manifest_projects: [{paths: [{glob: /none/*}]}]}",
		finding.SourceUnreadable: "gitops: {manifest_projects: [{id: other/project}]}",
	} {
		repository := fstest.MapFS{".gitlab/agents/prod/config.yaml": {Data: []byte(config)}}
		result, err := migrate.Run(t.Context(), repository, migrate.Options{Project: "this/project"})
		if !errors.Is(err, migrate.ErrBlocked) || result.Tree != nil || result.Changes != nil || result.Findings[0].Code != code {
			t.Errorf("got %v and %+v, want %s", err, result, code)
		}
	}
}

func TestOptionsAreCheckedAsFlagsAre(t *testing.T) {
	for want, options := range map[string]migrate.Options{
		"inside the repository": {Layout: layout.Options{AppsDir: "../apps"}},
		"lower-case letters":    {Environments: map[string]string{"agent01": "../Prod"}},
	} {
		_, err := migrate.Run(t.Context(), os.DirFS("../../testdata/example"), options)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
